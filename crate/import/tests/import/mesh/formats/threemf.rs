//! 3MF, from its consortium's library and as slicers write it.

use std::io::{Cursor, Write};

use glam::DVec3;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{assert_measures, assert_over_limit, dropped, fixture};
use crate::mesh::{assert_close, centroid, drawn, volume};
use crate::{assert_says, unsupported};

const ROOT: &str = "3D/3dmodel.model";

fn archive(parts: &[(&str, String)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn model(attributes: &str, resources: &str, build: &str) -> String {
    let core = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02";
    format!(r#"<model xmlns="{core}" {attributes}><resources>{resources}</resources><build>{build}</build></model>"#)
}

/// Corners of cubes with these sides, in one mesh.
fn object(attributes: &str, sides: &[f64]) -> String {
    let vertex = |DVec3 { x, y, z }| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#);
    let corners = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z];
    let vertices: String = sides.iter().flat_map(|side| corners.map(|corner| vertex(corner * side))).collect();
    let triangle = |[a, b, c]: [usize; 3]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#);
    let faces = |at: usize| [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(|face| face.map(|index| 4 * at + index));
    let triangles: String = (0..sides.len()).flat_map(faces).map(triangle).collect();
    format!(
        "<object {attributes}><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"
    )
}

fn group(id: usize, components: &str) -> String {
    format!(r#"<object id="{id}"><components>{components}</components></object>"#)
}

fn single(attributes: &str, side: f64) -> String {
    model(attributes, &object(r#"id="1""#, &[side]), r#"<item objectid="1"/>"#)
}

#[test]
fn components_parts_and_colours_are_read() {
    let (mesh, _) = dropped("floats", fixture("floats.3mf"));
    assert_measures(&mesh, [1.016, 0.762, 0.508], 12_000.0 * 0.0254_f64.powi(3), 1e-5);
    assert_close(mesh.bounds[0][1].into(), 0.127, 1e-5);
    let colors =
        |triangle: usize| [0, 1, 2].map(|at| mesh.model.vertices[mesh.model.indices[3 * triangle + at] as usize].color);
    assert_eq!(colors(0), [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]);
    assert_eq!(colors(1), [[1.0, 0.0, 0.0]; 3]);
}

#[test]
fn every_unit_is_honoured() {
    let units = [("micron", 1e-6), ("millimeter", 1e-3), ("centimeter", 0.01), ("inch", 0.0254), ("foot", 0.3048)];
    let named = units.map(|(unit, metres)| (format!(r#"unit="{unit}""#), metres));
    for (attributes, metres) in named.into_iter().chain([(String::new(), 1e-3), (r#"unit="meter""#.into(), 1.0)]) {
        let text = single(&attributes, 0.03 / metres);
        for bytes in [archive(&[(ROOT, text.clone())]), text.into()] {
            assert_measures(&dropped("a.3mf", bytes).0, [0.03; 3], 4.5e-6, 1e-5);
        }
    }
}

#[test]
fn transforms_apply_from_the_component_outward_and_a_slicers_aids_are_left_out() {
    let components = r#"<component p:path="/3D/Objects/A&amp;B.model" objectid="1" transform="-2 0 0 0 1 0 0 0 1 1 0 0"/>
        <component p:path="/3D/Objects/A&amp;B.model" objectid="2"/>"#;
    let item = r#"<item objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 5"/>"#;
    let slices = r#"<s:slicestack id="3"><s:slice><s:vertex x="0" y="0"/></s:slice></s:slicestack>"#.to_owned();
    let objects = slices + &object(r#"id="1""#, &[1.0]) + &object(r#"id="2" type="other""#, &[9.0]);
    let link =
        r#"<Relationships><Relationship Target="/boat.model" Type="http://example.com/3dmodel"/></Relationships>"#;
    let bambu = archive(&[
        ("_rels/.rels", link.into()),
        ("Boat.model", model(r#"unit="meter""#, &group(1, components), item)),
        ("3D/Objects/A&B.model", model("", &objects, "")),
    ]);
    let (mesh, notes) = dropped("a", bambu);
    assert_says(&notes, &["modifiers"]);
    assert_close(volume(&drawn(&mesh.model)), 1.0 / 3.0, 1e-6);
    // In the file's axes, the middle goes to (0.5, 0.25, 0.25) and then to (-0.25, 0.5, 5.25).
    assert!(centroid(&drawn(&mesh.model)).distance(DVec3::new(-0.25, 5.25, -0.5)) < 1e-5);

    let part = |first: usize, kind: &str| {
        format!(
            r#"<volume firstid="{first}" lastid="{}"><metadata key="volume_type" value="{kind}"/></volume>"#,
            first + 3
        )
    };
    let parts = part(0, "SupportBlocker") + &part(4, "ModelPart") + &part(8, "ParameterModifier");
    let prusa = archive(&[
        (ROOT, model("", &object(r#"id="1""#, &[90.0, 30.0, 60.0]), r#"<item objectid="1"/>"#)),
        ("Metadata/Slic3r_PE_model.config", format!(r#"<config><object id="1">{parts}</object></config>"#)),
    ]);
    assert_measures(&dropped("a.3mf", prusa).0, [0.03; 3], 4.5e-6, 1e-5);
}

#[test]
fn what_cannot_be_read_is_refused_by_what_it_is() {
    let text = single("", 30.0);
    for (text, cause) in [
        (single(r#"unit="cubit""#, 30.0), "cubit"),
        (single(r#"xmlns:b="http://example.com/beamlattice/" requiredextensions="b""#, 30.0), "beamlattice"),
        (text.replace(r#"objectid="1""#, r#"objectid="7""#), "lacks the object 7"),
        (text.replace(r#"objectid="1""#, r#"objectid="1" p:path="/b.model""#), "lacks its part b.model"),
        (text.replace(r#"v3="3""#, r#"v3="4""#), "names a vertex"),
        (text.replace(r#"x="30""#, ""), "<vertex>"),
        (text.replace("</model>", ""), "cut short"),
    ] {
        assert_says(&unsupported(&[("a.3mf", archive(&[(ROOT, text)]))]), &["a.3mf", cause]);
    }
    let bytes = fixture("floats.3mf");
    (1..bytes.len()).step_by(97).for_each(|end| assert_says(&unsupported(&[("a.3mf", &bytes[..end])]), &["cut short"]));
}

#[test]
fn unpacking_nesting_and_copies_are_bounded() {
    let nested = |levels: usize, copies: usize, sides: &[f64]| {
        let level = |id: usize| group(id + 1, &format!(r#"<component objectid="{id}"/>"#).repeat(copies));
        let objects = object(r#"id="0""#, sides) + &(0..levels).map(level).collect::<String>();
        model("", &objects, &format!(r#"<item objectid="{levels}"/>"#))
    };
    assert_over_limit("a.3mf", nested(33, 1, &[1.0]), "32 levels");
    assert_over_limit("a.3mf", nested(30, 2, &[1.0]), "250,000 parts");
    assert_over_limit("a.3mf", nested(2, 100, &[1.0; 51]), "2 million");
    assert_over_limit("a.3mf", model("", &"<a>".repeat(100), ""), "levels of XML");
    // The size that the archive's directory gives the part.
    let mut bomb = archive(&[(ROOT, single("", 30.0))]);
    let entry = bomb.windows(4).rposition(|word| word == b"PK\x01\x02").unwrap();
    bomb[entry + 24..][..4].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    assert_over_limit("a.3mf", &bomb, "256 MB");
    bomb[entry + 24..][..4].copy_from_slice(&100_u32.to_le_bytes());
    assert_says(&unsupported(&[("a.3mf", bomb)]), &["a.3mf cannot be read"]);
}
