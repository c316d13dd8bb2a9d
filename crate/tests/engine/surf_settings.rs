//! Each of the surf's settings does what its help says.

use crate::reference::assert_near;
use crate::screen::change;
use crate::support::{GRAVITY, World, beach, block, largest, largest_gap, mean, swell};
use crate::surf::{at_depth, harmonic, watch_for, wave_height};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use std::f64::consts::TAU;

const PERIOD: f64 = 8.0;

fn overhanging() -> Value {
    json!({ "points": [[0, -0.3], [0.5, 0.7], [0.6, 0.5], [0.52, 0.3], [0.56, -0.3], [1, -0.3]] })
}

fn surf_beach() -> World {
    World::load(beach(json!({ "waves": swell(1.5, 270.0) })))
}

fn up_the_beach() -> Vec<DVec2> {
    (1..400).map(|step| at_depth(0.0125 * f64::from(step))).collect()
}

#[test]
fn strength_scale_wavelength_and_speed_size_the_breakers() {
    let world = surf_beach();
    // Height and wavelength in this depth, and how much of that height is not at this period.
    let measure = |surf: Value, depth: f64, period: f64| {
        world.set("/water/0/surf", surf);
        let series = watch_for(&world, &[at_depth(depth) - DVec2::X, at_depth(depth) + DVec2::X], 2.0 * period, 32);
        let heights: Vec<f64> = series[0].iter().map(|sample| sample.height).collect();
        assert_near(largest_gap(&heights[..16], &heights[16..]), 0.0, 0.01, format!("a period of {period} s"));
        [wave_height(&series[0]), 2.0 * TAU / harmonic(&series[0], period).angle_to(harmonic(&series[1], period))]
    };
    let [height, wavelength] = measure(json!({}), 6.0, PERIOD);
    let weak = measure(json!({ "strength": 0.5 }), 6.0, PERIOD);
    assert_near(weak[0], 0.5 * height, 0.03, "height at half strength");
    assert_near(weak[1], wavelength, 1.0, "length at half strength");
    let small = measure(json!({ "scale": 0.5 }), 3.0, PERIOD * 0.5f64.sqrt());
    assert_near(small[0], 0.5 * height, 0.03, "height at half scale");
    assert_near(small[1], 0.5 * wavelength, 1.0, "length at half scale");
    let short = measure(json!({ "wavelength": 25 }), 6.0, (TAU * 25.0 / GRAVITY).sqrt());
    assert_near(short[1], 25.0 * (TAU * 6.0 / short[1]).tanh(), 0.5, "a given wavelength");
    assert!(measure(json!({ "wavelength": 100, "phaseSpeed": 20 }), 6.0, 5.0)[0] > 1.0, "a given speed");
}

#[test]
fn the_crest_line_wanders_by_its_amplitude_and_length_and_speed() {
    let world = surf_beach();
    // Metres by which the crest leads, every 5 m along the shore. The crests stand still, so time moves only the wander.
    let leads = |sway: f64, length: f64, speed: f64, time: f64| -> Vec<f64> {
        let surf = json!({ "swayAmplitude": sway, "swayLength": length, "alongshoreSpeed": speed, "phaseSpeed": 0 });
        world.set("/water/0/surf", surf);
        world.set("/time", time);
        let crest = |row: u32| {
            let line: Vec<DVec2> =
                (0..400).map(|x| DVec2::new(0.1 * f64::from(x) - 75.0, 5.0 * f64::from(row))).collect();
            let heights = world.heights(&line);
            let wave = |(point, height): (&DVec2, &f64)| *height * DVec2::from_angle(TAU * point.x / 40.0);
            line.iter().zip(&heights).map(wave).sum::<DVec2>()
        };
        let crests: Vec<DVec2> = (0..40).map(crest).collect();
        crests.iter().map(|crest| crests.iter().sum::<DVec2>().angle_to(*crest) * 40.0 / TAU).collect()
    };
    // The part of the wander that has this length.
    let part = |leads: &[f64], length: f64| -> DVec2 {
        (0..).zip(leads).map(|(row, lead)| lead / 20.0 * DVec2::from_angle(TAU * 5.0 * f64::from(row) / length)).sum()
    };
    assert_near(largest(leads(0.0, 50.0, 0.0, 0.0)), 0.0, 0.1, "with no sway");
    let [before, after] = [0.0, 4.0].map(|time| leads(3.0, 50.0, 2.0, time));
    assert_near(largest(before.iter().copied()), 3.0, 1.0, "amplitude");
    assert!(part(&before, 50.0).length() > 1.2 && part(&leads(3.0, 200.0, 2.0, 0.0), 50.0).length() < 0.4, "length");
    assert_near(part(&before, 50.0).angle_to(part(&after, 50.0)) * 50.0 / TAU, 8.0, 1.5, "travel in 4 s");
}

#[test]
fn slope_range_and_zone_width_are_distances() {
    let world = surf_beach();
    // The wave breaks about 60 m out.
    let watch = |surf: Value, offshore: f64| {
        world.set("/water/0/surf", surf);
        watch_for(&world, &[DVec2::NEG_X * offshore], PERIOD, 32).concat()
    };
    let crest_share = |range: f64| {
        let series = watch(json!({ "slopeRange": range }), 85.0);
        largest(series.iter().map(|sample| sample.height.max(0.0))) / wave_height(&series)
    };
    assert!(crest_share(20.0) < 0.58 && crest_share(200.0) > 0.64, "{}, {}", crest_share(20.0), crest_share(200.0));
    let foam = |offshore: f64| largest(watch(json!({ "zoneWidth": 35 }), offshore).iter().map(|sample| sample.foam));
    assert!(foam(18.0) > 0.5 && foam(42.0) == 0.0);
}

#[test]
fn baked_profiles_are_within_a_hundredth_of_the_spline() {
    let (world, points) = (surf_beach(), up_the_beach());
    let bytes = || world.with(|engine| engine.stats().gpu_bytes);
    for (profile, texels) in [(json!("auto"), 2048), (json!("plunging"), 8192), (overhanging(), 3000)] {
        let with = |baked: Value| -> Vec<f64> {
            world.set("/water/0/surf", json!({ "profile": profile, "baked": baked }));
            watch_for(&world, &points, PERIOD, 6).concat().iter().map(|sample| sample.height).collect()
        };
        let (procedural, plain_bytes) = (with(json!(false)), bytes());
        let gap = largest_gap(&with(json!(texels)), &procedural);
        assert_near(gap, 0.0, 0.01 * 1.5, &profile);
        assert!((16 * texels..2_000_000).contains(&(bytes() - plain_bytes)), "{} bytes", bytes() - plain_bytes);
    }
}

#[test]
fn an_overhang_is_drawn_but_queries_take_the_face_under_it() {
    let (world, points) = (surf_beach(), up_the_beach());
    let lowest_face = json!({ "points": [[0, -0.3], [0.5, 0.7], [0.52, 0.66], [0.52, 0.3], [0.56, -0.3], [1, -0.3]] });
    let [hanging, plain] = [overhanging(), lowest_face].map(|profile| {
        world.set("/water/0/surf", json!({ "profile": profile, "foam": 0 }));
        let series = watch_for(&world, &points, PERIOD, 16);
        let at_break = &series[178];
        world.set("/time", at_break.iter().max_by(|a, b| a.height.total_cmp(&b.height)).unwrap().time);
        world.look(DVec3::new(-49.0, 1.5, 5.0), DVec3::new(-1.0, -0.1, -0.8), 40.0);
        (series.concat().iter().map(|sample| sample.height).collect::<Vec<_>>(), world.picture(96, 54))
    });
    assert_near(largest_gap(&hanging.0, &plain.0), 0.0, 0.03, "the lowest face");
    assert!(change(&hanging.1, &plain.1) > 1.0, "no lip shows: {}", change(&hanging.1, &plain.1));
}

#[test]
fn swash_runs_up_the_sand_as_a_thin_sheet_and_drains_back() {
    let series = watch_for(&surf_beach(), &[at_depth(-0.15), at_depth(-1.0)], PERIOD, 64);
    let wet: Vec<_> = series[0].iter().filter(|sample| sample.water.is_some()).collect();
    assert!((12..56).contains(&wet.len()), "wet at {} moments of 64", wet.len());
    assert!(wet.iter().all(|sample| sample.height - 0.15 < 0.15), "too thick");
    assert!(wet.iter().any(|sample| sample.velocity.x > 0.5) && wet.iter().any(|sample| sample.velocity.x < -0.1));
    assert!(series[1].iter().all(|sample| sample.water.is_none()), "it runs too high");
}

#[test]
fn breakers_carry_floating_things_ashore_unless_flow_is_zero() {
    let drift = |flow: f64| {
        let mut scene = beach(json!({ "waves": swell(1.5, 270.0), "surf": { "flow": flow } }));
        scene["objects"] = (0..3).map(|z| block([0.5; 3], json!({ "position": [-45 + 3 * z, 0, 9 * z] }))).collect();
        let world = World::load(scene);
        world.step(2.0 * PERIOD);
        mean(&world.objects().iter().map(|body| body.position.x + 42.0).collect::<Vec<_>>())
    };
    let (pushed, still) = (drift(1.0), drift(0.0));
    assert!(pushed > 5.0 && still.abs() < 0.3 * pushed, "{pushed} m with flow, and {still} m without");
}

#[test]
fn a_narrower_spectrum_has_more_waves_in_a_set() {
    let world = surf_beach();
    let likeness = |gamma: f64| {
        world.set("/water/0/waves", json!({ "sea": [{ "height": 1, "period": PERIOD, "gamma": gamma }] }));
        world.set("/water/0/maskDepth", 60);
        let series = watch_for(&world, &[at_depth(4.0)], 32.0 * PERIOD, 256).concat();
        let heights: Vec<f64> = series.chunks(8).map(wave_height).collect();
        let average = mean(&heights);
        assert!(largest(heights.iter().copied()) > 1.3 * average, "no sets: {heights:?}");
        let product =
            |lag: usize| heights.iter().zip(&heights[lag..]).map(|(a, b)| (a - average) * (b - average)).sum::<f64>();
        product(1) / product(0)
    };
    let (broad, narrow) = (likeness(1.0), likeness(7.0));
    assert!(narrow > 0.4 && narrow > broad + 0.2, "a wave is like the next by {broad}, and by {narrow}");
}
