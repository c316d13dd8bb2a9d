//! The stock boat: an open runabout with an outboard motor.

mod lines;
mod looks;
#[cfg(test)]
mod tests;

use glam::Vec3;
use lines::*;
use spindrift_model::{Model, Point};

/// Its bow points toward -Z, and its origin lies amidships on the keel.
pub fn motorboat(length: f64) -> Model {
    // Adding zero turns -0 into 0, so that both sides have the same centre line, bit for bit.
    let scaled = |point: Vec3| -> Point { (point * (length as f32 / LENGTH) + 0.0).into() };
    let mut model = looks::drawn();
    for vertex in &mut model.vertices {
        vertex.position = scaled(vertex.position.into());
    }
    model.solid = shell().into_iter().map(|corners| corners.map(scaled)).collect();
    model.colliders = colliders().map(|points| points.into_iter().map(scaled).collect()).into();
    let sockets = [("propeller", looks::PROPELLER), ("bow", deck(0.96, 0.0)), ("stern", deck(0.02, 0.0))];
    model.sockets = sockets.map(|(name, point)| (name.into(), scaled(point))).into();
    model
}

/// Half a section: out from the keel, up the side, and back to the centre line over the deck or through the cockpit.
fn section(along: f32, is_open: bool) -> [Vec3; 6] {
    let (rim, sole) = (deck(along, COAMING), sole_edge(along));
    let [corner, middle] = if is_open { [sole, sole.with_x(0.0)] } else { [rim, deck(along, 0.0)] };
    [keel(along), chine(along), sheer(along), rim, corner, middle]
}

fn shell() -> Vec<[Vec3; 3]> {
    let [aft, fore] = COCKPIT;
    // The transom is a fan about its middle.
    let mut sections = vec![vec![keel(0.0).with_y(0.5); 6]];
    for (stations, is_open) in
        [(&[0.0, aft][..], false), (&[aft, 0.24, 0.4, 0.53, fore], true), (&[fore, 0.75, 0.85, 0.93, 1.0], false)]
    {
        sections.extend(stations.iter().map(|&along| section(along, is_open).to_vec()));
    }
    super::sketch::lofted(&sections)
}

/// The bottom, each side, the transom and the bow.
fn colliders() -> [Vec<Vec3>; 5] {
    let [aft, fore] = COCKPIT;
    let piece = |stations: &[f32], corners: &[usize], sides: &[f32]| {
        let mut points = Vec::new();
        for &along in stations {
            for &corner in corners {
                let point = section(along, true)[corner];
                points.extend(sides.iter().map(|side| point.with_x(side * point.x)));
            }
        }
        points.dedup();
        points
    };
    let (cockpit, both) = ([0.0, 0.42, fore], [1.0, -1.0]);
    [
        piece(&cockpit, &[0, 1, 4], &both),
        piece(&cockpit, &[1, 2, 3, 4], &[1.0]),
        piece(&cockpit, &[1, 2, 3, 4], &[-1.0]),
        piece(&[0.0, aft], &[1, 2, 3], &both),
        piece(&[fore, 0.78, 0.9, 1.0], &[0, 1, 2], &both),
    ]
}
