//! Expensive work is cut into submissions of bounded size, which changes no result. Work is counted, not timed: with a
//! smaller bound, small scenes are cut as large ones would be.

use crate::graphs::{node, wire};
use crate::support::{World, strewn};
use glam::{DVec2, UVec2};
use serde_json::{Value, json};
use spindrift::constants::{CHUNK_SAMPLES, SECTOR_SAMPLES};
use spindrift::engine::Engine;
use spindrift::gpu::MAX_WORK;
use spindrift::graph::{Graph, Role};

/// Runs `job` on `scene` whole and then cut at `max_work`. Returns the most threads in one submission of each run.
fn threads<T: PartialEq + Send + 'static>(scene: Value, max_work: f64, job: fn(&mut Engine) -> T) -> [f64; 2] {
    let world = World::load(json!({}));
    let [whole, cut] = [MAX_WORK, max_work].map(|max_work| {
        world.with(move |engine| engine.gpu().load.max_work.set(max_work));
        world.reload(json!({}));
        world.with(|engine| engine.gpu().load.max_workgroups.take());
        world.reload(scene.clone());
        world.with(move |engine| {
            let result = job(engine);
            engine.gpu().load.max_work.set(MAX_WORK);
            (result, 64.0 * f64::from(engine.gpu().load.max_workgroups.take()))
        })
    });
    assert!(whole.0 == cut.0, "cutting the work changed its result");
    [whole.1, cut.1]
}

/// Two octaves, which take at least 500 operations.
fn noise(source: &str) -> Value {
    let hills =
        node("hills", "fbm", json!({ "position": wire("p"), "octaves": 2, "amplitude": 9, "frequency": 0.013 }));
    json!({ "nodes": [node("p", source, json!({})), hills, node("out", "output", json!({ "height": wire("hills") }))] })
}

fn land() -> Value {
    json!({ "terrain": { "type": "graph", "graph": noise("position") }, "camera": { "position": [0, 40, 30] } })
}

#[test]
fn the_smallest_batch_of_the_dearest_graph_fits() {
    assert!(f64::from(CHUNK_SAMPLES.pow(2)) * Role::Terrain.most_work() < MAX_WORK);
}

#[test]
fn a_graph_s_height_field_and_samples_are_cut_up() {
    let [whole, cut] = threads(land(), 1e7, |engine| {
        let points = strewn(50_000, 30_000.0);
        assert!(engine.survey());
        let known: Vec<_> = points.iter().map(|&point| engine.ground_height(point)).collect();
        (known, pollster::block_on(engine.sample_terrain(&points)).unwrap())
    });
    assert!(whole * 500.0 > 1e8 && cut * 500.0 <= 1e7, "{whole} {cut}");
}

#[test]
fn a_graph_s_sectors_are_cut_up() {
    let mut scene = land();
    scene["water"] = json!([{}]);
    let world = World::load(json!({}));
    let [whole, cut] = [MAX_WORK, 1e7].map(|max_work| {
        world.reload(json!({}));
        world.with(move |engine| engine.gpu().load.max_work.set(max_work));
        world.reload(scene.clone());
        world.water(&[DVec2::ZERO]);
        let before = world.with(|engine| engine.gpu().load.submissions.get());
        let samples = world.water(&strewn(50, 100.0).iter().map(|point| *point + 2000.0).collect::<Vec<_>>());
        world.with(|engine| engine.gpu().load.max_work.set(MAX_WORK));
        (samples, world.with(|engine| engine.gpu().load.submissions.get()) - before)
    });
    assert!(whole.0 == cut.0, "cutting the work changed its result");
    // Four sectors meet there, and their workgroups are counted on the GPU.
    assert!(f64::from(cut.1 - whole.1) > 4.0 * f64::from(SECTOR_SAMPLES.pow(2)) * 500.0 / 1e7, "{}", cut.1);
}

#[test]
fn a_frame_s_chunks_are_filled_ahead_of_it() {
    let [whole, cut] = threads(land(), 1e7, |engine| {
        // The first frame of all also bakes patterns, so the count starts at a second, from far away.
        pollster::block_on(engine.snapshot(UVec2::new(64, 36))).unwrap();
        (engine.camera.position[0], engine.camera.target[0]) = (9000.0, 9000.0);
        engine.survey();
        engine.gpu().load.max_workgroups.take();
        let picture = pollster::block_on(engine.snapshot(UVec2::new(64, 36))).unwrap();
        (picture, engine.stats().chunks.filled)
    });
    assert!(whole - cut > 8.0 * f64::from(CHUNK_SAMPLES.pow(2)), "{whole} {cut}");
}

#[test]
fn a_kernel_s_threads_are_cut_up() {
    let [whole, cut] = threads(json!({}), 1e6, |engine| {
        let graph = Graph::parse(&noise("threadId").to_string()).unwrap();
        pollster::block_on(engine.run_graph(&graph, 30_001).unwrap()).unwrap()
    });
    assert!(whole > 30_000.0 && cut * 500.0 <= 1e6, "{whole} {cut}");
}

#[test]
fn queries_and_records_are_cut_up() {
    let [whole, cut] = threads(json!({ "water": [{}] }), 2e8, |engine| {
        let samples = pollster::block_on(engine.sample_water(&strewn(20_001, 500.0))).unwrap();
        let record = pollster::block_on(engine.record_water(&strewn(100, 50.0), &[0.0, 0.5, 20.0]).unwrap()).unwrap();
        (samples, record.iter().map(|answer| answer.height).collect::<Vec<_>>())
    });
    // 24 rounds of 128 waves, at 40 operations each.
    assert!(whole > 20_000.0 && cut * 24.0 * 128.0 * 40.0 <= 2e8, "{whole} {cut}");
}

#[test]
fn a_step_is_cut_up() {
    let heap = json!({ "scatter": { "count": 1000, "area": [0, 0, 30, 30] } });
    let [whole, cut] = threads(json!({ "water": [{}], "objects": [heap] }), 1e6, |engine| {
        engine.step(10);
        format!("{:?}", pollster::block_on(engine.objects()).unwrap())
    });
    // Whole, all ten steps go together. Cut, the most that do are one batch and the four cheap dispatches that end a
    // step. The count for the sweeps, the splashes, the makers of waves and their patches each take one more workgroup.
    assert_eq!([whole, cut], [10.0 * (8.0 * 1024.0 + 4.0 * 64.0), 64.0 + 4.0 * 1024.0 + 3.0 * 64.0]);
}

#[test]
fn a_step_of_bodies_that_take_a_workgroup_each_is_cut_up() {
    let heap = json!({ "shape": crate::spread::raft(4), "scatter": { "count": 200, "area": [0, 0, 40, 40] } });
    let [whole, cut] = threads(crate::support::calm([heap]), 1e6, |engine| {
        engine.step(2);
        let spread = pollster::block_on(engine.bodies().spread()).unwrap();
        assert!(spread.for_forces == 200 && spread.for_contacts > 64, "{spread:?}");
        format!("{:?}", pollster::block_on(engine.objects()).unwrap())
    });
    // Cut, a batch of 64 bodies is the most that goes together.
    assert!(whole > 300.0 * 64.0 && cut == 64.0 * 64.0, "{whole} {cut}");
}
