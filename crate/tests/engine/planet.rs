//! A planet: the flat world lies on its sphere, and the picture passes smoothly from the shore to space.

use crate::chunks::{assert_no_sudden_frame, hills};
use crate::graph_land::rippled;
use crate::ground::ground;
use crate::reference::assert_near;
use crate::support::{World, strewn};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};

const RADIUS: f64 = 200_000.0;

fn planet(mut terrain: Value) -> Value {
    terrain["planetRadius"] = json!(RADIUS);
    json!({ "terrain": terrain, "sky": { "clouds": 0, "sunElevation": 85 } })
}

/// From the centre, through a point of the flat world.
fn up_at(point: DVec2) -> DVec3 {
    let (sine, cosine) = (2.0 * (point.length() / (2.0 * RADIUS)).atan()).sin_cos();
    (point.normalize_or_zero() * sine).extend(cosine).xzy()
}

#[test]
fn the_flat_world_samples_the_graph_on_the_sphere() {
    let tilt = DVec3::new(0.01, 0.02, -0.005);
    let world = World::load(planet(rippled(tilt.into(), 0.0, [0.0; 3])));
    let height = |point: DVec2| tilt.dot((up_at(point) - DVec3::Y) * RADIUS);
    let points = strewn(40, 5.0 * RADIUS);
    for (&point, sample) in points.iter().zip(ground(&world, points.clone())) {
        assert_near(sample.height.unwrap(), height(point), 0.01, point);
        let [x, z] = [DVec2::X, DVec2::Y].map(|axis| height(point - axis / 2.0) - height(point + axis / 2.0));
        assert_near(sample.normal.distance(DVec3::new(x, 1.0, z).normalize()), 0.0, 1e-5, point);
    }
}

#[test]
fn pick_undoes_the_curve_from_any_height() {
    let world = World::load(planet(hills(2e-5, 300.0)));
    for height in [700.0, 30e3, 3.0 * RADIUS] {
        let (eye, along) = (DVec3::Y * height, DVec3::new(0.15, -1.0, 0.1).normalize());
        world.with(move |engine| {
            // A target over the origin would look straight down, so this one is turned with the ground under it.
            (engine.camera.position, engine.camera.target) = ((eye - along * height.min(1.0)).into(), eye.into());
        });
        world.picture(32, 32);
        let picked = world.pick(DVec2::splat(0.5)).unwrap().position;
        let drawn = up_at(picked.xz()) * (RADIUS + picked.y) - DVec3::Y * RADIUS;
        assert_near((drawn - eye).normalize().distance(along), 0.0, 2e-3, height);
        assert_near(picked.y, ground(&world, vec![picked.xz()])[0].height.unwrap(), 2e-3 * height, height);
    }
}

#[test]
fn the_cube_has_no_crack_at_its_corner_and_space_is_dark() {
    let mut scene = planet(hills(2e-5, 2000.0));
    scene["sky"] = json!({ "clouds": 0, "haze": 0, "sunElevation": 35, "sunAzimuth": 135 });
    let world = World::load(scene);
    let picture_from = |radii: f64| {
        let position = (DVec3::ONE.normalize() * radii - DVec3::Y) * RADIUS;
        world.set("/camera", json!({ "position": position.to_array(), "target": [0.0, -RADIUS, 0.0] }));
        world.picture(240, 135)
    };
    // A ray through a crack crosses the planet's shadow, and brings back the air's blue alone.
    for radii in [1.1, 1.35] {
        assert!(
            picture_from(radii).iter().all(|[_, green, blue, _]| u32::from(*blue) < 3 * u32::from(*green) / 2),
            "{radii}"
        );
    }
    let whole = picture_from(4.0);
    assert!(whole[67 * 240 + 120][1] > 60 && whole[..240].iter().filter(|pixel| pixel[2] < 10).count() > 220);
}

#[test]
fn the_way_from_the_shore_to_space_has_no_sudden_frame() {
    let world = World::load(planet(hills(2e-5, 300.0)));
    let frame = |index: i32| {
        let position = DVec3::new(0.0, 0.6, 0.8) * 900.0 * 1.12f64.powi(index);
        world.set("/camera", json!({ "position": position.to_array(), "target": [0, 0, 0] }));
        world.picture(32, 32)
    };
    assert_no_sudden_frame(&(0..30).map(frame).collect::<Vec<_>>());
}
