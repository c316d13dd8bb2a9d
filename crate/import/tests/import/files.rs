//! What every file goes through: size, gzip, encoding, and the choice of importer.

use serde_json::json;
use spindrift_import::{Code, Content, File, MAX_FILE_BYTES};

use crate::{HISTORICAL, REALTIME, assert_says, gzip, import, newest_sea, sea, unsupported};

const SCENE: &str = "{ \"title\": \"Nazaré 🌊\" }\r\n";

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let plain = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes(), text.into()];
    plain.into_iter().flat_map(|bytes| [gzip(&bytes), bytes]).collect()
}

#[test]
fn text_is_read_in_every_encoding() {
    for bytes in encodings(SCENE) {
        let json = import(&[("reef", bytes)]).unwrap().to_json();
        assert_eq!(json, json!({ "kind": "scene", "text": SCENE, "notes": ["Opened the scene in reef."] }));
    }
    for bytes in encodings(REALTIME) {
        assert_eq!(sea(&[("41001.data_spec.gz", bytes)]).0, newest_sea());
    }
}

#[test]
fn a_broken_scene_goes_on_to_the_engine_which_can_say_where() {
    let texts = ["title: Reef", "{}", r#"{"water": [{}"#, r#"{"watre": []}"#, r#"{"water": 1, "colour": 2, "a": 3}"#];
    for text in texts.into_iter().chain([r#"{"version": 9, "tides": []}"#, "// Reef\n{ \"seed\": 2, }"]) {
        assert_eq!(import(&[("Reef.JSON", text)]).unwrap().content, Content::Scene { text: text.into() });
    }
}

#[test]
fn every_field_of_every_preset_marks_a_scene() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes")).unwrap() {
        let scene: serde_json::Value = serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        for (field, value) in scene.as_object().unwrap() {
            let text = json!({ field: value }).to_string();
            assert_eq!(import(&[("part.json", &text)]).unwrap().content, Content::Scene { text });
        }
    }
}

#[test]
fn unreadable_characters_are_noted() {
    let notes = import(&[("reef.json", b"{\n\"title\": \"Nazar\xe9\" }")]).unwrap().notes;
    assert_says(&notes.join("\n"), &["Line 2", "UTF-8"]);
}

#[test]
fn every_file_that_is_not_used_is_named() {
    let import = import(&[("41001.data_spec", REALTIME), ("a.json", SCENE), ("b.json", "{}")]).unwrap();
    assert_eq!(import.content, Content::Scene { text: SCENE.into() });
    assert_says(&import.notes.join("\n"), &["Ignored b.json", "Ignored 41001.data_spec"]);
}

#[test]
fn an_unknown_file_is_refused_with_what_would_work() {
    for (name, bytes, cause) in [
        ("photo", &b"\xff\xd8\xff\xe0\0\x10JFIF"[..], "JPEG"),
        ("reef.json", b" \n", "is empty"),
        ("41001.data_spec", b"<!DOCTYPE HTML><title>404</title>", "web page"),
        ("forecast.json", b"<!DOCTYPE HTML><title>404</title>", "web page"),
        ("buoy.xlsx", b"PK\x03\x04", "workbook: save its sheet as CSV"),
        ("buoy.csv", b"PK\x03\x04", "zip archive"),
        ("gfswave.t00z.f000", b"GRIB\0\0\n\x02", "GRIB"),
        ("run.dat", b"MATLAB 5.0 MAT-file", "MATLAB"),
        ("coast.shp", b"\0\0\x27\x0a", "shapefile"),
        ("survey", b"LASF\0", "point cloud"),
        ("hull.txt", b"ISO-10303-21;\nHEADER;", "STEP"),
        ("hull.igs", b"S      1", "IGES"),
        ("hull.fbx", b"Kaydara FBX Binary", "export it as GLB"),
        ("report.csv", b"%PDF-1.7", "PDF"),
        ("notes.txt", b"Buy milk", "is text"),
        ("coast.json", br#"{"type":"FeatureCollection","features":[]}"#, "not a scene or waves. It is GeoJSON"),
        ("package.json", br#"{"name":"a","version":"1.0.0","scripts":{}}"#, "package"),
        ("marine.json", br#"{"latitude": 45, "hourly": {"#, "broken as JSON (EOF"),
        ("list.json", b"[1, 2]", "a list"),
        ("marine.json", br#"{"error":true,"reason":"No data here"}"#, "\"No data here\""),
        ("weather.json", br#"{"hourly":{"time":["2024-03-01T00:00"],"rain":[1]}}"#, "no wave heights"),
        ("user.json", br#"{"id":1,"title":"a","done":false}"#, "with \"id\", \"title\", \"done\""),
    ] {
        assert_says(&unsupported(&[(name, bytes)]), &[name, cause, ".json", ".data_spec"]);
    }
    assert_says(&unsupported::<&str>(&[]), &["No file"]);
}

#[test]
fn a_cut_or_changed_gzip_file_is_refused() {
    let packed = gzip(HISTORICAL.as_bytes());
    for length in 2..packed.len() {
        assert_says(&unsupported(&[("w.gz", &packed[..length])]), &["damaged or incomplete"]);
    }
    let mut changed = packed.clone();
    changed[packed.len() - 8] ^= 1;
    assert_says(&unsupported(&[("w.gz", changed)]), &["damaged or incomplete"]);
}

#[test]
fn size_is_limited_before_and_after_unpacking() {
    assert!(File::open("big", vec![0; MAX_FILE_BYTES]).is_ok());
    // Gzip members may follow one another, and unpack as one file.
    let bomb = gzip(&vec![0; 1 << 20]).repeat(4096);
    for bytes in [vec![0; MAX_FILE_BYTES + 1], bomb] {
        let refusal = File::open("big", bytes).map(drop).unwrap_err();
        assert_eq!(refusal.code, Code::Limit);
        assert_says(&refusal.message, &["big", "256 MB"]);
    }
}
