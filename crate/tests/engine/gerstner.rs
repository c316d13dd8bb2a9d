//! The GPU's Gerstner sum against a plain one in f64.

use crate::reference::{assert_near, cases};
use crate::support::{GRAVITY, World, document, largest, mean, ocean, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::scene::Waves;
use spindrift::sea::SeaState;
use spindrift::sea::components::{Component, draw};
use spindrift::sea::dispersion::Medium;
use std::f64::consts::TAU;

const YEAR: f64 = 365.25 * 86_400.0;

/// Knows positions only: its normals and velocities are differences, so it shares no derivative with the shader.
struct Twin(Vec<Component>);

impl Twin {
    fn of(scene: &Value) -> Self {
        let document = document(scene.clone());
        let (scene, water) = (document.scene(), &document.scene().water[0]);
        let Waves::Spectral(waves) = &water.waves else { panic!("not spectral") };
        let sea = SeaState::new(&waves.sea, Medium { gravity: GRAVITY, depth: water.depth() });
        Self(draw(&sea, waves, u64::from(scene.seed)))
    }

    fn displacement(&self, rest: DVec2, time: f64) -> DVec3 {
        let of_wave = |wave: &Component| {
            let turns = wave.wave_vector.dot(rest).fract() - (wave.frequency * time).fract() + wave.phase;
            let (sin, cos) = (TAU * turns).sin_cos();
            let sideways = -wave.wave_vector.normalize() * wave.sideways * sin;
            // A trochoid's orbits are centred above the still level (Lamb, Hydrodynamics, section 251).
            let lift = 0.5 * wave.wavenumber() * wave.amplitude * wave.sideways;
            DVec3::new(sideways.x, wave.amplitude * cos + lift, sideways.y)
        };
        self.0.iter().map(of_wave).sum()
    }

    /// Where the particle that rests at `rest` is, with the normal and velocity there.
    fn particle(&self, rest: DVec2, time: f64) -> [DVec3; 3] {
        let rate = |along: DVec2, later: f64| {
            let at = |by: f64| self.displacement(rest + by * along, time + by * later);
            (at(1.0 / 512.0) - at(-1.0 / 512.0)) * 256.0
        };
        let normal = (DVec3::Z + rate(DVec2::Y, 0.0)).cross(DVec3::X + rate(DVec2::X, 0.0)).normalize();
        [DVec3::new(rest.x, 0.0, rest.y) + self.displacement(rest, time), normal, rate(DVec2::ZERO, 1.0)]
    }
}

#[test]
fn samples_lie_on_the_twin_near_and_far_now_and_in_a_year() {
    let world = World::load(json!({}));
    let sea = json!([{ "beaufort": 6, "direction": 250 }, { "height": 1, "period": 12, "direction": 10 }]);
    let far = DVec2::new(1e6, -1e6);
    for (center, time) in [(DVec2::ZERO, 0.0), (DVec2::ZERO, -15.9), (far, 3.0), (DVec2::ZERO, YEAR), (-far, YEAR)] {
        let scene = json!({ "time": time, "seed": 5, "water": [{ "depth": 60, "waves": { "sea": sea } }] });
        let twin = Twin::of(&scene);
        world.reload(scene);
        let particles: Vec<_> = strewn(200, 600.0).iter().map(|&rest| twin.particle(center + rest, time)).collect();
        let samples = world.water(&particles.iter().map(|[position, ..]| position.xz()).collect::<Vec<_>>());
        for ([position, normal, velocity], sample) in particles.iter().zip(samples) {
            let what = format!("at {position} and {time} s");
            assert_near(sample.height, position.y, 1e-3, format!("height {what}"));
            assert_near(sample.normal.distance(*normal), 0.0, 2e-3, format!("normal {what}"));
            assert_near(sample.velocity.distance(*velocity), 0.0, 3e-3, format!("velocity {what}"));
            assert_eq!((sample.time, sample.depth), (time, 60.0));
        }
    }
}

#[test]
fn foam_rises_from_one_threshold_to_the_other() {
    let sea = json!([{ "height": 4, "period": 6, "wind": 10 }]);
    let scene = ocean(json!({ "sea": sea, "components": 1, "foamThreshold": [0.04, 0.12] }));
    let twin = Twin::of(&scene);
    let wave = twin.0[0];
    let rests: Vec<DVec2> = (0..100).map(|index| DVec2::X * f64::from(index) / 100.0 / wave.wave_vector.x).collect();
    let points: Vec<DVec2> = rests.iter().map(|&rest| twin.particle(rest, 0.0)[0].xz()).collect();
    let squeeze =
        |rest: DVec2| 1.0 - (twin.particle(rest + 0.01 * DVec2::X, 0.0)[0] - twin.particle(rest, 0.0)[0]).x / 0.01;
    let samples = World::load(scene).water(&points);
    let mut foam: Vec<_> = rests.iter().zip(samples).map(|(&rest, sample)| (squeeze(rest), sample.foam)).collect();
    foam.sort_by(|a, b| a.0.total_cmp(&b.0));
    let within = |low: f64, high: f64| foam.iter().filter(move |at| (low..high).contains(&at.0)).map(|at| at.1);
    assert_eq!(largest(within(-1.0, 0.039)), 0.0);
    assert_eq!(largest(within(0.121, 1.0).map(|foam| 1.0 - foam)), 0.0);
    let between: Vec<f64> = within(0.045, 0.115).collect();
    assert!(between.len() > 8 && between.iter().all(|foam| 0.0 < *foam && *foam < 1.0), "{between:?}");
    assert!(between.is_sorted_by(|a, b| *a < b + 0.01), "{between:?}");
}

#[test]
fn foam_being_made_is_the_active_part_of_monahans_whitecaps() {
    let world = World::load(ocean(json!({})));
    for case in cases("spectra", "whitecap").iter().filter(|case| case.input("wind_10m") >= 8.0) {
        world.set("/water/0/waves/sea/0", json!({ "windSpeed": case.input("wind_10m") }));
        let foam: Vec<f64> = world.water(&strewn(20_000, 20_000.0)).iter().map(|sample| sample.foam).collect();
        // His figure counts old foam too. Breaking crests are put at one to four tenths of it.
        assert_near(mean(&foam) / case.expected("coverage"), 0.25, 0.15, &case.0["id"]);
    }
}
