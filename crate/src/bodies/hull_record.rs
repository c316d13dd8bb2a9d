//! A solved hull as `shaders/bodies/hull.wesl` reads it.

use super::geometry::{Pieces, entry};
use super::hull_job::SolvedHull;
use super::records::Solid;
use crate::constants::*;
use crate::shape::SEA_DENSITY;
use glam::{DMat3, DVec2, DVec3, DVec4, Vec4};
use spindrift_hydrodynamics as theory;

const TERM_ENTRIES: usize = 13 + 6 * theory::SOUNDINGS;
pub const HULL_ENTRIES: usize = 8 + theory::SPEEDS + theory::SOUNDINGS + 12 + theory::TERMS * TERM_ENTRIES;
/// Eddies damp small rolling and pitching by about this share of critical, as ships' decay tests have it (Himeno 1981).
const EDDY_DAMPING: f64 = 0.04;
/// The coupling of heave and pitch at speed may take at most this share of the stiffness in pitch.
const MAX_MUNK_SHARE: f64 = 0.4;
/// Its impulse is forgotten in so many times the square root of the length over gravity.
const MUNK_MEMORY: f64 = 8.0;

const _: () = assert!(
    HULL_TERMS as usize == theory::TERMS
        && HULL_SOUNDINGS as usize == theory::SOUNDINGS
        && HULL_SPEEDS as usize == theory::SPEEDS
        && LEAST_FROUDE == theory::LEAST_FROUDE as f32
        && FROUDE_RATIO == theory::FROUDE_RATIO as f32
        && RESONATOR_DAMPING == theory::DAMPING_RATIO as f32
);

fn column(values: [f64; 6], scale: f64) -> [Vec4; 2] {
    [0, 3].map(|first| entry(DVec3::from_slice(&values[first..]) * scale, 0.0))
}

/// Its first entries, up to the soundings. A `lift` that the scene gives takes the place of the keel's and the bottom's.
fn head(hull: &SolvedHull, solid: &Solid, pieces: &Pieces, has_own_lift: bool, gravity: f64) -> Vec<Vec4> {
    let SolvedHull { rest, underbody, coefficients, roundness } = hull;
    let (bottom, lifts) = (&underbody.bottom, f64::from(has_own_lift && *roundness == 0));
    let inertia = DMat3::from_cols_array_2d(&solid.inertia.map(|column| column.truncate().as_dvec3().to_array()));
    let stiffness = rest.metacentric_heights * gravity * f64::from(solid.mass);
    let turned =
        |axis: DVec3, mode: usize| axis.dot(inertia * axis) + SEA_DENSITY * coefficients.radiation[0][mode][mode];
    let inertias = DVec2::new(turned(rest.axes.x_axis, 3), turned(rest.axes.z_axis, 5));
    let eddies = (stiffness * inertias).powf(0.5) * (2.0 * EDDY_DAMPING * f64::from(solid.damping.min(1.0)));
    let slow_heave: f64 = coefficients.radiation.iter().map(|term| SEA_DENSITY * term[1][1]).sum();
    let coupling_speed = (MAX_MUNK_SHARE * stiffness.x / slow_heave.max(1e-30)).sqrt();
    let retention = (-STEP / (MUNK_MEMORY * (underbody.length / gravity).sqrt())).exp();
    let (transom, forward) = (rest.arm_of(bottom.transom), rest.axes * bottom.forward);
    let ends = [0.0, underbody.length].map(|along| f64::from(pieces.nearest(transom + forward * along)));
    let mut entries = vec![
        entry(rest.axes.y_axis, rest.volume),
        entry(rest.axes.z_axis, (*roundness).into()),
        DVec4::new(underbody.length, coupling_speed, retention, coefficients.soundings.len() as f64).as_vec4(),
        DVec4::new(eddies.x, eddies.y, lifts * underbody.keel_area, 0.0).as_vec4(),
        entry(rest.arm_of(underbody.keel), underbody.keel_spread),
        entry(transom, underbody.length),
        entry(forward, bottom.beam.max(1e-6)),
        DVec4::new(bottom.deadrise, lifts * bottom.share, ends[0], ends[1]).as_vec4(),
    ];
    // The pressure on a blunt bow already stands for its waves.
    let fairness = |way: DVec3| {
        let bluntness = Vec4::select(
            way.extend(0.0).as_vec4().cmpgt(Vec4::ZERO),
            solid.bluntness.extend(0.0),
            solid.bluntness_astern.extend(0.0),
        );
        f64::from(solid.damping) * (1.0 - (way * way).dot(bluntness.truncate().as_dvec3())) * f64::from(*roundness < 2)
    };
    let [ahead, astern] = &coefficients.resistance;
    let resistance = |(ahead, astern): (&f64, &f64)| {
        DVec4::new(ahead * fairness(-rest.axes.z_axis), astern * fairness(rest.axes.z_axis), 0.0, 0.0)
    };
    entries.extend(ahead.iter().zip(astern).map(|pair| resistance(pair).as_vec4()));
    entries
}

pub fn hull_record(hull: &SolvedHull, solid: &Solid, pieces: &Pieces, has_own_lift: bool, gravity: f64) -> Vec<Vec4> {
    let (coefficients, mut entries) = (&hull.coefficients, head(hull, solid, pieces, has_own_lift, gravity));
    let spot = |index: usize| coefficients.soundings.get(index).map_or(Vec4::W, |at| entry(at.position, at.radius));
    entries.extend((0..theory::SOUNDINGS).map(spot));

    // Half of the angle that each resonator turns in a step. The first term has none.
    let angle =
        |term: usize| term.checked_sub(1).map_or(0.0, |pole| 0.5 * STEP * (gravity * coefficients.poles[pole]).sqrt());
    let scale = |term: usize| f64::from(if term == 0 { solid.added_mass } else { solid.damping.min(1.0) });
    let at_once = |term: usize| match angle(term) {
        0.0 => scale(term),
        angle => scale(term) * angle * angle / (1.0 + angle * (2.0 * theory::DAMPING_RATIO + angle)),
    };
    let implicit = |row: usize, mode: usize| {
        (0..theory::TERMS).map(|term| at_once(term) * coefficients.radiation[term][row][mode]).sum()
    };
    entries.extend((0..6).flat_map(|mode| column(std::array::from_fn(|row| implicit(row, mode)), 1.0)));
    for (term, matrix) in coefficients.radiation.iter().enumerate() {
        let end = entries.len() + TERM_ENTRIES;
        entries.push(Vec4::X * angle(term) as f32);
        entries.extend(matrix.iter().flat_map(|&values| column(values, scale(term))));
        for weights in coefficients.soundings.iter().map(|sounding| sounding.weights[term]) {
            entries.extend((0..3).flat_map(|axis| column(weights.map(|weight| weight[axis]), scale(term))));
        }
        entries.resize(end, Vec4::ZERO);
    }
    entries
}
