//! The stock sloop: a decked hull with a fin keel and a spade rudder.

mod lines;
mod looks;

use super::{Build, Form, Moments, SEA_DENSITY};
use crate::scene::{Object, Sail, Shape};
use glam::{DVec3, Vec3};
use lines::*;
use spindrift_model::{Model, Point};

/// Under the waterline, in lengths.
const CENTER_DEPTH: f64 = 0.018;
const STATIONS: [f32; 10] = [0.0, 0.1, 0.22, 0.36, 0.5, 0.63, 0.75, 0.86, 0.94, 1.0];
const ROUND_THE_BILGE: [f32; 6] = [0.0, 0.15, 0.33, 0.52, 0.74, 1.0];

/// Its bow points toward -Z, and its origin lies amidships on the waterline.
pub fn sailboat(length: f64) -> Model {
    let scaled = |point: Vec3| -> Point { (point * (length as f32 / LENGTH) + 0.0).into() };
    let mut model = looks::drawn();
    for vertex in &mut model.vertices {
        vertex.position = scaled(vertex.position.into());
    }
    let sections =
        STATIONS.map(|along| [&ROUND_THE_BILGE.map(|up| section(along, up))[..], &[deck(along, 0.0)]].concat());
    // The rudder is left out, since the helm gives its forces.
    let keel = [0.0, 0.1, 0.4, 1.0].map(|chord| [1.0, 0.0].map(|down| on_fin(FINS[0], chord, down)));
    let keel = keel.map(|[tip, root]| vec![tip.with_x(0.0), tip, root, root.with_x(0.0)]);
    let transom = vec![sections[0][0].with_y(0.5); sections[0].len()];
    let shells = [[&[transom], &sections[..]].concat(), keel.iter().rev().cloned().collect()];
    model.solid =
        shells.iter().flat_map(|shell| super::sketch::lofted(shell)).map(|corners| corners.map(scaled)).collect();

    let both_sides = |points: Vec<Vec3>| points.iter().flat_map(|&at| [at, at.with_x(-at.x)]).map(scaled).collect();
    let length_of_hull =
        |stations: [usize; 3]| stations.iter().flat_map(|&at| [0, 2, 3, 5].map(|up| sections[at][up])).collect();
    model.colliders =
        [length_of_hull([0, 2, 4]), length_of_hull([4, 7, 9]), keel.concat()[4..].to_vec()].map(both_sides).into();
    let sockets = [("rudder", RUDDER), ("bow", deck(0.97, 0.0)), ("stern", deck(0.02, 0.0))];
    model.sockets = sockets.map(|(name, point)| (name.into(), scaled(point))).into();
    model
}

/// The mass and the centre of mass with which it floats on its lines.
pub(super) fn loading(build: &Build, length: f64) -> (f64, DVec3) {
    let wetted = |form: &Form| form.faceted(1).clipped(DVec3::Y, 0.0).moments();
    let Moments { volume, first, .. } = build.forms().map(wetted).fold(Moments::NONE, Moments::plus);
    (SEA_DENSITY * volume, DVec3::new(0.0, -CENTER_DEPTH * length, first.z / volume))
}

/// Those that an object names, or else the sailboat's own.
pub fn sails_of(object: &Object) -> Vec<Sail> {
    let (None, Shape::Sailboat(boat)) = (&object.sails, &object.shape) else {
        return object.sails.clone().unwrap_or_default();
    };
    let mainsail = [[1.9, MAST], [MASTHEAD - 0.15, MAST], [1.95, MAST + 3.5]];
    let jib = [[1.15, -3.85], [MASTHEAD - 1.0, MAST - 0.1], [1.55, MAST + 0.1]];
    let placed = |[y, z]: [f32; 2]| [0.0, y, z].map(|metres| f64::from(metres / LENGTH) * boat.length);
    let sail = |[tack, head, clew]: [[f64; 3]; 3]| Sail { tack, head, clew, ..Sail::default() };
    [mainsail, jib].map(|corners| sail(corners.map(placed))).into()
}
