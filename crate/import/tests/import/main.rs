//! Importers, through the calls that the wasm module makes.

mod cases;
mod files;
mod heightmap;
mod mesh;
mod netcdf;
mod panorama;
mod reference;
#[path = "../../../tests/common/skies.rs"]
mod skies;
mod waves;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use spindrift_import::waves::{Spectrum, Waves};
use spindrift_import::{Code, Content, File, Import, ImportError, import_files};

fn import<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> Result<Import, ImportError> {
    let open = |(name, bytes): &(&str, Bytes)| File::open(name, bytes.as_ref().to_vec());
    import_files(&files.iter().map(open).collect::<Result<Vec<_>, _>>()?, Default::default())
}

/// The sea, and the notes as one text.
fn sea<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> (Spectrum, String) {
    match import(files).unwrap() {
        Import { content: Content::Waves(Waves::Spectrum(sea)), notes, .. } => (sea, notes.join("\n")),
        other => panic!("not a spectrum: {other:?}"),
    }
}

/// The message of an `unsupported-file` refusal.
fn unsupported<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> String {
    let refusal = import(files).unwrap_err();
    assert_eq!(refusal.code, Code::UnsupportedFile, "{refusal}");
    refusal.message
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "\"{part}\" is not in: {text}");
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Its newest record has m0 = 0.05 (0.5 + 3 + 1 + 0.5) = 0.25 m², so Hs is 2 m, and peaks at 10 s.
const REALTIME: &str = "\
#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) spec_3 (freq_3) ... >
2024 03 01 00 50 9.999 0.500 (0.050) 3.000 (0.100) 1.000 (0.150) 0.500 (0.200)
2024 02 29 23 50 0.120 0.100 (0.050) 0.200 (0.100) 0.900 (0.150) 0.300 (0.200)
";

/// The same records in the archive's present layout.
const HISTORICAL: &str = "\
#YY  MM DD hh mm  .0500  .1000  .1500  .2000
2024 02 29 23 50   0.10   0.20   0.90   0.30
2024 03 01 00 50   0.50   3.00   1.00   0.50
";

fn newest_sea() -> Spectrum {
    Spectrum {
        frequencies: vec![0.05, 0.1, 0.15, 0.2],
        densities: vec![0.5, 3.0, 1.0, 0.5],
        directions: None,
        spreads: None,
    }
}
