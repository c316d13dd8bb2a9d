//! The finished picture neither flickers under a pan nor stutters as time goes by.

use crate::reference::assert_near;
use crate::screen::{SYSTEMS, YEAR, change, reduced, sea};
use crate::support::{World, mean};
use glam::DVec3;
use serde_json::json;

#[test]
fn quarter_pixel_pans_flicker_at_most_twice_as_much_as_supersampled_ones() {
    // A window on a picture of 360 rows in 50 degrees, from the horizon down.
    let (width, rows, fov) = (96, 64, 9.5_f64);
    let world = World::load(json!({}));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 5 }), "off"));
        // The eye looks north.
        for (sun, azimuth) in [("behind", 180), ("ahead", 0)] {
            world.set("/sky/sunAzimuth", azimuth);
            let [plain, supersampled] = [1, 4].map(|factor| {
                let frame = |quarter: u32| {
                    let pan = 0.25 * f64::from(quarter) * fov.to_radians() / f64::from(rows);
                    world.look(12.0 * DVec3::Y, DVec3::new(pan, -0.5 * fov.to_radians(), -1.0), fov);
                    reduced(&world.picture(width * factor, rows * factor), (width * factor) as usize, factor as usize)
                };
                let frames: Vec<_> = (0..4).map(frame).collect();
                mean(&frames.windows(2).map(|pair| change(&pair[0], &pair[1])).collect::<Vec<_>>())
            });
            assert!(plain <= 2.0 * supersampled, "{system}, sun {sun}: {plain} against {supersampled}");
        }
    }
}

#[test]
fn the_picture_moves_as_much_in_a_frame_after_an_hour_and_a_year() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        world.reload(sea(system, json!({ "beaufort": 3 }), "off"));
        let moves = [0.0, 3600.0, YEAR].map(|time| {
            world.set("/time", time);
            world.look(8.0 * DVec3::Y, DVec3::new(0.0, -0.7, -1.0), 50.0);
            let mut before = world.picture(160, 90);
            [(); 2].map(|()| {
                world.step(1.0 / 60.0);
                change(&std::mem::replace(&mut before, world.picture(160, 90)), &before)
            })
        });
        let ordinary = mean(&moves[0]);
        assert!(ordinary > 0.2, "{system} stands still");
        // Each moment has other waves in view.
        moves.as_flattened().iter().for_each(|moved| assert_near(*moved, ordinary, 0.2 * ordinary, system));
    }
}
