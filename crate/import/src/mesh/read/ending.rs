//! Signs, at the end of a file and of its surface, that it was only partly copied.

use glam::Vec3;

use crate::mesh::Distinct;
use crate::mesh::soup::{Corner, Soup};
use crate::{File, ImportError};

/// Faces are written near to their neighbours, so one of this many before a cut borders one that was lost.
const LAST_TRIANGLES: usize = 16;

pub fn cut_short(file: &File, finding: &str) -> ImportError {
    ImportError::unsupported(format!("{} is cut short: {finding}. Copy or export it again.", file.name()))
}

/// Whether nothing follows the last word, so that it may be a part of one.
pub fn ends_within_word(text: &str) -> bool {
    text.ends_with(|letter: char| !letter.is_whitespace())
}

/// Whether the numbers at its end are all written alike, but for a last one that is shorter.
pub fn ends_within_number(text: &str) -> bool {
    const COMPARED: usize = 11;
    let decimals = |word: &str| word.rfind(['.', ',']).map_or(0, |point| word.len() - point);
    let mut lengths = text.split_whitespace().rev().map(decimals);
    let (Some(last), Some(usual)) = (lengths.next(), lengths.next()) else { return false };
    ends_within_word(text) && last < usual && lengths.take(COMPARED).filter(|&other| other == usual).count() == COMPARED
}

fn place(point: Vec3) -> [u32; 3] {
    (point + Vec3::ZERO).to_array().map(f32::to_bits)
}

fn sides(corners: [Vec3; 3]) -> [[[u32; 3]; 2]; 3] {
    let [a, b, c] = corners.map(place);
    [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
}

/// Whether one of the last of the first `count` triangles has a side that no other shares.
pub fn ends_open(soup: &Soup, count: usize) -> bool {
    let sides_from = |first: usize| soup.triangles[first..count].iter().flat_map(|face| sides(soup.positions(face)));
    let last: Distinct<_> = sides_from(count.saturating_sub(LAST_TRIANGLES)).filter(|[from, to]| from != to).collect();
    let mut uses = vec![0; last.len()];
    sides_from(0).filter_map(|side| last.get_index_of(&side)).for_each(|side| uses[side] += 1);
    uses.contains(&1)
}

/// Whether the last face's last index looks to have lost digits: it names a far earlier vertex, which other faces use,
/// though none shares a side with it there. `base` is the first vertex's index as it is written.
pub fn last_corner_strays(soup: &Soup, polygon: &[Corner], base: usize) -> bool {
    let [first, .., before, last] = polygon else { return false };
    let written = |corner: &Corner| corner.point as usize + base;
    let at = |corner: &Corner| place(soup.points[corner.point as usize]);
    let earlier = &soup.triangles[..soup.triangles.len().saturating_sub(polygon.len() - 2)];
    let around = earlier.iter().map(|face| soup.positions(face).map(place)).filter(|face| face.contains(&at(last)));
    let (mut is_used, mut is_joined) = (false, false);
    for face in around {
        is_used = true;
        is_joined |= [first, before].iter().any(|end| at(end) != at(last) && face.contains(&at(end)));
    }
    10 * written(last) < soup.points.len() + base && is_used && !is_joined
}
