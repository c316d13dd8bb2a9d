//! Tells soundings from all the other tables that have three columns of numbers.

use super::cells;
use super::layout::Layout;
use crate::File;
use crate::heightmap::scatter::Points;
use crate::heightmap::survey::range;
use crate::heightmap::title::{WAVES, has_any, names_land, words};

const EXTENSIONS: [&str; 3] = [".xyz", ".tt1", ".topotype1"];
/// Tables of other things that have a place and a depth or a height.
const OTHER_SUBJECTS: &str = "mag magnitude strike rake population city airport country iata icao";
const TIMES: &str = "t time timestamp seconds date datetime frame step";
/// Each is compared with every other.
const MAX_COMPARED: usize = 400;

pub fn are_soundings(file: &File, opening: &str, layout: &Layout) -> bool {
    let words = |line: &str| line.split([layout.separator, ' ']).flat_map(words).collect::<Vec<_>>();
    let titles = words(layout.title_line.unwrap_or_default());
    let mut is_of_other_things = [WAVES, OTHER_SUBJECTS].iter().any(|list| has_any(&titles, list));
    let (mut points, mut others, mut row) = (Points::default(), 0, Vec::new());
    for line in cells::lines(opening).skip(layout.skipped).filter(|line| line.contains(char::is_alphanumeric)) {
        if let [Some(east), Some(north), height] = layout.read(line, &mut row) {
            points.push([east, north], height.unwrap_or(f64::NAN));
        } else {
            // A forecast starts with its place and its elevation, and goes on to waves.
            is_of_other_things |= has_any(&words(line), WAVES);
            others += 1;
        }
    }
    let name = file.plain_name();
    let (corner, size) = points.extent();
    if is_of_other_things || points.places.len() < others.max(3) || size == [0.0; 2] {
        return false;
    }
    let is_named = EXTENSIONS.iter().any(|extension| name.ends_with(extension));
    // Eastings and northings are large numbers that vary little, and no clock's.
    let is_projected = (0..2).all(|axis| (1e4_f64.max(2.0 * size[axis])..1e8).contains(&corner[axis].abs()))
        && points.heights.iter().filter(|height| height.abs() > 12_000.0).count() < points.heights.len() / 2;
    match layout.titles {
        Some([east, _, height]) if height.is_vague && east.is_vague => {
            // Such titles are also those of a track, or of an accelerometer's record.
            is_named || is_projected || !has_any(&titles, TIMES) && (is_gridded(&points) || is_surface(&points))
        }
        Some(_) => true,
        None if is_named => true,
        None if layout.title_line.is_some() => names_land(&name) && is_projected,
        None if names_land(&name) => is_projected || is_gridded(&points) || is_surface(&points),
        None => layout.width == 3 && (is_projected || is_plain_map(&points)),
    }
}

/// Whether the points repeat their coordinates, as those of a grid do.
fn is_gridded(points: &Points) -> bool {
    let [across, up] = [0, 1].map(|axis| lines_of(points, axis).len());
    // The opening of a wide grid has only its first row.
    across * up <= 2 * points.places.len() && (across.min(up) > 1 || points.places.len() > MAX_COMPARED)
}

fn lines_of(points: &Points, axis: usize) -> Vec<f64> {
    let mut lines: Vec<f64> = points.places.iter().map(|place| place[axis]).collect();
    lines.sort_unstable_by(f64::total_cmp);
    lines.dedup();
    lines
}

/// Whether neighbours are more alike in height than any two points are, on a patch that is no mere line.
fn is_surface(points: &Points) -> bool {
    let all = points.places.iter().zip(&points.heights).filter(|(_, height)| height.abs() < 9_999.0);
    let sample: Vec<_> = all.step_by(points.places.len() / MAX_COMPARED + 1).collect();
    let (mut near, mut any) = (0.0, 0.0);
    for (at, (place, height)) in sample.iter().enumerate() {
        let others = || sample.iter().enumerate().filter(|(other, _)| *other != at).map(|(_, other)| other);
        let distance = |to: &[f64; 2]| (to[0] - place[0]).powi(2) + (to[1] - place[1]).powi(2);
        let nearest = others().min_by(|one, other| distance(one.0).total_cmp(&distance(other.0)));
        near += nearest.map_or(0.0, |(_, other)| (*height - *other).abs());
        any += others().map(|(_, other)| (*height - *other).abs()).sum::<f32>() / (sample.len() - 1) as f32;
    }
    let (_, [width, length]) = points.extent();
    sample.len() >= 8 && near <= 0.7 * any && width.max(length) < 1000.0 * width.min(length)
}

/// With no title and no name to go by: a smooth grid of square cells, or a smooth patch of the globe.
fn is_plain_map(points: &Points) -> bool {
    let [across, up] = [0, 1].map(|axis| lines_of(points, axis));
    let step = |lines: &[f64]| (lines[lines.len() - 1] - lines[0]) / (lines.len() - 1) as f64;
    // A calendar counts its months, days and hours by ones.
    let is_calendar = step(&across) == 1.0 && across.len().min(up.len()) <= 31;
    let is_square_grid = is_gridded(points) && (step(&across) / step(&up) - 1.0).abs() < 0.01 && !is_calendar;

    let ((corner, [width, length]), [low, high]) = (points.extent(), range(&points.heights));
    let span = width.max(length);
    let is_on_globe = corner.iter().all(|degrees| (span.max(1.0)..=360.0).contains(&degrees.abs()))
        && span < 5.0
        && f64::from(high - low) > 10.0 * span;
    (is_square_grid || is_on_globe) && is_surface(points)
}
