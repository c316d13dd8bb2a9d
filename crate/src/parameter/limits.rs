//! The size and depth that a scene's JSON may have.

use super::error::{OceanError, Path};
use super::tokens::Tokens;
use super::{packed, pointer};
use serde_json::Value;

/// Of a scene's text, not counting the `data` of its assets.
pub const MAX_TEXT_BYTES: usize = 32 << 20;
/// Each takes room in the tree, but for the numbers of a packed list.
pub const MAX_VALUES: usize = 4_000_000;
/// Of one asset, once decoded.
pub const MAX_ASSET_BYTES: usize = 256 << 20;
/// Lists and objects inside one another, the outermost included.
pub const MAX_DEPTH: usize = 64;
pub const MAX_WATER_BODIES: usize = 64;
/// Copies included. No other list of objects may be longer.
pub const MAX_OBJECTS: usize = 65_536;
/// Once subgraphs are expanded.
pub const MAX_GRAPH_NODES: usize = 2000;

/// For the text of the value at `place`, a JSON Pointer. It takes next to no memory, so it can run before the text is
/// parsed. Syntax errors are left to the parser.
pub fn check_text(text: &str, place: &str) -> Result<(), OceanError> {
    let mut tokens = Tokens::new(text);
    let keys = pointer::keys(place);
    let (mut depth, mut asset_bytes, mut previous) = (keys.len(), 0, ":");
    let mut in_assets = keys.first().is_some_and(|key| key == "assets");
    let mut in_data = keys.last().is_some_and(|key| key == "data");
    // The numbers that the present list has had, if it has had nothing else.
    let (mut values, mut numbers) = (0, None);
    loop {
        let token = tokens.take();
        numbers = match token.text {
            "[" => Some(0),
            "," => numbers,
            _ => numbers.filter(|_| token.is_number()).map(|count: usize| count + 1),
        };
        let is_packed = numbers.is_some_and(|count| count >= packed::MIN_LENGTH);
        values += usize::from(matches!(token.text, "," | "[" | "{") && !is_packed);
        if values > MAX_VALUES {
            return Err(Path::Root.over_limit("has over 4 million values, long lists of numbers aside"));
        }
        match token.text {
            "{" | "[" if depth >= MAX_DEPTH => return Err(too_deep()),
            "{" | "[" => depth += 1,
            "}" | "]" => depth = depth.saturating_sub(1),
            ":" if depth == 1 => in_assets = previous == "\"assets\"",
            ":" => in_data = previous == "\"data\"",
            data if depth == 3 && in_assets && in_data && previous == ":" => {
                // Base64 spells three bytes in four characters, and the token has two quotes.
                if data.len() > MAX_ASSET_BYTES.div_ceil(3) * 4 + 2 {
                    let cause = format!("holds a file over the limit of {} MB", MAX_ASSET_BYTES >> 20);
                    return Err(Path::Root.key("assets").over_limit(&cause));
                }
                asset_bytes += data.len();
            }
            _ => {}
        }
        if token.offset + token.text.len() - asset_bytes > MAX_TEXT_BYTES {
            return Err(too_large());
        }
        if token.text.is_empty() {
            return Ok(());
        }
        previous = token.text;
    }
}

/// Refuses a list of objects as it is being read, since its tree takes some twenty times the memory of its text.
pub fn check_list(length: usize, path: &Path) -> Result<(), OceanError> {
    let max = match path {
        Path::Key(Path::Root, "water") => MAX_WATER_BODIES,
        Path::Key(_, "nodes") => MAX_GRAPH_NODES,
        _ => MAX_OBJECTS,
    };
    if length > max { Err(path.over_limit(&format!("has more entries than the limit of {max}"))) } else { Ok(()) }
}

/// Holds JSON that did not come from text to the same limits, so that it can always be saved and opened again.
pub fn check_json(json: &Value) -> Result<(), OceanError> {
    // Depth goes first, as writing the text recurses.
    if is_deeper_than(json, MAX_DEPTH) { Err(too_deep()) } else { check_text(&packed::to_text(json), "") }
}

fn is_deeper_than(json: &Value, depth: usize) -> bool {
    match json {
        Value::Array(items) => depth == 0 || items.iter().any(|item| is_deeper_than(item, depth - 1)),
        Value::Object(entries) => depth == 0 || entries.values().any(|entry| is_deeper_than(entry, depth - 1)),
        _ => false,
    }
}

pub fn too_deep() -> OceanError {
    Path::Root.over_limit(&format!("nests lists and objects deeper than the limit of {MAX_DEPTH}"))
}

fn too_large() -> OceanError {
    Path::Root.over_limit(&format!("is over the limit of {} MB of text, assets aside", MAX_TEXT_BYTES >> 20))
}
