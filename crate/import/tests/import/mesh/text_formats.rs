//! OBJ, MTL and text STL, as programs and people write them.

use spindrift_model::Vertex;

use super::figures::{CLEAR_BLUE, RED, cuboid, obj, png, text_stl};
use super::{assert_close, drawn, open, solid, volume};
use crate::{assert_says, gzip, unsupported};

const PAINTED: &str = "mtllib my paint.mtl
v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0.25 0.75\nvn 0 0 -2
usemtl Top coat\nf 1/1/1 3/1/1 2/1/1
usemtl grey\nf 1 2 4\nf 1 4 3\nf 2 3 4
";

const PAINT: &str = "newmtl Top coat\nKd 0 0 0\nmap_Kd -s 1 1 1 -clamp on C:\\art\\Top Coat.PNG\nmap_d x.png
newmtl grey\nKd 0.5 0.5 0.5\nPr 0.3\nNs 10\nPm 1\n";

#[test]
fn spellings_change_nothing() {
    let block = cuboid([0.0; 3], [1.5, 2.0, 2.5]);
    for text in [text_stl(&block), obj(&block)] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let edits = [("\n", "\r\n"), ("\n", "\r"), ("\n", " \n\n"), (" ", "\t"), (".", ","), ("-2 ", "-2 \\\n")];
        let spellings = edits.map(|(from, to)| text.replace(from, to).into_bytes());
        for bytes in spellings.into_iter().chain([text.to_uppercase().into_bytes(), utf16, gzip(text.as_bytes())]) {
            assert_close(volume(&solid(&open(&[("block", bytes)]).0)), 7.5, 1e-6);
        }
    }
}

#[test]
fn a_concave_polygon_is_cut_within_its_outline() {
    let (model, _) = open(&[("l.obj", "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 4 5 6 # an L")]);
    let areas: Vec<f64> = drawn(&model).iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).collect();
    assert!(areas.iter().all(|&area| area >= 0.0));
    assert_close(areas.iter().sum(), 3.0, 1e-9);
}

#[test]
fn materials_and_textures_are_found_by_file_name() {
    let files = [("top coat.png", png()), ("a.obj", PAINTED.into()), ("My Paint.mtl", PAINT.into()), ("b.png", png())];
    let (model, notes) = open(&files);
    assert_says(&notes, &["Ignored b.png"]);
    assert_eq!((model.textures.side, &model.textures.texels[..]), (2, &[RED, RED, CLEAR_BLUE, CLEAR_BLUE][..]));
    let (coat, grey) = (model.vertices[0], model.vertices[3]);
    assert_eq!((coat.texture, coat.color, model.material_of(&coat).alpha_cutoff), (0.0, [1.0; 3], 0.5));
    assert_eq!((coat.u, coat.v, coat.normal), (0.25, 0.25, [0.0, 0.0, -1.0]));
    assert_eq!((grey.texture, grey.roughness, grey.metalness), (Vertex::NO_TEXTURE, 0.3, 1.0));
    assert_close(grey.color[0].into(), 0.214, 1e-3);
}

#[test]
fn what_is_missing_is_named_and_done_without() {
    let (model, notes) = open(&[("a.obj", PAINTED)]);
    assert_says(&notes, &["my paint.mtl is missing"]);
    assert!(model.vertices.iter().all(|vertex| vertex.texture == Vertex::OBJECT_MATERIAL));
    assert_says(&open(&[("a.obj", PAINTED), ("my paint.mtl", PAINT)]).1, &["Top Coat.PNG is missing"]);
    let (_, notes) = open(&[("a.obj", PAINTED), ("my paint.mtl", PAINT), ("top coat.png", "GIF89a")]);
    assert_says(&notes, &["Left out the texture top coat.png", "PNG or JPEG"]);
}

#[test]
fn vertex_colours_show() {
    let (model, _) = open(&[("scan.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 255 0\nv 0 0 1 0 0 255\nf 1 2 3")]);
    assert_eq!((model.vertices[1].color, model.vertices[1].texture), ([0.0, 1.0, 0.0], Vertex::NO_TEXTURE));
}

#[test]
fn a_fault_is_refused_with_its_line() {
    let stl = text_stl(&cuboid([0.0; 3], [1.0; 3]));
    for (name, text, cause) in [
        ("a.obj", PAINTED.replace("v 1 0 0", "v 1 O 0"), "Line 3 of a.obj"),
        ("a.obj", PAINTED.replace("f 2 3 4", "f 2 3 5"), "Line 13 of a.obj"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2".into(), "no triangles"),
        ("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3".into(), "no surface"),
        ("a.stl", stl.replacen("1.0000e0", "one", 1), "Line 5 of a.stl"),
        ("a.stl", stl[..stl.rfind("endloop").unwrap()].into(), "cut short"),
        ("a.mtl", PAINT.into(), "together with its .obj"),
        ("a.step", "ISO-10303-21;".into(), "export it as GLB, OBJ or STL"),
    ] {
        assert_says(&unsupported(&[(name, text)]), &[cause]);
    }
}
