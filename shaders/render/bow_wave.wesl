// The white water that a hull under way pushes aside. It keeps its place on the hull, and is finer than a patch's cells.

import package::gpu::math::{ramp, square};
import package::water::{patches::window::PatchWindow, records::clock};

// Seconds in which the foam of a bow wave clears.
const BOW_FOAM_SECONDS: f32 = 1.1;

// The amount of foam at `point`, which is from the patch's corner.
fn bow_wave(window: PatchWindow, point: vec2f) -> f32 {
    let speed = length(window.velocity);
    let form = window.footprint.form;
    if speed < 1.0 || window.footprint.foam <= 0.0 {
        return 0.0;
    }
    let ahead = window.velocity / speed;
    // The footprint's reach along and across its way, less the cells that were added to it.
    let spread = form.zyx * vec3f(1.0, -2.0, 1.0) / (form.x * form.z - form.y * form.y);
    let squares = vec3f(ahead.x * ahead.x, ahead.x * ahead.y, ahead.y * ahead.y);
    let half_size = sqrt(max(vec2f(dot(spread, squares), dot(spread, squares.zyx * vec3f(1.0, -1.0, 1.0))) - 1.5 * square(window.cell), vec2f(0.01)));
    let way = point - window.footprint.center;
    // A planing hull meets the water well aft of its stem.
    let planing = ramp(0.5, 1.2, speed * inverseSqrt(2.0 * clock.gravity * half_size.x));
    let aft = half_size.x * mix(1.02, 0.8, planing) - dot(way, ahead);
    let aside = abs(dot(way, vec2f(-ahead.y, ahead.x)));

    // A bow wave stands about v² / 2g high, and breaks once that is a fair share of the beam (Noblesse and others 2008).
    let breaking = ramp(0.55, 1.3, speed * inverseSqrt(clock.gravity * half_size.y)) * ramp(1.2, 4.0, speed) * window.footprint.cover;
    let edge = half_size.y * (0.25 + mix(1.3, 2.0, planing) * (1.0 - exp(-max(aft, 0.0) / (0.35 * half_size.x)))) + 0.09 * aft;
    let width = 0.6 * half_size.y + 0.03 * max(aft, 0.0);
    // It tumbles outward, and leaves its foam behind it.
    let across = ramp(0.0, 0.45 * width, edge - aside) * exp(-max(edge - aside, 0.0) / width);
    return 7.0 * breaking * across * ramp(0.0, 0.08 * half_size.x, aft) * exp(-max(aft, 0.0) / (0.3 * half_size.x + BOW_FOAM_SECONDS * speed));
}
