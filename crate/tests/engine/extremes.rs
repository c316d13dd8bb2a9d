//! Scenes at the ends of their ranges give the GPU no NaN, and get none back. The largest that the limits allow work.

use crate::large;
use crate::made_up::Dice;
use crate::support::{World, largest, strewn};
use glam::{DVec2, DVec3, UVec2};
use serde_json::{Value, json};
use spindrift::engine::Engine;
use spindrift::render::Target;

/// Steps, samples and draws the scene, and names what was not finite.
fn faults(world: &World, scene: Value) -> Vec<String> {
    world.with(|engine| engine.gpu().load.not_finite.take());
    world.reload(scene);
    world.step(0.2);
    world.with(|engine: &mut Engine| {
        let eye = DVec2::new(engine.camera.position[0], engine.camera.position[2]);
        let mut points = strewn(64, 120.0);
        points.extend([DVec2::ZERO, eye, DVec2::splat(1e7), DVec2::splat(-1e7)]);
        let water = pollster::block_on(engine.sample_water(&points)).unwrap();
        let land = pollster::block_on(engine.sample_terrain(&points)).unwrap();
        let objects = pollster::block_on(engine.objects()).unwrap();
        pollster::block_on(engine.snapshot(UVec2::new(64, 36))).unwrap();
        let light = pollster::block_on(engine.read_target::<[u16; 4]>(Target::Color)).unwrap();

        let is_unsound = |text: &String| text.contains("NaN") || text.contains(" inf") || text.contains("-inf");
        let water = water.iter().map(|sample| format!("{sample:?}")).find(is_unsound);
        let land = land.iter().map(|sample| format!("{sample:?}")).find(is_unsound);
        let object = objects.iter().map(|report| format!("{report:?}")).find(is_unsound);
        let pixels = light.iter().filter(|pixel| pixel[..3].iter().any(|half| half & 0x7c00 == 0x7c00)).count();
        let upload = engine.gpu().load.not_finite.take().map(|place| format!("an upload, {place:?}"));
        [water, land, object, (pixels > 0).then(|| format!("{pixels} pixels")), upload].into_iter().flatten().collect()
    })
}

/// The least or the greatest of every number that the schema has in this group, where `given` does not set it.
fn at_end(group: &str, end: &str, mut given: Value) -> Value {
    let schema = spindrift::scene::schema();
    for (key, field) in schema["$defs"][group]["properties"].as_object().unwrap() {
        let repeated = field["minItems"].as_u64().map(|count| vec![field["items"][end].clone(); count as usize].into());
        if let Some(value) = field.get(end).cloned().or(repeated).filter(|_| given.get(key).is_none()) {
            given[key] = value;
        }
    }
    given
}

/// Each bit of `ends` puts one more group at its greatest.
fn corner(ends: u32) -> Value {
    let end = |bit: u32| if ends >> bit & 1 == 1 { "maximum" } else { "minimum" };
    let unset = "beaufort windSpeed fetch".split(' ').map(|key| (key, Value::Null)).collect();
    let waves = at_end("SpectralWaves", end(0), json!({ "sea": [at_end("SeaField", end(1), unset)] }));
    let parts = json!({ "level": 0, "waves": waves, "surf": at_end("Surf", end(2), json!({})), "look": at_end("Look", end(3), json!({})) });
    let shape = at_end("BoxShape", end(4), json!({}));
    json!({
        "gravity": ([0.1, 100.0][ends as usize >> 5 & 1]),
        "sky": at_end("Sky", end(3), json!({})),
        "render": at_end("Render", end(2), json!({})),
        "terrain": { "origin": [-60, -60], "cell": 120, "heights": [-12, 4, -12, 4] },
        "water": [at_end("Water", end(6), parts)],
        "objects": [at_end("Object", end(7), json!({ "shape": shape, "position": [-20, 0, 0] }))],
    })
}

fn assert_finite(scenes: impl IntoIterator<Item = (u32, Value)>) {
    let world = World::load(json!({}));
    let mut found = Vec::new();
    for (number, scene) in scenes {
        let faults = faults(&world, scene.clone());
        if !faults.is_empty() {
            println!("{number}: {faults:?}\n{scene}\n");
            found.push(number);
        }
    }
    assert_eq!(found, [0; 0]);
}

#[test]
fn every_range_at_either_end_gives_finite_numbers() {
    assert_finite([0, 0xff, 0b0101_0110, 0b1010_1011].map(|ends| (ends, corner(ends))));
}

#[test]
fn specks_whose_mass_lies_far_outside_them_stay_finite() {
    let scatter = json!({ "count": 170, "area": [29, -26, -21, -57] });
    let specks = json!({ "mass": 1e-6, "centerOfMass": [-1000, 1000, -4], "angularVelocity": [-157, 208, 0], "mooring": {}, "scatter": scatter });
    assert_finite([(0, json!({ "water": [{ "depth": 0.001 }], "objects": [specks] }))]);
}

#[test]
#[ignore = "soak"]
fn ranges_at_mixed_ends_give_finite_numbers() {
    assert_finite((0..256).step_by(5).map(|ends| (ends, corner(ends))));
}

#[test]
#[ignore = "soak"]
fn made_up_scenes_give_finite_numbers() {
    assert_finite((0..24).map(|seed| (seed, Dice::seeded(seed.into()).scene().json())));
}

#[test]
#[ignore = "soak"]
fn all_of_65536_objects_float() {
    let world = World::load(large::crates(65_536));
    world.step(0.1);
    let objects = world.objects();
    assert_eq!(objects.len(), 65_536);
    // At half the water's density they start at rest, half under.
    assert!(largest(objects.iter().map(|object| object.submerged_volume - 0.5)) < 0.01);
    assert!(objects[65_535].position.distance(DVec3::new(765.0, 0.0, 765.0)) < 0.01);
    world.with(|engine| pollster::block_on(engine.snapshot(UVec2::new(64, 36)))).unwrap();
}

#[test]
#[ignore = "soak"]
fn all_of_64_lakes_with_4_fft_seas_have_their_waves() {
    let corner = |index: u32| DVec2::new(f64::from(index % 8), f64::from(index / 8)) * 100.0;
    let lake = |index: u32| {
        let outline =
            [[0.0, 0.0], [90.0, 0.0], [90.0, 90.0], [0.0, 90.0]].map(|at| (corner(index) + DVec2::from(at)).to_array());
        let waves = json!({ "system": "fft", "sea": [{ "beaufort": 1 + index % 4 }] });
        json!({ "id": index.to_string(), "type": "lake", "level": -f64::from(index), "outline": outline, "waves": waves })
    };
    let world = World::load(json!({}));
    assert_eq!(faults(&world, json!({ "water": (0..64).map(lake).collect::<Value>() })), [""; 0]);
    for (index, sample) in (0..).zip(world.water(&(0..64).map(|index| corner(index) + 45.0).collect::<Vec<_>>())) {
        assert_eq!(sample.water, Some(index.to_string()));
        assert!((sample.height + f64::from(index)).abs() < 1.0 && sample.velocity.length() > 0.0);
    }
}

#[test]
#[ignore = "soak"]
fn a_graph_of_2000_nodes_gives_its_land() {
    let world = World::load(json!({ "terrain": { "type": "graph", "graph": large::chain(2000, None) } }));
    let land = world.with(|engine| pollster::block_on(engine.sample_terrain(&[DVec2::ZERO]))).unwrap();
    assert!((land[0].height.unwrap() - 1998.0 - std::f64::consts::PI).abs() < 0.01);
}

#[test]
fn a_small_scene_keeps_none_of_a_larger_one_s_memory() {
    let (world, small) = (World::load(json!({})), json!({ "water": [{}] }));
    let bytes_of = |scene: Value| {
        world.reload(scene);
        world.picture(48, 27);
        world.with(|engine| engine.stats().gpu_bytes)
    };
    let first = bytes_of(small.clone());
    for preset in [
        include_str!("../../../scenes/surf.json"),
        include_str!("../../../scenes/harbour.json"),
        include_str!("../../../scenes/planet.json"),
    ] {
        assert!(bytes_of(serde_json::from_str(preset).unwrap()) > first);
        assert_eq!(bytes_of(small.clone()), first);
    }
}

#[test]
#[ignore = "soak"]
fn a_harbour_with_more_of_everything_than_live_water_takes_on_stays_finite() {
    let list = |count: u32, item: &dyn Fn(f64) -> Value| (0..count).map(|index| item(index.into())).collect::<Vec<_>>();
    let posts = list(
        600,
        &|at| json!({ "shape": { "size": [1, 30, 1] }, "position": [at % 30.0 * 4.0, 0, at / 7.0], "fixed": true }),
    );
    let boats = list(
        30,
        &|at| json!({ "shape": { "type": "motorboat" }, "position": [-20.0 - 9.0 * at, 0, 0], "motor": { "throttle": 1 } }),
    );
    let lines = list(8, &|at| json!({ "anchor": [at - 50.0, -10, 60], "length": 30, "weight": 5 }));
    let rigged = json!({ "shape": { "type": "sailboat" }, "position": [-50, 0, 50], "sails": list(16, &|_| json!({})), "mooring": lines });
    let disturbances = list(
        256,
        &|at| json!({ "type": if at % 8.0 == 0.0 { "solitary" } else { "drop" }, "position": [-at, 20], "time": at / 2000.0 }),
    );
    let scene = json!({
        "wind": { "speed": 100 }, "water": [{ "depth": 10 }], "disturbances": disturbances,
        "objects": ([posts, boats, vec![rigged]].concat()),
    });
    assert_finite([(0, scene)]);
}
