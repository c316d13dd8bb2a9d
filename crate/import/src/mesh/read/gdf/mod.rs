//! WAMIT's geometric data files: the panels or patches of a body's wetted surface, with Z up.

mod lid;
mod spline;
mod text;

use glam::Vec3;

use super::ending::{cut_short, ends_within_number};
use super::polygon::Cutter;
use super::{Folder, over_limit};
use crate::mesh::soup::{Corner, NONE, Soup, check_count};
use crate::mesh::{Axis, MAX_TRIANGLES};
use crate::words::{counted, rounded};
use crate::{File, ImportError};
use spline::{Fault, Patch};
use text::Header;

/// Anticlockwise as the water sees it. A triangle repeats a corner.
type Panel = [Vec3; 4];

const PANEL_VALUES: usize = 12;
/// Of the body's length: what is nearer than this to a plane of symmetry is on it.
const ON_PLANE: f32 = 1e-5;

pub fn recognises(file: &File) -> bool {
    Header::find(&file.opening()).is_some_and(|header| header.is_certain)
}

pub fn read<'a>(file: &File, folder: &mut Folder<'a>) -> Result<Soup<'a>, ImportError> {
    let (name, text) = (file.name(), file.text());
    let header = Header::find(&text).ok_or_else(|| {
        let rule = "one starts with a title, and a line each for ULEN GRAV, ISX ISY and NPAN";
        ImportError::unsupported(format!("{name} is cut short or is not a WAMIT GDF: {rule}. Copy or export it again."))
    })?;
    let copies = header.symmetry.iter().map(|&is_mirrored| 1 + u64::from(is_mirrored)).product::<u64>();
    let check_panels = |count: u64| check_count(name, count.saturating_mul(2 * copies));
    check_panels(header.count)?;
    let ((values, misspelt), count) = (values(file, &text, header.lines)?, header.count as usize);
    // WAMIT's low-order method never looks at what follows NPAN on its line.
    let panels = match if values.len() == PANEL_VALUES * count { 0 } else { header.definition } {
        0 => flat_panels(file, &values, count, folder).map_err(|refusal| misspelt.unwrap_or(refusal))?,
        1 => patch_panels(file, &values, count, check_panels)?,
        definition => {
            let source = if definition == 2 { "a MultiSurf model" } else { "one of WAMIT's subroutines" };
            return Err(ImportError::unsupported(format!(
                "{name} is a higher-order GDF (IGDEF {definition}) whose shape is not in the file, but in {source}. \
                 Run WAMIT with ILOWGDF = 1, and open the _low.gdf that it writes."
            )));
        }
    };
    if ends_within_number(&text) {
        return Err(cut_short(file, "it ends within its last number"));
    }

    let mut soup = Soup { units: header.units, up: Some(Axis::Z), ..Soup::default() };
    add_panels(&panels, &mut soup);
    (0..2).filter(|&axis| header.symmetry[axis]).for_each(|axis| mirror(&mut soup, axis, folder));
    weld(&mut soup);
    if let Some(height) = lid::close(&mut soup) {
        let height = if height == 0.0 { "0".into() } else { rounded(height.into()) };
        folder.note(format!("Closed the wetted surface with a lid at z = {height}: the file has no hull above that."));
    }
    Ok(soup)
}

/// All the numbers after the header, and the line to blame if they do not add up: one with a word within a point.
fn values(file: &File, text: &str, header_lines: usize) -> Result<(Vec<f32>, Option<ImportError>), ImportError> {
    let (mut values, mut suspect) = (Vec::new(), None);
    for (line, number) in text::lines(text).zip(1..).skip(header_lines) {
        let start = values.len();
        for value in text::numbers(line) {
            if values.len() > PANEL_VALUES * MAX_TRIANGLES / 2 {
                return Err(over_limit(file.name(), "the 2 million triangles allowed a mesh"));
            }
            values.extend(value);
            let is_within_point = || (values.len() - start) % 3 > 0 || values.len() == start && line.contains('.');
            if suspect.is_none() && value.is_none() && is_within_point() {
                suspect = Some((number, values.len()));
            }
        }
    }
    // A word at the very end is more likely a number that was cut.
    let misspelt = suspect.filter(|&(_, before)| before < values.len()).map(|(number, _)| {
        let cause = "has a word where a number should be. Correct it, or export it again";
        ImportError::unsupported(format!("Line {number} of {} {cause}.", file.name()))
    });
    Ok((values, misspelt))
}

fn flat_panels(file: &File, values: &[f32], count: usize, folder: &mut Folder) -> Result<Vec<Panel>, ImportError> {
    let held = values.len() / PANEL_VALUES;
    if held < count {
        return Err(cut_short(file, &format!("it declares {} and holds {held}", counted(count, "panel"))));
    }
    let (rest, more) = (&values[PANEL_VALUES * count..], held - count);
    // Fortran skips the rest of a panel's line, where some programs number it.
    let is_numbered = rest.len() == count && values.chunks(13).zip(1..).all(|(row, number)| row[12] == number as f32);
    let stride = PANEL_VALUES + usize::from(is_numbered);
    if rest.len() % PANEL_VALUES == 1 && rest[0] == more as f32 && !is_numbered {
        if more > 0 {
            folder.note(format!("Left out {}, as thin plates displace no water.", counted(more, "dipole panel")));
        }
    } else if more > 0 && rest.len().is_multiple_of(PANEL_VALUES) && !is_numbered {
        folder.note(format!("Left out {} beyond the {count} of NPAN, as WAMIT does.", counted(more, "panel")));
    } else if !rest.is_empty() && !is_numbered {
        let (name, declared) = (file.name(), counted(count, "panel"));
        return Err(ImportError::unsupported(format!(
            "{name} declares {declared}, of 12 numbers each, and holds {} numbers. Correct NPAN, or export it again.",
            values.len()
        )));
    }
    let panel = |values: &[f32]| [0, 3, 6, 9].map(|first| Vec3::from_slice(&values[first..]));
    Ok(values.chunks(stride).take(count).map(panel).collect())
}

fn patch_panels(
    file: &File,
    mut values: &[f32],
    count: usize,
    check_panels: impl Fn(u64) -> Result<(), ImportError>,
) -> Result<Vec<Panel>, ImportError> {
    let (mut patches, mut total) = (Vec::new(), 0);
    for number in 1..=count {
        let patch = Patch::take(&mut values, count).map_err(|fault| match fault {
            Fault::Ended => cut_short(file, &format!("it ends at patch {number} of {count}")),
            Fault::Malformed => ImportError::unsupported(format!(
                "Patch {number} of {} is not a B-spline of order 2 to 16 with rising knots. Export it again as panels.",
                file.name()
            )),
        })?;
        total += patch.panel_count();
        check_panels(total)?;
        patches.push(patch);
    }
    Ok(patches.iter().flat_map(Patch::panels).collect())
}

fn length(soup: &Soup) -> f32 {
    let [least, greatest] = soup.bounds();
    (greatest - least).max_element()
}

fn mirror(soup: &mut Soup, axis: usize, folder: &mut Folder) {
    let [least, greatest] = soup.bounds().map(|corner| corner[axis]);
    if greatest.min(-least) > 0.5 * greatest.max(-least) {
        let flag = ["ISX", "ISY"][axis];
        folder.note(format!("{flag} is 1, but the file has both sides of the body, so it is not mirrored."));
    } else {
        soup.mirror(axis, 0.0, ON_PLANE * length(soup));
    }
}

fn add_panels(panels: &[Panel], soup: &mut Soup) {
    soup.points = panels.concat();
    let mut cutter = Cutter::default();
    for (panel, first) in panels.iter().zip((0..).step_by(4)) {
        let distinct = (0..4).filter(|&at| !panel[..at].contains(&panel[at]));
        let corners: Vec<_> = distinct.map(|at| Corner { point: first + at as u32, normal: NONE, uv: NONE }).collect();
        cutter.add(&corners, NONE, soup);
    }
}

/// Makes panels share their corners, as the lid needs.
fn weld(soup: &mut Soup) {
    // Programs write zero as 1.2e-16, where a sine gave it.
    let noise = Vec3::splat(1e-7 * length(soup));
    soup.points.iter_mut().for_each(|point| *point = Vec3::select(point.abs().cmplt(noise), Vec3::ZERO, *point));
    let (places, place_of) = soup.weld();
    soup.points = places;
    let corners = soup.triangles.iter_mut().flat_map(|face| &mut face.corners);
    corners.for_each(|corner| corner.point = place_of[corner.point as usize]);
}
