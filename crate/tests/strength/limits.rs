//! Far over each limit, the refusal takes little memory. The expensive cases just under are for `npm run soak`; the cheap
//! ones are with their rooms' tests. `--nocapture` shows the times.

use crate::large;
use crate::memory::{Cost, measure};
use serde_json::{Value, json};
use spindrift::graph::{self, Graph, Role};
use spindrift::scene::{Code, Document, OceanError, link};
use spindrift::shape::{Build, MassProperties};
use spindrift_import::{Content, File, import_files};
use spindrift_model::Model;

const MB: usize = 1 << 20;

fn report(name: &str, Cost { peak, time, .. }: Cost) {
    println!("{name:>24}: {:8.1} MB, {:6} ms", peak as f64 / MB as f64, time.as_millis());
}

#[track_caller]
fn refused<T>(name: &str, most_mb: usize, job: impl FnOnce() -> Result<T, OceanError>) {
    let (result, cost) = measure(job);
    report(name, cost);
    assert_eq!(result.err().map(|refusal| refusal.code), Some(Code::Limit), "{name}");
    assert!(cost.peak < (most_mb * MB) as isize, "{name} took {} bytes", cost.peak);
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", format!("{item},").repeat(count))
}

fn on_land(graph: Value) -> String {
    json!({ "terrain": { "type": "graph", "graph": graph } }).to_string()
}

#[test]
fn scenes_far_over_a_limit_are_refused_in_bounded_memory() {
    let fft = |depth: u32| json!({ "depth": depth, "waves": { "system": "fft" } });
    let parameters: Value = (0..256).map(|name| json!({ "name": name.to_string() })).collect();
    let inputs: Value = (0..2000).map(|id| json!({ "id": id.to_string(), "type": "input" })).collect();
    let calls =
        |level: usize| ["a", "b"].map(|id| json!({ "id": id, "type": "subgraph", "subgraph": level.to_string() }));
    let doubling: Value = (0..30).map(|level| (level.to_string(), json!({ "nodes": calls(level + 1) }))).collect();
    let tub = |x: u32| json!({ "shape": { "type": "compound", "parts": [{}, {}, { "position": [x, 0, 0] }] } });
    for (name, most_mb, text) in [
        ("64 MB of text", 1, format!("[\"{}\"]", "a".repeat(64 * MB))),
        ("a million deep", 1, "[".repeat(1_000_000)),
        ("a million water bodies", 1, format!("{{\"water\":{}}}", list("{}", 1_000_000))),
        ("64 FFT seas", 1, json!({ "water": (1..=64).map(fft).collect::<Value>() }).to_string()),
        ("a million objects", 16, format!("{{\"objects\":{}}}", list("{}", 1_000_000))),
        ("a billion copies", 1, json!({ "objects": [{ "scatter": { "count": 1e9 } }] }).to_string()),
        (
            "copies of a long id",
            4,
            json!({ "objects": [{ "id": "a".repeat(MB), "scatter": { "count": 65_536 } }] }).to_string(),
        ),
        ("a million columns", 1, json!({ "terrain": { "columns": 1e6 } }).to_string()),
        ("a million nodes", 1, format!("{{\"terrain\":{{\"graph\":{{\"nodes\":{}}}}}}}", list("{}", 1_000_000))),
        ("2^30 nodes, expanded", 4, on_land(json!({ "nodes": calls(0), "subgraphs": doubling }))),
        ("half a million ports", 32, on_land(json!({ "parameters": parameters, "nodes": inputs }))),
        ("10 million empty lists", 1, format!("{{\"title\":{}}}", list("[]", 10_000_000))),
        ("10 million numbers in short lists", 1, list(&list("0", 1000), 10_000)),
        ("1,000 different hollow shapes", 16, json!({ "objects": (1..=1000).map(tub).collect::<Value>() }).to_string()),
        ("a light year away", 1, json!({ "objects": [{ "position": [1e16, 0, 0] }] }).to_string()),
    ] {
        refused(name, most_mb, || Document::parse(&text));
    }
}

#[test]
fn lists_open_at_their_limits_and_are_refused_far_over_them() {
    type Make = fn(usize) -> Value;
    fn each(count: usize, item: impl Fn(usize) -> Value) -> Value {
        (0..count).map(item).collect()
    }
    let track = |keys| json!({ "target": "/gravity", "keys": each(keys, |time| json!({ "time": time, "value": 9 })) });
    let lists: [(&str, usize, Make); 9] = [
        ("disturbances", 256, |n| json!({ "disturbances": each(n, |_| json!({})) })),
        ("gauges", 16, |n| json!({ "gauges": each(n, |_| json!({})) })),
        ("mooring lines", 8, |n| json!({ "objects": [{ "mooring": each(n, |_| json!({})) }] })),
        ("sails", 16, |n| json!({ "objects": [{ "sails": each(n, |_| json!({})) }] })),
        ("ballast", 256, |n| json!({ "objects": [{ "ballast": each(n, |_| json!({})) }] })),
        ("a course", 256, |n| json!({ "objects": [{ "motor": {}, "course": each(n, |x| json!([x, 0])) }] })),
        (
            "assets",
            4096,
            |n| json!({ "assets": (0..n).map(|name| (name.to_string(), json!({ "url": "a" }))).collect::<Value>() }),
        ),
        ("hollow shapes", 512, |n| {
            let tub = |x| json!({ "shape": { "type": "compound", "parts": [{}, {}, { "position": [x as f64 / 1e3, 0, 0] }] } });
            json!({ "objects": each(n, tub) })
        }),
        ("motorboats", 390, |n| json!({ "objects": each(n, |_| json!({ "shape": { "type": "motorboat" } })) })),
    ];
    let keyed = |keys| json!({ "keyframes": { "numbers": [track(keys)] } });
    let lists = lists.map(|(name, limit, make)| (name, [limit, 10 * limit].map(make)));
    for (name, [full, over]) in lists.into_iter().chain([("keys", [1024, 10_240].map(keyed))]) {
        let [full, over] = [full, over].map(|scene| scene.to_string());
        let (opened, cost) = measure(|| Document::parse(&full).map(drop));
        assert!(opened == Ok(()) && cost.peak < (8 * MB) as isize, "{name}: {opened:?} in {} bytes", cost.peak);
        refused(name, 32, || Document::parse(&over));
    }
}

#[test]
fn a_link_that_unpacks_to_a_gigabyte_is_refused_in_bounded_memory() {
    use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
    use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress, create_comp_flags_from_zip_params};
    // A full flush ends on a whole byte and refers to nothing before it, so the piece can be repeated.
    let (mut packer, mut piece) = (CompressorOxide::new(create_comp_flags_from_zip_params(6, 0, 0)), [0; 4096]);
    let (_, _, length) = compress(&mut packer, &vec![b' '; MB], &mut piece, TDEFLFlush::Full);
    let content = format!("1.{}", URL_SAFE_NO_PAD.encode(piece[..length].repeat(1024)));
    let text = format!("{content}.{:08x}", crc32fast::hash(content.as_bytes()));
    refused("a link of 1 GB", 80, || link::decode(&text));
}

#[test]
fn a_grid_takes_memory_of_the_order_of_its_heights() {
    let text = format!(r#"{{"terrain":{{"columns":1000,"heights":{}}}}}"#, list("0", 500_000));
    let (document, opening) = measure(|| Document::parse(&text).unwrap());
    let (_, editing) = measure(|| document.with("/seed", Some(json!(2))).unwrap());
    // Eight bytes a height, two for its text, and a copy of that in passing.
    assert!(opening.peak.max(editing.peak) < 16 * 500_000, "{} and {}", opening.peak, editing.peak);
}

#[test]
fn files_far_over_a_limit_are_refused_in_bounded_memory() {
    let gltf = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/strength/cases/mesh/gltf")).unwrap();
    let mut stl = vec![0; 84 + 50 * 5_000_000];
    stl[80..84].copy_from_slice(&5_000_000_u32.to_le_bytes());
    for (name, bytes) in [
        ("1-GB.bin", vec![0; 1024 * MB]),
        ("5-million.stl", stl),
        ("6-million.obj", format!("v 0 0 0\nf{}", " 1".repeat(6_000_000)).into()),
        ("a-billion.gltf", gltf.replace("\"count\": 12", "\"count\": 3000000000").into()),
        ("a-million-wide.asc", "ncols 1000000\nnrows 1000000\ncellsize 1\n".into()),
        ("a-million-wide.hdr", "#?RADIANCE\n\n-Y 500000 +X 1000000\n".into()),
        ("11000-wide.hgt", vec![0; 2 * 11_000 * 11_000]),
    ] {
        let (result, cost) = measure(|| import_files(&[File::open(name, bytes)?], Default::default()));
        report(name, cost);
        assert_eq!(result.err().map(|refusal| refusal.code), Some(spindrift_import::Code::Limit), "{name}");
        assert!(cost.peak < (2 * MB) as isize, "{name} took {} bytes", cost.peak);
    }
}

#[test]
fn a_graph_s_work_is_limited_by_its_role() {
    let compile = |graph: Value, role| graph::compile(&Graph::parse(&graph.to_string())?, role);
    let craters = |graph: Value| serde_json::from_str(&graph.to_string().replace("fbm", "craters")).unwrap();
    assert!(compile(large::chain(2000, None), Role::Waves).is_ok());
    assert!(compile(large::chain(2 + 48, Some(8)), Role::Waves).is_ok());
    refused("waves of 2,000 noises", 32, || compile(large::chain(2000, Some(1)), Role::Waves));
    assert!(compile(large::chain(2000, Some(24)), Role::Terrain).is_ok());
    refused("2,000 craters", 32, || compile(craters(large::chain(2000, Some(24))), Role::Terrain));
}

#[test]
fn a_mesh_may_be_copied_until_there_are_200_million_triangles() {
    let model = Model { indices: vec![0; 3 * 10_000], ..Model::default() };
    let object = json!({ "shape": { "type": "mesh", "asset": "a" }, "scatter": { "count": 20_000 } });
    let mut scene = Document::from_json(json!({ "objects": [object], "assets": { "a": { "url": "a" } } })).unwrap();
    scene.supply(&scene.wanted().unwrap().1, model).unwrap();
    refused("copies of a mesh", 8, || scene.with("/objects/0/scatter/count", Some(json!(20_001))));
    let track = json!({ "target": "/objects/0/scatter/count", "keys": [{ "value": 30_000 }] });
    refused("keyed copies of a mesh", 8, || scene.with("/keyframes/numbers/-", Some(track)));
}

fn imported(name: &str, bytes: Vec<u8>) -> Content {
    let (import, cost) = measure(|| import_files(&[File::open(name, bytes)?], Default::default()));
    report(name, cost);
    // All that a wasm module can address is 4 GB.
    assert!(cost.peak < (2048 * MB) as isize);
    import.unwrap().content
}

#[test]
#[ignore = "soak"]
fn a_mesh_of_2_million_triangles_opens() {
    let Content::Mesh(mesh) = imported("2-million.stl", large::binary_stl(&large::ring(10_000))) else { panic!() };
    assert_eq!(mesh.model.indices.len(), 3 * 2_000_000);
    let object = spindrift::scene::Object { density: Some(1.0), ..Default::default() };
    let volume = MassProperties::of(&object, &Build::of(&object.shape, Some(&mesh.model))).mass;
    // Pappus's theorem.
    assert!((volume / (0.5 * std::f64::consts::PI.powi(2)) - 1.0).abs() < 0.02, "{volume}");
}

#[test]
#[ignore = "soak"]
fn a_heightmap_of_8193_by_8193_opens() {
    let Content::Heightmap { heightmap, .. } = imported("8193.hgt", large::raw_heights(8193)) else { panic!() };
    let heights = heightmap.heights;
    let middle = heights.values[heights.values.len() / 2];
    assert!(heights.columns == heights.rows() && (middle - 4096.0).abs() <= 1.0, "{middle}");
}

#[test]
#[ignore = "soak"]
fn a_file_of_256_mb_opens_and_travels_in_a_scene() {
    let mut bytes = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n#".to_vec();
    bytes.resize(256 * MB, b'-');
    let text = format!(r#"{{"assets":{{"a":{{"data":"{}"}}}}}}"#, spindrift_import::to_base64(&bytes));
    assert!(matches!(imported("256-MB.obj", bytes), Content::Mesh(mesh) if mesh.model.indices.len() == 12));
    let (document, cost) = measure(|| Document::parse(&text).unwrap());
    report("an asset of 256 MB", cost);
    // An edit shares the data.
    assert!(measure(|| document.with("/seed", Some(json!(2))).unwrap()).1.peak < MB as isize);
}

#[test]
#[ignore = "soak"]
fn a_panorama_of_16384_pixels_opens() {
    assert!(matches!(imported("16384.hdr", large::panorama(16_384)), Content::Panorama { .. }));
}

#[test]
#[ignore = "soak"]
fn ten_million_soundings_open() {
    let Content::Heightmap { heightmap, .. } = imported("survey.xyz", large::soundings(10_000_000)) else { panic!() };
    let (heights, side) = (heightmap.heights, 5.0 * 1e7_f32.sqrt());
    let middle = heights.values[(heights.rows() / 2 * heights.columns + heights.columns / 2) as usize];
    assert!((middle + 2.0 + 0.005 * side).abs() < 0.5, "{middle}");
}
