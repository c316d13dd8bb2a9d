//! How fast keys move and turn objects.

use crate::bodies::KeyedMotion;
use crate::constants::STEP;
use crate::scene::{Curve, Scene};
use crate::shape::attitude;
use glam::DVec3;

/// What a curve gains over the step from `time`. A jump is no motion.
fn gain(curve: &Curve, time: f64) -> f64 {
    let [now, middle, next] = [0.0, 0.5, 1.0].map(|steps| curve.value_at(time + steps * STEP));
    if (middle - 0.5 * (now + next)).abs() < 0.45 * (next - now).abs() { next - now } else { 0.0 }
}

/// Of the objects that `curves` move in the step from `time`. `scene` is as they have it then.
pub fn motions_at(curves: &[Curve], scene: &Scene, time: f64) -> Vec<KeyedMotion> {
    let mut moves: Vec<(usize, [f64; 3], [f64; 4])> = Vec::new();
    for curve in curves {
        let [list, object, field, axis] = &curve.target[..] else { continue };
        let (Ok(object), Ok(axis), gain) = (object.parse::<usize>(), axis.parse::<usize>(), gain(curve, time)) else {
            continue;
        };
        if list != "objects" || gain == 0.0 || !matches!(&**field, "position" | "rotation") {
            continue;
        }
        // Scattered copies take only their height from `position`.
        if field == "position" && axis != 1 && scene.objects[object].scatter.is_some() {
            continue;
        }
        let index = moves.iter().position(|(known, ..)| *known == object).unwrap_or(moves.len());
        moves.extend((index == moves.len()).then(|| (object, [0.0; 3], scene.objects[object].rotation)));
        let (_, shift, rotation) = &mut moves[index];
        *(if field == "position" { &mut shift[axis] } else { &mut rotation[axis] }) += gain;
    }
    let motion = |(object, shift, rotation): (usize, [f64; 3], [f64; 4])| {
        let turn = attitude(rotation) * attitude(scene.objects[object].rotation).inverse();
        let spin = Some(turn.to_scaled_axis() / STEP).filter(|spin| spin.is_finite()).unwrap_or_default();
        KeyedMotion { object, velocity: DVec3::from(shift) / STEP, spin }
    };
    moves.into_iter().map(motion).collect()
}
