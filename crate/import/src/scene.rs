//! Scene files. Only their encoding is dealt with here; the engine reads the text.

use crate::{Content, File, Import, Options, Refusal};

pub fn recognises(file: &File) -> bool {
    let opening = file.opening();
    let opening = opening.trim_start();
    let name = file.plain_name();
    let named = !opening.is_empty() && (name.ends_with(".json") || name.ends_with(".jsonc"));
    named || ["{", "//", "/*"].iter().any(|start| opening.starts_with(start))
}

pub fn import(files: &[&File], _: Options) -> Result<Import, Refusal> {
    let (file, others) = (files[0], &files[1..]);
    let text = file.text().into_owned();
    let mut notes = vec![format!("Opened the scene in {}.", file.name())];
    if let Some(line) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        notes.push(format!("Line {} has characters that could not be read. Save the file as UTF-8.", line + 1));
    }
    notes.extend(others.iter().map(|other| format!("Ignored {}: one scene opens at a time.", other.name())));
    Ok(Import { content: Content::Scene { text }, notes, details: Default::default() })
}
