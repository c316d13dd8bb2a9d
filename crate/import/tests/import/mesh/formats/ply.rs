//! PLY, as text and in both byte orders.

use spindrift_import::File;
use spindrift_import::mesh::references;

use super::{assert_over_limit, fixture};
use crate::mesh::figures::{RED, png};
use crate::mesh::{assert_close, drawn, open, volume};
use crate::{assert_says, unsupported};

/// A pyramid of height 3 on a base of 1.5 by 2, so of volume 3.
const PYRAMID: &str = "ply
format ascii 1.0
element vertex 5
property float x
property float y
property float z
element face 5
property list uchar int vertex_indices
end_header
0 0 0\n1.5 0 0\n1.5 0 2\n0 0 2\n0 3 0
4 0 1 2 3\n3 1 0 4\n3 2 1 4\n3 3 2 4\n3 0 3 4
";

/// With more properties for each vertex and each face: their lines of the header, and their values.
fn pyramid_with([vertex_header, vertex]: [&str; 2], [face_header, face]: [&str; 2]) -> String {
    let (header, body) = PYRAMID.split_once("end_header\n").unwrap();
    let header = header.replace("element face", &format!("{vertex_header}element face"));
    let rows = body.lines().enumerate().map(|(at, row)| format!("{row} {}\n", if at < 5 { vertex } else { face }));
    format!("{header}{face_header}end_header\n{}", rows.collect::<String>())
}

fn properties(kind: &str, names: &str) -> String {
    names.split(' ').map(|name| format!("property {kind} {name}\n")).collect()
}

#[test]
fn spellings_change_nothing() {
    let edits = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n"),
        (" ", "\t"),
        (".", ","),
        ("ply\n", "\u{feff}My boat\nply\ncomment by us\nobj_info 1\n"),
        ("4\n3", "4 3"),
        (" 4\n", " 4 255 0 0\n"),
        ("int vertex_indices", "uint32 vertex_index"),
    ];
    for text in edits.map(|(from, to)| PYRAMID.replace(from, to)).into_iter().chain([PYRAMID.trim_end().into()]) {
        assert_close(volume(&drawn(&open(&[("pyramid", text)]).0)), 3.0, 1e-6);
    }
}

#[test]
fn binary_properties_may_be_of_any_type_and_in_any_order() {
    for (order, line_end) in [("little", "\n"), ("big", "\r\n")] {
        let header = format!(
            "ply\nformat binary_{order}_endian 1.0\nelement note 1\nproperty list uchar char text\nelement tristrips 1\n\
             property list ushort int vertex_indices\nelement vertex 4\nproperty double z\nproperty uchar flags\n\
             property short x\nproperty float y\nend_header\n"
        );
        // The first byte is that of a line end.
        let mut values: Vec<Vec<u8>> = vec![vec![10]; 11];
        values.push(9_u16.to_be_bytes().into());
        values.extend([0_i32, 1, 2, 3, -1, 2, 3, 0, 1].map(|index| index.to_be_bytes().into()));
        for (x, y, z) in [(0_i16, 0.0_f32, 0.0_f64), (-2, 0.0, 0.0), (0, 1.5, 0.0), (0, 0.0, 4.0)] {
            values.extend([z.to_be_bytes().into(), vec![7], x.to_be_bytes().into(), y.to_be_bytes().into()]);
        }
        values.iter_mut().filter(|_| order == "little").for_each(|value| value.reverse());
        let bytes = [header.replace('\n', line_end).into_bytes(), values.concat()].concat();
        assert_close(volume(&drawn(&open(&[("a", bytes)]).0)), 2.0, 1e-6);
    }
}

#[test]
fn normals_and_colours_of_vertices_or_faces_show() {
    let (model, _) = open(&[("box.ply", fixture("box.ply"))]);
    assert_close(volume(&drawn(&model)), 3.6, 1e-6);
    assert!(model.vertices.len() == 8 && model.vertices.iter().all(|vertex| vertex.color == [1.0, 0.0, 0.0]));
    for (kind, values) in [("uchar", "255 0 128"), ("float", "1 0 0.502"), ("ushort", "65535 0 32896")] {
        let colors = [&properties(kind, "red green blue"), values];
        for text in [pyramid_with(colors, [""; 2]), pyramid_with([""; 2], colors)] {
            let [red, green, blue] = open(&[("a.ply", text)]).0.vertices[0].color;
            assert_eq!((red, green), (1.0, 0.0));
            assert_close(blue.into(), 0.2159, 1e-3);
        }
    }
}

#[test]
fn a_texture_file_is_mapped_by_vertices_or_by_faces() {
    let by_face = ["property list uchar float texcoord\n", "8 .25 .75 .25 .75 .25 .75 .25 .75"];
    for text in [pyramid_with([&properties("float", "s t"), "0.25 0.75"], [""; 2]), pyramid_with([""; 2], by_face)] {
        let text = text.replace("element vertex", "comment TextureFile My Scan.png\nelement vertex").into_bytes();
        assert_eq!(references(&File::open("a", text.clone()).unwrap()), ["My Scan.png"]);
        assert_says(&open(&[("a.ply", &text)]).1, &["My Scan.png is missing"]);
        let (model, _) = open(&[("a.ply", text), ("my scan.png", png())]);
        assert_eq!(model.textures.texels[0], RED);
        assert!(model.vertices.iter().all(|vertex| (vertex.texture, vertex.u, vertex.v) == (0.0, 0.25, 0.25)));
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_what_it_is() {
    for (from, to, cause) in [
        ("face 5", "face 0", "point cloud"),
        ("face 5", "face 4", "more than its header counts"),
        ("float y", "quad y", "Line 5 of a.ply"),
        ("float y", "float w", "no x, y and z"),
        ("1.5 0 2", "1.5 O 2", "vertex 3 does not hold"),
        ("3 2 1 4", "3 2 1 5", "face 3 names a vertex"),
    ] {
        assert_says(&unsupported(&[("a.ply", PYRAMID.replace(from, to))]), &["a.ply", cause]);
    }
    assert_over_limit("a.ply", PYRAMID.replace("face 5", "face 2000001"), "2 million");
    assert_over_limit("a.ply", PYRAMID.replace("vertex 5", "vertex 6000001"), "vertices");
    assert_over_limit(
        "a.ply",
        PYRAMID.replace("4 0 1 2 3", &format!("2000003{}", " 0".repeat(2_000_003))),
        "2 million",
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for bytes in [PYRAMID.trim_end().into(), fixture("box.ply")] {
        (1..bytes.len()).for_each(|end| assert_says(&unsupported(&[("a.ply", &bytes[..end])]), &["cut short"]));
    }
}
