//! A scene as it was authored, together with its checked form.

use super::{Code, Refusal, Scene};
use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Document {
    json: Value,
    scene: Scene,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Self::from_json(
            serde_json::from_str(text).map_err(|error| Refusal::new(Code::InvalidScene, error.to_string()))?,
        )
    }

    pub fn from_json(json: Value) -> Result<Self, Refusal> {
        Ok(Self { scene: Scene::read(&json)?, json })
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }
}
