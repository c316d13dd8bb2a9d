//! Sets or removes one value of authored JSON, by JSON Pointer (RFC 6901).

use super::Scene;
use crate::parameter::limits::{MAX_DEPTH, too_deep};
use crate::parameter::pointer::{index, key};
use crate::parameter::{Code, OceanError, Spellings, packed};
use serde_json::{Map, Value};

/// `json` with the edit made, or `None` if there was nothing to remove. The result has yet to be checked as a scene.
pub fn apply(json: &Value, pointer: &str, value: Option<Value>) -> Result<Option<Value>, OceanError> {
    let tokens = split(pointer)?;
    let Some((last, parents)) = tokens.split_last() else {
        return Ok(Some(value.unwrap_or_else(|| Map::new().into())));
    };
    let mut json = json.clone();
    // The pointer to where the walk stands, with each "-" resolved.
    let mut here = String::new();
    for (token, next) in parents.iter().zip(&tokens[1..]) {
        let (child, step) = enter(at(&mut json, &here), token, &here)?;
        here = format!("{here}/{step}");
        if !child.is_array() && !child.is_object() {
            *child = Value::Null;
            *at(&mut json, &here) = missing_parent(&json, &here, next);
        }
    }
    let parent = at(&mut json, &here);
    if let Some(value) = value {
        *enter(parent, last, &here)?.0 = value;
    } else if !remove(parent, last) {
        return Ok(None);
    }
    Ok(Some(json))
}

/// The pointer's tokens, still escaped.
fn split(pointer: &str) -> Result<Vec<&str>, OceanError> {
    let is_escaped = pointer.split('~').skip(1).all(|after| after.starts_with(['0', '1']));
    if !is_escaped || !(pointer.is_empty() || pointer.starts_with('/')) {
        let cause = "is not a JSON Pointer, which looks like /sky/haze and has ~0 for a ~ and ~1 for a / in a name";
        return Err(OceanError::new(Code::InvalidScene, format!("\"{pointer}\" {cause}.")));
    }
    let tokens: Vec<&str> = pointer.split('/').skip(1).take(MAX_DEPTH + 1).collect();
    if tokens.len() > MAX_DEPTH { Err(too_deep()) } else { Ok(tokens) }
}

fn at<'a>(json: &'a mut Value, pointer: &str) -> &'a mut Value {
    json.pointer_mut(pointer).expect("the walk made every place that it passed")
}

/// The child that `token` names, added as null if it is missing, and the token that names it from now on.
fn enter<'a>(parent: &'a mut Value, token: &str, here: &str) -> Result<(&'a mut Value, String), OceanError> {
    packed::unpack(parent);
    let Value::Array(items) = parent else {
        return Ok((&mut parent[key(token)], token.into()));
    };
    let length = items.len();
    let Some(index) = index(token, length).filter(|&index| index <= length) else {
        let path = format!("{here}/{token}");
        let message = format!("{path} is no place in a list of {length}; to add to it, use {length} or \"-\".");
        return Err(OceanError::at(Code::InvalidScene, path, message));
    };
    if index == length {
        items.push(Value::Null);
    }
    Ok((&mut items[index], index.to_string()))
}

fn remove(parent: &mut Value, token: &str) -> bool {
    packed::unpack(parent);
    match parent {
        Value::Object(entries) => entries.shift_remove(&key(token)).is_some(),
        Value::Array(items) => {
            index(token, items.len()).filter(|&index| index < items.len()).map(|index| items.remove(index)).is_some()
        }
        _ => false,
    }
}

/// What to put at `pointer`, where `json` has a null, so that `next` can be looked up in it. A list starts as its
/// default, so that setting `/camera/position/1` moves the camera up and not to the origin.
fn missing_parent(json: &Value, pointer: &str, next: &str) -> Value {
    if index(next, 0).is_none() {
        return Map::new().into();
    }
    let spellings = Spellings::default();
    // The null is refused, but by then the reader has said what the field holds when it is left out.
    let _ = Scene::read_and_spell(json, &spellings);
    let default = spellings.take().into_iter().find(|(place, _)| place == pointer).map(|(_, default)| default);
    default.filter(|default| default.is_array() || default.is_object()).unwrap_or(Value::Array(Vec::new()))
}
