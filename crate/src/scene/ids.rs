//! Keeps an edit of one thing from changing the made-up id of another.

use super::Scene;
use serde_json::Value;
use std::collections::{HashMap, HashSet};

const LISTS: [&str; 4] = ["zones", "water", "objects", "gauges"];

fn ids<'a>(scene: &'a Scene, list: &str) -> Vec<&'a str> {
    match list {
        "zones" => scene.zones.iter().map(|zone| &*zone.id).collect(),
        "water" => scene.water.iter().map(|water| &*water.id).collect(),
        "objects" => scene.objects.iter().map(|object| &*object.id).collect(),
        _ => scene.gauges.iter().map(|gauge| &*gauge.id).collect(),
    }
}

fn own_id(item: &Value) -> Option<&str> {
    item["id"].as_str().filter(|id| !id.is_empty())
}

/// `after`'s JSON with the ids of `before` written in, if the edit at `pointer` would change any that it did not touch.
pub fn kept(before: (&Value, &Scene), after: (&Value, &Scene), pointer: &str) -> Option<Value> {
    let mut keys = pointer.split('/').skip(1);
    let list = keys.next().filter(|list| LISTS.contains(list))?;
    let (old, new) = (before.0[list].as_array()?, after.0[list].as_array()?);
    let (old_ids, new_ids) = (ids(before.1, list), ids(after.1, list));

    // For each thing with no id of its own, its places now and before.
    let unnamed = (0..new.len()).filter(|&index| own_id(&new[index]).is_none());
    let places: Vec<(usize, usize)> = match keys.next().map(|key| key.parse().unwrap_or(usize::MAX)) {
        Some(gone) if new.len() < old.len() => unnamed.map(|now| (now, now + usize::from(now >= gone))).collect(),
        Some(edited) => unnamed.filter(|&now| now != edited && now < old.len()).map(|now| (now, now)).collect(),
        None => {
            let mut twins: HashMap<String, Vec<usize>> = HashMap::new();
            (0..old.len()).rev().for_each(|index| twins.entry(old[index].to_string()).or_default().push(index));
            unnamed.filter_map(|now| Some((now, twins.get_mut(&new[now].to_string())?.pop()?))).collect()
        }
    };
    let taken: HashSet<&str> = new.iter().filter_map(own_id).collect();
    let is_free = |&&(_, earlier): &&(usize, usize)| !taken.contains(old_ids[earlier]);
    // One written id shifts those that are made up after it.
    let changed = places.iter().filter(is_free).skip_while(|&&(now, earlier)| new_ids[now] == old_ids[earlier]);
    let mut json = None;
    for &(now, earlier) in changed {
        json.get_or_insert_with(|| after.0.clone())[list][now]["id"] = old_ids[earlier].into();
    }
    json
}
