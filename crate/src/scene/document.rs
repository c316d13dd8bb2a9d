//! A scene as it was authored, together with its checked form.

use super::refusal::Spellings;
use super::{MeshShape, Refusal, Scene, edit, limits, text};
use serde_json::Value;
use spindrift_model::Model;
use std::sync::Arc;

/// Always a valid scene. The JSON keeps the author's fields, their order and their numbers, and gains no defaults;
/// only the names of choices change, to lower case.
#[derive(Clone, Debug)]
pub struct Document {
    json: Value,
    scene: Scene,
    models: Vec<(MeshShape, Arc<Model>)>,
}

impl Document {
    /// Reads JSON text, which may have comments, trailing commas and a byte-order mark.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Self::check(text::read_json(text)?)
    }

    pub fn from_json(json: Value) -> Result<Self, Refusal> {
        limits::check_json(&json)?;
        Self::check(json)
    }

    /// A copy with `value` at a JSON Pointer, or with that place removed for `None`. Missing parents are made, a list
    /// starting as its default; `-` appends to a list. Removing what is not there changes nothing.
    pub fn with(&self, pointer: &str, value: Option<Value>) -> Result<Self, Refusal> {
        edit::apply(&self.json, pointer, value)?.map_or_else(|| Ok(self.clone()), Self::from_json)
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// `None` until it has been supplied.
    pub fn model(&self, shape: &MeshShape) -> Option<&Arc<Model>> {
        self.models.iter().find(|(known, _)| known == shape).map(|(_, model)| model)
    }

    /// Takes the model that an importer has made for a shape.
    pub fn supply(&mut self, shape: &MeshShape, model: Model) -> Result<(), Refusal> {
        self.models.push((shape.clone(), Arc::new(model)));
        Ok(())
    }

    fn check(mut json: Value) -> Result<Self, Refusal> {
        let spellings = Spellings::default();
        let scene = Scene::read_and_spell(&json, &spellings)?;
        for (pointer, spelling) in spellings.take() {
            if let Some(place) = json.pointer_mut(&pointer) {
                *place = spelling;
            }
        }
        Ok(Self { json, scene, models: Vec::new() })
    }
}
