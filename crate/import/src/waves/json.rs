//! Waves in JSON, as Open-Meteo, Sofar's Spotter, ERDDAP and others give them. Each is a table in another dress, so it
//! is written as one and read as any other.

use serde_json::{Map, Value};

use super::series::{Series, too_many};
use super::table;
use crate::File;

/// A parsed value takes many times the memory of its text.
const MAX_BYTES: usize = 32 << 20;
const MAX_DEPTH: usize = 4;
/// How many members of one object or list are looked into.
const MAX_TRIED: usize = 64;
const MAX_TITLES: usize = 2048;

pub fn is_json(file: &File) -> bool {
    let opening = file.opening();
    let mut letters = opening.chars().filter(|letter| !letter.is_whitespace());
    matches!((letters.next(), letters.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']' | '"' | '0'..='9')))
}

pub fn recognises(file: &File) -> bool {
    let is_long = || file.bytes().len() > MAX_BYTES && file.opening().to_lowercase().contains("wave");
    is_json(file) && (is_long() || !tables(file).is_empty())
}

pub fn read(file: &File, series: &mut Series) -> Result<(), String> {
    if file.bytes().len() > MAX_BYTES {
        return Err(too_many(MAX_BYTES >> 20, "MB of JSON"));
    }
    tables(file).iter().try_for_each(|text| table::read_text(text, series))
}

/// Null if it is too long.
pub fn parse(file: &File) -> serde_json::Result<Value> {
    if file.bytes().len() > MAX_BYTES {
        return Ok(Value::Null);
    }
    // Python writes NaN for what is missing.
    serde_json::from_str(&file.text().replace("NaN", "null"))
}

/// The best table of each place in the file.
fn tables(file: &File) -> Vec<String> {
    let root = parse(file).unwrap_or_default();
    let places = match root.as_array() {
        Some(places) if root[0]["latitude"].is_number() && root[0]["utc_offset_seconds"].is_number() => &places[..],
        _ => std::slice::from_ref(&root),
    };
    let best = |place: &Value| {
        let mut found = Vec::new();
        search(place, &Value::Null, 0, &mut found);
        let (_, text) = found.into_iter().rev().max_by_key(|(rank, _)| *rank)?;
        Some(remarks(place) + &text)
    };
    places.iter().filter_map(best).collect()
}

/// What a table would have above it.
fn remarks(place: &Value) -> String {
    let position = || Some(format!("{}, {}", place["latitude"].as_f64()?, place["longitude"].as_f64()?));
    let station = place["data"]["spotterId"].as_str().map(str::to_owned).or_else(position);
    let station = station.map(|station| format!("Station: {}\n", cell(&station.into()))).unwrap_or_default();
    let ahead = place["utc_offset_seconds"].as_i64().map(|ahead| format!("utc_offset_seconds\n{ahead}\n"));
    station + &ahead.unwrap_or_default()
}

/// Adds each table of waves, with its rank: spectra first, and then the longest.
fn search(value: &Value, units: &Value, depth: usize, found: &mut Vec<((bool, usize), String)>) {
    if let Some(text) = as_table(value, units)
        && let Some(has_bands) = table::has_bands(&text)
    {
        found.push(((has_bands, text.lines().count()), text));
    }
    for (key, member) in value.as_object().filter(|_| depth < MAX_DEPTH).into_iter().flatten().take(MAX_TRIED) {
        search(member, &value[format!("{key}_units")], depth + 1, found);
    }
}

fn as_table(value: &Value, units: &Value) -> Option<String> {
    let line = |cells: &mut dyn Iterator<Item = &Value>| cells.map(cell).collect::<Vec<_>>().join("\t") + "\n";
    if let (Some(titles), Some(rows)) = (value["columnNames"].as_array(), value["rows"].as_array()) {
        let rows = [Some(titles), value["columnUnits"].as_array()].into_iter().chain(rows.iter().map(Value::as_array));
        return Some(rows.flatten().map(|row| line(&mut row.iter())).collect());
    }
    let titles = |keys: &mut dyn Iterator<Item = &String>| {
        let title = |key: &String| Value::from(format!("{key} {}", units[key].as_str().unwrap_or_default()));
        line(&mut keys.map(title).collect::<Vec<_>>().iter())
    };
    let records = match value {
        Value::Array(records) => &records[..],
        Value::Object(members) => {
            let lists = || members.iter().filter_map(|(key, list)| Some((key, list.as_array()?))).take(MAX_TITLES);
            let length = lists().map(|(_, list)| list.len()).max().unwrap_or(0);
            let columns: Vec<_> = lists().filter(|(_, list)| list.len() == length).collect();
            if columns.len() >= 2 {
                let rows = (0..length).map(|row| line(&mut columns.iter().map(|(_, list)| &list[row])));
                return Some(titles(&mut columns.iter().map(|(key, _)| *key)) + &rows.collect::<String>());
            }
            std::slice::from_ref(value)
        }
        _ => return None,
    };
    // Records may leave out what is missing.
    let fullest = flattened(records.iter().filter_map(Value::as_object).max_by_key(|record| record.len())?);
    let mut text = titles(&mut fullest.keys());
    for record in records.iter().filter_map(Value::as_object).map(flattened) {
        if 4 * record.len() >= fullest.len() {
            text += &line(&mut fullest.keys().map(|key| record.get(key).unwrap_or(&Value::Null)));
        }
    }
    Some(text)
}

/// A list becomes `key_0`, `key_1` and so on, as in Spotter's own CSV. Of a value from several sources, one is taken.
fn flattened(record: &Map<String, Value>) -> Map<String, Value> {
    let plain = |value: &Value| if value.is_array() || value.is_object() { Value::Null } else { value.clone() };
    let mut flat = Map::new();
    for (key, value) in record.iter().filter(|(key, _)| key.len() <= 80) {
        let room = MAX_TITLES.saturating_sub(flat.len());
        match value {
            _ if room == 0 => break,
            Value::Array(list) if list.first().is_some_and(|first| !first.is_object()) => {
                flat.extend(list.iter().take(room).enumerate().map(|(at, item)| (format!("{key}_{at}"), plain(item))));
            }
            Value::Object(sources) if sources.values().all(Value::is_number) => {
                flat.extend(sources.values().next().map(|first| (key.clone(), first.clone())));
            }
            _ => drop(flat.insert(key.clone(), plain(value))),
        }
    }
    flat
}

fn cell(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.replace(['\t', '\n', '\r', '"'], " "),
        _ => String::new(),
    }
}
