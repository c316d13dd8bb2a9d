//! Matches the names that an author wrote to choices, and finds the nearest.

use super::{OceanError, Path, mismatch};
use serde_json::Value;

/// The letters of a Rust field's name in JSON.
pub fn json_name(field: &str) -> impl Iterator<Item = char> {
    field.trim_start_matches("r#").split('_').enumerate().flat_map(|(word, letters)| {
        letters.chars().enumerate().map(move |(at, c)| if word > 0 && at == 0 { c.to_ascii_uppercase() } else { c })
    })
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
