//! A scene as it was authored, together with its checked form, the models of its meshes, its heights and its panorama.

use super::assets::{self, AssetFile, Source};
use super::{Heightmap, MeshShape, OceanError, Scene, Shape, Terrain, edit, ids, retarget, snapshot};
use crate::constants::IS_WHOLE;
use crate::parameter::{Path, Spellings, limits, packed, read_json};
use serde_json::Value;
use spindrift_model::{Heights, Model, Panorama};
use std::sync::Arc;

/// A frame draws them all in one submission, which must not trip a GPU watchdog.
const MAX_DRAWN_TRIANGLES: f64 = 2e8;

/// Always a valid scene. The JSON keeps the author's fields, their order and their numbers, and gains no defaults;
/// only the names of choices change, to lower case.
#[derive(Clone, Debug)]
pub struct Document {
    /// Here and in `scene`, the data of assets is empty. It is in `files`, where an edit need not copy it.
    outline: Value,
    scene: Scene,
    files: Vec<AssetFile>,
    models: Vec<(MeshShape, Arc<Model>)>,
    /// `None` until it has been supplied.
    pub panorama: Option<Arc<Panorama>>,
}

/// A document put aside in little room: its text, and shares in what is large.
pub struct Packed {
    outline: String,
    pub files: Vec<AssetFile>,
    models: Vec<(MeshShape, Arc<Model>)>,
    heights: Option<Arc<Heights>>,
    panorama: Option<Arc<Panorama>>,
}

impl Packed {
    /// Reads no file again.
    pub fn unpack(&self) -> Result<Document, OceanError> {
        let kept = |name: &str| self.files.iter().find(|file| file.name == name).map(|file| file.source.clone());
        let mut document = Document::check(read_json(&self.outline)?, &kept)?;
        (document.models, document.panorama) = (self.models.clone(), self.panorama.clone());
        self.heights.iter().try_for_each(|heights| document.supply_heights(heights.clone()))?;
        Ok(document)
    }
}

impl Document {
    /// Reads JSON text, which may have comments, trailing commas and a byte-order mark.
    pub fn parse(text: &str) -> Result<Self, OceanError> {
        Self::check(read_json(text)?, &|_| None)
    }

    pub fn from_json(json: Value) -> Result<Self, OceanError> {
        limits::check_json(&json)?;
        Self::check(json, &|_| None)
    }

    /// A copy with `value` at a JSON Pointer, or with that place removed for `None`. Missing parents are made, a list
    /// starting as its default; `-` appends to a list. Removing what is not there changes nothing.
    /// Tracks move with their numbers, and go with them. Other things keep their made-up ids. A snapshot is of the scene
    /// as it was, and so goes.
    pub fn with(&self, pointer: &str, value: Option<Value>) -> Result<Self, OceanError> {
        let removed = value.is_none().then_some(pointer);
        let stale = self.scene.snapshot.as_ref().filter(|_| !pointer.starts_with("/snapshot"));
        let own = stale.map(|stale| snapshot::removed(self.outline.clone(), stale));
        let outline = own.as_ref().unwrap_or(&self.outline);
        let Some(mut json) = edit::apply(outline, pointer, value)? else { return Ok(self.clone()) };
        limits::check_json(&json)?;
        let is_followed = |object: &super::Object| self.scene.camera.follow.as_ref() == Some(&object.id);
        if let Some(followed) =
            self.scene.objects.iter().position(is_followed).filter(|_| pointer.starts_with("/objects"))
        {
            retarget::update_followed(&self.outline, &mut json, followed, removed);
        }
        let edited = format!("{pointer}/");
        let kept = |name: &str| {
            let is_edited = Path::Root.key("assets").key(name).key("data").key("").pointer().starts_with(&edited);
            self.files.iter().find(|file| file.name == name && !is_edited).map(|file| file.source.clone())
        };
        let mut document = if retarget::is_needed(&json, pointer) {
            retarget::update(&self.outline, &mut json, removed);
            loop {
                match Self::check(json.clone(), &kept) {
                    Ok(document) => break document,
                    Err(error) => drop(retarget::drop_blamed(&mut json, &error).ok_or(error)?),
                }
            }
        } else {
            Self::check(json, &kept)?
        };
        if let Some(json) = ids::kept((&self.outline, &self.scene), (&document.outline, &document.scene), pointer) {
            let (scene, outline) = (Scene::read(&json)?, json);
            document = Self { outline, scene, ..document };
        }
        document.inherit(self, true)?;
        Ok(document)
    }

    /// The whole scene, with a copy of its assets' data. Long lists of numbers are [packed].
    pub fn json(&self) -> Value {
        let mut json = self.outline.clone();
        for file in &self.files {
            if let Source::Base64(data) = &file.source {
                json["assets"][&file.name]["data"] = data.as_str().into();
            }
        }
        json
    }

    pub fn text(&self) -> String {
        if self.files.is_empty() { self.outline_text() } else { packed::to_text(&self.json()) }
    }

    pub fn outline_text(&self) -> String {
        packed::to_text(&self.outline)
    }

    /// The scene with the data of its assets left empty.
    pub fn outline(&self) -> &Value {
        &self.outline
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// For a copy that keys change. Its JSON stays as authored.
    #[cfg(feature = "engine")]
    pub(crate) fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub fn pack(&self) -> Packed {
        Packed {
            outline: self.outline_text(),
            files: self.files.clone(),
            models: self.models.clone(),
            panorama: self.panorama.clone(),
            heights: self.heightmap().and_then(|(heightmap, _)| heightmap.heights.clone()),
        }
    }

    pub fn files(&self) -> &[AssetFile] {
        &self.files
    }

    /// What a shape's model is made from: its own asset, and then those that it may refer to.
    pub fn files_of(&self, shape: &MeshShape) -> Vec<&AssetFile> {
        assets::files_of(&self.files, &shape.asset)
    }

    /// `None` until it has been supplied.
    pub fn model(&self, shape: &MeshShape) -> Option<&Arc<Model>> {
        self.models.iter().find(|(known, _)| known == shape).map(|(_, model)| model)
    }

    /// The next object whose shape has no model. The engine should be given a document only when there is none.
    pub fn wanted(&self) -> Option<(usize, MeshShape)> {
        self.meshes().find(|(_, shape)| self.model(shape).is_none()).map(|(object, shape)| (object, shape.clone()))
    }

    /// Takes the model that an importer has made for a shape.
    pub fn supply(&mut self, shape: &MeshShape, model: Model) -> Result<(), OceanError> {
        self.adopt(shape, Arc::new(model))?;
        self.check_triangles()
    }

    /// The file of a heightmap that has no heights. The engine should be given a document only when there is none.
    pub fn wanted_heights(&self) -> Option<&AssetFile> {
        self.heightmap().filter(|(heightmap, _)| heightmap.heights.is_none()).map(|(_, file)| file)
    }

    /// Likewise for the sky.
    pub fn wanted_panorama(&self) -> Option<&AssetFile> {
        self.panorama_file().filter(|_| self.panorama.is_none())
    }

    /// Takes the heights that an importer has read for the terrain.
    pub fn supply_heights(&mut self, heights: Arc<Heights>) -> Result<(), OceanError> {
        match &mut self.scene.terrain {
            Some(Terrain::Heightmap(heightmap)) => heightmap.adopt(heights),
            _ => Ok(()),
        }
    }

    /// Shares the heights, panorama and models of an earlier document that are still in use, and whose files are the same. Unless
    /// `trusts_urls`, what lies at an address may have changed.
    pub fn inherit(&mut self, earlier: &Self, trusts_urls: bool) -> Result<(), OceanError> {
        let is_trusted = |file: &AssetFile| trusts_urls || matches!(file.source, Source::Base64(_));
        if let Some(((now, file), (before, earlier_file))) = self.heightmap().zip(earlier.heightmap())
            && is_trusted(file)
            && now.reads_like(before)
            && file == earlier_file
            && let Some(heights) = &before.heights
        {
            self.supply_heights(heights.clone())?;
        }
        if self.panorama_file().is_some_and(|file| is_trusted(file) && earlier.panorama_file() == Some(file)) {
            self.panorama = earlier.panorama.clone();
        }
        // As after most edits. Sorting out each mesh's files takes far longer.
        let are_all_kept = trusts_urls && self.files == earlier.files;
        for (shape, model) in &earlier.models {
            let are_kept = || {
                let files = earlier.files_of(shape);
                files.iter().all(|file| is_trusted(file)) && files == self.files_of(shape)
            };
            if self.meshes().any(|(_, used)| used == shape) && (are_all_kept || are_kept()) {
                self.adopt(shape, model.clone())?;
            }
        }
        self.check_triangles()
    }

    fn check_triangles(&self) -> Result<(), OceanError> {
        let mut total = 0.0;
        for (index, shape) in self.meshes() {
            let target = format!("/objects/{index}/scatter/count");
            let keys = self.scene.keyframes.numbers.iter().filter(|track| track.target == target);
            let copies = self.scene.objects[index].copies() as f64;
            let copies = keys.flat_map(|track| &track.keys).fold(copies, |max, key| key.value.max(max));
            total += copies * self.model(shape).map_or(0, |model| model.indices.len() / 3) as f64;
            if total > MAX_DRAWN_TRIANGLES {
                let cause = "takes the scene past the limit of 200 million triangles in all copies of its meshes";
                return Err(Path::Root.key("objects").index(index).over_limit(cause));
            }
        }
        Ok(())
    }

    fn adopt(&mut self, shape: &MeshShape, model: Arc<Model>) -> Result<(), OceanError> {
        for (object, _) in self.meshes().filter(|(_, used)| *used == shape) {
            assets::check_sockets(&self.scene, object, &model)?;
            assets::check_animation(&self.scene, object, &model)?;
        }
        self.models.retain(|(known, _)| known != shape);
        self.models.push((shape.clone(), model));
        Ok(())
    }

    fn heightmap(&self) -> Option<(&Heightmap, &AssetFile)> {
        let Some(Terrain::Heightmap(heightmap)) = &self.scene.terrain else { return None };
        Some((heightmap, self.files.iter().find(|file| file.name == heightmap.settings.asset)?))
    }

    fn panorama_file(&self) -> Option<&AssetFile> {
        self.files.iter().find(|file| self.scene.sky.environment.as_ref() == Some(&file.name))
    }

    /// With the index of each one's object.
    fn meshes(&self) -> impl Iterator<Item = (usize, &MeshShape)> {
        self.scene.objects.iter().enumerate().filter(|_| IS_WHOLE).filter_map(|(index, object)| match &object.shape {
            Shape::Mesh(shape) => Some((index, shape)),
            _ => None,
        })
    }

    fn check(mut outline: Value, kept: &dyn Fn(&str) -> Option<Source>) -> Result<Self, OceanError> {
        let files = assets::lift(&mut outline, kept);
        let spellings = Spellings::default();
        let scene = Scene::read_and_spell(&outline, &spellings)?;
        for (pointer, spelling) in spellings.take() {
            if let Some(place) = outline.pointer_mut(&pointer) {
                *place = spelling;
            }
        }
        Ok(Self { outline, scene, files, models: Vec::new(), panorama: None })
    }
}
