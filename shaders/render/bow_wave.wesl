// What a hull under way makes that is finer than a patch's cells: the white water that it pushes aside, and its short
// diverging waves. Both keep their place on the hull.

import package::gpu::math::{PI, TAU, phasor, ramp, square};
import package::water::{patches::window::{MEAN_HEAD, PatchWindow}, records::clock};

// Seconds in which the foam of a bow wave clears.
const BOW_FOAM_SECONDS: f32 = 1.1;
// A hull is taken to have held its course for no longer than this.
const STEADY_SECONDS: f32 = 7.0;

// A point near a hull that is moving.
struct Abeam {
    speed: f32,
    ahead: vec2f,
    // Of the hull, along its way and across it.
    half_size: vec2f,
    // From its middle: ahead, and to one side.
    offset: vec2f,
}

// `point` is from the patch's corner.
fn abeam_of(window: PatchWindow, point: vec2f) -> Abeam {
    let speed = length(window.velocity);
    let form = window.footprint.form;
    let ahead = window.velocity / speed;
    // The footprint's reach along and across its way, less the cells that were added to it.
    let spread = form.zyx * vec3f(1.0, -2.0, 1.0) / (form.x * form.z - form.y * form.y);
    let squares = vec3f(ahead.x * ahead.x, ahead.x * ahead.y, ahead.y * ahead.y);
    let half_size = sqrt(max(vec2f(dot(spread, squares), dot(spread, squares.zyx * vec3f(1.0, -1.0, 1.0))) - 1.5 * square(window.cell), vec2f(0.01)));
    return Abeam(speed, ahead, half_size, (point - window.footprint.center) * mat2x2f(ahead, vec2f(-ahead.y, ahead.x)));
}

// An amount of foam.
fn bow_foam(hull: Abeam) -> f32 {
    let speed = hull.speed;
    let half_size = hull.half_size;
    // A planing hull meets the water well aft of its stem.
    let planing = ramp(0.5, 1.2, speed * inverseSqrt(2.0 * clock.gravity * half_size.x));
    let aft = half_size.x * mix(1.02, 0.8, planing) - hull.offset.x;
    let aside = abs(hull.offset.y);

    // A bow wave stands about v² / 2g high, and breaks once that is a fair share of the beam (Noblesse and others 2008).
    let breaking = ramp(0.55, 1.3, speed * inverseSqrt(clock.gravity * half_size.y)) * ramp(1.2, 4.0, speed);
    let edge = half_size.y * (0.25 + mix(1.3, 2.0, planing) * (1.0 - exp(-max(aft, 0.0) / (0.35 * half_size.x)))) + 0.09 * aft;
    let width = 0.6 * half_size.y + 0.03 * max(aft, 0.0);
    // It tumbles outward, and leaves its foam behind it.
    let across = ramp(0.0, 0.45 * width, edge - aside) * exp(-max(edge - aside, 0.0) / width);
    return 7.0 * breaking * across * ramp(0.0, 0.08 * half_size.x, aft) * exp(-max(aft, 0.0) / (0.3 * half_size.x + BOW_FOAM_SECONDS * speed));
}

// The slope of Kelvin's diverging waves behind a pressure, by stationary phase (Havelock 1908), less those that the patch
// holds and those that are finer than `finest` metres.
fn diverging_waves(window: PatchWindow, hull: Abeam, finest: f32) -> vec2f {
    let aft = 0.5 * hull.half_size.x - hull.offset.x;
    let aside = max(abs(hull.offset.y), 1e-3);
    let wedge = aft * aft - 8.0 * aside * aside;
    if aft <= 0.0 || wedge <= 0.0 {
        return vec2f(0.0);
    }
    let tangent = (aft + sqrt(wedge)) / (4.0 * aside);
    let least = clock.gravity / square(hull.speed);
    // Along the way and across it.
    let k = least * sqrt(1.0 + tangent * tangent) * vec2f(1.0, tangent);
    let wavenumber = length(k);
    let form = window.footprint.form;
    let volume = window.footprint.peak * MEAN_HEAD * PI * inverseSqrt(form.x * form.z - form.y * form.y);
    let felt = exp(-min(dot(k * hull.half_size, k * hull.half_size) / 9.0, 30.0)) * (1.0 - exp(-min(0.5 * square(wavenumber * window.cell), 30.0)));
    let amplitude = volume * wavenumber * felt * sqrt(2.0 * least * tangent / (PI * (aft + hull.half_size.x)));
    let shown = ramp(0.0, 0.3, wedge / (aft * aft)) * ramp(3.0, 1.2, wavenumber * finest) * ramp(0.5, 2.0, aft / hull.half_size.x) * ramp(1.0, 0.4, aft / (STEADY_SECONDS * hull.speed));
    let way = (k.x * hull.ahead + k.y * sign(hull.offset.y) * vec2f(-hull.ahead.y, hull.ahead.x)) / wavenumber;
    return way * (min(amplitude * wavenumber, 0.4) * shown * phasor((k.x * aft - k.y * aside) / TAU).x);
}

// Slope in x and z, and the amount of foam.
fn hull_waves(window: PatchWindow, point: vec2f, finest: f32) -> vec3f {
    if length(window.velocity) < 1.0 || window.footprint.foam <= 0.0 {
        return vec3f(0.0);
    }
    let hull = abeam_of(window, point);
    return vec3f(diverging_waves(window, hull, finest), bow_foam(hull)) * (window.presence * window.footprint.cover);
}
