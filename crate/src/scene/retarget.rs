//! Keeps each track on its own number, and the camera on its object, when an edit removes or reorders the things in a list.

use crate::parameter::OceanError;
use crate::parameter::pointer::key;
use serde_json::Value;

const TRACKS: &str = "/keyframes/numbers";

/// Whether an edit at `pointer` leaves the scene's tracks to be looked after.
pub fn is_needed(json: &Value, pointer: &str) -> bool {
    !pointer.is_empty() && !pointer.starts_with("/keyframes") && json.pointer(TRACKS).is_some_and(Value::is_array)
}

/// Points the tracks of `after` at where their numbers now are, and drops those whose owner has gone.
pub fn update(before: &Value, after: &mut Value, removed: Option<&str>) {
    let Some(Value::Array(mut tracks)) = after.pointer_mut(TRACKS).map(Value::take) else { return };
    tracks.retain_mut(|track| {
        let moved = moved(track["target"].as_str().unwrap_or_default(), before, after, removed);
        moved.map(|target| track["target"] = target.into()).is_some()
    });
    after["keyframes"]["numbers"] = tracks.into();
}

/// Keeps the camera on the object at `followed` in `before` when that is renamed, and lets go when it is removed.
pub fn update_followed(before: &Value, after: &mut Value, followed: usize, removed: Option<&str>) {
    let object = moved(&format!("/objects/{followed}"), before, after, removed).and_then(|place| after.pointer(&place));
    let has_same_id = object.is_some_and(|object| object["id"] == before["objects"][followed]["id"]);
    let single = object.filter(|object| object["scatter"].is_null());
    let id = single.map(|object| if has_same_id { &before["camera"]["follow"] } else { &object["id"] }).cloned();
    match (after["camera"].as_object_mut(), id.filter(Value::is_string)) {
        (Some(camera), Some(id)) => camera["follow"] = id,
        (camera, _) => drop(camera.map(|camera| camera.shift_remove("follow"))),
    }
}

/// Drops the track whose target `refusal` blames, if it blames one.
pub fn drop_blamed(json: &mut Value, error: &OceanError) -> Option<Value> {
    let index = error.path.as_ref()?.strip_prefix("/keyframes/numbers/")?.strip_suffix("/target")?.parse().ok()?;
    Some(json.pointer_mut(TRACKS)?.as_array_mut()?.remove(index))
}

fn moved(target: &str, mut old: &Value, mut new: &Value, removed: Option<&str>) -> Option<String> {
    let (mut here, mut moved) = (String::new(), String::new());
    for token in target.split('/').skip(1) {
        // One mooring line has become the first of a list.
        if old.is_object() && new.is_array() {
            (new, moved) = (&new[0], moved + "/0");
        }
        let step = match (old.as_array(), token.parse::<usize>()) {
            (Some(items), Ok(index)) if items.get(index).is_some_and(|item| !item.is_number()) => {
                let gone = removed.and_then(|pointer| pointer.strip_prefix(&format!("{here}/"))?.parse::<usize>().ok());
                let now = match gone {
                    Some(gone) => (index != gone).then(|| index - usize::from(index > gone))?,
                    None => place_of(index, items, new.as_array()?)?,
                };
                (old, new) = (&items[index], &new[now]);
                now.to_string()
            }
            _ => {
                (old, new) = (&old[key(token)], &new[key(token)]);
                token.into()
            }
        };
        (here, moved) = (format!("{here}/{token}"), format!("{moved}/{step}"));
    }
    Some(moved)
}

/// Where `old[index]` is in `new`: the same thing by its name or its content, or else what was changed in its place.
fn place_of(index: usize, old: &[Value], new: &[Value]) -> Option<usize> {
    fn name(item: &Value) -> Option<&str> {
        item["id"].as_str().or(item["name"].as_str()).filter(|name| !name.is_empty())
    }
    let is_same = |a: &Value, b: &Value| if name(a).is_some() { name(a) == name(b) } else { a == b };
    let here = new.get(index);
    if here.is_some_and(|item| is_same(&old[index], item)) {
        return Some(index);
    }
    // A twin that has stayed where it was is not this one.
    let has_stayed = |at: usize| old.get(at).is_some_and(|item| is_same(item, &new[at]));
    let elsewhere = (0..new.len()).find(|&at| is_same(&old[index], &new[at]) && !has_stayed(at));
    let was_changed = || {
        let is_only_change = (0..new.len()).all(|at| at == index || has_stayed(at));
        let is_new = here.is_some_and(|item| !old.iter().any(|known| is_same(known, item)));
        old.len() == new.len() && (is_only_change || is_new)
    };
    elsewhere.or_else(|| was_changed().then_some(index))
}
