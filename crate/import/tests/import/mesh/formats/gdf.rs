//! WAMIT's panels and patches.

use std::f64::consts::PI;

use glam::DVec3;
use spindrift_import::File;
use spindrift_import::mesh::build;

use super::{assert_measures, assert_over_limit, dropped};
use crate::mesh::figures::{cuboid, flipped, turned};
use crate::mesh::{Triangles, assert_close, drawn, volume};
use crate::{assert_says, cases, unsupported};

/// Each triangle as a panel with its last corner twice.
fn gdf(gravity: f64, symmetry: &str, triangles: &[[DVec3; 3]]) -> String {
    let panel =
        |&[a, b, c]: &[DVec3; 3]| [a, b, c, c].map(|DVec3 { x, y, z }| format!("{x:.5} {y:.5} {z:.5}\n")).concat();
    let panels: String = triangles.iter().map(panel).collect();
    format!("hull\n 40.0 {gravity}  ULEN GRAV\n{symmetry} ISX ISY\n{} NPAN\n{panels}", triangles.len())
}

/// A box without its top.
fn wetted(least: [f64; 3], greatest: [f64; 3]) -> Triangles {
    cuboid(least, greatest)[..10].to_vec()
}

#[track_caller]
fn assert_closed(text: &str, size: [f64; 3], expected_volume: f64) -> String {
    let (mesh, notes) = dropped("hull", text);
    assert_measures(&mesh, size, expected_volume, 0.005);
    assert_close(volume(&drawn(&mesh.model)).abs(), expected_volume, 0.005);
    assert!(!notes.contains("Fallback"), "{notes}");
    notes
}

#[test]
fn free_format_numbers_are_read_however_they_are_laid_out() {
    let text = String::from_utf8(cases::bytes("panels.gdf")).unwrap();
    let (header, body) = text.split_at(text.find("-2").unwrap());
    let words: Vec<&str> = body.split_whitespace().collect();
    let rows = |length: usize| words.chunks(length).map(|row| row.join(" "));
    let wrapped = [1, 5, 12, 72].map(|length| format!("{header}{}", rows(length).collect::<Vec<_>>().join("\n")));
    let numbered: String = rows(12).zip(1..).map(|(row, number)| format!("{row} {number}\n")).collect();
    let edits = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " ! 1 remark\n\n"),
        (" ", ","),
        (" ", ", "),
        (" ", "\t"),
        (".", ","),
        ("0.6", "6.D-01"),
        ("box", "Barge 2\n# drawn by us\n1 2"),
        ("box", ""),
        ("\n6\n", "\n6 24\n"),
        ("\n0 0\n6", "\n2*0\n6 0 NPATCH, IGDEF"),
    ];
    let others = [text.replace('.', ",").replace(' ', ";"), format!("{header}{numbered}"), format!("{text}END\n")];
    for text in edits.map(|(from, to)| text.replace(from, to)).iter().chain(&wrapped).chain(&others) {
        assert!(!assert_closed(text, [4.0, 0.6, 1.5], 3.6).contains("lid"));
    }
}

#[test]
fn gravity_tells_the_unit_and_ulen_is_no_scale() {
    let hull = cuboid([0.0, 0.0, -10.0], [100.0, 20.0, 0.0]);
    assert_closed(&gdf(9.81, "0 0", &hull), [100.0, 10.0, 20.0], 20_000.0);
    assert_closed(&gdf(32.174, "0 0", &hull), [30.48, 3.048, 6.096], 566.34);
}

#[test]
fn a_half_or_a_quarter_is_mirrored_and_closed_at_its_waterline() {
    // The walls on the planes of symmetry are left in the second.
    let quarter = wetted([0.0, 0.0, -1.0], [3.0, 2.0, 0.0]);
    let bare: Triangles = [2, 3, 6, 7, 8, 9].map(|index| quarter[index]).into();
    for triangles in [&bare, &quarter, &flipped(&bare)] {
        assert_says(&assert_closed(&gdf(9.81, "1 1", triangles), [6.0, 1.0, 4.0], 24.0), &["lid at z = 0"]);
    }
    assert_closed(&gdf(9.81, "1 0", &quarter), [6.0, 1.0, 2.0], 12.0);
    assert_closed(&gdf(9.81, "0 1", &wetted([-4.0, -3.0, -1.0], [4.0, -2.0, 0.0])), [8.0, 1.0, 6.0], 16.0);
    let whole = gdf(9.81, "0 1", &wetted([-3.0, -2.0, -1.0], [3.0, 2.0, 0.0]));
    assert_says(&assert_closed(&whole, [6.0, 1.0, 4.0], 24.0), &["not mirrored"]);
    let about_its_middle = gdf(9.81, "0 0", &wetted([-3.0, -2.0, -0.5], [3.0, 2.0, 0.5]));
    assert_says(&assert_closed(&about_its_middle, [6.0, 1.0, 4.0], 24.0), &["lid at z = 0.5"]);
}

#[test]
fn a_moonpool_stays_open_whatever_free_surface_the_file_has() {
    let upright = |triangles: Triangles| -> Triangles {
        triangles.iter().map(|corners| corners.map(|at| DVec3::new(at.x, -at.z, at.y))).collect()
    };
    let hull = upright(turned(&[(3.0, 0.0), (3.0, -2.0), (10.0, -2.0), (10.0, 0.0)], 64));
    let lids = [
        Vec::new(),
        turned(&[(3.0, 0.0), (10.0, 0.0)], 64),
        turned(&[(3.0, 0.0), (10.0, 0.0)], 20),
        turned(&[(3.2, 0.0), (9.5, 0.0)], 64),
        turned(&[(0.0, 0.0), (3.0, 0.0), (10.0, 0.0)], 64),
    ];
    for lid in lids {
        let text = gdf(9.81, "0 0", &[hull.clone(), upright(lid)].concat());
        assert_closed(&text, [20.0, 2.0, 20.0], PI * 91.0 * 2.0);
    }
}

#[test]
fn b_spline_patches_are_cut_into_panels() {
    // Half of a barge whose section is the parabola z = y² - 1: its bottom, and the end that ISX mirrors.
    let section = |x: f64, depth: f64| format!("{x} -1 0\n{x} -0.5 {depth}\n{x} 0.5 {depth}\n{x} 1 0\n");
    let patch = |points: String| format!("2 1 NUG NVG\n3 2\n-1 -1 -1 0 1 1 1\n0 0 1 1\n{points}");
    let patches = patch(section(0.0, -1.0) + &section(3.0, -1.0)) + &patch(section(3.0, -1.0) + &section(3.0, 0.0));
    let text = format!("barge\n1 9.81\n1 0\n2 1\n{patches}");
    assert_closed(&text, [6.0, 1.0, 2.0], 6.0 * 4.0 / 3.0);
    assert_says(&unsupported(&[("a.gdf", text.replacen("-1 0 1", "-1 2 1", 1))]), &["Patch 1 of a.gdf", "knots"]);
    assert_says(&unsupported(&[("a.gdf", &text[..text.len() - 9])]), &["cut short", "patch 2 of 2"]);
}

#[test]
fn panels_beyond_the_count_are_left_out_with_a_note() {
    let (text, plate) = (gdf(9.81, "0 0", &cuboid([0.0; 3], [3.0, 2.0, 1.0])), "0 0 0 3 0 0 3 0 -1 0 0 -1\n");
    assert_says(&assert_closed(&format!("{text}1 NPAND\n{plate}"), [3.0, 1.0, 2.0], 6.0), &["1 dipole panel"]);
    assert_says(&assert_closed(&format!("{text}{plate}"), [3.0, 1.0, 2.0], 6.0), &["1 panel beyond"]);
}

#[test]
fn what_cannot_be_read_is_refused_by_what_it_is() {
    let text = gdf(9.81, "0 0", &cuboid([0.0; 3], [1.0; 3]));
    for (text, cause) in [
        ("cylinder\n1 9.81\n1 1\n2 -1 NPATCH IGDEF\n2\n1.0 0.5\n0\n".into(), "subroutines"),
        ("hull\n1 9.81\n0 1\n4 2\n3\nhull.ms2\nwetted\n0 0 0\n".into(), "MultiSurf"),
        ("nodedef>name VARCHAR\na\nb\n".into(), "not a WAMIT GDF"),
        (text.replacen("1.00000", "one", 1), "Line 6 of a.gdf"),
        (format!("{text}1 2 3\n"), "Correct NPAN"),
    ] {
        assert_says(&unsupported(&[("a.gdf", text)]), &["a.gdf", cause]);
    }
    assert_over_limit("a.gdf", "hull\n1 9.81\n1 1\n250001\n", "2 million");
}

#[test]
fn a_table_that_starts_like_a_header_is_not_taken_for_one() {
    let table = File::open("sea.csv", "period,density\n10,9.8\n1,0\n5,1\n20,0\n".into()).unwrap();
    assert_says(&build(&[table], 0, Default::default()).unwrap_err().message, &["sea.csv is not a GLB"]);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let text = gdf(9.81, "0 0", &cuboid([0.0; 3], [1.0; 3]));
    (1..text.trim_end().len()).for_each(|end| assert_says(&unsupported(&[("a.gdf", &text[..end])]), &["cut short"]));
}
