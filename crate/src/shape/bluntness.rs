//! How much of a flat plate's pressure the front of a body keeps.
//!
//! Round a nose that gains its width over more than about a tenth of that width, the flow stays attached, and suction on
//! the shoulders cancels the pressure at the tip (Hoerner 1965).

use super::{Build, Form};
use glam::DVec3;
use spindrift_hydrodynamics::vector_area;

/// The standard deviation of the front's depth over its width, up to which it is blunt and from which it is fair.
const FAIRING: [f64; 2] = [0.04, 0.13];

/// For motion along each axis, and against it.
pub fn bluntness(build: &Build) -> [DVec3; 2] {
    let solids = || build.forms().filter_map(|form| if let Form::Faceted(solid) = form { Some(solid) } else { None });
    [1.0, -1.0].map(|side| {
        let mut moments = [DVec3::ZERO; 3];
        for [a, b, c] in solids().flat_map(|solid| solid.skin()) {
            let (shown, sum) = ((vector_area([a, b, c]) * side).max(DVec3::ZERO), a + b + c);
            let means = [DVec3::ONE, sum / 3.0, (a * a + b * b + c * c + sum * sum) / 12.0];
            moments.iter_mut().zip(means).for_each(|(moment, mean)| *moment += shown * mean);
        }
        let area = moments[0].max(DVec3::splat(1e-30));
        let variance = (moments[2] / area - (moments[1] / area).powf(2.0)).max(DVec3::ZERO);
        ((FAIRING[1] - (variance / area).powf(0.5)) / (FAIRING[1] - FAIRING[0])).clamp(DVec3::ZERO, DVec3::ONE)
    })
}
