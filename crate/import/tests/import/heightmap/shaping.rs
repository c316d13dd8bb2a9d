//! Filling, resampling and the water level. A plane is its own smoothest filling, and its own resampling.

use super::fixtures::esri;
use super::{assert_all_near, open};
use crate::assert_says;

fn plane(x: f64, z: f64) -> f64 {
    500.0 + 2.0 * x - z
}

/// Of the plane in a grid's own samples, on the cells that the grid was given.
fn assert_is_plane(text: String, [across, down]: [f64; 2], tolerance: f64) -> String {
    let (heightmap, notes) = open("a", text);
    let (heights, [west, _, north]) = (&heightmap.heights, heightmap.bounds[0]);
    let from_middle = |index: u32, count: u32| (f64::from(index) - f64::from(count - 1) / 2.0) * heights.cell;
    let expected = (0..heights.values.len() as u32).map(|index| {
        let (x, z) = (
            from_middle(index % heights.columns, heights.columns),
            from_middle(index / heights.columns, heights.rows()),
        );
        plane((x - west) / across, (z - north) / down)
    });
    assert_all_near(&heights.values, &expected.collect::<Vec<_>>(), tolerance);
    notes
}

#[test]
fn a_hole_in_a_slope_is_filled_with_the_slope() {
    let holed = |x: f64, z: f64| if (x - 50.0).hypot(z - 40.0) < 30.0 { -9999.0 } else { plane(x, z) };
    // The slope rises 134 m across the hole.
    assert_says(&assert_is_plane(esri(101, 83, "cellsize 1", holed), [1.0; 2], 0.3), &["no-data cells"]);
}

#[test]
fn one_height_fills_a_whole_map() {
    let (heightmap, _) = open("a", esri(37, 3, "cellsize 1", |x, z| if x + z == 0.0 { 7.0 } else { f64::NAN }));
    assert_all_near(&heightmap.heights.values, &[7.0; 111], 0.0);
}

#[test]
fn oblong_cells_become_square_over_the_same_ground() {
    let notes = assert_is_plane(esri(9, 5, "dx 30\ndy 20", plane), [30.0, 20.0], 1e-4);
    assert_says(&notes, &["covers 240 m by 80 m", "square cells"]);
}

#[test]
fn a_map_at_the_limit_is_made_to_fit_a_texture() {
    let notes = assert_is_plane(esri(8193, 3, "cellsize 1", plane), [1.0; 2], 2e-3);
    assert_says(&notes, &["Resampled to 8192 by 3"]);
}

#[test]
fn the_water_level_gives_a_shore() {
    let level_of = |height: fn(f64, f64) -> f64| open("a", esri(100, 2, "cellsize 1", height)).0.water_level;
    assert_eq!(level_of(|x, _| x - 40.0), 0.0, "a coast with its bed");
    assert!((1.0..=5.0).contains(&level_of(|x, _| (x - 40.0).max(0.0) * 5.0)), "a coast with a flat sea");
    assert!((2010.0..2030.0).contains(&level_of(|x, _| 2000.0 + x)), "a mountain");
}

#[test]
fn undeclared_voids_are_told_from_peaks_and_trenches() {
    let with = |middle: f64, around: f64| {
        let height = |x: f64, z: f64| if [x, z] == [4.0; 2] { middle } else { around + x - z };
        open("a", esri(9, 9, "cellsize 30", height)).0.heights.values[40]
    };
    for void in [1e9, 1e20, -3.4e38, 1e6, 9999.0, -9999.9, -999.0, 65535.0, -32000.0] {
        assert_all_near(&[with(void, -20.0)], &[-20.0], 0.01);
    }
    for (height, around) in [(8849.0, 8000.0), (999.0, 960.0), (-9999.0, -9900.0), (-10935.0, -10000.0), (300.0, 0.0)] {
        assert_all_near(&[with(height, around)], &[height], 0.0);
    }
}
