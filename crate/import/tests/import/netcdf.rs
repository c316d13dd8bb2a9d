//! The same variables in each of NetCDF's formats, as the netCDF-C library wrote them.

use spindrift_import::netcdf::{Dataset, MAX_NUMBERS, Span};
use spindrift_import::{Code, File};

use crate::{assert_says, unsupported};

const FORMATS: [&str; 4] = ["cdf1.nc", "cdf2.nc", "cdf5.nc", "hdf5.nc"];

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/fixtures/netcdf/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_format_gives_unpacked_numbers_texts_and_attributes() {
    for name in FORMATS {
        let file = File::open(name, bytes(name)).unwrap();
        let dataset = Dataset::of(&file).unwrap();
        assert_eq!(dataset.attributes.text("title"), Some("Packed"));
        assert_eq!(dataset.attributes.number("station"), Some(41010.0));
        let variable = |name| dataset.variable(name).unwrap();
        let spelt = |numbers: Vec<f64>| format!("{numbers:.1?}");
        let all = |name| spelt(dataset.numbers(variable(name)).unwrap());
        // It holds 0 to 18 and a fill value, in four rows of five, to be halved and raised by 10.
        let spans = [Span { start: 1, end: 4, step: 2 }, Span { start: 0, end: 5, step: 4 }];
        assert_eq!(spelt(dataset.slab(variable("packed"), &spans).unwrap()), "[12.5, 14.5, 17.5, NaN]", "{name}");
        assert_eq!(variable("packed").attributes.text("units"), Some("m"));
        assert_eq!(all("unsigned"), "[1.0, 200.0, NaN, 127.0, 128.0]", "{name}");
        assert_eq!(all("ranged"), "[NaN, 0.0, NaN, NaN, NaN]", "{name}");
        assert_eq!(all("unpackedRange"), "[0.0, 1.0, 10.0, NaN, NaN]", "{name}");
        assert_eq!(all("depth"), "[42.5]", "{name}");
        assert_eq!(dataset.texts(variable("names")).unwrap(), ["Buoy", "Pier"], "{name}");
    }
}

#[test]
fn two_files_can_be_read_by_turns() {
    let files = [bytes("cdf1.nc"), crate::cases::bytes("bed-grid.nc")].map(|bytes| File::open("a.nc", bytes).unwrap());
    let datasets = files.each_ref().map(|file| Dataset::open(file).unwrap());
    for (at, name, count) in [(0, "packed", 20), (1, "elevation", 32 * 24), (0, "packed", 20)] {
        assert_eq!(datasets[at].numbers(datasets[at].variable(name).unwrap()).unwrap().len(), count);
    }
}

#[test]
fn a_read_has_a_limit() {
    let file = File::open("a.nc", bytes("cdf1.nc")).unwrap();
    let dataset = Dataset::open(&file).unwrap();
    let span = Span { start: 0, end: MAX_NUMBERS + 1, step: 1 };
    assert_eq!(dataset.slab(dataset.variable("ranged").unwrap(), &[span]).unwrap_err().code, Code::Limit);
}

#[test]
fn a_file_of_other_things_is_refused_by_what_it_holds() {
    for name in FORMATS {
        assert_says(&unsupported(&[(name, bytes(name))]), &[name, "NetCDF", "packed", "names"]);
        assert_says(&unsupported(&[(name, &bytes(name)[..60])]), &[name, "incomplete"]);
    }
}
