//! ESRI ASCII grid: a header of names and numbers, and then the heights from the north-west corner.

use crate::heightmap::Raster;
use crate::heightmap::raster::check_sides;
use crate::{File, Refusal};

const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

pub fn recognises(file: &File) -> bool {
    header_start(&file.opening()).is_some()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // The last is DOS's end of file.
    let parts = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ';' | '"' | '\u{1a}'));
    parts.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn key_of(word: &str) -> Option<usize> {
    KEYS.iter().position(|key| word.eq_ignore_ascii_case(key))
}

fn offset_of(word: &str, text: &str) -> usize {
    word.as_ptr().addr() - text.as_ptr().addr()
}

/// Past any title: the first line that is a key and its value.
fn header_start(text: &str) -> Option<usize> {
    let is_entry = |line: &&str| {
        let mut words = words(line);
        words.next().and_then(key_of).is_some() && words.next().and_then(number).is_some()
    };
    let start = offset_of(text.split(['\n', '\r']).find(is_entry)?, text);
    words(&text[start..]).take(2 * KEYS.len()).any(|word| matches!(key_of(word), Some(0 | 1))).then_some(start)
}

/// GIS programs write a decimal comma where that is the custom.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").replace('\u{2212}', "-").parse()).ok()
}

pub fn read(file: &File) -> Result<Raster, Refusal> {
    let (name, text) = (file.name(), file.text());
    let refuse = |word: &str, cause: &str| {
        let before = &text[..offset_of(word, &text)];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        let word: String = word.chars().take(24).collect();
        Refusal::unsupported(format!("Line {line} of {name} has \"{word}\", {cause}."))
    };
    let body = &text[header_start(&text).unwrap_or(0)..];
    let (mut words, mut header) = (words(body).peekable(), [None; KEYS.len()]);
    while let Some((word, key)) = words.peek().and_then(|word| Some((*word, key_of(word)?))) {
        header[key] = Some(words.nth(1).and_then(number).ok_or_else(|| refuse(word, "with no number after it"))?);
    }
    let [columns, rows, west, south, west_centre, south_centre, cell, dx, dy, no_data] = header;
    let [Some(columns), Some(rows)] = [columns, rows].map(|side| side.filter(|side| side.fract() == 0.0)) else {
        return Err(Refusal::unsupported(format!("The header of {name} needs whole numbers for ncols and nrows.")));
    };
    check_sides(file, columns as u64, rows as u64)?;

    let count = (columns * rows) as usize;
    let mut values = Vec::with_capacity(count.min(body.len() / 2));
    let (mut has_commas, mut has_points) = (false, false);
    for word in words {
        let value = number(word).ok_or_else(|| refuse(word, "which is not a number. Separate heights with spaces"))?;
        if values.len() == count {
            return Err(refuse(word, &format!("after the {columns} by {rows} heights that the header declares")));
        }
        has_commas |= word.contains(',');
        has_points |= word.contains('.');
        if has_commas && has_points {
            return Err(refuse(word, "but heights must all have a decimal point or all a decimal comma"));
        }
        values.push(value as f32);
    }
    if values.len() < count {
        let finding = format!("its header declares {columns} by {rows} heights, and it holds {}", values.len());
        return Err(super::damaged(file, "ESRI grid", finding));
    }

    let mut raster = Raster::new(columns as usize, values);
    raster.mark_voids(no_data.map(|value| value as f32));
    raster.height_note = has_commas.then(|| "Its commas were read as decimal marks.".into());
    if let (Some(across), Some(down)) = (dx.or(cell), dy.or(cell)) {
        match (west.or(west_centre), south.or(south_centre)) {
            (Some(west), Some(south)) if is_in_degrees(&raster, [west, south], [across, down]) => {
                let spanned = rows - f64::from(south_centre.is_some());
                raster.set_cell_in_degrees([across, down], south + down * spanned / 2.0);
            }
            _ => raster.set_cell([across, down], None),
        }
    }
    Ok(raster)
}

/// The format has no unit. A grid is in degrees if it fits on the globe, and in metres would be tiny or a cliff.
fn is_in_degrees(raster: &Raster, [west, south]: [f64; 2], [across, down]: [f64; 2]) -> bool {
    let (width, length) = (across * raster.columns as f64, down * raster.rows() as f64);
    let fits = west >= -181.0 && west + width <= 361.0 && south >= -91.0 && south + length <= 91.0;
    let (low, high) = raster.values.iter().fold((f32::MAX, f32::MIN), |(low, high), &v| (low.min(v), high.max(v)));
    // A grid at 0, 0 was most likely made by hand, and is not in the Gulf of Guinea.
    let is_placed = [west, south] != [0.0; 2];
    fits && is_placed && across <= 1.0 && (across < 0.01 || f64::from(high - low) > 2.0 * width.max(length))
}
