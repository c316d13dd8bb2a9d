//! Puts a mesh in metres, upright and whole. Few formats declare a unit or an up axis, so its shape is evidence too.

mod axis;
mod boat;
mod body;
mod half;
mod units;
mod voxels;

use glam::Vec3;
use serde_json::Value;

pub use axis::Axis;
pub use boat::Likeness;
pub use units::Units;

use super::read::Format;
use super::rounded;
use super::soup::{Soup, check_count};
use crate::{File, ImportError, Reading};
use boat::Form;
use body::Body;
use voxels::Voxels;

/// In its own lengths from the origin. Farther out, 32-bit coordinates are too coarse for its shape.
const FARTHEST: f64 = 20_000.0;

/// A unit or an up axis that is `None` is guessed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub units: Option<Units>,
    pub up: Option<Axis>,
    pub bow: Option<Axis>,
    /// With no `bow`, turns a boat's own toward -Z.
    pub finds_bow: bool,
    /// `None` is guessed for an import, and is `false` in a scene.
    pub mirror: Option<bool>,
    /// Of the longest side, in metres. It overrules the units.
    pub length: Option<f64>,
    pub reading: Reading,
}

impl Options {
    /// It is the engine that refuses a wrong field, so here one counts as absent.
    pub fn of_shape(shape: &Value) -> Self {
        let axis = |name: &str| shape[name].as_str().and_then(Axis::named);
        Self {
            units: shape["units"].as_str().and_then(Units::named),
            up: axis("up"),
            bow: axis("bow"),
            finds_bow: shape["bow"].as_str().is_some_and(|bow| bow.eq_ignore_ascii_case("auto")),
            mirror: shape["mirror"].as_bool(),
            length: shape["length"].as_f64().filter(|length| *length > 0.0),
            reading: Reading::of(shape),
        }
    }
}

/// How a mesh was read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    pub units: Units,
    pub up: Axis,
    pub bow: Option<Axis>,
    pub is_mirrored: bool,
    /// These two are looked for only in an import.
    pub other_units: Option<Units>,
    pub boat: Option<Likeness>,
}

/// Reframes the soup, and puts a note of how before the others. `is_new` for an import, as against a scene's asset.
pub fn settle(
    (file, format): (&File, Format),
    soup: &mut Soup,
    given: Options,
    is_new: bool,
    notes: &mut Vec<String>,
) -> Result<Frame, ImportError> {
    let name = file.name();
    let known_up = given.up.map(|up| (up, "as set")).or(soup.up.map(|up| (up, "as the format has it")));
    let is_mirrored = mirror(file, soup, given.mirror, is_new, (known_up.map(|(up, _)| up), usual_up(format)), notes)?;

    let bounds = soup.bounds();
    let extent = bounds[1] - bounds[0];
    let longest = f64::from(extent.max_element());
    let known_units = given.units.map(|units| (units, "as set")).or_else(|| units::stated(file, soup.units, extent));
    let heeds_shape = given.reading == Reading::Current && (is_new || known_up.is_none() || known_units.is_none());
    let body = heeds_shape.then(|| Body::of(&Voxels::of(soup, bounds), extent)).flatten();
    let (up, up_source) = known_up.unwrap_or_else(|| {
        let by_bounds = guess_up(format, bounds);
        body.as_ref()
            .and_then(|body| boat::find_up(body, by_bounds.0))
            .map_or(by_bounds, |up| (up, "guessed from its shape"))
    });
    let form = body.map(|body| Form::of(&body, up, bounds, &file.plain_name()));
    let (units, units_source) = known_units.unwrap_or_else(|| units::guessed(format, longest, form.as_ref()));
    let boat = form.as_ref().and_then(|form| form.boat);
    let bow = given.bow.or(form.as_ref().filter(|_| given.finds_bow && boat.is_some()).map(|form| form.bow));

    let refuse = |cause: &str| ImportError::unsupported(format!("{name} {cause}."));
    let turn = up.turn(bow).ok_or_else(|| refuse("cannot have its bow along its up axis. Choose another for one"))?;
    let length = given.length.filter(|_| longest > 0.0);
    let scale = length.map_or(units.metres(), |length| length / longest);
    let word = units.word();
    if length.is_none() && !units.fit(longest) {
        let size = rounded(longest * units.metres());
        return Err(ImportError::unsupported(format!(
            "Read in {word}, {name} is {size} m long, and a mesh must be from 5 mm to 1,000 m. Choose other units."
        )));
    }
    if f64::from(bounds[0].abs().max_element()) > FARTHEST * longest {
        return Err(refuse(
            "lies too far from its origin to keep its shape. Move it to the origin, and export it again",
        ));
    }
    soup.reframe(scale as f32, turn);

    let [x, y, z] = (turn * extent).abs().to_array().map(|side| rounded(f64::from(side) * scale));
    let size =
        if length.is_some() { "Scaled to its length".into() } else { format!("Read in {word} ({units_source})") };
    notes.insert(0, format!("{size} with {} up ({up_source}): {x} by {z} m, and {y} m high.", up.word()));
    let form = form.filter(|_| given.units.is_none() && length.is_none());
    let other_units = form.and_then(|form| units::runner_up(units, known_units.is_some(), longest, &form));
    if let Some(other) = other_units {
        notes.insert(1, format!("If it is in {}, it is {} m long.", other.word(), rounded(longest * other.metres())));
    }
    Ok(Frame { units, up, bow, is_mirrored, other_units, boat })
}

/// Adds the other side, if that is wanted or the mesh is a new half hull. Says whether it did.
fn mirror(
    file: &File,
    soup: &mut Soup,
    is_wanted: Option<bool>,
    is_new: bool,
    (up, usual_up): (Option<Axis>, Axis),
    notes: &mut Vec<String>,
) -> Result<bool, ImportError> {
    if !is_wanted.unwrap_or(is_new) {
        return Ok(false);
    }
    let bounds = soup.bounds();
    let is_named_half = file.plain_name().contains("half");
    let plane = half::CentrePlane::likeliest(&Voxels::of(soup, bounds), bounds, up, usual_up, is_named_half);
    if is_wanted.is_none() && !plane.is_evident {
        return Ok(false);
    }
    check_count(file.name(), 2 * soup.triangles.len() as u64)?;
    soup.mirror(plane.axis, plane.at, plane.tolerance);
    let cause = if is_wanted.is_some() { "As set" } else { "It looks like one side of a hull, so" };
    let axis = Axis::along(plane.axis, true).word();
    notes.push(format!("{cause} the other side was added, by a mirror at {axis} = {}.", rounded(plane.at.into())));
    Ok(true)
}

/// Modelling programs favour Y, and CAD programs Z.
fn usual_up(format: Format) -> Axis {
    if format == Format::Obj { Axis::Y } else { Axis::Z }
}

/// From the bounds alone.
fn guess_up(format: Format, [least, greatest]: [Vec3; 2]) -> (Axis, &'static str) {
    let extent = greatest - least;
    let is_zero = |value: f32| value.abs() < 1e-3 * extent.max_element();
    // Clues that this axis points up and the other does not, the surest first.
    let clues = |axis: usize, other: usize| {
        [
            // A boat does not stand on end; a spar does, but is round.
            extent[other] > 1.5 * extent[axis].max(extent.x) && !is_zero(extent[axis] - extent.x),
            // Models stand on the ground, and are symmetric from side to side.
            is_zero(least[axis]),
            is_zero(least[other] + greatest[other]),
        ]
    };
    match clues(1, 2).into_iter().zip(clues(2, 1)).find(|(y, z)| y != z) {
        Some((is_y, _)) => (if is_y { Axis::Y } else { Axis::Z }, "guessed from its shape"),
        None => (usual_up(format), "guessed, as is usual for the format"),
    }
}
