//! Scene files. They are only told from other JSON here; the engine reads the text, and says what is wrong with it.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::{Content, File, Import, ImportError, Options};

/// The fields of a scene. Other files seldom have the first few.
const OWN_FIELDS: &str = "water terrain sky keyframes gauges zones disturbances";
const COMMON_FIELDS: &str =
    "$schema version title seed time loop gravity wind camera render ground objects events assets snapshot";
/// Of GeoJSON, three.js, packages and services' errors.
const FOREIGN_FIELDS: &str = "features arcs geometries dependencies error errors status hourly";

/// What tells other JSON from a scene, when it cannot be parsed.
const FOREIGN_WORDS: &str = "FeatureCollection wave_height significantWaveHeight varianceDensity columnNames latitude";

pub fn recognises(file: &File, _: &Options) -> bool {
    let opening = file.opening();
    let opening = opening.trim_start();
    let name = file.plain_name();
    let is_named = !opening.is_empty() && (name.ends_with(".json") || name.ends_with(".jsonc"));
    let is_other = opening.starts_with(['[', '<']) || crate::unknown::is_marked(file);
    if is_other || !(is_named || ["{", "//", "/*"].iter().any(|start| opening.starts_with(start))) {
        return false;
    }
    match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&file.text()) {
        Ok(fields) => {
            let count = |names: &str| fields.keys().filter(|key| names.split(' ').any(|x| is_near(key, x))).count();
            let is_foreign = FOREIGN_FIELDS.split(' ').any(|name| fields.contains_key(name));
            let is_package = fields.contains_key("name") && fields.contains_key("version") && fields.len() == 2;
            let is_series = || fields.contains_key("time") && crate::waves::json::recognises(file);
            let is_likely = || 2 * count(COMMON_FIELDS) >= fields.len() && !is_series();
            !is_foreign && !is_package && (count(OWN_FIELDS) > 0 || is_likely())
        }
        Err(_) => !FOREIGN_WORDS.split(' ').any(|word| opening.contains(&format!("\"{word}\""))),
    }
}

/// Whether `typed` is `name`, or is a slip of the keys away from a long one.
fn is_near(typed: &str, name: &str) -> bool {
    let slips = usize::from(name.len() > 4);
    typed.len() <= name.len() + slips && strsim::osa_distance(&typed.to_ascii_lowercase(), name) <= slips
}

pub fn import(files: &[&File], _: &Options) -> Result<Import, ImportError> {
    let (file, others) = (files[0], &files[1..]);
    let text = file.text().into_owned();
    let mut notes = vec![format!("Opened the scene in {}.", file.name())];
    if let Some(line) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        notes.push(format!("Line {} has characters that could not be read. Save the file as UTF-8.", line + 1));
    }
    notes.extend(others.iter().map(|other| format!("Ignored {}: one scene opens at a time.", other.name())));
    Ok(Import { content: Content::Scene { text }, notes, details: Default::default() })
}
