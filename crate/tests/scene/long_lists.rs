//! A long list of numbers is kept as text, and acts as any other list.

use crate::{assert_refused, parse, written};
use serde_json::json;
use spindrift::scene::{Code, Document, Terrain, link};

fn grid(last: &str) -> String {
    format!(r#"{{"terrain":{{"columns":100,"heights":[{}{last}]}},"title":"{{\"\\u0000\":\""}}"#, "0.25,".repeat(9999))
}

fn last_heights(document: &Document) -> &[f64] {
    let Some(Terrain::Grid(grid)) = &document.scene().terrain else { panic!() };
    &grid.heights[9998..]
}

#[test]
fn it_is_read_written_linked_and_edited() {
    let (text, document) = (grid("-3"), parse(&grid("/* deep */ -3,")));
    assert_eq!((written(&document), last_heights(&document)), (text.clone(), &[0.25, -3.0][..]));
    assert_eq!(written(&link::decode(&link::encode(&document)).unwrap()), text);
    assert_eq!(written(&document.pack().unpack().unwrap()), text);
    let edited = document.with("/terrain/heights/9999", Some(json!(7))).unwrap();
    assert_eq!((written(&edited), last_heights(&edited)), (grid("7"), &[0.25, 7.0][..]));
}

#[test]
fn its_faults_have_their_place() {
    let place = Some("/terrain/heights/9999");
    assert_refused(Document::parse(&grid("1e9")), Code::InvalidScene, place, "20000");
    assert_refused(Document::parse(&grid("\"deep\"")), Code::InvalidScene, place, "a finite number");
    let misplaced = format!(r#"{{"sky":[{}]}}"#, "0,".repeat(5000));
    assert_refused(Document::parse(&misplaced), Code::InvalidScene, Some("/sky"), "not a list of 5000");
    let forged = r#"{"terrain":{"heights":{"\u0000":"1,2,3,4"}}}"#;
    assert_refused(Document::parse(forged), Code::InvalidScene, Some("/terrain/heights"), "a field's name");
}
