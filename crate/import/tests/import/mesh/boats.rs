//! What a model's shape tells of its units, its attitude and whether it is whole.

use glam::{DMat3, DVec3};
use spindrift_import::mesh::{Axis, Likeness, Mesh, Options, Units, build};
use spindrift_import::{File, Reading};

use super::figures::{arc, binary_stl, cuboid, obj, turned};
use super::vessels::{FREIGHTER, TANKER, YACHT, fin_keel, mapped, sloop};
use super::{AS_WRITTEN, Triangles, assert_close, drawn, solid, try_open, volume, wide};
use crate::{assert_says, cases};

/// As a file has it whose axes point up and to the bow.
fn drawn_with(triangles: &[[DVec3; 3]], up: Axis, bow: Axis) -> Triangles {
    let (up, aft) = (up.vector().as_dvec3(), -bow.vector().as_dvec3());
    mapped(triangles, |point| DMat3::from_cols(up.cross(aft), up, aft) * point)
}

fn guess(triangles: &[[DVec3; 3]]) -> Mesh {
    try_open(&[("a.stl", binary_stl("", triangles))], Options { finds_bow: true, ..Default::default() }).unwrap().0
}

fn size(mesh: &Mesh) -> DVec3 {
    wide(mesh.bounds[1]) - wide(mesh.bounds[0])
}

#[test]
fn each_faulty_file_has_its_right_size_and_volume() {
    for name in
        ["ship-120.stl", "sloop.stl", "hull-z-down.stl", "half-hull.stl", "moonpool-barge.stl", "overlapping-parts.obj"]
    {
        let (mesh, notes) = try_open(&[(name, cases::bytes(name))], Options::default()).unwrap();
        let right = cases::right(name);
        for (axis, side) in right["size"].as_array().into_iter().flatten().enumerate() {
            assert_close(size(&mesh)[axis], side.as_f64().unwrap(), 1e-5);
        }
        if let Some(right) = right["volume"].as_f64() {
            assert_close(volume(&solid(&mesh.model)), right, 0.003);
        }
        assert!(right["up"].is_null() || right["up"] == mesh.frame.up.name(), "{notes}");
        if right["keel"] == "lowest" {
            let bottom =
                drawn(&mesh.model).concat().into_iter().filter(|point| point.y < wide(mesh.bounds[0]).y + 1e-3);
            assert!(bottom.map(|point| point.z.abs()).all(|off_centre| off_centre < 1e-3), "{notes}");
        }
    }
}

/// The sizes are those under `now` in `cases.json`.
#[test]
fn a_stored_model_keeps_the_size_and_attitude_that_the_first_release_gave_it() {
    for (name, before) in
        [("ship-120.stl", [0.12, 0.009, 0.02]), ("sloop.stl", [8.0, 2.6, 13.0]), ("half-hull.stl", [4.0, 0.6, 0.75])]
    {
        let file = File::open(name, cases::bytes(name)).unwrap();
        let (mesh, notes) = build(&[file], 0, Options { reading: Reading::First, ..Default::default() }).unwrap();
        assert!(size(&mesh).abs_diff_eq(before.into(), 1e-5), "{notes:?}");
    }
    let file = File::open("v.stl", cases::bytes("hull-z-down.stl")).unwrap();
    assert_eq!(
        build(&[file], 0, Options { reading: Reading::First, ..Default::default() }).unwrap().0.frame.up,
        Axis::Z
    );
}

#[test]
fn a_boat_is_stood_upright_and_headed_whichever_way_it_was_drawn() {
    let boats = [
        ("sloop", sloop()),
        ("yacht", YACHT.whole(true)),
        ("open boat", YACHT.whole(false)),
        ("keel boat", [YACHT.whole(true), fin_keel()].concat()),
        ("freighter", FREIGHTER.housed()),
        ("open tanker", TANKER.whole(false)),
    ];
    let bows = [Axis::Z, Axis::MinusZ, Axis::X, Axis::MinusY, Axis::X, Axis::MinusX];
    for (name, boat) in boats {
        for (up, bow) in Axis::ALL.into_iter().zip(bows) {
            let frame = guess(&drawn_with(&boat, up, bow)).frame;
            let found = (frame.up, frame.bow, frame.units, frame.boat, frame.is_mirrored);
            assert_eq!(found, (up, Some(bow), Units::Metres, Some(Likeness::Surely), false), "{name}");
        }
    }
}

#[test]
fn a_bare_ship_is_in_metres_or_millimetres_and_the_right_way_up() {
    for (lines, up) in [(&FREIGHTER, Axis::Z), (&TANKER, Axis::Z), (&TANKER, Axis::Y)] {
        for scale in [1.0, 1000.0] {
            let mesh = guess(&mapped(&drawn_with(&lines.whole(true), up, Axis::X), |point| point * scale));
            assert_eq!((mesh.frame.up, mesh.frame.bow), (up, Some(Axis::X)));
            assert_close(size(&mesh).z, lines.size[2], 1e-5);
        }
    }
}

#[test]
fn every_up_axis_and_bow_is_a_turn_and_never_a_mirror() {
    let block = cuboid([1.0, 2.0, 3.0], [2.0, 4.0, 7.0]);
    for (up, bow) in Axis::ALL.into_iter().flat_map(|up| Axis::ALL.map(|bow| (up, bow))) {
        let file = [("a.obj", obj(&drawn_with(&block, up, bow)))];
        let opened = try_open(&file, Options { up: Some(up), bow: Some(bow), ..AS_WRITTEN });
        if up.vector().dot(bow.vector()) == 0.0 {
            let (mesh, _) = opened.unwrap();
            assert_eq!(mesh.bounds, [[1.0, 2.0, 3.0], [2.0, 4.0, 7.0]]);
            assert_close(volume(&drawn(&mesh.model)), 8.0, 1e-6);
        } else {
            assert_says(&opened.unwrap_err().message, &["bow along its up axis"]);
        }
    }
}

#[test]
fn a_half_hull_gets_its_other_side_and_a_scene_gets_the_same() {
    for (lines, has_deck, bow) in [(&YACHT, true, Axis::X), (&TANKER, true, Axis::MinusX), (&FREIGHTER, false, Axis::X)]
    {
        let bytes = binary_stl("", &drawn_with(&lines.half(has_deck), Axis::Z, bow));
        let (mesh, notes) = try_open(&[("a.stl", &bytes)], Options::default()).unwrap();
        assert_says(&notes, &["one side of a hull", "mirror at Y = 0", "Z up"]);
        assert_close(size(&mesh).z, lines.size[0], 1e-5);
        if has_deck {
            assert_close(volume(&solid(&mesh.model)), volume(&lines.whole(true)), 1e-3);
        }
        let stored = Options { up: Some(Axis::Z), mirror: Some(true), ..AS_WRITTEN };
        assert!(build(&[File::open("a", bytes).unwrap()], 0, stored).unwrap().0.model == mesh.model);
    }
}

#[test]
fn the_centre_plane_of_a_half_hull_is_its_open_side_and_not_its_flat_bottom() {
    let flat_bottomed = mapped(&TANKER.half(false), |point| point.with_y((point.y - 1.0).max(0.0)));
    for up in [Axis::Y, Axis::Z] {
        let mesh = guess(&drawn_with(&flat_bottomed, up, Axis::X));
        assert!(size(&mesh).abs_diff_eq(DVec3::new(58.0, 29.0, 320.0), 1e-3), "{:?}", mesh.frame);
    }
}

#[test]
fn other_things_are_not_taken_for_boats_or_halves() {
    let upright = |triangles: Triangles| drawn_with(&triangles, Axis::Z, Axis::Y);
    let shed = cuboid([0.0; 3], [9.0, 2.0, 3.0]);
    let ramp = mapped(&shed, |point| point.with_y(point.y * (1.0 - point.x / 10.0) * (1.0 - point.z / 6.0)));
    let spar = turned(&[(0.0, 0.0), (1.0, 0.0), (1.0, 8.0), (0.4, 9.0), (0.4, 12.0), (0.0, 12.0)], 24);
    for (name, thing) in [
        ("a ball", turned(&arc(0.0, 1.0, [-0.25, 0.25], 12), 24)),
        ("a spar", spar),
        ("a plank", cuboid([0.0; 3], [3.0, 0.1, 0.3])),
        ("a shed with no floor", [&shed[..4], &shed[6..]].concat()),
        ("a ramp", ramp),
        (
            "a signpost",
            [cuboid([-0.5, 0.0, -0.3], [0.5, 0.9, 0.3]), cuboid([-0.02, 0.9, -0.02], [0.02, 1.4, 0.02])].concat(),
        ),
    ] {
        let frame = guess(&upright(thing)).frame;
        assert_eq!((frame.up, frame.boat, frame.is_mirrored), (Axis::Z, None, false), "{name}");
    }
}

#[test]
fn a_second_likely_size_is_offered() {
    let sized = |length: f64, boat: &Triangles, long: f64| {
        let frame = guess(&mapped(&drawn_with(boat, Axis::Z, Axis::X), |point| point * length / long)).frame;
        (frame.units, frame.other_units)
    };
    let (yacht, ship, block) = (YACHT.whole(true), FREIGHTER.whole(true), cuboid([0.0; 3], [1.0; 3]));
    assert_eq!(sized(10.0, &yacht, 10.0), (Units::Metres, None));
    assert_eq!(sized(33.0, &yacht, 10.0), (Units::Metres, Some(Units::Feet)));
    assert_eq!(sized(900.0, &yacht, 10.0), (Units::Millimetres, Some(Units::Centimetres)));
    assert_eq!(sized(400.0, &ship, 230.0), (Units::Metres, Some(Units::Centimetres)));
    assert_eq!(sized(80.0, &block, 1.0), (Units::Millimetres, Some(Units::Metres)));
}
