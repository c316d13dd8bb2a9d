//! What displaces water and what is touched, for closed, flipped, open and broken meshes.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};
use spindrift_model::Model;

use super::figures::{arc, binary_stl, cuboid, flipped, turned};
use super::{assert_close, centroid, collides_at, is_solid_at, open, solid, volume, wide};
use crate::assert_says;

pub fn import(triangles: &[[DVec3; 3]]) -> (Model, String) {
    open(&[("mesh.stl", binary_stl("solid, but binary", triangles))])
}

#[track_caller]
pub fn assert_solid(triangles: &[[DVec3; 3]], expected: f64, share: f64, note: &str) -> Model {
    let (model, notes) = import(triangles);
    assert_says(&notes, &[note]);
    assert_eq!(notes.contains("Fallback"), note.contains("Fallback"), "{notes}");
    assert_close(volume(&solid(&model)), expected, share);
    model
}

pub fn barge() -> Vec<[DVec3; 3]> {
    cuboid([0.0; 3], [4.0, 1.0, 2.0])
}

#[test]
fn flipped_cracked_and_doubled_meshes_are_mended_exactly() {
    let whole = barge();
    assert_solid(&flipped(&whole), 8.0, 1e-6, "1 flipped shell");
    assert_solid(&[flipped(&whole), cuboid([5.0; 3], [6.0; 3])].concat(), 9.0, 1e-6, "1 flipped shell");
    assert_solid(&[&flipped(&whole[..3]), &whole[3..]].concat(), 8.0, 1e-6, "3 flipped triangles");
    assert_solid(&[whole.clone(), flipped(&whole)].concat(), 8.0, 1e-6, "12 repeated triangles");
    let nudge = |(index, corners): (usize, &[DVec3; 3])| corners.map(|corner| corner + 1e-6 * index as f64);
    assert_solid(&whole.iter().enumerate().map(nudge).collect::<Vec<_>>(), 8.0, 1e-4, "8 m³");
}

#[test]
fn holes_are_closed() {
    let whole = barge();
    assert_solid(&whole[1..], 8.0, 1e-6, "1 hole. Fallback: holes closed");
    assert_solid(&flipped(&whole[4..]), 8.0, 1e-6, "2 holes. Fallback");
    assert_solid(&[&whole[..4], &whole[6..]].concat(), 8.0, 1e-6, "Fallback: holes closed");
}

#[test]
fn a_hull_with_no_deck_is_a_thin_shell_that_keeps_its_hollow() {
    let whole = barge();
    let tub = [&whole[..6], &whole[8..]].concat();
    let bowl = turned(&arc(0.0, 1.0, [-0.25, 0.0], 60), 120);
    for (hull, area, hollow, bottom) in [
        (flipped(&tub), 20.0, [2.0, 0.2, 1.0], [2.0, 0.01, 1.0]),
        (tub, 20.0, [0.2, 0.2, 0.2], [1.0, 0.01, 0.7]),
        (bowl, 2.0 * PI, [0.0, -0.7, 0.0], [0.01, -0.992, 0.02]),
    ] {
        // The manual gives the wall as 0.6% of the root of the area.
        let model = assert_solid(&hull, 0.006 * f64::powf(area, 1.5), 0.1, "Fallback: thin shell");
        assert!(is_solid_at(&model, bottom) && !is_solid_at(&model, hollow), "{bottom:?}");
        assert!(collides_at(&model, bottom) && !collides_at(&model, hollow), "{hollow:?}: {:?}", model.colliders);
    }
}

#[test]
fn a_flat_sheet_is_a_plate() {
    assert_solid(&barge()[4..6], 0.006 * 8_f64.powf(1.5), 1e-3, "Fallback: thin shell");
}

#[test]
fn loose_panels_and_stray_faces_are_wrapped() {
    let shrink = |corners: &[DVec3; 3]| corners.map(|corner| corner.lerp(corners.iter().sum::<DVec3>() / 3.0, 0.004));
    let ball = turned(&arc(0.0, 1.0, [-0.25, 0.25], 24), 48);
    let bulkhead = turned(&[(0.0, 0.0), (1.0, 0.0)], 48);
    for (mesh, expected) in [(barge().iter().map(shrink).collect(), 8.0), ([ball, bulkhead].concat(), 4.0 / 3.0 * PI)] {
        assert_solid(&mesh, expected, 0.03, "Fallback: voxel wrap");
    }
}

#[test]
fn fine_meshes_keep_their_volume_and_centroid() {
    let tilt = |corner: DVec3| DQuat::from_rotation_z(0.5) * corner + DVec3::new(3.0, 1.0, -2.0);
    let ring: Vec<_> = turned(&arc(2.0, 0.5, [0.0, 1.0], 150), 400).iter().map(|corners| corners.map(tilt)).collect();
    let model = assert_solid(&ring, 2.0 * PI * PI * 2.0 * 0.25, 1e-3, "m³");
    assert!(centroid(&solid(&model)).distance(tilt(DVec3::ZERO)) < 1e-3);
    assert!(!collides_at(&model, tilt(DVec3::X)) && collides_at(&model, tilt(2.0 * DVec3::X)));

    // Plating of 1% of the radius, far finer than the triangles that must stand for it.
    let [outer, inner] = [(1.0, [-0.25, 0.0]), (0.99, [0.0, -0.25])].map(|(radius, span)| arc(0.0, radius, span, 80));
    let model =
        assert_solid(&turned(&[outer, inner].concat(), 320), 2.0 / 3.0 * PI * (1.0 - 0.99_f64.powi(3)), 2e-3, "m³");
    assert_close(centroid(&solid(&model)).y, -3.0 / 8.0 * (1.0 - 0.99_f64.powi(4)) / (1.0 - 0.99_f64.powi(3)), 2e-3);
    assert!(!is_solid_at(&model, [0.0, -0.5, 0.0]) && !collides_at(&model, [0.0, -0.5, 0.0]));

    let corner = |index: i32| DVec3::new((index % 30).into(), 0.0, (index / 30).into());
    let raft: Vec<_> = (0..900).flat_map(|index| cuboid(corner(index), corner(index) + 0.5)).collect();
    let model = assert_solid(&raft, 900.0 / 8.0, 0.01, "m³");
    assert!(centroid(&solid(&model)).distance(DVec3::new(14.75, 0.25, 14.75)) < 0.01);
}

#[test]
fn a_convex_mesh_is_one_collider_with_its_creases_kept() {
    let (model, _) = import(&turned(&[(0.0, 0.0), (1.0, 0.0), (1.0, 2.0), (0.0, 2.0)], 64));
    assert_eq!(model.colliders.len(), 1);
    for vertex in &model.vertices {
        let (normal, outward) = (wide(vertex.normal), wide(vertex.position).with_y(0.0));
        assert!(normal.y.abs() > 0.9999 || normal.dot(outward) > 0.9995, "{vertex:?}");
    }
}
