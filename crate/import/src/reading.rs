//! Which release's rules a file is read by. A scene holds the original file, and its author may have made up for a
//! misreading by a scale or an offset, so whatever decides a size or a height must stay as it was for that scene.

use serde_json::Value;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reading {
    /// Of scene format 1.
    First,
    #[default]
    Current,
}

impl Reading {
    /// Of a mesh's shape or of a terrain.
    pub fn of(user: &Value) -> Self {
        if user["reading"].as_f64() == Some(1.0) { Self::First } else { Self::Current }
    }
}
