//! The engine as JavaScript sees it. Results cross as typed objects, and bulk as typed arrays. Only the source of a scene
//! or a graph, or of a value in one, crosses as text. A refusal is thrown as `{ code, path?, message }`.

mod bakes;
mod convert;
mod device;
mod draft;
#[cfg(not(open_sea))]
mod graphs;
mod handling;
#[cfg(not(open_sea))]
mod host;
#[cfg(not(open_sea))]
mod hulls;
mod instruments;
#[cfg(not(open_sea))]
mod layout;
mod live;
#[cfg(not(open_sea))]
mod maps;
mod queries;
mod resolved;
mod shapes;
mod snapshot;
mod stats;
mod time;
mod touches;
mod viewer;
mod weather;

use crate::scene::{Document, OceanError, link};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A scene's text as a link holds it.
#[wasm_bindgen(js_name = compactScene)]
pub fn compact_scene(text: &str) -> Result<String, OceanError> {
    Ok(Document::parse(text)?.text())
}

#[wasm_bindgen(js_name = frameLink)]
pub fn frame_link(packed: &[u8]) -> String {
    link::frame(packed)
}

#[wasm_bindgen(js_name = decodeScene)]
pub fn decode_scene(link: &str) -> Result<String, OceanError> {
    Ok(link::decode(link)?.text())
}
