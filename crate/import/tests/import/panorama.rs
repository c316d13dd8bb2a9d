//! Radiance panoramas, and the light that they hold.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use spindrift_import::{Code, Content};
use spindrift_model::Panorama;

use crate::skies::{hdr, rows, toward};
use crate::{assert_says, import, unsupported};

const SUN_RADIUS: f32 = 0.03;

/// A sky of radiance 2, and a sun a thousand times as bright.
fn sunny(direction: Vec3) -> Vec3 {
    Vec3::splat(if direction.distance(toward(60.0, 30.0)) < SUN_RADIUS { 2000.0 } else { 2.0 })
}

fn open(bytes: &[u8]) -> (Panorama, String) {
    let import = import(&[("sky.hdr", bytes)]).unwrap();
    let Content::Panorama { panorama, .. } = import.content else { panic!("not a panorama") };
    assert!(Panorama::from_bytes(&panorama.to_bytes()).as_ref() == Some(&panorama));
    (panorama, import.notes.join("\n"))
}

#[test]
fn the_sun_becomes_a_light_of_its_radiance_times_its_solid_angle() {
    let (panorama, notes) = open(&hdr(1024, sunny));
    assert_says(&notes, &["30° high"]);
    assert!(Vec3::from(panorama.sun_direction).distance(toward(60.0, 30.0)) < 0.002);
    let expected = 1000.0 * PI * SUN_RADIUS * SUN_RADIUS;
    assert!((panorama.sunlight[1] / expected - 1.0).abs() < 0.05, "{:?} is not {expected}", panorama.sunlight);
    assert!((panorama.low_sky - 1.0).abs() < 0.01);
    assert_eq!((panorama.size, panorama.levels.len()), ([1024, 256], 9));
    // Nothing that is left is 4 times as bright as the sky.
    assert!(panorama.levels.concat().iter().all(|texel| texel >> 27 <= 17));
}

#[test]
fn an_overcast_sky_has_no_sun_and_keeps_its_colour_at_any_scale() {
    for scale in [1e-6, 1.0, 1e6] {
        let (panorama, notes) =
            open(&hdr(64, |direction| vec3(0.5, 0.75, 1.0) * (1.0 + 2.0 * direction.y.abs()) * scale));
        assert_says(&notes, &["no sun"]);
        let [red, _, blue] = panorama.sky_light;
        assert!((blue / red - 2.0).abs() < 0.02 && panorama.sunlight == [0.0; 3], "{red} {blue}");
    }
}

#[test]
fn coded_rows_rows_from_the_bottom_and_any_header_read_alike() {
    let sky = |direction: Vec3| (direction * vec3(0.0, 1.0, 1.0) + 1.5).max(sunny(direction) - 2.0);
    let coded = |row: &Vec<[u8; 4]>| {
        let runs = |part: usize| {
            row.chunks(100).flat_map(move |run| match run.iter().all(|texel| texel[part] == run[0][part]) {
                true => vec![128 + run.len() as u8, run[0][part]],
                false => std::iter::once(run.len() as u8).chain(run.iter().map(|texel| texel[part])).collect(),
            })
        };
        [2, 2, 1, 44].into_iter().chain((0..4).flat_map(runs)).collect::<Vec<u8>>()
    };
    let body: Vec<u8> = rows(300, sky).iter().rev().flat_map(coded).collect();
    let header = b"#?RGBE\r\n# Made by hand\r\nEXPOSURE=2\r\n\r\n+Y 150 +X 300\r\n";
    assert!(open(&[&header[..], &body].concat()) == open(&hdr(300, sky)));
}

#[test]
fn what_is_no_whole_panorama_is_refused_with_its_cause() {
    let whole = hdr(64, sunny);
    let sized = |layout: &str| format!("#?RADIANCE\n\n{layout}\n").into_bytes();
    for (bytes, cause) in [
        (whole[..whole.len() / 3].to_vec(), "incomplete"),
        (sized("-Y 100 +X 100"), "twice as wide"),
        (sized("+X 200 -Y 100"), "turned"),
        (hdr(64, |_| Vec3::ZERO), "black"),
        (b"v/1\x01".to_vec(), "Radiance .hdr"),
    ] {
        assert_says(&unsupported(&[("sky.hdr", bytes)]), &[cause]);
    }
    assert_eq!(import(&[("sky.hdr", sized("-Y 500000 +X 1000000"))]).unwrap_err().code, Code::Limit);
}
