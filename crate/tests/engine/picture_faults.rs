//! Pictures that once gave the sea away: a ship with no white water, a square of other foam, and a coarse mesh under a long lens.

use crate::reference::assert_near;
use crate::screen::Pixel;
use crate::support::{World, fault, mean};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

fn level(pixel: Pixel) -> f64 {
    f64::from(pixel[0]) / 255.0
}

#[test]
fn a_ship_has_a_white_bow_wave_and_a_trail_several_lengths_long() {
    let world = World::load(fault("ship-100m-picture"));
    world.step(34.0);
    world.set("/render", serde_json::json!({ "debug": "foam" }));
    let ship = world.objects()[0].position;
    // The most foam in any row along the ship, in a square of 16 m that is this far to starboard and aft of its middle.
    let foam_at = |offset: DVec2| {
        let middle = ship.xz() + offset;
        world.look(
            DVec3::new(middle.x, 200.0, middle.y),
            DVec3::new(0.0, -1.0, -1e-6),
            (16.0_f64 / 200.0).to_degrees(),
        );
        let picture = world.picture(32, 32);
        let is_water = |pixel: &Pixel| pixel[0].abs_diff(pixel[1]) < 2 && pixel[1].abs_diff(pixel[2]) < 2;
        let cover = |index: usize| if is_water(&picture[index]) { level(picture[index]) } else { 0.0 };
        (0..32).map(|column| mean(&(0..32).map(|row| cover(32 * row + column)).collect::<Vec<_>>())).fold(0.0, f64::max)
    };
    for side in [-1.0, 1.0] {
        assert!(foam_at(DVec2::new(9.0 * side, -32.0)) > 0.4, "the bow wave");
    }
    assert!(foam_at(DVec2::new(0.0, 70.0)) > 0.4 && foam_at(DVec2::new(0.0, 250.0)) > 0.03, "the trail");
    assert_eq!([DVec2::new(0.0, -70.0), DVec2::new(60.0, 0.0)].map(foam_at), [0.0; 2]);
}

#[test]
fn foam_under_a_high_camera_is_as_much_and_lies_as_it_does_further_out() {
    const SIDE: u32 = 240;
    let world = World::load(fault("foam-square"));
    world.set("/render", serde_json::json!({ "debug": "foam" }));
    let picture = world.picture(SIDE, SIDE);
    // Its cover, and how much faster it changes along one axis than along the other.
    let [middle, rim] = [0..40, 60..119].map(|ring| {
        let is_in_ring = |at: &UVec2| ring.contains(&(at.as_ivec2() - SIDE as i32 / 2).abs().max_element());
        let pixels: Vec<_> =
            (0..SIDE * SIDE).map(|index| UVec2::new(index % SIDE, index / SIDE)).filter(is_in_ring).collect();
        let foam = |at: UVec2| level(picture[(at.y * SIDE + at.x) as usize]);
        let over_ring = |of: &dyn Fn(UVec2) -> f64| mean(&pixels.iter().map(|at| of(*at)).collect::<Vec<_>>());
        let [across, down] = [UVec2::X, UVec2::Y].map(|way| over_ring(&|at| (foam(at + way) - foam(at)).abs()));
        [over_ring(&foam), across / down]
    });
    assert_near(middle[0], rim[0], 0.2 * rim[0], "cover");
    assert_near(middle[1], rim[1], 0.1 * rim[1], "grain");
}

#[test]
fn cells_through_a_long_lens_are_at_most_twice_as_large_in_the_picture() {
    let world = World::load(fault("zoom-coarse"));
    for (width, height) in [(640, 360), (1280, 720)] {
        let [long, wide] = [2, 60].map(|fov| {
            world.set("/camera/fov", fov);
            let picture = world.picture(width, height);
            // The mesh's lines that the rows about the middle cross.
            let rows = picture.chunks(width as usize).skip(height as usize * 9 / 20).take(height as usize / 10);
            rows.flat_map(|row| row.windows(2)).filter(|pair| pair[0][0] < 90 && pair[1][0] >= 90).count()
        });
        assert!(2 * long >= wide, "{long} lines against {wide} at {height} rows");
    }
}
