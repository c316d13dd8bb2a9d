//! Round shapes, hulls and compounds in still water.

use crate::reference::{assert_near, cases};
use crate::solids::{capsule, catamaran, cylinder, from_table, frustum, on_its_side, random_point, sphere};
use crate::support::{GRAVITY, World, apart, block, calm, inert, vector};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::scene::HullShape;
use spindrift::shape::{convex_hull, primitives};
use std::f64::consts::PI;

#[test]
fn fixed_shapes_report_the_volume_and_centroid_under_water() {
    let world = World::load(json!({}));
    for case in ["sphere", "cylinder", "tetrahedron", "convex_hull"].iter().flat_map(|kind| cases("hydrostatics", kind))
    {
        let (input, id) = (&case.0["input"], &case.0["id"]);
        world.reload(calm([json!({
            "shape": from_table(&input["shape"]), "fixed": true, "density": 1,
            "position": input["position"], "rotation": input["quaternion"],
        })]));
        world.step(1.0 / 60.0);
        let body = &world.objects()[0];
        case.check("volume", body.submerged_volume);
        case.check("total_volume", body.mass);
        let (centroid, tolerance) = (&case.0["expected"]["centroid"], case.0["centroid_tolerance"].as_f64().unwrap());
        match body.center_of_buoyancy {
            Some(center) if !centroid.is_null() => assert_near(center.distance(vector(centroid)), 0.0, tolerance, id),
            center => assert!(center.is_none() && centroid.is_null(), "{id}: {body:?}"),
        }
    }
}

#[test]
fn random_hulls_in_random_poses_agree_with_the_f64_twin() {
    // The last two are cut into pieces.
    let half_sizes = [DVec3::splat(0.03), DVec3::new(1.0, 0.5, 0.7), DVec3::new(8.0, 1.0, 2.0), DVec3::splat(50.0)];
    let (mut objects, mut twins) = (Vec::new(), Vec::new());
    for seed in 0..200 {
        let half_size = half_sizes[seed as usize % 4];
        let point = |index: u64| ((random_point(seed, index) + 0.3) * half_size).to_array();
        let hull = HullShape { points: (2..10 + seed % 50).map(point).collect() };
        let rotation = DQuat::from_scaled_axis(PI * random_point(seed, 0));
        let position = random_point(seed, 1) * DVec3::new(10.0, 0.8, 10.0) * half_size.y;
        objects.push(json!({
            "shape": { "type": "hull", "points": hull.points }, "fixed": true,
            "position": position.to_array(), "rotation": rotation.to_array(),
        }));
        twins.push((convex_hull(&hull).mapped(|corner| rotation * corner + position), 2.0 * half_size.x));
    }
    let world = World::load(calm(objects));
    world.step(1.0 / 60.0);
    let mut cut = 0;
    for ((twin, length), body) in twins.iter().zip(world.objects()) {
        let (whole, wet) = (twin.moments().volume, twin.clipped(DVec3::Y, 0.0).moments());
        assert_near(body.submerged_volume / whole, wet.volume / whole, 1e-6 + 1e-4 * wet.volume / whole, &body.id);
        if wet.volume > 1e-3 * whole {
            let gap = body.center_of_buoyancy.unwrap().distance(wet.first / wet.volume);
            assert_near(gap / length, 0.0, 1e-3, &body.id);
            cut += u32::from(wet.volume < 0.999 * whole);
        }
    }
    assert!(cut > 150, "only {cut} hulls cross the surface");
}

#[test]
fn an_upright_capsule_displaces_a_half_ball_and_a_cylinder() {
    let heights = [-2.0, -0.4, 0.0, 0.4];
    let world =
        World::load(calm(heights.map(|y| json!({ "shape": capsule(0.3, 1.0), "fixed": true, "position": [0, y, 0] }))));
    world.step(1.0 / 60.0);
    for (length, body) in [1.4, 1.1, 0.7, 0.3].iter().zip(world.objects()) {
        assert_near(body.submerged_volume / (PI * 0.09 * 1.4), length / 1.4, 0.005, "share under water");
    }
}

#[test]
fn balls_and_logs_settle_at_their_draft() {
    let world = World::load(json!({}));
    for case in cases("floating", "draft").iter().filter(|case| case.0["input"]["shape"]["type"] != "box") {
        let mut scene = inert([json!({
            "shape": from_table(&case.0["input"]["shape"]), "density": case.input("density"),
            "position": [0, 0.5, 0], "rotation": on_its_side().to_array(),
        })]);
        scene["water"][0]["density"] = json!(case.input("water_density"));
        world.reload(scene);
        world.step(20.0);
        let body = &world.objects()[0];
        case.check("draft", case.input("shape/radius") - body.position.y);
        case.check("submerged_volume", body.submerged_volume);
    }
}

#[test]
fn heeled_barges_have_their_righting_arms() {
    let world = World::load(json!({}));
    for case in cases("floating", "barge") {
        let size = DVec3::new(case.input("length"), case.input("depth"), case.input("beam"));
        let displacement = case.input("mass") / case.input("water_density");
        let heeled = |degrees: &Value| {
            let rotation = DQuat::from_rotation_x(degrees.as_f64().unwrap().to_radians());
            let solid = primitives::cuboid(size).mapped(|corner| rotation * corner);
            let (mut low, mut high) = (-size.z, size.z);
            while high - low > 1e-7 {
                let level = (low + high) / 2.0;
                let is_too_deep = solid.clipped(DVec3::Y, level).moments().volume > displacement;
                *(if is_too_deep { &mut high } else { &mut low }) = level;
            }
            block(size, json!({ "fixed": true, "position": [0.0, -low, 0.0], "rotation": rotation.to_array() }))
        };
        world.reload(calm(case.0["input"]["heel_deg"].as_array().unwrap().iter().map(heeled).collect::<Vec<_>>()));
        world.step(1.0 / 60.0);
        for (index, body) in world.objects().iter().enumerate() {
            assert_near(body.submerged_volume / displacement, 1.0, 1e-4, "displacement");
            let center_of_mass = body.position + body.rotation * DVec3::Y * (case.input("kg") - size.y / 2.0);
            case.check(&format!("gz/{index}"), body.center_of_buoyancy.unwrap().z - center_of_mass.z);
        }
    }
}

#[test]
fn balls_heave_at_their_natural_period() {
    let world = World::load(json!({}));
    for case in cases("floating", "sphere_period") {
        let (radius, ratio) = (case.input("radius"), case.input("density") / case.input("water_density"));
        // The root of the cap's cubic.
        let at_rest = 2.0 * radius * ((1.0 - 2.0 * ratio).asin() / 3.0).sin();
        world.reload(inert([json!({
            "shape": sphere(radius), "density": case.input("density"), "addedMass": 0, "damping": 0,
            "position": [0.0, at_rest + 0.02 * radius, 0.0],
        })]));
        let rate = |_| {
            world.step(1.0 / 60.0);
            world.objects()[0].velocity.y
        };
        case.check("heave_period", crate::dynamics::period(&(0..200).map(rate).collect::<Vec<_>>()));
    }
}

#[test]
fn dense_balls_sink_at_their_terminal_speed() {
    let mut balls = cases("floating", "sinking");
    balls.retain(|case| case.0["input"]["shape"]["type"] == "sphere");
    // The tables' drag coefficient is the default one.
    let objects = balls.iter().map(|case| {
        let shape = from_table(&case.0["input"]["shape"]);
        json!({ "shape": shape, "density": case.input("density"), "addedMass": 0, "damping": 0, "position": [0, -2, 0] })
    });
    let world = World::load(inert(apart(objects, 20.0)));
    world.step(10.0);
    balls.iter().zip(world.objects()).for_each(|(case, body)| case.check("terminal_speed", -body.velocity.y));
}

#[test]
fn a_catamaran_floats_level_on_hulls_that_would_each_capsize() {
    let (size, rotation) = ([6.0, 1.0, 0.4], DQuat::from_rotation_x(0.2).to_array());
    let object = json!({ "density": 410, "rotation": rotation });
    let mut pair = object.clone();
    pair["shape"] = catamaran(size, 3.0);
    let world = World::load(inert(apart([pair, block(size, object)], 20.0)));
    world.step(25.0);
    let bodies = world.objects();
    assert_near(bodies[0].mass, 410.0 * 4.8, 1e-2, "mass");
    assert_near(0.5 - bodies[0].position.y, 0.4, 0.002, "draft");
    assert_near((bodies[0].rotation * DVec3::Y).distance(DVec3::Y), 0.0, 0.002, "heel");
    assert_near((bodies[1].rotation * DVec3::Y).y, 0.0, 0.02, "one hull lies on its side");
}

/// Drops each shape, at each density, from the air or lets it rise from the deep, and expects it at rest.
fn assert_settles(world: &World, size: f64, densities: &[f64], seconds: f64) {
    let shapes = [
        (sphere(size / 2.0), PI / 6.0),
        (cylinder(size / 4.0, size), PI / 16.0),
        (capsule(size / 4.0, size / 2.0), PI / 16.0 * (0.5 + 1.0 / 3.0)),
        (frustum(size), 7.0 / 48.0),
        (catamaran([size, size / 4.0, size / 4.0], 0.75 * size), 1.0 / 8.0),
    ];
    let depth = 3.0 + 2.0 * size;
    let (mut objects, mut expected) = (Vec::new(), Vec::new());
    for ((shape, fullness), &density) in shapes.iter().flat_map(|shape| densities.iter().map(move |d| (shape, d))) {
        let height = if objects.len() % 3 == 0 { -2.0 - size } else { 20.0 + size };
        let rotation = DQuat::from_scaled_axis(DVec3::new(1.2, 0.3, 0.1)).to_array();
        objects.push(json!({ "shape": shape, "density": density, "position": [0, height, 0], "rotation": rotation }));
        expected.push((&shape["type"], density, fullness * size.powi(3)));
    }
    let mut scene = inert(apart(objects, 20.0 + 10.0 * size));
    scene["water"][0]["depth"] = json!(depth);
    world.reload(scene);
    world.step(seconds);
    for ((kind, density, volume), body) in expected.into_iter().zip(world.objects()) {
        let what = format!("{kind} of {size} m at {density} kg/m³: {body:?}");
        let share = f64::min(density / 1025.0, 1.0);
        assert_near(body.submerged_volume / volume, share, 0.01 * share, &what);
        let speed = body.velocity.length() + size * body.angular_velocity.length().to_radians();
        assert!(speed < 0.01 * (GRAVITY * size).sqrt(), "{what}");
        assert!(share < 1.0 || (-0.01 * size..0.51 * size).contains(&(body.position.y + depth)), "{what}");
    }
}

#[test]
fn small_shapes_of_every_density_settle() {
    let world = World::load(json!({}));
    assert_settles(&world, 0.05, &[5.0, 400.0, 1500.0, 20_000.0], 30.0);
    assert_settles(&world, 1.0, &[5.0, 400.0, 1500.0, 20_000.0], 60.0);
}

#[test]
#[ignore = "soak"]
fn huge_shapes_of_extreme_density_settle() {
    // By Froude's scaling, this is the minute that shapes of 1 m get.
    assert_settles(&World::load(json!({})), 100.0, &[5.0, 20_000.0], 600.0);
}
