// How running water looks. Its patterns travel with the current in two copies, each of which starts over while it is
// faded out (Max and Becker 1995).

import package::constants::{CHURN_SECONDS, IS_PLAIN, RIPPLE_VARIANCE};
import package::gpu::{features::has, math::{TAU, ramp, square, unit_or_zero}};
import package::render::environment::{BILLOWS, environment, grazing, pattern_scale, patterns, unpack_billows, wrapping};
import package::render::{foam::{Foam, foam_at}, furrows::furrows, quad::{place_in_quad, quad_least}};
import package::render::water_look::{looks, slope_cascades, unpack_slopes};
import package::water::{records::clock, stream::Stream};

struct Running {
    // Where each copy's water was at its start, and the first one's weight.
    sources: mat2x2f,
    weight: f32,
    slope: vec2f,
    variance: f32,
    foam: f32,
}

// `finest` is where the shortest wave that the pixel shows lies among the bands.
fn running_water(rest: vec2f, pixel: vec2f, stream: Stream, finest: f32, depth: f32) -> Running {
    var running = Running(mat2x2f(rest, rest), 1.0, vec2f(0.0), 0.0, 0.0);
    // The whole quad samples if any of it lies in the river, or the samples would have no derivatives.
    if quad_least(vec3f(-stream.share), place_in_quad(pixel)).x < 0.0 {
        let carried = carried_patterns(rest, stream, finest, depth);
        if stream.share > 0.0 {
            running = carried;
        }
    }
    return running;
}

// How far each copy has come. They are out of step from place to place, or all the water would pulse. Anything less
// smooth would marble them.
fn churn_phases(rest: vec2f) -> vec2f {
    let stagger = sin(TAU * fract((environment.pattern_origin + rest) * vec2f(pattern_scale(41.0), pattern_scale(53.0))));
    return fract(clock.churn + 0.25 * (stagger.x + stagger.y) + vec2f(0.0, 0.5));
}

// For the foam on a current at the shore. In still water the two copies are one.
fn carried_by(velocity: vec2f, rest: vec2f) -> Running {
    let phases = churn_phases(rest);
    let travel = velocity * CHURN_SECONDS;
    let weight = select(1.0, 1.0 - abs(2.0 * phases.x - 1.0), dot(travel, travel) > 1e-4);
    return Running(mat2x2f(rest - travel * (phases.x - 0.5), rest - travel * (phases.y - 0.5)), weight, vec2f(0.0), 0.0, 0.0);
}

fn carried_patterns(rest: vec2f, stream: Stream, finest: f32, depth: f32) -> Running {
    let point = environment.pattern_origin + rest;
    // Rapids stand still while their water runs through them.
    let standing = unpack_billows(textureSample(patterns, wrapping, point * pattern_scale(31.0), BILLOWS));
    let phases = churn_phases(rest);
    let travel = stream.velocity.xz * CHURN_SECONDS;
    let weight = 1.0 - abs(2.0 * phases.x - 1.0);
    let sources = mat2x2f(rest - travel * (phases.x - 0.5), rest - travel * (phases.y - 0.5) + vec2f(3.1, 1.7));

    let speed = length(stream.velocity.xz);
    // Fast water stands in waves across the current. Each has a smooth tongue upstream, and breaks on its crest.
    let downstream = unit_or_zero(stream.velocity.xz);
    let rapid = stream.share * ramp(0.35, 0.8, speed * inverseSqrt(clock.gravity * max(depth, 0.3))) * ramp(3.0, 2.0, finest) * ramp(0.0, 0.3, depth);
    var wave = vec2f(0.0);
    if !has(IS_PLAIN) && rapid > 0.0 {
        wave = rapid * furrows(point + 1.5 * standing.yz, downstream, 2.0) * (0.3 + 1.4 * standing.w);
    }
    let broken = stream.foam * saturate(5.0 * standing.x - 1.7 + 0.5 * wave.x) + 0.7 * ramp(0.35, 0.95, wave.x - 0.3 * wave.y);
    let deviation = stream.share * (0.008 + 0.035 * speed / (1.0 + 0.3 * speed) * (0.2 + 1.6 * standing.w) + 0.2 * stream.foam) * ramp(-0.05, 0.25, depth);
    var running = Running(sources, weight, 0.5 * stream.foam * standing.yz - 0.45 * wave.y * downstream, 0.3 * square(deviation), 0.0);
    // Boils go with the water. Ripples have a speed of their own, so only short, slow ones are laid over them.
    let band = looks[stream.river & 63u].look.bands[1];
    let gain = 0.6 * deviation * inverseSqrt(RIPPLE_VARIANCE);
    let fade = ramp(0.98, 0.6, finest - 1.0);
    let weights = normalize(vec2f(weight, 1.0 - weight));
    for (var copy = 0; copy < 2; copy++) {
        let boils = unpack_billows(textureSample(patterns, grazing, (environment.pattern_origin + sources[copy]) * pattern_scale(8.0), BILLOWS));
        let ripples = unpack_slopes(textureSample(slope_cascades, grazing, band.origin + sources[copy] * band.scale, looks[stream.river & 63u].look.first_layer + 1u), band.range);
        running.slope += weights[copy] * (2.0 * deviation * boils.yz + gain * fade * ripples.xy);
        running.variance += 0.5 * gain * gain * max(ripples.w - dot(ripples.xy, ripples.xy) * fade * fade, 0.0);
    }
    running.variance += square(deviation) * ramp(1.0, 2.5, finest);
    // Any current gathers flecks of foam, most of all where it shears along its banks.
    let flecks = ramp(0.3, 2.0, speed) * ramp(0.45, 0.7, standing.w) * mix(0.05, 0.14, ramp(3.0, 0.5, stream.inside));
    running.foam = saturate(1.15 * broken + 0.1 * stream.foam + flecks * stream.share) * ramp(0.0, 0.06, depth);
    return running;
}

fn carried_foam(running: Running, along_x: vec2f, along_y: vec2f, amount: f32, size: f32) -> Foam {
    var sum = Foam();
    for (var copy = 0; copy < select(2, 1, running.weight == 1.0); copy++) {
        let foam = foam_at(running.sources[copy], along_x, along_y, amount, size);
        let weight = ramp(0.15, 0.85, select(1.0 - running.weight, running.weight, copy == 0));
        sum = Foam(sum.cover + weight * foam.cover, sum.opacity + weight * foam.opacity, sum.whiteness + weight * foam.whiteness, sum.slope + weight * foam.slope, sum.sunlit + weight * foam.sunlit, sum.milk + weight * foam.milk);
    }
    return sum;
}
