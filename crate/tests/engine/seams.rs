//! The levels of detail join with no crack, and give way to each other with no pop.

use crate::screen::{FAR, Pixel, SYSTEMS, above, change, sea};
use crate::support::World;
use glam::{DVec2, DVec3};
use serde_json::json;

/// What the debug views show where there is no water.
const MAGENTA: Pixel = [255, 0, 255, 255];

#[test]
fn nothing_shows_through_the_water_here_or_far_out() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 7 }), "normals"));
        for place in [DVec2::ZERO, FAR] {
            for (height, along) in [(5.0, [1.0, -0.3, 0.4]), (40.0, [-0.2, -0.35, 1.0]), (900.0, [-1.0, -0.3, -0.7])] {
                world.look(above(place, height), along.into(), 50.0);
                let picture = world.picture(480, 270);
                for column in 0..480 {
                    let is_sky: Vec<bool> =
                        picture[column..].iter().step_by(480).map(|pixel| *pixel == MAGENTA).collect();
                    // The horizon lies in the top third.
                    let is_whole = is_sky[0] && !is_sky[90] && is_sky.is_sorted_by(|upper, lower| upper >= lower);
                    assert!(is_whole, "{system}: column {column} from {height} m over {place}");
                }
            }
        }
    }
}

#[test]
fn a_climb_to_two_kilometres_has_no_sudden_frame() {
    const FRAMES: u32 = 120;
    let world = World::load(json!({}));
    // Through a long lens straight down, little changes but the level of detail. The slanting view stops short of the
    // horizon, whose hard edge against magenta moves a whole row at a time.
    let climbs =
        [("spectral", DVec3::NEG_Y, 8.0), ("fft", DVec3::NEG_Y, 8.0), ("spectral", DVec3::new(0.0, -0.55, 1.0), 50.0)];
    for (system, along, fov) in climbs {
        world.reload(sea(system, json!({ "beaufort": 5 }), "normals"));
        let frame = |index: u32| {
            let height = 4.0 * 500f64.powf(f64::from(index) / f64::from(FRAMES));
            world.look(height * DVec3::Y, along, fov);
            world.picture(32, 32)
        };
        let frames: Vec<_> = (0..=FRAMES).map(frame).collect();
        let changes: Vec<f64> = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).collect();
        for (index, around) in changes.windows(5).enumerate() {
            let usual = (around.iter().sum::<f64>() - around[2]) / 4.0;
            assert!(around[2] < 1.5 * usual, "{system} along {along}: frame {} changes by {around:?}", index + 2);
        }
    }
}
