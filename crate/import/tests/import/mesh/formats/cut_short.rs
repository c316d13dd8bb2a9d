//! A half-copied OBJ or STL is refused, and a whole one is not.

use glam::DVec3;
use spindrift_import::File;
use spindrift_import::mesh::{Options, build};

use super::AS_FIRST_READ;
use crate::mesh::figures::{arc, binary_stl, cuboid, obj, text_stl, turned};
use crate::mesh::{AS_WRITTEN, assert_close, drawn, open, try_open, volume};
use crate::reference::cases;
use crate::{assert_says, unsupported};

/// All its vertices, and then its faces, as most programs write it.
fn indexed(triangles: &[[DVec3; 3]]) -> String {
    let (mut points, mut faces) = (Vec::new(), String::new());
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| {
            points.extend((!points.contains(&corner)).then_some(corner));
            1 + points.iter().position(|&known| known == corner).unwrap()
        });
        faces += &format!("f {a} {b} {c}\n");
    }
    points.iter().map(|DVec3 { x, y, z }| format!("v {x:.6} {y:.6} {z:.6}\n")).collect::<String>() + &faces
}

fn ring() -> String {
    indexed(&turned(&arc(2.0, 1.0, [0.0, 1.0], 12), 12))
}

/// A bow that points up is refused as soon as the file has been read, which saves making a solid of it.
fn first_refusal(name: &str, bytes: &[u8]) -> String {
    let options = Options { bow: AS_WRITTEN.up, ..AS_WRITTEN };
    build(&[File::open(name, bytes.into()).unwrap()], 0, options).unwrap_err().message
}

fn is_refused(name: &str, bytes: &[u8]) -> bool {
    first_refusal(name, bytes).contains("cut short")
}

#[track_caller]
fn assert_whole(name: &str, text: &str) {
    assert_says(&first_refusal(name, text.as_bytes()), &["bow along its up axis"]);
}

#[test]
fn a_text_stl_cut_anywhere_is_refused() {
    let text = text_stl(&cuboid([0.0; 3], [1.0; 3]));
    let whole = text.rfind(" vertex test").unwrap();
    (1..whole).step_by(3).for_each(|end| assert!(is_refused("a.stl", &text.as_bytes()[..end]), "{end}"));
    assert!(is_refused("a.stl", format!("{text}solid mast\n facet normal 0").as_bytes()));
    assert_whole("a.stl", &text.replace("vertex test", "outer hull"));
    for text in [text[..whole].into(), text.replace("endsolid", "END SOLID"), text.replace('\n', " "), text + "\0\0"] {
        assert_whole("a.stl", &text);
    }
}

#[test]
fn a_binary_stl_with_no_count_or_a_blank_end_is_refused() {
    let whole = binary_stl("", &cuboid([1.0; 3], [2.0; 3]));
    let (mut blank, mut uncounted) = (whole.clone(), whole);
    blank[400..].fill(0);
    uncounted[80..84].fill(0);
    assert!(is_refused("a.stl", &blank) && is_refused("a.stl", &uncounted[..400]));
    assert_close(volume(&drawn(&open(&[("a.stl", uncounted)]).0)), 1.0, 1e-6);
}

#[test]
fn an_obj_cut_before_its_last_vertices_are_used_is_refused() {
    let text = ring();
    let end = text.find(" 138").unwrap();
    (1..end).step_by(13).for_each(|end| assert!(is_refused("a.obj", &text.as_bytes()[..end]), "{end}"));
}

#[test]
fn each_sign_of_a_cut_is_enough() {
    let (ring, block) = (ring(), cuboid([0.0; 3], [1.0; 3]));
    let short = &ring[..ring.rfind("f ").unwrap()];
    for (text, sign) in [
        (format!("{short}f 133 12"), "within a line"),
        (format!("{short}f 133/1 12/1 1/"), "within a line"),
        (format!("{short}f 133 134 7"), "within a line"),
        (format!("{short}usem"), "within a line"),
        (format!("{ring}o mast\nv 0 0 0"), "within a line"),
        (format!("{short}f 1{}", "\0".repeat(99)), "zeros"),
        (format!("# Vertices: 144\n# Faces: 288\n{short}"), "288 faces"),
        (format!("# 200 vertices, 288 triangles\n{ring}"), "200 vertices"),
        (format!("{ring}{}", "v 0 0 0\n".repeat(20)), "20 of its 164 vertices"),
        (obj(&block[..7]) + "v 0 0 0\n", "never comes"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\n".into(), "vertices and no faces"),
    ] {
        assert_says(&unsupported(&[("a.obj", text)]), &["a.obj is cut short", sign]);
    }
}

#[test]
fn whole_files_are_not_taken_for_cut_ones() {
    let block = cuboid([0.0; 3], [1.0; 3]);
    let (closed, hull) = (indexed(&block), indexed(&block[2..]));
    let (strays, line) = ("v 5 5 5\n".repeat(3), (1..=21).map(|index| format!(" -{index}")).collect::<String>());
    for text in [closed, hull, ring()] {
        for text in [
            format!("{text}{strays}"),
            text.replacen("f ", &format!("{strays}f "), 1),
            format!("# 8 vertices, 6 faces, 99 texture vertices\n# Made from 9000 faces\n{text}# End of File\n"),
            format!("{text}{}l{line}\n", "v 5 5 5\n".repeat(21)),
            format!("{text}g\n"),
            text,
        ] {
            assert_whole("a.obj", &text);
            assert_whole("a.obj", text.trim_end());
        }
    }
}

#[test]
fn a_stored_scene_opens_its_cut_file_as_before() {
    let block = cuboid([0.0; 3], [1.0; 3]);
    let (stl, obj) = (text_stl(&block[..7]), obj(&block[..7]));
    for (name, text) in [("a.stl", &stl[..stl.rfind("endsolid").unwrap()]), ("a.obj", &(obj + "v 1 1 1\nf 1 2"))] {
        assert!(is_refused(name, text.as_bytes()));
        assert_eq!(drawn(&try_open(&[(name, text)], AS_FIRST_READ).unwrap().0.model).len(), 7);
    }
}

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn nine_in_ten_cuts_of_each_real_file_are_refused() {
    for case in cases("mesh").into_iter().filter(|case| !case.name.ends_with(".glb")) {
        let refused = (1..=50).filter(|step| is_refused(&case.name, &case.bytes[..case.bytes.len() * step / 51]));
        assert!(refused.count() >= 45, "{}", case.name);
    }
}
