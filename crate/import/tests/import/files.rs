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
    let import = import(&[("Reef.JSON", "title: Reef")]).unwrap();
    assert_eq!(import.content, Content::Scene { text: "title: Reef".into() });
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
        ("photo.jpg", &b"\xff\xd8\xff\xe0\0\x10JFIF"[..], "not a kind of file"),
        ("reef.json", b" \n", "is empty"),
        ("41001.data_spec", b"<!DOCTYPE HTML><title>404</title>", "web page"),
        ("buoy.xlsx", b"PK\x03\x04", "zip archive"),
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
