//! How far the wind has carried the clouds.

use glam::DVec2;

/// The wind aloft over that at 10 m.
const WIND_ALOFT: f64 = 1.5;
/// In m/s, in a scene with no `wind`.
const USUAL_VELOCITY: DVec2 = DVec2::new(9.0, 3.0);
/// A longer time between two frames is a seek.
const LONGEST_FRAME: f64 = 0.5;

#[derive(Default)]
pub struct CloudDrift {
    time: f64,
    velocity: DVec2,
    drift: DVec2,
}

impl CloudDrift {
    /// In play it goes on from where it was, so a change of wind makes no cloud leap. Otherwise it is as a link has it.
    pub fn at(&mut self, time: f64, wind: Option<DVec2>) -> DVec2 {
        let (velocity, elapsed) = (wind.map_or(USUAL_VELOCITY, |wind| wind * WIND_ALOFT), time - self.time);
        let goes_on = (0.0..LONGEST_FRAME).contains(&elapsed) && (elapsed > 0.0 || velocity == self.velocity);
        let drift = if goes_on { self.drift + velocity * elapsed } else { velocity * time };
        *self = Self { time, velocity, drift };
        drift
    }
}

#[test]
fn a_change_of_wind_in_play_changes_the_clouds_speed_and_not_their_place() {
    let mut clouds = CloudDrift::default();
    assert_eq!(clouds.at(300.0, Some(DVec2::X * 2.0)), DVec2::X * 900.0);
    assert_eq!(clouds.at(300.25, Some(DVec2::Y * 8.0)), DVec2::new(900.0, 3.0));
    assert_eq!(clouds.at(10.0, Some(DVec2::Y * 8.0)), DVec2::Y * 120.0);
}
