//! The slopes that pixels show and the roughness inside them add up to Cox and Munk's.

use crate::reference::{assert_near, cases};
use crate::screen::{Pixel, SYSTEMS, above, sea};
use crate::support::{World, mean, strewn};
use glam::{DVec2, DVec3};
use serde_json::json;

fn variance(world: &World) -> f64 {
    let mean_of = |view: &str, of_pixel: &dyn Fn(DVec3) -> f64| {
        world.set("/render/debug", view);
        let levels = |pixel: &Pixel| DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()) / 255.0;
        mean(&world.picture(64, 64).iter().map(levels).map(of_pixel).collect::<Vec<_>>())
    };
    let resolved =
        mean_of("normals", &|color| (DVec2::new(color.x - 0.5, color.z - 0.5) / (color.y - 0.5)).length_squared());
    resolved + mean_of("roughness", &|color| (color.y / 2.0).powi(2))
}

#[test]
#[ignore = "soak"]
fn slope_variance_is_within_a_quarter_of_cox_and_munk() {
    let world = World::load(json!({}));
    for system in SYSTEMS {
        // In lighter airs the tail of a fully developed spectrum is by itself steeper than their fit.
        for case in cases("spectra", "cox_munk").iter().filter(|case| case.input("wind_12_5m") >= 3.0) {
            // Their wind is at 12.5 m; a logarithmic profile has 2% less at 10 m.
            let wind = 0.98 * case.input("wind_12_5m");
            world.reload(sea(system, json!({ "windSpeed": wind }), "normals"));
            // Gusts roughen the water in patches, so a close look is a mean of several. A long lens keeps the eye in
            // one place, and the foam's history with it.
            let at_pixel = |(pixel, places): (f64, usize)| {
                let of_place = |place: DVec2| {
                    world.look(1500.0 * DVec3::Y, above(place, -1500.0), (64.0 * pixel / 1500.0).to_degrees());
                    variance(&world)
                };
                mean(&strewn(places, 1000.0).into_iter().map(of_place).collect::<Vec<_>>())
            };
            let ratios =
                [(0.05, 12), (1.0, 4), (20.0, 1)].map(at_pixel).map(|got| got / case.expected("total_variance"));
            ratios
                .iter()
                .for_each(|ratio| assert_near(*ratio, 1.0, 0.25, format!("{system} at {wind} m/s: {ratios:?}")));
        }
    }
}
