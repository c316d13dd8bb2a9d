use super::motorboat;
use glam::Vec3;
use spindrift_model::{MAX_COLLIDER_POINTS, Point};

#[test]
fn the_solid_is_closed_and_wound_outward() {
    let solid = motorboat(5.5).solid;
    let bits = |point: Point| point.map(f32::to_bits);
    let edges: Vec<_> =
        solid.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]].map(|edge| edge.map(bits))).collect();
    for &[from, to] in &edges {
        let uses = |wanted| edges.iter().filter(|&&edge| edge == wanted).count();
        assert_eq!((uses([from, to]), uses([to, from])), (1, 1), "{:?}", [from, to].map(|end| end.map(f32::from_bits)));
    }
    let corners = solid.iter().map(|corners| corners.map(Vec3::from));
    let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    assert!((3.0..5.5).contains(&volume), "{volume} m³");
    assert!(solid.len() <= 250, "{} triangles", solid.len());
}

#[test]
fn it_is_as_long_as_asked_with_its_propeller_under_the_stern() {
    let boat = motorboat(11.0);
    let reach = |sign: f32| boat.solid.as_flattened().iter().map(|point| sign * point[2]).fold(0.0, f32::max);
    assert_eq!((reach(-1.0), reach(1.0)), (5.5, 5.5));
    let (_, [x, y, z]) = boat.sockets.iter().find(|(name, _)| name == "propeller").unwrap();
    assert!(*x == 0.0 && *y < 0.0 && *z > 5.5);
    assert!(boat.colliders.iter().all(|points| (4..=MAX_COLLIDER_POINTS).contains(&points.len())));
}
