//! File importers. They only produce scene data, and form a wasm module of their own that loads on first use.
//!
//! An importer is a module with one entry in [`IMPORTERS`]. It is shown the files that were dropped together, already
//! unpacked, takes those it recognises, and leaves the rest. A mesh goes first, as only it can say which files it needs,
//! and a heightmap last, as a picture may only have come along with something else.

#[cfg(target_arch = "wasm32")]
mod bindings;
pub mod buoy;
mod codec;
mod file;
pub mod heightmap;
pub mod mesh;
pub mod netcdf;
pub mod progress;
mod reading;
mod refusal;
mod scene;
pub mod sheet;
mod text;
mod words;

use serde_json::{Value, json};

pub use file::{File, MAX_FILE_BYTES, check_size};
pub use reading::Reading;
pub use refusal::{Code, Refusal};
pub use text::to_base64;

/// Scene data made from files.
#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// A whole scene. The engine checks the text, as it does any other scene's.
    Scene { text: String },
    /// One measured wave field.
    Spectrum(buoy::Sea),
    /// A new object.
    Mesh(Box<mesh::Mesh>),
    /// The terrain, and which of the given files it was made from.
    Heightmap { heightmap: heightmap::Heightmap, file: usize },
}

/// How to read files that leave something unsaid.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    pub mesh: mesh::Options,
    pub heightmap: heightmap::Options,
    /// Takes the buoy's record nearest to this time, in minutes from 1970 UTC, in place of the newest.
    pub record: Option<i64>,
    pub layout: Option<sheet::Layout>,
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
    recognises: fn(&File) -> bool,
    /// Given at least one file, all of them recognised.
    import: fn(&[&File], Options) -> Result<Import, Refusal>,
}

/// The first importer that recognises any file gets the drop.
const IMPORTERS: [Importer; 3] = [
    Importer { recognises: scene::recognises, import: scene::import },
    Importer { recognises: buoy::recognises, import: buoy::import },
    Importer { recognises: sheet::recognises, import: sheet::import },
];

const SUPPORTED: &str = "Spindrift reads scenes (.json), meshes (.glb, .gltf, .obj, .stl, .ply, .3mf, .gdf), heightmaps \
                         (.png, .tif, .asc, .r16, .raw, .hgt), typed spectra (.csv) and NDBC wave spectra \
                         (.data_spec, or a historical file such as 41010w2019.txt.gz, with its header line).";

/// Imports files that belong together, such as a buoy's spectrum and its directions.
pub fn import_files(files: &[File], options: Options) -> Result<Import, Refusal> {
    // Raw samples may by chance look like the start of any other kind of file.
    let is_taken = |recognises: fn(&File) -> bool, file: &File| recognises(file) && !heightmap::recognises(file);
    if let Some(main) = files.iter().position(|file| is_taken(mesh::recognises, file)) {
        return mesh::import(files, main, options.mesh);
    }
    for importer in IMPORTERS {
        let (taken, left): (Vec<&File>, Vec<&File>) =
            files.iter().partition(|file| is_taken(importer.recognises, file));
        if !taken.is_empty() {
            let mut import = (importer.import)(&taken, options)?;
            import
                .notes
                .extend(left.iter().map(|file| format!("Ignored {}: it is another kind of file.", file.name())));
            return Ok(import);
        }
    }
    if let Some(main) = files.iter().position(heightmap::recognises) {
        return heightmap::import(files, main, options.heightmap);
    }
    if let Some(file) = files.iter().find(|file| netcdf::recognises(file)) {
        let (name, contents) = (file.name(), netcdf::Dataset::open(file)?.contents());
        return Err(Refusal::unsupported(format!(
            "{name} is a NetCDF or HDF5 file with no grid of elevation or depth, and no waves. It holds {contents}. \
             If one of those is a grid of heights, name it elevation, as with `ncrename -v NAME,elevation in.nc`."
        )));
    }
    let cause = files.first().map_or("No file was given".into(), |file| format!("{} {}", file.name(), nature(file)));
    Err(Refusal::unsupported(format!("{cause}. {SUPPORTED}")))
}

/// Names the usual mistakes, for a file that no importer takes.
fn nature(file: &File) -> &'static str {
    let opening = file.opening().trim_start().to_ascii_lowercase();
    let name = file.plain_name();
    let is_one_of = |extensions: &str| extensions.split(' ').any(|extension| name.ends_with(extension));
    if opening.is_empty() {
        "is empty"
    } else if opening.starts_with("<!doctype html") || opening.starts_with("<html") {
        "is a web page, perhaps an error page that was saved in place of the data"
    } else if is_one_of(".3dm .3ds .blend .dae .dxf .fbx .iges .igs .skp .step .stp .usdz") {
        "is a model in another format: export it as GLB, OBJ or STL"
    } else if is_one_of(".adf .bil .dem .dt0 .dt1 .dt2 .exr .flt .grd .img .nc .xyz") {
        "may be a heightmap in another format: export it as GeoTIFF or 16-bit PNG"
    } else if is_one_of(".asc") {
        "has no ESRI grid header, which starts with ncols and nrows"
    } else if is_one_of(".mtl .bin") {
        "is only a part of a mesh: open it together with its .obj or .gltf file"
    } else if file.bytes().starts_with(b"PK\x03\x04") {
        "is a zip archive or a workbook: unpack it, or save it as text"
    } else {
        "is not a kind of file that Spindrift knows"
    }
}

impl Import {
    /// The form that crosses to JavaScript.
    pub fn to_json(&self) -> Value {
        let mut json = match &self.content {
            Content::Scene { text } => json!({ "kind": "scene", "text": text, "notes": self.notes }),
            Content::Spectrum(sea) => json!({ "kind": "spectrum", "sea": [sea.to_json()], "notes": self.notes }),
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
        };
        for (name, value) in self.details.as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        json
    }
}
