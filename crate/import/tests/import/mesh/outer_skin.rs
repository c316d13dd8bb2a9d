//! What displaces water is the outer skin, and no repair adds to it.

use std::f64::consts::PI;

use glam::{DMat4, DQuat, DVec3};
use spindrift_model::Model;

use super::figures::{arc, cuboid, flipped, turned};
use super::solids::{assert_solid, barge, import};
use super::vessels::{FREIGHTER, YACHT, mapped, sloop};
use super::{Triangles, assert_close, centroid, is_solid_at, open, solid, volume};
use crate::cases;

fn walls(model: &Model) -> DMat4 {
    DMat4::from_cols_array(&model.walls.unwrap())
}

fn ball(centre: [f64; 3]) -> Triangles {
    mapped(&turned(&arc(0.0, 1.0, [-0.25, 0.25], 48), 96), |point| point + DVec3::from(centre))
}

#[test]
fn shells_that_overlap_count_once() {
    assert_solid(&[barge(), cuboid([1.0, 0.25, 0.5], [3.0, 0.75, 1.5])].concat(), 8.0, 1e-3, "overlap by 1 m³");
    assert_solid(&[barge(), cuboid([4.0, 0.0, 0.0], [5.0, 1.0, 2.0])].concat(), 10.0, 1e-6, "10 m³");
    // Their decks, bottoms and sides lie in the same planes.
    let model = assert_solid(&[barge(), cuboid([3.0, 0.0, 0.0], [6.0, 1.0, 2.0])].concat(), 12.0, 1e-3, "counts once");
    assert!(centroid(&solid(&model)).distance(DVec3::new(3.0, 0.5, 1.0)) < 2e-3 && model.walls.is_none());
    // Two unit balls 1 apart share a lens of 5π/12.
    assert_solid(&[ball([0.0; 3]), ball([0.6, 0.8, 0.0])].concat(), (8.0 / 3.0 - 5.0 / 12.0) * PI, 3e-3, "counts once");
    let askew = |point: DVec3| DQuat::from_rotation_y(0.4) * DQuat::from_rotation_x(0.3) * point;
    let cross = [cuboid([-3.0, 0.0, -0.5], [3.0, 1.0, 0.5]), cuboid([-0.5, 0.5, -3.0], [0.5, 1.5, 3.0])].concat();
    assert_solid(&mapped(&cross, askew), 11.5, 2e-3, "counts once");
}

#[test]
fn a_hull_keeps_its_lines_when_a_deckhouse_is_joined_to_it() {
    let joined = solid(&import(&FREIGHTER.housed()).0);
    // Pressing all that is above a waterline down onto it leaves what is under it, but for the triangles that cross.
    let below = |triangles: &Triangles, draft: f64| {
        let mut fine = triangles.clone();
        for _ in 0..4 {
            let quarters = |&[a, b, c]: &[DVec3; 3]| {
                let (ab, bc, ca) = (a.midpoint(b), b.midpoint(c), c.midpoint(a));
                [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
            };
            fine = fine.iter().flat_map(quarters).collect();
        }
        volume(&mapped(&fine, |point| point.with_y(point.y.min(draft))))
    };
    for draft in [4.0, 11.0] {
        assert_close(below(&joined, draft), below(&FREIGHTER.whole(true), draft), 0.02);
    }
}

#[test]
fn a_sealed_void_displaces_water_and_weighs_nothing() {
    let hollow = [barge(), flipped(&cuboid([1.0, 0.25, 0.5], [2.0, 0.75, 1.5]))].concat();
    for model in
        [assert_solid(&hollow, 8.0, 1e-6, "7.5 m³ of wall"), assert_solid(&flipped(&hollow), 8.0, 1e-6, "2 flipped")]
    {
        let walls = walls(&model);
        assert_close(walls.w_axis.x, 8.0 * 2.0 - 0.5 * 1.5, 1e-6);
        assert_close(walls.x_axis.x, 2.0 * 64.0 / 3.0 - 0.5 * 7.0 / 3.0, 1e-6);
    }

    let name = "sealed-hollow-pontoon.obj";
    let (model, _) = open(&[(name, cases::bytes(name))]);
    assert_close(volume(&solid(&model)), 2.0 * 1.0 * 0.6, 1e-6);
    assert_close(7850.0 * walls(&model).w_axis.w, cases::right(name)["mass"].as_f64().unwrap(), 1e-3);
}

#[test]
fn air_that_separate_plates_or_a_deck_seal_in_displaces_water() {
    let (size, thick) = (DVec3::new(4.0, 1.0, 2.0), 0.05);
    let plate = |index: usize| {
        let (mut least, mut greatest) = (DVec3::ZERO, size);
        least[index / 2] = (size[index / 2] - thick) * (index % 2) as f64;
        greatest[index / 2] = least[index / 2] + thick;
        cuboid(least, greatest)
    };
    let model = assert_solid(&(0..6).flat_map(plate).collect::<Vec<_>>(), 8.0, 0.01, "hollow and sealed");
    assert_close(walls(&model).w_axis.w, 8.0 - (size - 2.0 * thick).element_product(), 0.01);
    let five = [0, 1, 2, 4, 5].into_iter().flat_map(plate).collect::<Vec<_>>();
    assert!(!is_solid_at(&import(&five).0, [2.0, 0.5, 1.0]), "with no lid, the hollow is a hold");

    let whole = barge();
    let sunk_deck = mapped(&whole[6..8], |point| point.with_y(0.7));
    let (model, _) = import(&[&whole[..6], &whole[8..], &sunk_deck].concat());
    assert!(is_solid_at(&model, [2.0, 0.3, 1.0]) && !is_solid_at(&model, [2.0, 0.9, 1.0]));
}

#[test]
fn a_well_is_never_filled_whatever_the_gap_round_it() {
    let outside = turned(&[(3.0, 0.0), (5.0, 0.0), (5.0, 3.0), (3.0, 3.0)], 120);
    let ring = PI * (25.0 - 9.0) * 3.0;
    // Each is cut into other triangles than the deck, so that its chords leave wider gaps.
    for (sides, share) in [(60, 2e-3), (170, 2e-3), (37, 0.01), (16, 0.02)] {
        let (model, notes) = import(&[outside.clone(), turned(&[(3.0, 3.0), (3.0, 0.0)], sides)].concat());
        assert_close(volume(&solid(&model)), ring, share);
        assert!(!is_solid_at(&model, [0.1, 1.5, 0.2]), "{sides} sides: {notes}");
    }
}

#[test]
fn sails_add_next_to_nothing() {
    let (hull, rig) = (volume(&YACHT.whole(true)), 0.16 * 1.55 * 1.6 + 0.16 * 0.16 * 12.4);
    assert_close(volume(&solid(&import(&sloop()).0)), hull + rig, 0.02);
}
