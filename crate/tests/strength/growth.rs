//! At ten times the usual size, memory and the number of allocations grow no faster than the job. `--nocapture` shows
//! the times too.

use crate::large;
use crate::memory::measure;
use serde_json::{Value, json};
use spindrift::graph::{self, Graph, Role};
use spindrift::scene::{Document, link};
use spindrift_import::{File, import_files};

/// A list that doubles may be just full at one size and half empty at the other.
const MAX_GROWTH: f64 = 10.0 * 2.0;

#[track_caller]
fn grows_in_step<T, R>(name: &str, usual: usize, make: impl Fn(usize) -> T, job: impl Fn(&T) -> R) {
    let [small, large] = [usual, 10 * usual].map(make).map(|input| measure(|| job(&input)).1);
    let (memory, allocations) =
        (large.peak as f64 / small.peak as f64, large.allocations as f64 / small.allocations as f64);
    let time = large.time.as_secs_f64() / small.time.as_secs_f64();
    println!("{name:>22}: memory x{memory:.1}, allocations x{allocations:.1}, time x{time:.1} to {:.1?}", large.time);
    assert!(memory < MAX_GROWTH && allocations < 11.0, "{name}");
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn scenes_links_graphs_and_edits() {
    let document = |count| Document::from_json(large::crates(count)).unwrap();
    let edit = |document: &Document| document.with("/sky/haze", Some(json!(0.5))).unwrap();
    grows_in_step("scene text", 1000, |count| large::crates(count).to_string(), |text| Document::parse(text).unwrap());
    grows_in_step("making a link", 1000, document, link::encode);
    grows_in_step("opening a link", 1000, |count| link::encode(&document(count)), |text| link::decode(text).unwrap());
    grows_in_step("an edit", 1000, document, edit);
    let with_assets = |count: usize| {
        let assets: Value = (0..count).map(|index| (format!("boat/{index}"), json!({ "data": "AAAA" }))).collect();
        Document::from_json(json!({ "assets": assets })).unwrap()
    };
    grows_in_step("an edit beside assets", 40, with_assets, edit);
    let chain = |count| large::chain(count, Some(4)).to_string();
    grows_in_step("compiling", 200, chain, |text| graph::compile(&Graph::parse(text).unwrap(), Role::Terrain).unwrap());
    grows_in_step("inspecting", 200, chain, |text| graph::inspect(text, None));
}

#[test]
fn importers() {
    let check = |name: &str, usual: usize, make: &dyn Fn(usize) -> Vec<u8>| {
        let open = |size| [File::open(name, make(size)).unwrap()];
        grows_in_step(name, usual, open, |files| import_files(files, Default::default()).unwrap());
    };
    check("buoy.txt", 800, &|records| {
        let bands: String = (1..48).map(|band| format!(" {}", f64::from(band) / 100.0)).collect();
        let record = |hour: usize| format!("2024 {} {} {} 0{bands}", 1 + hour / 672, 1 + hour / 24 % 28, hour % 24);
        format!("#YY MM DD hh mm{bands}\n{}", lines(records, record)).into()
    });
    check("sea.csv", 400, &|bands| {
        format!("f,S\n{}", lines(bands, |band| format!("{},0.5", (band + 10) as f64 / 4000.0))).into()
    });
    check("land.asc", 200, &|rows| {
        format!("ncols 200\nnrows {rows}\ncellsize 1\n{}", lines(rows, |row| format!("{row}.5 ").repeat(200))).into()
    });
    check("land.hgt", 90_000, &|samples| large::raw_heights(samples.isqrt()));
    check("survey.xyz", 10_000, &large::soundings);
    check("sky.hdr", 500_000, &|pixels| large::panorama(2 * (pixels / 2).isqrt()));
    check("ring.stl", 20, &|around| large::binary_stl(&large::ring(around)));
    check("ring.obj", 20, &|around| {
        let (ring, vertex) = (large::ring(around), |[x, y, z]: [f32; 3]| format!("v {x} {y} {z}\n"));
        lines(ring.len(), |index| ring[index].map(vertex).concat() + "f -3 -2 -1").into()
    });
}
