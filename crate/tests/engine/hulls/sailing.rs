//! What the wind does to rafts and to sails.

use crate::reference::assert_near;
use crate::support::{GRAVITY, World, block, inert};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};
use spindrift::bodies::{Helm, Report};

/// From the north.
fn in_wind(speed: f64, objects: impl Into<Value>) -> Value {
    let mut scene = inert(objects);
    scene["wind"] = json!({ "speed": speed, "direction": 0 });
    scene
}

/// With its bow on a bearing.
fn sloop(bearing: f64, mut more: Value) -> Value {
    (more["shape"], more["rotation"]) =
        (json!({ "type": "sailboat" }), json!(DQuat::from_rotation_y(-bearing.to_radians()).to_array()));
    more
}

fn bearing(boat: &Report) -> f64 {
    let bow = boat.rotation * DVec3::NEG_Z;
    bow.x.atan2(-bow.z).to_degrees()
}

fn headway(boat: &Report) -> f64 {
    boat.velocity.xz().dot((boat.rotation * DVec3::NEG_Z).xz().normalize())
}

fn heel_to_starboard(boat: &Report) -> f64 {
    -(boat.rotation * DVec3::X).y.asin().to_degrees()
}

#[test]
fn with_no_wind_the_sloop_floats_on_its_lines() {
    let world = World::load(inert([sloop(0.0, json!({}))]));
    world.step(3.0);
    let boat = &world.objects()[0];
    assert!(boat.position.length() < 0.005 && (boat.rotation * DVec3::Y).y > 0.99999, "{boat:?}");
    assert!((2000.0..3500.0).contains(&boat.mass), "{boat:?}");
}

#[test]
fn the_sloop_makes_way_at_45_degrees_but_not_at_20_and_heels_and_stays_near_its_hull_speed() {
    let held =
        |(index, degrees): (u32, f64)| sloop(degrees, json!({ "position": [500 * index, 0, 0], "hold": ["yaw"] }));
    let boats = || (0..).zip([20.0, 45.0, 90.0, 170.0]).map(held).collect::<Vec<_>>();
    let (world, hull_speed) = (World::load(json!({})), 0.4 * (GRAVITY * 7.0).sqrt());
    for wind in [6.0, 12.0] {
        world.reload(in_wind(wind, boats()));
        world.step(40.0);
        let boats = world.objects();
        let (speeds, heels): (Vec<f64>, Vec<f64>) =
            boats.iter().map(|boat| (headway(boat), heel_to_starboard(boat))).unzip();
        println!("in {wind} m/s: speeds {speeds:.2?}, heels {heels:.1?}, to windward {:.2}", -boats[1].velocity.z);
        assert!(boats[0].velocity.z > -0.05 && speeds[0] < 0.2, "at 20°: {:?}", boats[0]);
        assert!(-boats[1].velocity.z > 1.0 && (5.0..40.0).contains(&heels[1]), "at 45°: {:?}", boats[1]);
        assert!(speeds[2] > 0.8 * hull_speed && speeds.iter().all(|speed| *speed < 1.35 * hull_speed), "{speeds:?}");
    }
}

#[test]
fn it_tacks_and_an_eased_sheet_takes_its_drive_away() {
    let world = World::load(in_wind(6.0, [sloop(50.0, json!({ "id": "sloop", "velocity": [2, 0, -1.7] }))]));
    let steer = |goal: f64, sheet: Option<f64>, seconds: u32| {
        for _ in 0..4 * seconds {
            let rudder = (goal - bearing(&world.objects()[0])) / 25.0;
            world.with(move |engine| engine.drive(Some(("sloop", Helm { throttle: 0.0, rudder, sheet })))).unwrap();
            world.step(0.25);
        }
        world.objects().remove(0)
    };
    let [port, starboard, eased] = [steer(50.0, None, 8), steer(-50.0, None, 20), steer(-50.0, Some(1.0), 12)];
    for (boat, side) in [(&port, 1.0), (&starboard, -1.0)] {
        assert_near(bearing(boat), 50.0 * side, 8.0, "bearing");
        assert!(headway(boat) > 1.8 && side * heel_to_starboard(boat) > 5.0, "{boat:?}");
    }
    assert!(headway(&eased) < 0.7 * headway(&starboard) && heel_to_starboard(&eased).abs() < 3.0, "{eased:?}");
}

#[test]
fn it_beats_up_to_a_mark_of_its_course_and_runs_back() {
    let marks = [DVec2::new(0.0, -60.0), DVec2::ZERO];
    let world = World::load(in_wind(
        7.0,
        [sloop(50.0, json!({ "course": marks.map(|mark| mark.to_array()), "velocity": [2, 0, -1.7] }))],
    ));
    let mut rounded = 0;
    for _ in 0..70 {
        world.step(1.0);
        rounded += usize::from(world.objects()[0].position.xz().distance(marks[rounded % 2]) < 14.0);
    }
    assert!(rounded >= 2, "{rounded} marks: {:?}", world.objects());
}

#[test]
fn a_rafts_leeway_balances_its_drag_in_air_and_in_water() {
    let raft = |windage: f64, x: f64| {
        block([2.0, 0.6, 2.0], json!({ "density": 205, "windage": windage, "position": [x, 0.18, 0] }))
    };
    let world = World::load(in_wind(10.0, [raft(1.0, 0.0), raft(0.0, 50.0)]));
    world.step(25.0);
    let bodies = world.objects();
    // The wind's logarithmic profile, at the middle of the freeboard.
    let wind = 10.0 * (0.24_f64 / 2e-4).ln() / (10.0_f64 / 2e-4).ln();
    let ratio = (1.225 * 0.48 / (1025.0 * 0.12_f64)).sqrt();
    let expected = wind * ratio / (1.0 + ratio);
    assert_near(bodies[0].velocity.z, expected, 0.1 * expected, "leeway");
    assert_near(bodies[1].velocity.length(), 0.0, 1e-3, "with no windage");
}

#[test]
fn the_wind_meets_the_shape_that_pontoons_float() {
    let pontoons = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|[x, z]| json!({ "position": [x, 0, z], "radius": 0.3 }));
    let hut = |height: f64, x: f64| {
        block([2.0, height, 2.0], json!({ "mass": 200, "pontoons": pontoons, "position": [x, 0, 0] }))
    };
    let world = World::load(in_wind(8.0, [hut(2.0, 0.0), hut(0.1, 50.0)]));
    world.step(4.0);
    let bodies = world.objects();
    assert!(bodies[0].velocity.z > 2.0 * bodies[1].velocity.z && bodies[1].velocity.z > 0.0, "{bodies:?}");
}

#[test]
#[ignore = "soak"]
fn the_presets_keep_their_objects_in_view() {
    let world = World::load(json!({}));
    for (name, seconds) in [("regatta", 240), ("crates", 120), ("harbour", 80), ("breakwater", 60)] {
        let path = format!("{}/../scenes/{name}.json", env!("CARGO_MANIFEST_DIR"));
        world.reload(serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap());
        let camera = world.with(|engine| engine.camera.clone());
        let back = (DVec3::from(camera.position) - DVec3::from(camera.target)).normalize();
        let right = DVec3::Y.cross(back).normalize();
        let view = glam::DMat3::from_cols(right, back.cross(right), back).transpose();
        let edges = DVec2::new(16.0 / 9.0, 1.0) * (0.5 * camera.fov.to_radians()).tan();
        let is_seen = |body: &Report| {
            let at = view * (body.position - DVec3::from(camera.position));
            at.xy().abs().cmplt(edges * -at.z).all()
        };
        let count = || world.objects().into_iter().filter(is_seen).count();
        let at_first = count();
        for _ in 0..seconds / 10 {
            world.step(10.0);
            // Of a crowd, some wander over the edge.
            assert!(count() >= at_first - at_first / 7, "{name}: {:?}", world.objects());
        }
    }
}
