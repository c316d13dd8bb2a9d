//! Reads JSON values into typed fields, holding each to its rule.

use super::{OceanError, Path, Rule, packed, pointer};
use serde_json::{Map, Value};

pub trait Field: Sized {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError>;

    /// This value as JSON, for when it is a field's default. Objects have none, as their own fields do.
    fn as_default(&self) -> Option<Value> {
        None
    }

    /// Sets the number that `keys` lead to, as a track does.
    fn put(&mut self, _keys: &[String], _rule: &'static Rule, _value: f64) -> Put {
        None
    }

    /// What an unset field starts as when a track sets it. Only a number can do without the author.
    const BLANK: Option<Self> = None;
}

/// The rule of the number that was set; `None` if there is no such number.
pub type Put = Option<&'static Rule>;

pub fn put_item<T: Field>(items: &mut [T], keys: &[String], rule: &'static Rule, value: f64) -> Put {
    let (key, rest) = keys.split_first()?;
    items.get_mut(pointer::index(key, items.len())?)?.put(rest, rule, value)
}

/// A number as JSON, a whole one without its `.0`.
pub fn plain(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub fn fields_of<'a>(value: &'a Value, path: &Path) -> Result<&'a Map<String, Value>, OceanError> {
    value
        .as_object()
        .filter(|fields| !fields.contains_key(packed::KEY))
        .ok_or_else(|| mismatch("an object", value, path))
}

pub fn mismatch(expected: &str, value: &Value, path: &Path) -> OceanError {
    let found = match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => {
            packed::items(value).map_or("an object".into(), |(length, _)| format!("a list of {length}"))
        }
        Value::String(text) => format!("the text \"{}\"", shortened(text)),
        other => other.to_string(),
    };
    path.invalid(&format!("must be {expected}, not {found}"))
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}
