//! Baked rivers, as queries, bodies and pictures find them.

use crate::reference::{assert_near, cases};
use crate::screen::root_mean_square;
use crate::support::{World, block, document, largest, largest_gap, strewn, terrain};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::engine::{Engine, WaterSample};

const WIDTH: f64 = 8.0;
const HALF_LENGTH: f64 = 48.0;

/// A straight river through the origin, whose bed falls to 0 there.
#[derive(Clone, Copy)]
struct Channel {
    heading: DVec2,
    slope: f64,
    /// Of the spline.
    depth: f64,
    /// Of the spline's bed over the channel's, so that it carves nothing from what stands there.
    lift: f64,
}

const GENTLE: Channel = Channel { heading: DVec2::X, slope: 0.002, depth: 1.0, lift: 0.0 };

impl Channel {
    fn at(self, along: f64, aside: f64) -> DVec2 {
        along * self.heading + aside * self.heading.perp()
    }

    fn river(self, flow: Value) -> Value {
        let point = |along: f64| {
            let (at, level) = (self.at(along, 0.0), self.lift + self.depth - self.slope * along);
            json!({ "position": [at.x, level, at.y], "width": WIDTH, "depth": self.depth, "speed": 1 })
        };
        json!({ "id": "river", "type": "river", "path": [point(-HALF_LENGTH), point(HALF_LENGTH)], "flow": flow })
    }

    /// `rise` is the land's height over the sloping bed, by the way along and the distance aside.
    fn scene(self, flow: Value, rise: impl Fn(f64, f64) -> f64) -> Value {
        let height = |point: DVec2| {
            let along = point.dot(self.heading);
            rise(along, point.perp_dot(self.heading).abs()) - self.slope * along
        };
        json!({ "terrain": terrain(64.0, 1.0, height), "water": [self.river(flow)] })
    }

    /// Strips a tenth of a metre wide.
    fn section(self, world: &World, along: f64) -> Vec<WaterSample> {
        world.water(&(-100..100).map(|strip| self.at(along, 0.1 * (f64::from(strip) + 0.5))).collect::<Vec<_>>())
    }

    fn discharge(self, world: &World, along: f64) -> f64 {
        self.section(world, along).iter().map(|at| 0.1 * at.depth * at.velocity.xz().dot(self.heading)).sum()
    }
}

/// A flat bed 12 m wide, which the river's own carving leaves as it is.
fn walled(_: f64, aside: f64) -> f64 {
    (40.0 * (aside - 6.0)).clamp(0.0, 5.0)
}

fn plain(_: f64, _: f64) -> f64 {
    4.0
}

fn sample(world: &World, x: f64, z: f64) -> WaterSample {
    world.water(&[DVec2::new(x, z)]).remove(0)
}

#[test]
fn a_straight_channel_runs_at_mannings_depth_whatever_the_path_guesses() {
    let world = World::load(json!({}));
    for case in cases("shallow_water", "manning_wide") {
        let [per_width, slope, manning] = ["discharge_per_width", "slope", "manning_n"].map(|key| case.input(key));
        for (area, depth) in [([-60, -8, 60, 8], 0.3), ([-36, -6, 30, 6], 2.0)] {
            let flow = json!({ "area": area, "cell": 1, "manning": manning, "discharge": 12.0 * per_width });
            world.reload(Channel { slope, depth, ..GENTLE }.scene(flow, walled));
            for (x, z) in [(-20.0, 0.0), (0.0, 5.0), (15.0, -2.0)] {
                let found = sample(&world, x, z);
                assert_eq!(found.water.as_deref(), Some("river"));
                case.check("normal_depth", found.depth);
                case.check("velocity", found.velocity.x);
                assert_near(found.normal.x / found.normal.y, slope, 0.2 * slope + 2e-4, "slope");
            }
        }
    }
}

#[test]
fn a_carved_channel_keeps_mannings_law_at_any_bearing_and_with_no_land() {
    let world = World::load(json!({}));
    for (bearing, slope, has_land, cell) in
        [(0.0, 0.002, false, 0.67), (0.3, 0.002, false, 0.67), (0.5, 0.002, true, 0.67), (3.9, 0.03, true, 0.4)]
    {
        let channel = Channel { heading: DVec2::from_angle(bearing), slope, depth: 1.5, lift: 0.0 };
        let mut scene =
            channel.scene(json!({ "area": [-30, -30, 30, 30], "cell": cell, "manning": 0.03, "discharge": 6 }), plain);
        scene["terrain"] = if has_land { scene["terrain"].take() } else { Value::Null };
        scene.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        world.reload(scene);
        let section = channel.section(&world, 0.0);
        let conveyance: f64 = section.iter().map(|at| 0.1 * at.depth.powf(5.0 / 3.0)).sum();
        let depth_ratio = (conveyance * f64::sqrt(slope) / 0.03 / 6.0).powf(0.6);
        assert_near(depth_ratio, 1.0, 0.05, format!("depth at bearing {bearing}"));
        assert_near(channel.discharge(&world, 0.0), 6.0, 0.3, "discharge");
        // On land that is inside the spline, but above the water.
        let dry = world.water(&[channel.at(0.0, if has_land { 3.8 } else { 4.1 })]).remove(0);
        assert_eq!((dry.water, dry.depth), (None, 0.0));
    }
}

#[test]
fn a_bed_with_no_friction_still_carries_its_discharge() {
    let world = World::load(GENTLE.scene(json!({ "cell": 1, "manning": 0, "discharge": 8 }), walled));
    assert_near(GENTLE.discharge(&world, 0.0), 8.0, 0.4, "discharge");
}

#[test]
fn outside_its_area_the_spline_holds_and_the_two_meet_with_no_step() {
    let channel = Channel { depth: 1.5, ..GENTLE };
    let world = World::load(channel.scene(json!({ "area": [-30, -10, 30, 10], "discharge": 4 }), plain));
    let line: Vec<DVec2> = (-400..400).map(|step| DVec2::new(0.1 * f64::from(step), 1.0)).collect();
    let heights = world.heights(&line);
    assert_near(heights[0], 1.5 + 0.002 * 40.0, 1e-3, "upstream");
    assert_near(heights[750], 1.5 - 0.002 * 35.0, 1e-3, "downstream");
    assert!(heights[400] < 1.0, "the bake is lower than the spline");
    assert_near(largest_gap(&heights, &heights[1..]), 0.0, 0.03, "step");
}

#[test]
fn a_river_leaves_a_lake_with_its_discharge_and_meets_the_next_at_its_level() {
    let lake = |id: &str, level: f64, [from, to]: [f64; 2]| json!({ "id": id, "type": "lake", "level": level, "waves": { "system": "none" }, "outline": [[from, -30], [to, -30], [to, 30], [from, 30]] });
    let basins = |along: f64, _: f64| (0.8 * (30.0 - along.abs())).clamp(-2.0, 3.0);
    let mut scene = GENTLE.scene(json!({ "discharge": 5 }), basins);
    let waters = scene["water"].as_array_mut().unwrap();
    waters.extend([lake("upper", 1.3, [-64.0, -24.0]), lake("lower", 1.25, [20.0, 64.0])]);
    let world = World::load(scene);
    assert_near(GENTLE.discharge(&world, 0.0), 5.0, 0.25, "discharge");
    let line: Vec<DVec2> = (-600..600).map(|step| DVec2::new(0.1 * f64::from(step), 0.0)).collect();
    let heights = world.heights(&line);
    assert_near(largest(heights[850..].iter().map(|height| height - 1.25)), 0.0, 0.02, "level at the mouth");
    assert_near(largest_gap(&heights, &heights[1..]), 0.0, 0.02, "step");
}

#[test]
fn water_turns_back_behind_a_bump_and_a_fixed_object() {
    let bump = |along: f64, aside: f64| walled(along, aside).max((5.0 - 2.0 * (along + 12.0).hypot(aside)).min(1.5));
    let mut scene = Channel { lift: 1.5, depth: 0.1, ..GENTLE }
        .scene(json!({ "area": [-28, -6, 32, 6], "cell": 0.5, "manning": 0.025, "discharge": 10 }), bump);
    let bridge = block([3.0, 0.5, 14.0], json!({ "fixed": true, "position": [0, 2.5, 0] }));
    scene["objects"] = json!([block([2.0, 4.0, 3.0], json!({ "fixed": true, "position": [12, 1, 0] })), bridge]);
    let world = World::load(scene);
    assert_eq!(sample(&world, -12.0, 0.0).water, None);
    for lee in [-10.0, 13.0] {
        let wake = world.water(&(1..12).map(|step| DVec2::new(lee + 0.3 * f64::from(step), 0.0)).collect::<Vec<_>>());
        let slowest = wake.iter().map(|at| at.velocity.x).fold(f64::MAX, f64::min);
        assert!(slowest < -0.05, "{slowest} m/s behind x = {lee}");
    }
    assert_near(GENTLE.discharge(&world, 0.0), 10.0, 0.5, "discharge under the bridge");
}

/// A chute between two gentle reaches, with a jump at its foot.
fn chute() -> Value {
    let bed = |along: f64, aside: f64| walled(along, aside) - 0.12 * (along + 10.0).clamp(0.0, 10.0);
    let mut scene = GENTLE.scene(json!({ "area": [-36, -8, 40, 8], "cell": 0.8, "discharge": 12 }), bed);
    scene["objects"] = json!([block([1.0, 0.4, 1.0], json!({ "position": [22, 0, 0] }))]);
    scene
}

#[test]
fn a_jump_foams_and_the_current_carries_foam_and_bodies_on() {
    let world = World::load(chute());
    let foam: Vec<f64> = [-20.0, 0.0, 4.0, 25.0].map(|x| sample(&world, x, 0.0).foam).into();
    assert!(foam[0] < 0.02 && foam[1] > 0.5 && foam[2] > 0.08 && foam[2] < foam[1] && foam[3] < 0.02, "{foam:?}");
    world.step(4.0);
    let body = world.objects().remove(0);
    let water = sample(&world, body.position.x, body.position.z);
    assert_near(body.position.y, water.height, 0.1, "height");
    assert_near(body.velocity.x / water.velocity.x, 1.0, 0.3, "speed");
}

#[test]
fn pick_agrees_with_the_sampled_rapids() {
    let world = World::load(chute());
    world.look(DVec3::new(6.0, 4.0, 2.0), DVec3::new(-1.0, -0.55, -0.1), 45.0);
    world.picture(320, 180);
    let picks = strewn(40, 1.0).into_iter().filter_map(|point| world.pick(point + 0.5));
    let drawn: Vec<DVec3> = picks.filter(|picked| picked.kind == "water").map(|picked| picked.position).collect();
    assert!(drawn.len() > 20 && drawn.iter().any(|point| point.z.abs() > 0.5 * WIDTH));
    let heights = world.heights(&drawn.iter().map(|point| point.xz()).collect::<Vec<_>>());
    let error = root_mean_square(drawn.iter().zip(heights).map(|(point, height)| point.y - height));
    assert_near(error, 0.0, 0.02, "height");
}

#[test]
fn only_what_shapes_the_flow_bakes_it_again_and_a_cancelled_river_keeps_its_spline() {
    let mut scene = GENTLE.scene(json!({ "cell": 2, "discharge": 3 }), plain);
    scene["water"].as_array_mut().unwrap().push(json!({ "level": -20, "waves": { "system": "none" } }));
    let world = World::load(scene.clone());
    let baked = sample(&world, 0.0, 0.0);
    let asks_for_bake = |pointer: &'static str, value: Value| {
        world.with(move |engine| {
            let asked = engine.bakes_asked();
            engine.set(pointer, Some(value), false).unwrap();
            engine.bakes_asked() > asked
        })
    };
    assert!(!asks_for_bake("/water/0/look/water", json!("muddy")) && !asks_for_bake("/objects/-", json!({})));
    assert!(asks_for_bake("/water/0/flow/manning", json!(0.05)));
    assert_eq!(sample(&world, 0.0, 0.0), baked, "the last bake stands in");
    world.with(|engine| (0..4).for_each(|_| assert!(engine.bake().unwrap().done < 1.0)));
    world.with(Engine::cancel_bakes);
    assert!(!asks_for_bake("/seed", json!(5)) && world.with(|engine| engine.bake().is_none()));
    assert_near(sample(&world, 0.0, 0.0).height, 1.0, 1e-3, "the spline's level");

    let document = document(scene);
    let steps: Vec<f64> = world.with(|engine| {
        engine.load(document);
        std::iter::from_fn(|| engine.bake()).map(|progress| progress.done).collect()
    });
    assert!(steps.is_sorted() && steps[0] == 0.0 && steps[steps.len() - 1] == 1.0, "{steps:?}");
    assert_eq!(sample(&world, 0.0, 0.0), baked, "a bake repeats to the bit");
    assert!(asks_for_bake("/water/0/path/0/depth", json!(1.2)));
}
