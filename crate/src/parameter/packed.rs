//! A long list of numbers stays in a JSON tree as its text. As values it would take twenty times the room.

use serde_json::{Map, Value};

/// A list that starts with this many numbers is packed, and may hold nothing else.
pub const MIN_LENGTH: usize = 4096;
/// The one key of a packed list, which no text may use.
pub const KEY: &str = "\0";
const OPENING: &str = r#"{"\u0000":""#;

/// `numbers` are in JSON, with a comma between each two.
pub fn pack(numbers: String) -> Value {
    Value::Object(Map::from_iter([(KEY.into(), numbers.into())]))
}

/// The length and the items of a packed list.
pub fn items(value: &Value) -> Option<(usize, impl Iterator<Item = Value>)> {
    let numbers = value.get(KEY)?.as_str()?;
    let length = 1 + numbers.bytes().filter(|&byte| byte == b',').count();
    Some((length, numbers.split(',').map(|number| number.parse().map_or(Value::Null, Value::Number))))
}

/// Makes a plain list of a packed one.
pub fn unpack(value: &mut Value) {
    if let Some(list) = items(value).map(|(_, items)| items.collect()) {
        *value = Value::Array(list);
    }
}

/// The JSON of a tree, with its packed lists written as lists.
pub fn to_text(json: &Value) -> String {
    let text = json.to_string();
    // Inside a string the opening's quotes would be escaped.
    if !text.contains(OPENING) {
        return text;
    }
    let mut pieces = text.split(OPENING);
    let mut plain = String::with_capacity(text.len());
    plain.extend(pieces.next());
    for (numbers, rest) in pieces.filter_map(|piece| piece.split_once("\"}")) {
        plain.extend(["[", numbers, "]", rest]);
    }
    plain
}
