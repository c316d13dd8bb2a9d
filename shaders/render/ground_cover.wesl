// What covers the land at a point, by its slope, height and wetness. Its pixels and what is planted on it both ask here.

import package::gpu::math::ramp;
import package::render::environment::environment;

// Metres across each of the `Heaps`.
const VAST_SIZE: f32 = 1365.0;
const BROAD_SIZE: f32 = 170.0;
const MIDDLE_SIZE: f32 = 47.0;
const FINE_SIZE: f32 = 7.3;

// The pattern of billows, at four sizes.
struct Heaps {
    vast: vec4f,
    broad: vec4f,
    middle: vec4f,
    fine: vec4f,
}

struct Lie {
    // Metres over sea level, and over a lake or a river near by.
    above: f32,
    freeboard: f32,
    slope: f32,
    // How open it is to the sky: 0.85 on a plain, less in a valley.
    open: f32,
}

// Shares from 0 to 1. Rock lies over growth, and snow over both.
struct Cover {
    rock: f32,
    growth: f32,
    // Of the growth.
    forest: f32,
    reef: f32,
    snow: f32,
    // The bank of a lake or a river.
    banked: f32,
    alpine: f32,
    fertile: f32,
}

// `blur` widens the edges, for patterns that have averaged out far off.
fn cover_of(heaps: Heaps, lie: Lie, blur: f32) -> Cover {
    let palette = environment.palette;
    let vast = heaps.vast;
    let broad = heaps.broad;
    let middle = heaps.middle;
    let fine = heaps.fine;
    let above = lie.above;
    let snowy = (above - palette.snow_line) / (0.2 * abs(palette.snow_line) + 5.0) + 3.0 * (vast.w - 0.5) + 2.0 * (broad.w - 0.5);
    let alpine = ramp(-2.4, -0.4, snowy);
    let steepness = lie.slope + 1.3 * (broad.w - 0.5) + 1.6 * (0.5 - middle.x) + 0.8 * (lie.open - 0.85) + 0.7 * (0.5 - fine.x) + 0.5 * alpine + (0.6 - palette.growth) * select(0.7, 2.2 * ramp(2.0, 8.0, above), palette.growth > 0.6);
    let banked = ramp(0.6, 0.35, lie.freeboard + (2.5 * (middle.w - 0.5) + 0.8 * (fine.x - 0.5)) * ramp(0.0, 0.3, lie.freeboard));
    let rock = (1.0 - 0.8 * banked * ramp(2.0, 0.5, above)) * ramp(-0.08 * blur, 0.08 * blur, steepness - 1.12 + 0.85 * ramp(9.0, 3.0, abs(above)) * ramp(0.15, 0.35, lie.slope));
    let fertile = palette.growth + 0.9 * (vast.w - 0.5) * ramp(0.0, 0.2, palette.growth) + 0.35 * (0.85 - lie.open) - 0.55 * alpine;
    let inland = (1.0 - banked) * ramp(0.0, 0.7, above - environment.run_up - 1.7 + (7.0 * (broad.x - 0.5) + 5.0 * (middle.w - 0.5)) * ramp(0.0, 2.0, above - environment.run_up));
    let growth = inland * ramp(0.12 - 0.04 * blur, 0.12 + 0.04 * blur, fertile + 0.5 * (broad.x + middle.w - 1.0)) * ramp(0.0, 0.05, palette.growth);
    let forest = ramp(-0.035 * blur, 0.035 * blur, middle.x + 0.3 * (fine.x - 0.5) + 0.9 * (broad.w - 0.5) + 0.07 * ramp(3.0, 9.0, above) + 0.55 * fertile + 0.5 * max(fertile - 0.6, 0.0) - 0.82);
    let reef = ramp(0.52, 0.66, broad.w + 0.45 * (middle.x - 0.5) + 0.35 * (fine.x - 0.5)) * ramp(-1.2, -3.0, above);
    let snow = ramp(-0.1 * blur, 0.1 * blur, snowy + 2.0 * (middle.w - 0.5) - 1.1 * lie.slope + 0.4) * ramp(0.0, 0.5, above);
    return Cover(rock, growth, forest, reef, snow, banked, alpine, fertile);
}

// The height over sea level up to which waves keep the ground wet.
fn wet_line(heaps: Heaps) -> f32 {
    return environment.run_up * max(1.05 + 2.4 * (heaps.broad.w - 0.5), 0.6) + 0.05;
}
