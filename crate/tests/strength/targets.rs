//! What must hold for any bytes at all. The fuzzer in `fuzz/` looks for bytes that break it, and `cases/` keeps them.

use crate::made_up::Dice;
use crate::sound;
use serde_json::json;
use spindrift::graph::{self, Graph, Role};
use spindrift::scene::{Document, link, read_json};
use spindrift_import::{Content, File, Options, import_files};

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 16] = [
    ("link", link),
    ("scene", scene),
    ("fields", |bytes| sound::document(&Dice::of(bytes.to_vec()).scene())),
    ("graph", graph),
    ("buoy", |bytes| import(&["41001.data_spec", "41001d2024.txt", "41001j2024.txt"], bytes)),
    ("sheet", |bytes| import(&["sea.csv", "a1.csv", "b1.csv"], bytes)),
    ("waves", |bytes| import(&["buoy}2024-03-01T00h00Z"], bytes)),
    ("grid", |bytes| import(&["land.asc"], bytes)),
    ("soundings", |bytes| import(&["survey.xyz"], bytes)),
    ("geotiff", |bytes| import(&["land.tif"], bytes)),
    ("netcdf", |bytes| import(&["land.nc"], bytes)),
    ("mesh", |bytes| import(&["boat", "boat.mtl"], bytes)),
    ("gdf", |bytes| import(&["hull.gdf"], bytes)),
    ("ply", |bytes| import(&["scan.ply"], bytes)),
    ("panorama", |bytes| import(&["sky.hdr"], bytes)),
    ("3mf", |bytes| import(&["print.3mf"], bytes)),
];

/// As they are; then under a sound checksum, which chance would never get past; then as the packed content.
fn link(bytes: &[u8]) {
    use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
    let text = String::from_utf8_lossy(bytes);
    let signed = |content: &str| format!("{content}.{:08x}", crc32fast::hash(content.as_bytes()));
    for link in [text.to_string(), signed(&text), signed(&format!("1.{}", URL_SAFE_NO_PAD.encode(bytes)))] {
        if let Ok(document) = link::decode(&link) {
            sound::codecs(&document);
        }
    }
}

/// After a form feed come a JSON Pointer and, after another, a value to set there.
fn scene(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split('\x0c');
    let Ok(document) = Document::parse(parts.next().unwrap_or_default()) else { return };
    let edited = parts.next().and_then(|pointer| {
        let value = parts.next().and_then(|value| read_json(value).ok());
        document.with(pointer, value).ok()
    });
    sound::document(&edited.unwrap_or(document));
}

fn graph(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let report = graph::inspect(&text, None);
    let Ok(graph) = Graph::parse(&text) else { return assert!(report.problems[0].blocks) };
    for role in Role::ALL {
        let compiled = graph::compile(&graph, role);
        assert_eq!(compiled.is_ok(), graph::check(&graph, role, "").is_ok());
        compiled.iter().for_each(sound::program);
    }
}

/// Form feeds part the files of one drop.
fn import(names: &[&str], bytes: &[u8]) {
    let parts = names.iter().zip(bytes.splitn(names.len(), |&byte| byte == b'\x0c'));
    let files: Vec<File> = parts.filter_map(|(name, bytes)| File::open(name, bytes.to_vec()).ok()).collect();
    let Ok(import) = import_files(&files, Options::default()) else { return };
    let told = import.to_json();
    match &import.content {
        Content::Waves(_) => {
            let scene = json!({ "water": [{ "waves": { "sea": told["sea"], "components": 8, "resolution": 16 } }] });
            sound::seas(Document::from_json(scene).expect("an imported sea is a scene's").scene());
        }
        Content::Heightmap { heightmap, .. } => sound::heights(heightmap),
        Content::Mesh(mesh) => sound::model(&mesh.model),
        Content::Panorama { panorama, .. } => sound::panorama(panorama),
        Content::Scene { .. } => {}
    }
}
