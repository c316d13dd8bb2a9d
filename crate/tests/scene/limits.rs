//! Each limit, just under and over.

use crate::{assert_refused, parse};
use serde_json::{Value, json};
use spindrift::scene::{Code, Document, read_json};

const MB: usize = 1 << 20;

#[test]
fn text_may_be_32_mb() {
    let titled = |bytes: usize| format!(r#"{{"title":"{}"}}"#, "a".repeat(bytes - r#"{"title":""}"#.len()));
    let full = parse(&titled(32 * MB));
    assert_refused(Document::parse(&titled(32 * MB + 1)), Code::Limit, Some(""), "32 MB");
    assert_refused(full.with("/seed", Some(json!(2))), Code::Limit, Some(""), "32 MB");
}

#[test]
fn only_the_data_of_assets_is_set_aside() {
    let data = "A".repeat(33 * MB);
    let scene = parse(&format!(r#"{{"assets":{{"hull":{{"data":"{data}"}}}},"seed":2}}"#));
    assert_eq!(scene.json()["assets"]["hull"]["data"].as_str().unwrap().len(), data.len());
    for text in
        [format!(r#"{{"assets":{{"a":{{"url":"{data}"}}}}}}"#), format!(r#"{{"sky":{{"a":{{"data":"{data}"}}}}}}"#)]
    {
        assert_refused(Document::parse(&text), Code::Limit, Some(""), "32 MB");
    }
}

#[test]
fn one_asset_may_be_256_mb() {
    let text = format!(r#"{{"assets":{{"hull":{{"data":"{}"}}}}}}"#, "AAAA".repeat(256 * MB / 3 + 2));
    assert_refused(Document::parse(&text), Code::Limit, Some("/assets"), "256 MB");
}

#[test]
fn json_may_be_64_deep() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    let deepest = read_json(&nested(64)).unwrap();
    for depth in [65, 1_000_000] {
        assert_refused(Document::parse(&nested(depth)), Code::Limit, Some(""), "64");
        assert_refused(parse("{}").with(&"/a".repeat(depth), Some(json!(1))), Code::Limit, Some(""), "64");
    }
    assert_refused(parse("{}").with("/title", Some(deepest)), Code::Limit, Some(""), "64");
    assert_eq!(parse(&format!(r#"{{"title":"{}"}}"#, nested(100))).scene().title, nested(100));
}

#[test]
fn counts_and_distances_are_limited() {
    type Build = fn(usize) -> Value;
    let limits: [(usize, &str, Build); 7] = [
        (64, "/water", |n| json!({ "water": vec![json!({}); n] })),
        (65_536, "/objects", |n| json!({ "objects": vec![json!({}); n] })),
        (65_536, "/objects/1", |n| json!({ "objects": [{ "scatter": { "count": n - 1 } }, {}] })),
        (64, "/water/0/waves/waves", |n| json!({ "water": [{ "waves": { "waves": vec![json!({}); n] } }] })),
        (8193, "/terrain/columns", |n| json!({ "terrain": { "columns": n, "heights": vec![0; 2 * n] } })),
        (8193, "/terrain/heights", |n| json!({ "terrain": { "columns": 2, "heights": vec![0; 2 * n] } })),
        (10_000_000, "/camera/position/2", |n| json!({ "camera": { "position": [0, 8, n] } })),
    ];
    for (limit, path, build) in limits {
        assert!(Document::from_json(build(limit)).is_ok(), "{path}");
        assert_refused(Document::from_json(build(limit + 1)), Code::Limit, Some(path), &limit.to_string());
    }
}

#[test]
fn eight_bodies_may_have_surf() {
    let terrain = json!({ "columns": 2, "heights": [-5, 5, -5, 5] });
    let mut water = vec![json!({}); 9];
    water[3] = json!({ "type": "lake", "outline": [[0, 0], [1, 0], [0, 1]] });
    let scene = Document::from_json(json!({ "terrain": terrain, "water": water })).unwrap();
    assert_refused(scene.with("/water/3/surf/enabled", Some(json!(true))), Code::Limit, Some("/water/8/surf"), "of 8");
}

#[test]
fn flows_may_have_a_million_cells_in_all() {
    let river = |flow: Value| json!({ "type": "river", "path": [{}, { "position": [40_000, 0, 9000] }], "flow": flow });
    let scene =
        |flows: &[Value]| Document::from_json(json!({ "water": flows.iter().cloned().map(river).collect::<Value>() }));
    let full = json!({ "area": [0, 0, 1024, 1024], "cell": 1 });
    assert!(scene(std::slice::from_ref(&full)).is_ok() && scene(&[json!({})]).is_ok());
    assert_refused(scene(&[full, json!({})]), Code::Limit, Some("/water/1/flow"), "a larger cell");
    assert_refused(
        scene(&[json!({ "area": [9, 0, 0, 9] })]),
        Code::InvalidScene,
        Some("/water/0/flow/area"),
        "[x0, z0",
    );
}
