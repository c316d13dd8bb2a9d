//! ESRI ASCII grid: a header of names and numbers, and then the heights from the north-west corner. GeoClaw's
//! topotypes 2 and 3 are the same, or have each number before its name.

use crate::heightmap::Raster;
use crate::heightmap::crs::Crs;
use crate::heightmap::place::Placement;
use crate::heightmap::raster::check_sides;
use crate::{File, ImportError, Reading};

/// Each with its other spellings.
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter xllcentre xlower xll",
    "yllcenter yllcentre ylower yll",
    "cellsize",
    "dx",
    "dy",
    "nodata_value nodata",
];
const CELL: usize = 6;
const DY: usize = 8;
/// GeoClaw goes by the order of the lines, whatever they are called.
const GEOCLAW_ORDER: [usize; 6] = [0, 1, 4, 5, CELL, 9];

type Header = [Option<f64>; KEYS.len()];

pub fn recognises(file: &File) -> bool {
    let opening = file.opening();
    header_start(&opening).is_some() || values_first(file, &opening).is_some()
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // The last is DOS's end of file.
    let parts = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ';' | '"' | '\u{1a}'));
    parts.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn key_of(word: &str) -> Option<usize> {
    KEYS.iter().position(|names| names.split(' ').any(|name| word.eq_ignore_ascii_case(name)))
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

/// The header, and the text after it.
fn values_first<'a>(file: &File, text: &'a str) -> Option<(Header, &'a str)> {
    let is_named = [".tt2", ".tt3", ".topotype2", ".topotype3"].iter().any(|end| file.plain_name().ends_with(end));
    let starts_header = |line: &&str| {
        let mut words = words(line);
        let is_count = |word: &str| ["ncols", "mx"].iter().any(|name| word.eq_ignore_ascii_case(name));
        words.next().and_then(number).is_some() && (is_named || words.next().is_some_and(is_count))
    };
    let lines = text.split(['\n', '\r']).filter(|line| words(line).next().is_some());
    let (mut header, mut order) = ([None; KEYS.len()], GEOCLAW_ORDER.into_iter());
    for line in lines.take(100).skip_while(|line| !starts_header(line)) {
        let numbers: Vec<f64> = words(line).take(3).map_while(number).collect();
        let label = words(line).nth(numbers.len());
        let key = label.and_then(key_of);
        // Without a label, a line is still of the header until that has its six lines.
        let place = if key == Some(DY) { None } else { order.next() };
        let Some(key) = key.or(place.filter(|_| is_named || label.is_some_and(|label| number(label).is_none()))) else {
            return Some((header, &text[offset_of(line, text)..]));
        };
        header[key] = Some(*numbers.first()?);
        header[DY] = numbers.get(1).copied().filter(|_| key == CELL).or(header[DY]);
    }
    header[0].map(|_| (header, &text[text.len()..]))
}

/// GIS programs write a decimal comma where that is the custom, and Fortran a D for an exponent.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").replace('\u{2212}', "-").replace(['d', 'D'], "e").parse()).ok()
}

pub fn read(file: &File, reading: Reading) -> Result<Raster, ImportError> {
    let (name, text) = (file.name(), file.text());
    let refuse = |word: &str, cause: &str| {
        let before = &text[..offset_of(word, &text)];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        let word: String = word.chars().take(24).collect();
        ImportError::unsupported(format!("Line {line} of {name} has \"{word}\", {cause}."))
    };
    if text.lines().take(12).any(|line| words(line).nth(1).is_some_and(|label| label == "mt")) {
        let cause = "is a GeoClaw dtopo file, which has how an earthquake moves the bed. Open the run's topo file";
        return Err(ImportError::unsupported(format!("{name} {cause}.")));
    }
    let (mut header, body) = match header_start(&file.opening()).and_then(|_| header_start(&text)) {
        Some(start) => ([None; KEYS.len()], &text[start..]),
        None => values_first(file, &text).unwrap_or_default(),
    };
    let mut words = words(body).peekable();
    while let Some((word, key)) = words.peek().and_then(|word| Some((*word, key_of(word)?))) {
        header[key] = Some(words.nth(1).and_then(number).ok_or_else(|| refuse(word, "with no number after it"))?);
        // GeoClaw gives both sides of a cell that is not square.
        if key == CELL && words.clone().nth(1).and_then(key_of).is_some() {
            header[DY] = words.next_if(|word| number(word).is_some()).and_then(number).or(header[DY]);
        }
    }
    let [columns, rows, west, south, west_centre, south_centre, cell, dx, dy, no_data] = header;
    let [Some(columns), Some(rows)] = [columns, rows].map(|side| side.filter(|side| side.fract() == 0.0)) else {
        return Err(ImportError::unsupported(format!("The header of {name} needs whole numbers for ncols and nrows.")));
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
    raster.mark_voids(no_data, reading);
    raster.notes.extend(has_commas.then(|| "Its commas were read as decimal marks.".into()));
    let (Some(across), Some(down)) = (dx.or(cell), dy.or(cell)) else {
        raster.convert_heights(Crs::default(), [1.0, 0.0]);
        return Ok(raster);
    };
    // A grid at 0, 0 is never taken to be in degrees.
    let corner = west.or(west_centre).zip(south.or(south_centre)).map_or([0.0; 2], Into::into);
    let northing = corner[1] + down * (rows - f64::from(south_centre.is_some())) / 2.0;
    raster.place(Placement { cell: [across, down], corner, northing }, Crs::default(), [1.0, 0.0]);
    Ok(raster)
}
