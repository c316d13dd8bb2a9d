// The coast of graph land a little way beyond a zone, for a bake that has no sectors: it goes straight on from the edge.

import package::constants::HAS_SECTORS;
import package::gpu::{features::has, math::unit_or_zero, place::Place};
import package::water::{airy::speed_ratios, ray::{Ray, most_slowness}, records::{clock, coast}};
import package::water::{shore::{Shore, shore_at}, train::{Train, ray_at}};

// `depth` is the still depth at `place`.
fn continued_shore(body: u32, place: Place, depth: f32) -> Shore {
    var shore = shore_at(body, place);
    if has(HAS_SECTORS) && shore.inside < 1.0 {
        shore.texel = clamp(shore.point / shore.spacing, vec2f(1.0), vec2f(textureDimensions(coast) - 2u));
        shore.depth = select(depth, shore.depth, shore.inside > 0.0);
        shore.inside = 1.0;
    }
    return shore;
}

fn continued_ray(train: Train, shore: Shore) -> Ray {
    var ray = ray_at(train, shore);
    let beyond = shore.point - shore.texel * shore.spacing;
    if has(HAS_SECTORS) && length(beyond) > 0.01 * shore.spacing {
        let unit = most_slowness(clock.gravity, train.least_depth);
        let speed = train.baked_frequency * train.deep_wavelength * speed_ratios(max(shore.depth, train.least_depth) / train.deep_wavelength).x;
        // By Snell's law the depth changes only the part of the gradient that crosses the edge.
        let outward = unit_or_zero(beyond);
        let change = outward * dot(unit_or_zero(ray.gradient), outward) * (1.0 / (speed * unit) - length(ray.gradient));
        ray.time += unit * dot(ray.gradient + 0.5 * change, beyond);
        ray.gradient += change;
    }
    return ray;
}
