//! The geometry and mass of shapes against textbook formulas, and the shapes that are refused.

use crate::assert_refused;
use glam::{DMat3, DQuat, DVec3};
use serde_json::{Value, json};
use spindrift::scene::{Code, Document, HullShape, OceanError};
use spindrift::sea::random::uniform;
use spindrift::shape::{Build, MassProperties, convex_hull};
use std::f64::consts::PI;

fn load(object: Value) -> Result<Document, OceanError> {
    Document::from_json(json!({ "objects": [object] }))
}

/// At a density of 1. `gyration` is inertia over mass, held to `tolerance` of its largest term.
#[track_caller]
fn assert_mass(mut object: Value, mass: f64, center: DVec3, gyration: DMat3, tolerance: f64) {
    object["density"] = json!(1);
    let document = load(object).unwrap();
    let object = &document.scene().objects[0];
    let got = MassProperties::of(object, &Build::of(&object.shape, None));
    assert!((got.mass / mass - 1.0).abs() < 1e-9 && got.center.abs_diff_eq(center, 1e-9), "{got:?}");
    let largest = gyration.to_cols_array().into_iter().fold(0.0, f64::max);
    assert!((got.inertia / mass).abs_diff_eq(gyration, tolerance * largest), "{}, not {gyration}", got.inertia / mass);
}

fn diagonal(x: f64, y: f64, z: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::new(x, y, z))
}

#[test]
fn primitives_have_their_textbook_volume_and_inertia() {
    let (r, h, origin) = (0.5, 3.0, DVec3::ZERO);
    let round = |kind: &str| json!({ "shape": { "type": kind, "radius": r, "height": h } });
    let (ball, tube) = (4.0 / 3.0 * PI * r * r * r, PI * r * r * h);
    let block = json!({ "shape": { "type": "box", "size": [1, 2, 3] } });
    assert_mass(block, 6.0, origin, diagonal(13.0, 10.0, 5.0) / 12.0, 1e-9);
    let sphere = json!({ "shape": { "type": "sphere", "radius": r } });
    assert_mass(sphere, ball, origin, DMat3::IDENTITY * 0.4 * r * r, 1e-9);
    let (across, along) = ((3.0 * r * r + h * h) / 12.0, r * r / 2.0);
    assert_mass(round("cylinder"), tube, origin, diagonal(across, along, across), 1e-4);
    let across = tube * across + ball * (0.4 * r * r + h * h / 4.0 + 3.0 / 8.0 * h * r);
    let along = tube * along + ball * 0.4 * r * r;
    assert_mass(round("capsule"), tube + ball, origin, diagonal(across, along, across) / (tube + ball), 0.02);
}

#[test]
fn a_pyramid_has_its_textbook_centroid_and_inertia() {
    let points = json!([[4, 0, 1], [6, 0, 1], [4, 0, -1], [6, 0, -1], [5, 4, 0], [5, 1, 0]]);
    let (across, along) = (4.0 / 20.0 + 3.0 * 16.0 / 80.0, 4.0 / 10.0);
    let object = json!({ "shape": { "type": "hull", "points": points } });
    assert_mass(object, 16.0 / 3.0, DVec3::new(5.0, 1.0, 0.0), diagonal(across, along, across), 1e-9);
}

#[test]
fn parts_and_ballast_add_by_the_parallel_axis_theorem() {
    let quarter_turn = DQuat::from_rotation_z(PI / 2.0).to_array();
    let part =
        json!({ "shape": { "type": "box", "size": [1, 2, 3] }, "position": [4, 0, 0], "rotation": quarter_turn });
    let object = json!({ "shape": { "type": "compound", "parts": [part] }, "ballast": [{ "mass": 6 }] });
    let gyration = diagonal(10.0, 13.0, 5.0) / 24.0 + diagonal(0.0, 4.0, 4.0);
    assert_mass(object, 12.0, 2.0 * DVec3::X, gyration, 1e-9);
}

#[test]
fn the_hull_of_a_shuffled_grid_with_repeats_is_its_box_or_octahedron() {
    let grid = || (0..125).map(|index| DVec3::from([1, 5, 25].map(|stride| f64::from(index / stride % 5 - 2))));
    for seed in 0..40 {
        let random = |draw: u64| uniform(&[seed, draw]);
        let turn = DQuat::from_scaled_axis(DVec3::new(random(0), random(1), random(2)) * (seed % 3) as f64);
        let (scale, offset) = (DVec3::new(0.1, 0.7, 3.0), DVec3::splat(20.0 * seed as f64));
        for (reach, volume, corners) in [(6.0, 64.0, 8), (2.0, 32.0 / 3.0, 6)] {
            let points = grid().chain(grid()).filter(|point| point.abs().element_sum() <= reach);
            let mut points: Vec<(DVec3, f64)> = points.zip((3..).map(random)).collect();
            points.sort_by(|a, b| a.1.total_cmp(&b.1));
            let points = points.iter().map(|(point, _)| (turn * (*point * scale) + offset).to_array()).collect();
            let hull = convex_hull(&HullShape { points }).mapped(|corner| corner - offset);
            let moments = hull.moments();
            assert!((moments.volume / scale.element_product() - volume).abs() < 1e-8, "seed {seed}: {moments:?}");
            assert!(moments.first.length() < 1e-8, "seed {seed}: {moments:?}");
            assert!(hull.faces.len() >= 2 * corners - 4, "seed {seed}");
            let pieces: f64 = hull.split(1.0, 16).iter().map(|piece| piece.moments().volume).sum();
            assert!((pieces / scale.element_product() - volume).abs() < 1e-6, "seed {seed}: pieces hold {pieces}");
        }
    }
}

#[test]
fn shapes_that_enclose_nothing_are_refused() {
    let refused = |shape: Value, path: &str, cause: &str| {
        assert_refused(
            load(json!({ "shape": shape })),
            Code::InvalidScene,
            Some(&format!("/objects/0/shape{path}")),
            cause,
        );
    };
    let compound = |parts: Value| json!({ "type": "compound", "parts": parts });
    let flat = json!([[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0.0005, 1]]);
    for points in [json!([]), json!(vec![[1, 2, 3]; 4]), json!([[0, 0, 0], [1, 1, 1], [2, 2, 2], [3, 3, 3]]), flat] {
        let hull = json!({ "type": "hull", "points": points });
        refused(compound(json!([{}, { "shape": hull }])), "/parts/1/shape/points", "must enclose a volume");
        refused(hull, "/points", "must enclose a volume");
    }
    refused(compound(json!([])), "/parts", "at least one part");
    refused(compound(json!([{ "rotation": [0, 0, 0, 0] }])), "/parts/0/rotation", "all zero");
    refused(compound(json!([{ "shape": { "type": "compound" } }])), "/parts/0/shape/type", "hull");
    refused(json!({ "type": "sphere", "radius": 0 }), "/radius", "0.0025");
}

#[test]
fn points_parts_and_fittings_are_limited() {
    fn hull(count: usize) -> Value {
        let points: Vec<_> = (0..count).map(|index| [index % 8, index / 8 % 8, index / 64 % 8]).collect();
        json!({ "shape": { "type": "hull", "points": points } })
    }
    type Build = fn(usize) -> Value;
    let limits: [(usize, &str, Build); 4] = [
        (512, "/objects/0/shape/points", hull),
        (64, "/objects/0/shape/parts", |n| json!({ "shape": { "type": "compound", "parts": vec![json!({}); n] } })),
        (64, "/objects/0/pontoons", |n| json!({ "pontoons": vec![json!({}); n] })),
        (256, "/objects/0/ballast", |n| json!({ "ballast": vec![json!({}); n] })),
    ];
    for (limit, path, build) in limits {
        assert!(load(build(limit)).is_ok(), "{path}");
        assert_refused(load(build(limit + 1)), Code::Limit, Some(path), &limit.to_string());
    }
    let rafts = |count: usize| load(json!({ "pontoons": vec![json!({}); 63], "scatter": { "count": count } }));
    assert!(rafts(4096).is_ok());
    assert_refused(rafts(4097), Code::Limit, Some("/objects/0"), "262144 parts");
    // A cylinder has 124 triangles.
    let logs =
        |n: usize| Document::from_json(json!({ "objects": vec![json!({ "shape": { "type": "cylinder" } }); n] }));
    assert!(logs(6451).is_ok());
    assert_refused(logs(6452), Code::Limit, Some("/objects/6451"), "800000 triangles");
}
