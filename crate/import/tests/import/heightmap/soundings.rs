//! Points, and GeoClaw's grids, of the slope that `producers` describes.

use spindrift_import::{Code, Content, Import};

use super::producers::{assert_is_slope, slope};
use super::{degree_at, open};
use crate::{assert_says, import, unsupported};

/// East and south of the corner, from the north-west.
fn grid() -> Vec<[f64; 2]> {
    (0..24 * 20).map(|at| [f64::from(at % 24) * 10.0, f64::from(at / 24) * 10.0]).collect()
}

/// Evenly but on no grid, by the plastic number's sequence, and the corners.
fn scattered() -> Vec<[f64; 2]> {
    let inner = (1..300)
        .map(|at| [230.0 * (f64::from(at) * 0.754_877_666).fract(), 190.0 * (f64::from(at) * 0.569_840_291).fract()]);
    inner.chain([[0.0, 0.0], [230.0, 0.0], [0.0, 190.0], [230.0, 190.0]]).collect()
}

/// `row` is given an easting, a northing and a height.
fn table(head: &str, points: &[[f64; 2]], row: impl Fn(f64, f64, f64) -> String) -> String {
    points.iter().fold(head.into(), |text, &[east, south]| text + &row(5e5 + east, 58e5 - south, slope(east, south)))
}

fn degrees(easting: f64, northing: f64, west: f64) -> [f64; 2] {
    let [across, up] = degree_at(60.0);
    [(west + (easting - 5e5) / across + 180.0) % 360.0 - 180.0, 60.0 + (northing - 58e5 + 95.0) / up]
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    for (points, tolerance) in [(grid(), 0.01), (scattered(), 0.1)] {
        let plain = table("x,y,z\n", &points, |x, y, z| format!("{x:.2},{y:.2},{z:.3}\n"));
        let in_degrees = |head, west, row: fn(f64, f64, f64) -> String| {
            table(head, &points, |x, y, z| row(degrees(x, y, west)[0], degrees(x, y, west)[1], z))
        };
        for (name, text) in [
            ("a.csv", plain.clone()),
            ("a.csv", plain.replace(',', ";").replace('.', ",").replace('\n', "\r\n")),
            ("a.txt", format!("Survey of 3 May 2024, sheet 2\r\r{}Total,,5\r", plain.replace('\n', "\r"))),
            ("a.dat", plain.replace("x,y,z", "# X (m),Y (m),Z (m)").replace(',', "   ")),
            ("a.tt1", plain.replace("x,y,z\n", "").replace(',', "\t")),
            ("asset", plain.replace("x,y,z\n", "").replace(',', ", ")),
            ("a.csv", format!("{plain}0,0,3\n")),
            ("a.txt", table("Grid North Grid East Mean Elevation\n", &points, |x, y, z| format!("{y} {x} {z}\n"))),
            (
                "a.csv",
                table("name,x,y,z\n", &points, |x, y, z| format!("P,{x},{y},{z} m\n,,,\n")) + "Total,9e8,9e8,5\n",
            ),
            ("a.txt", in_degrees("Lat Long Height\n", -5.0, |x, y, z| format!("{y:.8}°N {:.8}W {z}\n", -x))),
            (
                "a.csv",
                table("E,N,Z\n", &points, |x, y, z| format!("\"{x:.2}\",\"{y:.2}\",\"{z:.3}\"\n").replace('.', ",")),
            ),
            (
                "a.csv",
                table("id,Elevation (ft),Northing,Easting\n", &points, |x, y, z| {
                    format!("A1,{},{y},{x}\n", z / 0.3048)
                }),
            ),
            (
                "a.csv",
                in_degrees("latitude,longitude,altitude\ndegrees_north,degrees_east,m\n", 5.0, |x, y, z| {
                    format!("{y:.8},{x:.8},{z}\n")
                }),
            ),
            ("a.csv", in_degrees("Lon;Lat;Elev\n", 179.998, |x, y, z| format!("{x:.8};{y:.8};{z}\n"))),
            ("a.xyz", in_degrees("", 5.0, |x, y, z| format!("{x:.8} {y:.8} {z:e}\n"))),
            ("a.txt", in_degrees("", -150.0, |x, y, z| format!("{y:.8} {x:.8} {z}\n"))),
        ] {
            println!("{name}: {text:.80}");
            assert_is_slope(&open(name, text).0, tolerance);
        }
    }
}

#[test]
fn a_grid_keeps_its_cells_in_any_order_and_with_gaps() {
    let shuffled =
        (0..480).map(|at| grid()[at * 77 % 480]).filter(|[east, south]| (east - 100.0).hypot(south - 90.0) > 25.0);
    let (heightmap, notes) =
        open("a.xyz", table("", &shuffled.collect::<Vec<_>>(), |x, y, z| format!("{x} {y} {z}\n")));
    assert_is_slope(&heightmap, 0.05);
    assert_says(&notes, &["24 by 20 samples", "Filled 21 no-data cells"]);
}

#[test]
fn the_numbers_of_points_are_no_coordinates() {
    let plain = table("", &scattered(), |x, y, z| format!("{x} {y} {z}\n"));
    let numbered: String = plain.lines().zip(1..).map(|(line, number)| format!("{number} {line}\n")).collect();
    assert_is_slope(&open("a.xyz", numbered).0, 0.1);
}

#[test]
fn depths_are_below_the_water_with_either_sign() {
    for (title, sign) in [("Depth", 1.0), ("depth_m", -1.0), ("WaterDepth", 1.0)] {
        let text = table(&format!("time,east,north,{title}\n"), &grid(), |x, y, z| {
            format!("7,{x},{y},{}\n", sign * (40.0 - z))
        });
        assert_eq!(open("a.csv", text).0.bounds.map(|corner| corner[1]), [-70.0, -5.0]);
    }
}

#[test]
fn other_tables_are_not_taken() {
    let rows = |head: &str, row: fn(f64, f64) -> String| -> String {
        (0..240).fold(head.into(), |text, at| text + &row(f64::from(at / 12), f64::from(at % 12)) + "\n")
    };
    let noise = |a: f64, b: f64| (12.9898 * a + 78.233 * b).sin() * 43_758.545 % 1.0;
    for text in [
        rows("", |a, b| format!("{},{},{}", 0.04 + a / 50.0, b * 30.0, (a - 5.0).powi(2) + b)),
        rows("", |a, b| format!("{},{},{}", 0.04 + (12.0 * a + b) / 500.0, a, 270.0 + b)),
        rows("", |a, b| format!("{},{},{}", 2000.0 + a, 1.0 + b, b - 3.0)),
        rows("cost,price,units\n", |a, b| format!("{},{},{}", 5e5 + a, 6e5 + b, a + b)),
        rows("lon,lat,wave height\n", |a, b| format!("{a},{b},{}", a + b)),
        rows("lon,lat,depth,hs,tp\n", |a, b| format!("{a},{b},{},2,9", a + b)),
        rows("latitude,longitude,depth,mag\n", |a, b| format!("{a},{b},{},4", a + b)),
        rows("Longitude,Latitude,Depth(km),Strike,Dip\n", |a, b| format!("{a},{b},{},218,8", a + b)),
        rows("t,x,y,z\n", |a, b| format!("{},{},{},{}", 12.0 * a + b, a.sin(), b.cos(), 9.8 + a / 99.0)),
        rows("latitude,longitude,elevation\n54.5,10.2,0\n\ntime,wave_height,wave_period\n", |a, b| {
            format!("{},{b},9", 17e8 + a)
        }),
        (0..99).map(f64::from).fold("x,y,z\n".into(), |text, at| {
            format!("{text}{},{},{}\n", noise(at, 1.0), noise(at, 2.0), noise(at, 3.0))
        }),
    ] {
        let result = import(&[("table.csv", &text)]);
        assert!(!matches!(result, Ok(Import { content: Content::Heightmap { .. }, .. })), "{text:.80}");
    }
}

#[test]
fn bad_points_are_refused_with_the_cause() {
    let text = table("x,y,z\n", &grid(), |x, y, z| format!("{x},{y},{z}\n"));
    assert_says(&unsupported(&[("a.csv", text.replacen("-26", "-2x6", 1))]), &["Line 4 of a.csv", "-2x6"]);
    assert_says(&unsupported(&[("a.xyz", "0 0 1\n1 1 2\n2 2 3\n5 5 1\n")]), &["a.xyz", "one line"]);
    let dtopo = "2 mx\n2 my\n1 mt\n0 xlower\n0 ylower\n0 t0\n1 dx\n1 dy\n0 dt\n1 2\n3 4\n";
    assert_says(&unsupported(&[("quake.tt3", dtopo)]), &["quake.tt3", "dtopo", "topo file"]);
    let refusal = import(&[("a.xyz", "0 0 1\n0 1 1\n".repeat(5_000_001))]).unwrap_err();
    assert_eq!(refusal.code, Code::Limit, "{refusal}");
}

#[test]
fn geoclaw_headers_go_either_way_round() {
    let [one_a_line, in_rows] =
        ["\n", " "].map(|end| table("", &grid(), |_, _, z| format!("{z:e}{end}").replace('e', "D")));
    let first = "24 ncols\n20 nrows\n5e5 xlower\n58e5 ylower\n10 cellsize\n-9999 nodata_value\n";
    for (name, header) in [
        ("a.asc", first.into()),
        ("a.txt", first.replace("ncols", "mx").replace("nrows", "my (rows)").replace("10 cell", "10 10 cell")),
        ("a.tt2", first.replace("10 cellsize", "10 dx\n\n10 dy").replace('\n', "\r\n")),
        ("a.tt3", "24\n20\n5e5\n58e5\n10\n-9999\n".into()),
        ("a.tt3", "ncols 24\nnrows 20\nxlower 5e5\nylower 58e5\ncellsize 10 10\nnodata_value -9999\n".to_owned()),
    ] {
        [&one_a_line, &in_rows].iter().for_each(|body| assert_is_slope(&open(name, format!("{header}{body}")).0, 1e-4));
    }
}
