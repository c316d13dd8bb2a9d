//! What is particular to the FFT system, as `sample_water` measures it.

use crate::reference::assert_near;
use crate::screen::{root_mean_square, sea};
use crate::support::{World, largest, largest_gap, mean, ocean, significant_height, strewn};
use glam::{DVec2, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::engine::WaterSample;
use spindrift::scene::{Code, Document};

fn breeze() -> Value {
    sea("fft", json!({ "beaufort": 5, "direction": 250 }), "off")
}

/// Pairs of what was got and what was expected, to 10% RMS.
#[track_caller]
fn assert_agree(pairs: Vec<(f64, f64)>, what: impl std::fmt::Display) {
    let error = root_mean_square(pairs.iter().map(|(got, expected)| got - expected));
    assert_near(error, 0.0, 0.1 * root_mean_square(pairs.iter().map(|pair| pair.1)), what);
}

#[test]
fn normals_add_up_to_the_differences_of_the_surface() {
    const STRIDE: f64 = 0.05;
    let world = World::load(breeze());
    for way in [DVec2::X, DVec2::Y] {
        // Along lines of 4 m, since between two texels the surface is a straight facet and its normal is not.
        let line = |start: DVec2| (0..=80).map(move |index| start + way * STRIDE * f64::from(index));
        let samples = world.water(&strewn(256, 3000.0).into_iter().flat_map(line).collect::<Vec<_>>());
        let slope = |sample: &WaterSample| -sample.normal.xz().dot(way) / sample.normal.y;
        let rises = samples.chunks(81).map(|line| {
            let summed = line.windows(2).map(|pair| 0.5 * STRIDE * (slope(&pair[0]) + slope(&pair[1]))).sum();
            (summed, line[80].height - line[0].height)
        });
        assert_agree(rises.collect(), way);
    }
}

#[test]
fn velocity_keeps_water_on_the_surface() {
    let (world, points) = (World::load(breeze()), strewn(1024, 3000.0));
    let [before, now, after] = [(); 3].map(|()| {
        world.step(1.0 / 60.0);
        world.water(&points)
    });
    // dη/dt = w - u·∇η.
    let rises = (0..points.len()).map(|at| {
        (now[at].velocity.dot(now[at].normal) / now[at].normal.y, 30.0 * (after[at].height - before[at].height))
    });
    assert_agree(rises.collect(), "rate of rise");
}

#[test]
fn water_under_a_crest_moves_with_the_wave() {
    // In deep water u = ωη, so a narrow swell of 10 s has this many m/s for each metre of height.
    let world =
        World::load(sea("fft", json!({ "height": 2, "period": 10, "gamma": 30, "spread": 5, "wind": 0 }), "off"));
    let samples = world.water(&strewn(4096, 20_000.0));
    let flow: DVec2 = samples.iter().map(|sample| sample.velocity.xz() * sample.height).sum();
    let per_metre = flow / samples.iter().map(|sample| sample.height.powi(2)).sum::<f64>();
    let omega = std::f64::consts::TAU / 10.0;
    assert_near(per_metre.distance(omega * DVec2::X), 0.0, 0.1 * omega, per_metre);
}

#[test]
fn the_mean_surface_is_the_level() {
    let world = World::load(sea("fft", json!({ "beaufort": 8 }), "off"));
    world.set("/water/0/level", 12.5);
    for choppiness in [0, 1, 2] {
        world.set("/water/0/waves/choppiness", choppiness);
        // Three standard errors of the mean of this many points.
        assert_near(mean(&world.heights(&strewn(128 * 128, 40_000.0))), 12.5, 3.0 * 5.5 / 4.0 / 128.0, choppiness);
    }
}

/// A square of 4 km, `index` steps of 10 km east of the origin.
fn lake(index: usize, waves: Value) -> Value {
    let corners = [[-2e3, -2e3], [2e3, -2e3], [2e3, 2e3], [-2e3, 2e3]];
    json!({ "type": "lake", "depth": 200, "outline": corners.map(|[x, z]| [x + 1e4 * index as f64, z]), "waves": waves })
}

fn on_lake(index: usize) -> Vec<DVec2> {
    strewn(4096, 3900.0).iter().map(|point| *point + 1e4 * index as f64 * DVec2::X).collect()
}

#[test]
fn four_seas_run_together_and_a_fifth_is_over_the_limit() {
    let of_height = |height: f64| json!({ "system": "fft", "sea": [{ "height": height }] });
    let heights = [0.5, 1.0, 1.5, 2.0, 1.0];
    let mut lakes: Vec<Value> =
        heights.iter().enumerate().map(|(index, height)| lake(index, of_height(*height))).collect();
    let world = World::load(json!({ "water": lakes }));
    for (index, height) in heights.into_iter().enumerate() {
        assert_near(significant_height(&world.heights(&on_lake(index))), height, 0.05 * height, index);
    }
    lakes[4] = lake(4, of_height(2.5));
    let refusal = Document::from_json(json!({ "water": lakes })).err().unwrap();
    assert_eq!(refusal.code, Code::Limit);
}

#[test]
fn an_fft_ocean_and_a_gerstner_lake_leave_each_other_alone() {
    let waters = [lake(0, json!({ "sea": [{ "beaufort": 3 }] })), breeze()["water"][0].clone()];
    let world = World::load(json!({}));
    for (index, height) in [(0, 0.6), (1, 2.0)] {
        world.reload(json!({ "water": [waters[index]] }));
        let alone = world.heights(&on_lake(index));
        assert_near(significant_height(&alone), height, 0.05 * height, index);
        world.reload(json!({ "water": waters }));
        assert_near(largest_gap(&world.heights(&on_lake(index)), &alone), 0.0, 1e-3, index);
    }
}

#[test]
fn an_hour_in_a_slider_step_neither_jolts_nor_swells_the_sea() {
    let (mut scene, probes) = (breeze(), strewn(2048, 20_000.0));
    scene["time"] = json!(3600);
    scene["water"][0]["depth"] = json!(300);
    let world = World::load(scene.clone());
    let start = world.heights(&probes);
    world.step(1.0 / 60.0);
    let ordinary = largest_gap(&world.heights(&probes), &start);
    world.step(1.5 - 1.0 / 60.0);
    let unedited = world.heights(&probes);
    for (pointer, value) in [("waves/sea/0/beaufort", 5.1), ("waves/sea/0/direction", 251.0), ("depth", 299.0)] {
        world.reload(scene.clone());
        world.drag(&format!("/water/0/{pointer}"), value);
        let mut before = start.clone();
        // Three frames at a time: two ordinary ones, and one that may move as much as three.
        for _ in 0..30 {
            world.step(3.0 / 60.0);
            let earlier = std::mem::replace(&mut before, world.heights(&probes));
            let moved = largest_gap(&earlier, &before);
            assert!(moved <= 5.0 * ordinary, "{pointer} moves a probe {moved} m, and an ordinary frame {ordinary} m");
            assert_near(significant_height(&before), 2.05, 0.2, format!("height while {pointer} changes"));
        }
        assert!(before != unedited, "{pointer} does nothing");
    }
}

#[test]
fn extremes_give_finite_numbers() {
    let world = World::load(json!({}));
    let fields = [
        json!({ "windSpeed": 0 }),
        json!({ "windSpeed": 70, "fetch": 2e7, "spread": 180 }),
        json!({ "beaufort": 12, "spread": 0 }),
        json!({ "height": 50, "period": 0.2, "gamma": 30 }),
        json!({ "height": 0.001, "period": 1000, "wind": 70 }),
        json!({ "frequencies": [0.001, 20], "densities": [1e5, 1e5] }),
    ];
    for (depth, gravity) in [(0.01, 9.81), (10_000.0, 9.81), (0.001, 0.1), (20_000.0, 100.0)] {
        for field in &fields {
            let waves = json!({ "system": "fft", "sea": [field], "choppiness": 4 });
            world.reload(json!({ "gravity": gravity, "water": [{ "depth": depth, "waves": waves }] }));
            for sample in world.water(&strewn(256, 500.0)) {
                let is_finite = sample.height.is_finite() && sample.velocity.is_finite();
                let is_sound = is_finite && sample.normal.is_normalized() && (0.0..=1.0).contains(&sample.foam);
                assert!(is_sound, "{field} in {depth} m under {gravity} m/s²: {sample:?}");
            }
        }
    }
}

#[test]
fn no_wind_leaves_a_mirror() {
    let world = World::load(json!({}));
    for fields in [json!([]), json!([{ "beaufort": 0 }]), json!([{ "windSpeed": 0 }])] {
        world.reload(ocean(json!({ "system": "fft", "sea": fields })));
        let samples = world.water(&strewn(64, 500.0));
        assert_eq!(largest(samples.iter().flat_map(|at| [at.height, at.velocity.length(), at.foam])), 0.0);
    }
}
