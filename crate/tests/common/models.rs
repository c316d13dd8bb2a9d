//! Makes a document's models, heights and panorama with the importer, as the page does. With no network here, a `url` is a path.

use spindrift::scene::{AssetFile, Document, Source};
use spindrift_import::{File, heightmap, mesh, panorama};
use std::error::Error;

fn open(AssetFile { name, source, path }: &AssetFile) -> Result<File, Box<dyn Error>> {
    Ok(match source {
        Source::Base64(data) => File::from_base64(path.as_ref().unwrap_or(name), data)?,
        Source::Url(path) => File::open(path, std::fs::read(path).map_err(|error| format!("{path}: {error}"))?)?,
    })
}

fn with_reading(document: &Document, pointer: &str) -> serde_json::Value {
    let mut user = document.outline().pointer(pointer).cloned().unwrap_or_default();
    if user["reading"].is_null() {
        user["reading"] = document.scene().version.into();
    }
    user
}

pub fn supplied(mut document: Document) -> Result<Document, Box<dyn Error>> {
    if let Some(file) = document.wanted_heights() {
        let options = heightmap::Options::of_terrain(&with_reading(&document, "/terrain"));
        let heights = heightmap::build(&open(file)?, options)?.0.heights;
        document.supply_heights(heights.into())?;
    }
    if let Some(file) = document.wanted_panorama() {
        document.panorama = Some(panorama::build(&open(file)?)?.into());
    }
    while let Some((object, shape)) = document.wanted() {
        let files = document.files_of(&shape).into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let options = mesh::Options::of_shape(&with_reading(&document, &format!("/objects/{object}/shape")));
        document.supply(&shape, mesh::build(&files, 0, options)?.0.model)?;
    }
    Ok(document)
}
