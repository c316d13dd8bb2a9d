//! Says what a file is that no importer takes, and what to do about it.

use serde_json::Value;

use crate::{File, ImportError, waves};

const SUPPORTED: &str = "Spindrift reads scenes (.json), meshes (.glb, .gltf, .obj, .stl, .ply, .3mf, .gdf), skies (.hdr), elevation \
                         (GeoTIFF, NetCDF, PNG, ESRI and GeoClaw grids, raw heights, XYZ or CSV soundings) and waves \
                         (tables of sea states, records of the surface, and spectra from NDBC's .data_spec, CDIP, \
                         Spotter, Datawell, SWAN or WAVEWATCH III, in text, JSON or NetCDF).";

/// How a kind of file may start, its extensions, and what to say of it.
type Kind = (&'static [&'static [u8]], &'static str, &'static str);

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    (&[b"GRIB"], "grib grib1 grib2 grb grb2",
     "is a GRIB file: ask its source for NetCDF, or convert it with `cdo -f nc copy in.grib out.nc`"),
    (&[b"BUFR"], "bufr", "is a BUFR message: ask its source for CSV or NetCDF"),
    (&[], "xlsx xlsm xlsb xls ods numbers", "is a spreadsheet's workbook: save its sheet as CSV"),
    (&[b"MATLAB "], "mat", "is a MATLAB file: write its table as CSV with writetable, or its grid with geotiffwrite"),
    (&[b"\x93NUMPY", b"PAR1", b"ARROW1"], "npy npz pkl pickle parquet feather rds rdata",
     "holds a program's arrays or tables: write them as CSV or NetCDF"),
    (&[b"\x0e\x03\x13\x01"], "hdf h4 hdf4", "is an HDF4 file: convert it with `gdal_translate in.hdf out.tif`"),
    (&[b"\0\0\x27\x0a"], "shp shx dbf gpkg kml kmz gpx gml",
     "holds map features, such as a shapefile's: save its points as XYZ soundings, or grid them with gdal_grid"),
    (&[b"LASF", b"ASTM-E57"], "las laz e57 pcd",
     "is a point cloud, such as LAS: grid it to a GeoTIFF with PDAL, or save its points as XYZ soundings"),
    (&[b"ISO-10303-21"], "step stp iges igs ifc x_t sat sldprt ipt f3d fcstd",
     "is a CAD model, such as STEP or IGES, whose surfaces have no triangles: export it as GLB, OBJ or STL"),
    (&[b"Kaydara FBX", b"; FBX", b"BLENDER", b"3D Geometry File", b"PXR-USDC", b"#usda", b"#VRML", b"AC10"],
     "3dm 3ds blend c4d dae dwg dxf fbx fbm max msh off skp usd usda usdc usdz vtk vtp wrl x3d",
     "is a model in another format: export it as GLB, OBJ or STL"),
    (&[b"v/1\x01"], "exr",
     "is an OpenEXR picture: save a sky as Radiance .hdr, or convert a heightmap with `gdal_translate in out.tif`"),
    (&[b"EHFA_HEADER", b"DSBB", b"DSRB", b"DSAA", b"UHL1"],
     "adf bag bil bt dem dt0 dt1 dt2 ers flt grd img jp2 vrt",
     "may be a heightmap in another format: convert it with `gdal_translate in out.tif`, or export a 16-bit PNG"),
    (&[b"\xff\xd8\xff", b"GIF8"], "jpg jpeg gif webp bmp heic avif",
     "is a picture, such as a JPEG, too coarse for heights: save a heightmap as 16-bit PNG or GeoTIFF, and open a \
      texture together with its mesh"),
    (&[b"%PDF", b"{\\rtf"], "pdf doc docx odt rtf ppt pptx",
     "is a document, such as a PDF: copy its table into a spreadsheet, and save that as CSV"),
    (&[], "mp4 mov webm avi mkv wav mp3", "is a film or a sound, not data"),
    (&[], "pnl mar nemoh hst ah1", "is a panel model for another solver: export it as WAMIT GDF or STL"),
    (&[], "prj tfw pgw wld hdr ovr", "only goes with a grid: open the grid's own file"),
    (&[], "mtl bin", "is only a part of a mesh: open it together with its .obj or .gltf file"),
    (&[], "asc", "has no ESRI grid header, which starts with ncols and nrows"),
    (&[], "spt", "is not laid out as a Datawell spectrum, with twelve lines of figures and then rows of six numbers"),
    (&[], "bull cbull", "is a WAVEWATCH III bulletin: use the station's .spec file, which has its spectra"),
    (&[b"\xd0\xcf\x11\xe0"], "", "is an Office file, such as an Excel workbook: save its sheet as CSV"),
    (&[b"PK\x03\x04"], "zip", "is a zip archive or a workbook: unpack it, or save its sheet as CSV"),
    (&[b"7z\xbc\xaf", b"Rar!", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "7z rar tar tgz bz2 xz zst",
     "is an archive: unpack it"),
    (&[b"version https://git-lfs"], "", "is only Git LFS's pointer to the data: download the file itself"),
];

pub fn refusal(file: Option<&File>) -> ImportError {
    let cause = file.map_or("No file was given".into(), |file| format!("{} {}", file.name(), nature(file)));
    ImportError::unsupported(format!("{cause}. {SUPPORTED}"))
}

/// Whether its first bytes say what it is, whatever it is called.
pub fn is_marked(file: &File) -> bool {
    by_mark(file).is_some()
}

fn by_mark(file: &File) -> Option<&'static Kind> {
    KINDS.iter().find(|(marks, ..)| marks.iter().any(|mark| file.bytes().starts_with(mark)))
}

fn nature(file: &File) -> String {
    let (name, opening) = (file.plain_name(), file.opening().trim_start().to_ascii_lowercase());
    let extension = name.rsplit_once('.').map(|(_, extension)| extension).filter(|extension| !extension.is_empty());
    let by_name = KINDS.iter().find(|(_, extensions, _)| extensions.split(' ').any(|x| Some(x) == extension));
    // Many formats are zip archives inside, and the name says which.
    let is_container = [&b"PK"[..], b"\xd0\xcf"].iter().any(|mark| file.bytes().starts_with(mark));
    let kind = if is_container { by_name.or(by_mark(file)) } else { by_mark(file).or(by_name) };
    match kind {
        _ if opening.is_empty() => "is empty",
        _ if opening.starts_with("<!doctype html") || opening.starts_with("<html") => {
            "is a web page, perhaps an error page that was saved in place of the data"
        }
        Some((.., nature)) => nature,
        None if waves::json::is_json(file) || extension == Some("json") => return json(file),
        None if opening.starts_with('<') => "is XML, perhaps an error that was saved in place of the data",
        None if opening.contains('\0') => "is a binary file of a kind that Spindrift does not know",
        None => "is text, but has no titles or header that Spindrift knows",
    }
    .into()
}

fn json(file: &File) -> String {
    let root = match waves::json::parse(file) {
        Ok(root) => root,
        Err(fault) => return format!("is no scene, and is broken as JSON ({fault}). Download it again"),
    };
    let has = |key: &str| root.get(key).is_some();
    let said = ["reason", "message", "detail", "error", "errors"].into_iter().find_map(|key| {
        root[key].as_str().or(root[key]["message"].as_str()).filter(|_| root.as_object().is_some_and(|x| x.len() < 8))
    });
    let opening = file.opening();
    let what = match (&root, said) {
        _ if opening.contains("\"Feature") || opening.contains("\"Topology\"") || has("coordinates") && has("type") => {
            "GeoJSON. Save its points as XYZ soundings, or grid them with gdal_grid".into()
        }
        _ if has("dependencies") || has("devDependencies") || has("scripts") => "a package's manifest".into(),
        _ if has("hourly") || has("daily") || has("current") => {
            "a forecast with no wave heights. Ask its marine service for wave_height, wave_period and wave_direction"
                .into()
        }
        (_, Some(said)) => format!("a service's answer, saved in place of the data: \"{said:.200}\""),
        (Value::Object(members), _) => {
            let keys: Vec<String> = members.keys().take(6).map(|key| format!("\"{key:.30}\"")).collect();
            format!("an object with {}, where a scene has \"water\", \"terrain\" or \"objects\"", keys.join(", "))
        }
        _ if opening.trim_start().starts_with('[') => "a list, where a scene is an object".into(),
        _ => "some other data".into(),
    };
    format!("is JSON, but not a scene or waves. It is {what}")
}
