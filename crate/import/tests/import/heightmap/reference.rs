//! Real heightmaps against `tests/reference/files.json`.

use super::{assert_all_near, degree_at, open, raster};
use crate::reference::cases;

#[test]
#[cfg_attr(not(has_reference_files), ignore = "../shared/reference/files is absent")]
fn each_has_the_values_in_the_table_whatever_its_name() {
    for case in ["terrarium", "esri_ascii", "geotiff"].into_iter().flat_map(cases) {
        println!("{}", case.name);
        let (raster, expected) = (raster("asset", case.bytes.clone()), &case.expected);
        let [abs, rel] = ["abs", "rel"].map(|kind| case.tolerance[kind].as_f64().unwrap());
        let check = |got: f64, expected: Option<f64>| {
            let expected = expected.unwrap_or(f64::NAN);
            assert_all_near(&[got], &[expected], abs + rel * expected.abs());
        };
        let known: Vec<f64> = raster.values.iter().filter(|value| !value.is_nan()).map(|&value| value.into()).collect();
        assert_eq!(expected["columns"], raster.columns);
        assert_eq!(expected["rows"], raster.rows());
        assert_eq!(expected["nodata_cells"], raster.values.len() - known.len());
        check(known.iter().sum::<f64>() / known.len() as f64, expected["mean"].as_f64());
        for sample in expected["samples"].as_array().unwrap() {
            let [row, column] = ["row", "column"].map(|axis| sample[axis].as_u64().unwrap() as usize);
            check(raster.values[row * raster.columns + column].into(), sample["value"].as_f64());
        }
        // The files in degrees are both one-degree tiles from 37° to 38°, north or south.
        let unit = if expected["cell_unit"] == "degree" { degree_at(37.5) } else { [1.0; 2] };
        for (axis, side) in expected["cell_size"].as_array().into_iter().flatten().enumerate() {
            check(raster.cell[axis] / unit[axis], side.as_f64());
        }

        let (heightmap, _) = open("asset", &case.bytes);
        let [lowest, highest] = heightmap.bounds.map(|corner| corner[1]);
        check(lowest, expected["min"].as_f64());
        check(highest, expected["max"].as_f64());
        assert!(heightmap.heights.values.iter().all(|&value| (lowest - 1e-3..highest + 1e-3).contains(&value.into())));
        assert!((lowest..highest).contains(&heightmap.water_level));
    }
}
