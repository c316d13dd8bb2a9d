//! STL, binary or text. Its facet normals are often wrong, so the order of the corners decides instead.

use glam::Vec3;

use super::ending::{cut_short, ends_open};
use super::lines::{lines, number};
use crate::mesh::soup::{Corner, NONE, Soup, Triangle, check_count};
use crate::{File, ImportError, Reading};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;
/// Some exporters pad the file, or end it with a line of text.
const MAX_TRAILING_BYTES: u64 = 1024;

fn declared_count(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_BYTES - 4..)?.first_chunk()?).into())
}

/// Known by its length, since a binary file too may start with `solid`.
fn is_whole_binary(bytes: &[u8]) -> bool {
    declared_count(bytes).is_some_and(|count| {
        let trailing = ((bytes.len() - HEADER_BYTES) as u64).checked_sub(count * FACET_BYTES as u64);
        trailing.is_some_and(|trailing| trailing == 0 || (count > 0 && trailing <= MAX_TRAILING_BYTES))
    })
}

fn is_text(file: &File) -> bool {
    let opening = file.opening();
    let words = || opening.split_whitespace();
    words().zip(words().skip(1)).any(|(a, b)| a.eq_ignore_ascii_case("loop") && b.eq_ignore_ascii_case("vertex"))
}

pub fn recognises(file: &File) -> bool {
    is_whole_binary(file.bytes()) || is_text(file)
}

pub fn read(file: &File, reading: Reading) -> Result<Soup<'_>, ImportError> {
    let is_checked = reading != Reading::First;
    let is_binary = is_whole_binary(file.bytes()) || (!is_text(file) && file.opening().contains('\0'));
    let points = if is_binary { binary_points(file)? } else { text_points(file, is_checked)? };
    let triangle = |index: u32| Triangle {
        corners: [0, 1, 2].map(|corner| Corner { point: 3 * index + corner, normal: NONE, uv: NONE }),
        material: NONE,
    };
    let soup = Soup { triangles: (0..points.len() as u32 / 3).map(triangle).collect(), points, ..Soup::default() };
    if is_binary && is_checked {
        check_binary_end(file, &soup)?;
    }
    Ok(soup)
}

fn not_whole(file: &File, finding: &str) -> ImportError {
    ImportError::unsupported(format!("{} is cut short or is not an STL: {finding}. Export it again.", file.name()))
}

/// For a file whose count cannot tell: it has none, or room for all of it was made before the copy stopped.
fn check_binary_end(file: &File, soup: &Soup) -> Result<(), ImportError> {
    let body = &file.bytes()[HEADER_BYTES..];
    let blank = soup.points.iter().rev().take_while(|point| **point == Vec3::ZERO).count() / 3;
    let written = soup.triangles.len() - blank;
    if declared_count(file.bytes()) == Some(0) && !body.len().is_multiple_of(FACET_BYTES) && ends_open(soup, written) {
        Err(cut_short(file, "it ends within a facet"))
    } else if blank > 1 && ends_open(soup, written) {
        Err(cut_short(file, &format!("its last {blank} triangles are only zeros")))
    } else {
        Ok(())
    }
}

/// Whether what follows the last facet ends its solid, and starts no other.
fn is_closed_by(tail: &str) -> bool {
    let squeezed: String = tail.chars().filter(|letter| !letter.is_whitespace()).take(1024).collect();
    let last = lines(tail).filter(|line| ["solid", "facet", "endsolid", "end"].iter().any(|word| line.is(word))).last();
    squeezed.to_ascii_lowercase().contains("endsolid") && !last.is_some_and(|line| line.is("solid") || line.is("facet"))
}

fn binary_points(file: &File) -> Result<Vec<Vec3>, ImportError> {
    let declared = declared_count(file.bytes()).ok_or_else(|| not_whole(file, "it ends within its header"))?;
    let (facets, _) = file.bytes()[HEADER_BYTES..].as_chunks::<FACET_BYTES>();
    // A program that streams its output cannot go back to fill the count in.
    let count = if declared == 0 { facets.len() as u64 } else { declared };
    if count > facets.len() as u64 {
        return Err(not_whole(file, &format!("it declares {declared} triangles and holds {}", facets.len())));
    }
    check_count(file.name(), count)?;
    let mut points = Vec::with_capacity(3 * count as usize);
    for facet in &facets[..count as usize] {
        let (numbers, _) = facet.as_chunks::<4>();
        points
            .extend([3, 6, 9].map(|first| Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[first + axis])))));
    }
    Ok(points)
}

fn text_points(file: &File, is_checked: bool) -> Result<Vec<Vec3>, ImportError> {
    let text = file.text();
    let count = text.as_bytes().windows(6).filter(|word| word.eq_ignore_ascii_case(b"vertex")).count();
    check_count(file.name(), count as u64 / 3)?;
    let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let refuse = |word: &str, cause: &str| {
        let before = &text[..start_of(word)];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        ImportError::unsupported(format!("Line {line} of {} {cause}. Export it again.", file.name()))
    };
    let (mut points, mut words) = (Vec::with_capacity(count), text.split_whitespace());
    // Where the open facet's corners start. Outside a facet, "vertex" can only be part of a name.
    let (mut facet, mut tail) = (None, &*text);
    while let Some(word) = words.next() {
        if word.eq_ignore_ascii_case("outer") {
            facet = facet.or(Some(points.len()));
        } else if facet.is_some() && word.eq_ignore_ascii_case("vertex") {
            let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| words.next().and_then(number)) else {
                if words.next().is_none() {
                    break;
                }
                return Err(refuse(word, "has a vertex that is not three numbers"));
            };
            points.push(Vec3::new(x, y, z));
        } else if word.eq_ignore_ascii_case("endloop") {
            if facet.take().is_none_or(|first| points.len() != first + 3) {
                return Err(refuse(word, "ends a facet that does not have three vertices"));
            }
            tail = &text[start_of(word)..];
        }
    }
    match facet {
        // The solid's name, which ends the file, may be "outer hull".
        _ if facet.is_none_or(|first| first == points.len()) && is_closed_by(tail) => Ok(points),
        Some(_) => Err(cut_short(file, "it ends within a facet")),
        None if !is_checked => Ok(points),
        None if points.is_empty() => Err(not_whole(file, "it has no facets")),
        None => Err(cut_short(file, "it does not end with endsolid")),
    }
}
