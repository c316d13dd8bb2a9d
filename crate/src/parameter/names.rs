//! Matches the names that an author wrote to fields and choices.

use super::{OceanError, Path, Rule, mismatch};
use serde_json::Value;

/// The letters of a Rust field's name in JSON.
pub fn json_name(field: &str) -> impl Iterator<Item = char> {
    field.trim_start_matches("r#").split('_').enumerate().flat_map(|(word, letters)| {
        letters.chars().enumerate().map(move |(at, c)| if word > 0 && at == 0 { c.to_ascii_uppercase() } else { c })
    })
}

/// The Rust name of the field that the first of `keys` names.
pub fn field_named(fields: &[&'static str], keys: &[String]) -> Option<&'static str> {
    let key = keys.first()?;
    fields.iter().copied().find(|field| json_name(field).eq(key.chars()))
}

type ReadEntry<'a> = dyn FnMut(&str, &Value, &Path) -> Result<(), OceanError> + 'a;

/// Hands each entry of an object to `read_entry` under its Rust name, and refuses unknown ones.
pub fn read_object(
    value: &Value,
    rule: &Rule,
    path: &Path,
    fields: &[&str],
    read_entry: &mut ReadEntry,
) -> Result<(), OceanError> {
    let known = || fields.iter().chain(rule.kept.iter().copied().flatten());
    for (key, entry) in super::fields_of(value, path)? {
        if let Some(field) = known().find(|field| json_name(field).eq(key.chars())) {
            read_entry(field, entry, &path.key(key))?;
        } else if rule.tag.is_empty() || key != rule.tag {
            let names = known().chain([&rule.tag]).filter(|name| !name.is_empty());
            let nearest = names.map(|name| json_name(name).collect::<String>()).min_by_key(|name| edits(key, name));
            let cause = format!("is not a known field; the nearest is \"{}\"", nearest.unwrap_or_default());
            return Err(path.key(key).invalid(&cause));
        }
    }
    Ok(())
}

/// The place of a name in `names`, in any letter case.
pub fn read_choice(value: &Value, names: &[&str], path: &Path) -> Result<usize, OceanError> {
    let found = value.as_str().and_then(|text| names.iter().position(|name| name.eq_ignore_ascii_case(text)));
    let found = found.ok_or_else(|| mismatch(&format!("one of {}", names.join(", ")), value, path))?;
    if value != names[found] {
        path.spell(names[found].into());
    }
    Ok(found)
}

/// Levenshtein distance, letter case aside.
pub fn edits(typed: &str, name: &str) -> usize {
    let mut row: Vec<usize> = (0..=name.len()).collect();
    for (i, a) in typed.bytes().take(64).enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in name.bytes().enumerate() {
            let best = (diagonal + usize::from(!a.eq_ignore_ascii_case(&b))).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[name.len()]
}
