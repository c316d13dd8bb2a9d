//! Assets, and the models that a document keeps for its meshes.

use crate::{assert_refused, parse, written};
use serde_json::json;
use spindrift::scene::{Code, Document, MeshShape, Source};
use spindrift_model::Model;
use std::sync::Arc;

const BOAT: &str = r#"{"assets":{"boat":{"data":"AAAA"},"wood.png":{"url":"wood.png"}},"objects":[{"shape":{"type":"mesh","asset":"boat"}}]}"#;

fn shape() -> MeshShape {
    MeshShape { asset: "boat".into(), reading: Some(1), ..MeshShape::default() }
}

fn with_sockets() -> Model {
    Model { sockets: ["bow", "stern"].map(|name| (name.into(), [0.0; 3])).into(), ..Model::default() }
}

fn supplied() -> Document {
    let mut document = parse(BOAT);
    assert_eq!(document.wanted(), Some((0, shape())));
    document.supply(&shape(), with_sockets()).unwrap();
    document
}

#[test]
fn a_mesh_must_name_an_asset() {
    let path = Some("/objects/0/shape/asset");
    let edit = |pointer, value| parse(BOAT).with(pointer, value);
    assert_refused(
        edit("/objects/0/shape/asset", Some(json!("baot"))),
        Code::InvalidScene,
        path,
        "nearest is \"boat\"",
    );
    assert_refused(edit("/assets", None), Code::InvalidScene, path, "has none");
}

#[test]
fn an_address_is_relative_or_http_and_has_no_credentials() {
    let read = |url: &str| Document::from_json(json!({ "assets": { "a": { "url": url } } }));
    for url in ["a.glb", "../a@2x.glb?at=1:2", "/a.glb", "//example.com/a", "HTTPS://example.com:8/a@b"] {
        assert!(read(url).is_ok(), "{url}");
    }
    for url in
        ["file:///a.glb", " da\tta:,a", "C:\\a.glb", "https://me:pw@example.com/a", "\\\\me@example.com", "http:me@a"]
    {
        assert_refused(read(url), Code::InvalidScene, Some("/assets/a/url"), "no user name");
    }
}

#[test]
fn an_edit_shares_the_data_and_the_model() {
    let before = supplied();
    let after = before.with("/sky/haze", Some(json!(0.5))).unwrap();
    let (Source::Base64(old), Source::Base64(new)) = (&before.files()[0].source, &after.files()[0].source) else {
        panic!("the data is gone");
    };
    assert!(Arc::ptr_eq(old, new));
    assert!(Arc::ptr_eq(before.model(&shape()).unwrap(), after.model(&shape()).unwrap()));
    assert_eq!(after.outline()["assets"]["boat"]["data"], "");
    assert_eq!(written(&after.with("/sky", None).unwrap()), BOAT);
}

#[test]
fn a_model_lasts_while_it_is_used_and_its_files_are_the_same() {
    for (pointer, value, lasts) in [
        ("/assets/boat/data", json!("AAAA"), true),
        ("/assets/other.stl", json!({ "data": "BBBB" }), true),
        ("/assets/wood.png~1own.png", json!({ "data": "BBBB" }), true),
        ("/assets/boat/data", json!("BBBB"), false),
        ("/assets/boat", json!({ "data": "" }), false),
        ("/assets/boat~1own.png", json!({ "data": "BBBB" }), false),
        ("/assets/wood.png/url", json!("oak.png"), false),
        ("/objects/0/shape/units", json!("mm"), false),
        ("/objects", json!([]), false),
    ] {
        let edited = supplied().with(pointer, Some(value.clone())).unwrap();
        assert_eq!(edited.json().pointer(pointer), Some(&value));
        assert_eq!(edited.model(&shape()).is_some(), lasts, "{pointer}");
    }
}

#[test]
fn a_socket_must_be_a_node_of_the_mesh() {
    let (pontoons, path) = (|socket| Some(json!([{}, { "socket": socket }])), Some("/objects/0/pontoons/1/socket"));
    assert!(supplied().with("/objects/0/pontoons", pontoons("bow")).is_ok());
    let listed = "it has \"stern\", \"bow\"";
    assert_refused(supplied().with("/objects/0/pontoons", pontoons("stem")), Code::InvalidScene, path, listed);

    let mut waiting = parse(BOAT).with("/objects/0/pontoons", pontoons("stem")).unwrap();
    assert_refused(waiting.supply(&shape(), with_sockets()), Code::InvalidScene, path, listed);
    assert_refused(waiting.with("/objects/0/shape", None), Code::InvalidScene, path, "no named nodes");
}
