//! File importers. They only produce scene data, and form a wasm module of their own that loads on first use.
//!
//! An importer is a module with one entry in [`IMPORTERS`]. It is shown the files that were dropped together, already
//! unpacked, takes those it recognises, and leaves the rest. A mesh goes first, as only it can say which files it needs,
//! and a heightmap last, as a picture may only have come along with something else.

#[cfg(target_arch = "wasm32")]
mod bindings;
mod codec;
mod error;
mod file;
pub mod heightmap;
pub mod mesh;
pub mod netcdf;
pub mod panorama;
pub mod progress;
mod reading;
mod scene;
mod text;
mod unknown;
pub mod waves;
mod words;

use serde_json::{Value, json};

pub use error::{Code, ImportError};
pub use file::{File, MAX_FILE_BYTES, check_size};
pub use reading::Reading;
pub use text::to_base64;

/// Scene data made from files.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// A whole scene. The engine checks the text, as it does any other scene's.
    Scene { text: String },
    /// One wave field.
    Waves(waves::Waves),
    /// A new object.
    Mesh(Box<mesh::Mesh>),
    /// The terrain, and which of the given files it was made from.
    Heightmap { heightmap: heightmap::Heightmap, file: usize },
    /// The sky, likewise.
    Panorama { panorama: spindrift_model::Panorama, file: usize },
}

/// How to read files that leave something unsaid.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub mesh: mesh::Options,
    pub heightmap: heightmap::Options,
    /// Takes the record nearest to this time, in minutes from 1970 UTC, in place of the newest.
    pub record: Option<i64>,
    pub layout: Option<waves::Layout>,
    /// Of a file with several, in place of the first.
    pub station: Option<String>,
}

/// What an import produced, and what the user should know about it.
#[derive(Debug, Clone, PartialEq)]
pub struct Import {
    pub content: Content,
    pub notes: Vec<String>,
    /// More fields for the result: what could have been read otherwise. Null if there are none.
    pub details: Value,
}

struct Importer {
    recognises: fn(&File, &Options) -> bool,
    /// Given at least one file, all of them recognised.
    import: fn(&[&File], &Options) -> Result<Import, ImportError>,
}

/// The first importer that recognises any file gets the drop.
const IMPORTERS: [Importer; 2] = [
    Importer { recognises: scene::recognises, import: scene::import },
    Importer { recognises: waves::recognises, import: waves::import },
];

/// Imports files that belong together, such as a buoy's spectrum and its directions.
pub fn import_files(files: &[File], options: Options) -> Result<Import, ImportError> {
    // Raw samples may by chance look like the start of any other kind of file.
    let is_taken =
        |is_recognised: bool, file: &File| is_recognised && !heightmap::recognises(file) && !panorama::recognises(file);
    if let Some(main) = files.iter().position(|file| is_taken(mesh::recognises(file), file)) {
        return mesh::import(files, main, options.mesh);
    }
    for importer in IMPORTERS {
        let (taken, left): (Vec<&File>, Vec<&File>) =
            files.iter().partition(|file| is_taken((importer.recognises)(file, &options), file));
        if !taken.is_empty() {
            let mut import = (importer.import)(&taken, &options)?;
            import
                .notes
                .extend(left.iter().map(|file| format!("Ignored {}: it is another kind of file.", file.name())));
            return Ok(import);
        }
    }
    if let Some(main) = files.iter().position(panorama::recognises) {
        return panorama::import(files, main);
    }
    if let Some(main) = files.iter().position(heightmap::recognises) {
        return heightmap::import(files, main, options.heightmap);
    }
    if let Some(file) = files.iter().find(|file| netcdf::recognises(file)) {
        let (name, contents) = (file.name(), netcdf::Dataset::open(file)?.contents());
        return Err(ImportError::unsupported(format!(
            "{name} is a NetCDF or HDF5 file with no grid of elevation or depth, and no waves. It holds {contents}. \
             If one of those is a grid of heights, name it elevation, as with `ncrename -v NAME,elevation in.nc`."
        )));
    }
    Err(unknown::refusal(files.first()))
}

impl Import {
    /// The form that crosses to JavaScript.
    pub fn to_json(&self) -> Value {
        let mut json = match &self.content {
            Content::Scene { text } => json!({ "kind": "scene", "text": text, "notes": self.notes }),
            Content::Waves(sea) => json!({ "kind": "spectrum", "sea": [sea.to_json()], "notes": self.notes }),
            Content::Mesh(mesh) => json!({
                "kind": "mesh",
                "files": mesh.files,
                "bounds": mesh.bounds,
                "notes": self.notes,
            }),
            Content::Heightmap { heightmap, file } => json!({
                "kind": "heightmap",
                "files": [file],
                "bounds": heightmap.bounds,
                "waterLevel": heightmap.water_level,
                "notes": self.notes,
            }),
            Content::Panorama { file, .. } => json!({ "kind": "environment", "files": [file], "notes": self.notes }),
        };
        for (name, value) in self.details.as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        json
    }
}
