// Rock that has split into blocks along its joints. They are cells in space (Worley 1996), so no slope stretches them.

import package::constants::PATTERN_PERIOD;
import package::gpu::math::{ramp, random4};

struct Blocks {
    shade: f32,
    // Of a block's face, from the slope that it lies in.
    tilt: vec3f,
}

// `size` is a power of two. Blocks are half as tall as they are wide.
fn blocks_of(point: vec3f, size: f32, footprint: f32) -> Blocks {
    let shown = ramp(0.6 * size, 0.2 * size, footprint);
    if shown <= 0.0 {
        return Blocks(1.0, vec3f(0.0));
    }
    let cells = point * vec3f(1.0, 2.0, 1.0) / size;
    var nearest = vec2f(9.0);
    var own = vec4f(0.5);
    for (var corner = 0u; corner < 8u; corner++) {
        let cell = floor(cells) + vec3f(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u));
        let random = random4(vec2i(cell.xz) & vec2i(i32(PATTERN_PERIOD / size) - 1), bitcast<u32>(i32(cell.y)));
        let reach = distance(cell + 0.7 * (random.xyz - 0.5), cells);
        own = select(own, random, reach < nearest.x);
        nearest = vec2f(min(nearest.x, reach), clamp(reach, nearest.x, nearest.y));
    }
    // Only some joints have opened.
    let crack = ramp(0.02 + 0.2 * own.w * own.w, 0.0, nearest.y - nearest.x);
    return Blocks(mix(1.0, (0.8 + 0.55 * fract(9.0 * own.x)) * (1.0 - 0.55 * crack), shown), (fract(5.0 * own.yzx) - 0.5) * shown);
}

// `point` is in the patterns, with its height over sea level.
fn blocks_at(point: vec3f, footprint: f32) -> Blocks {
    let large = blocks_of(point, 8.0, footprint);
    let small = blocks_of(point + 3.0 * large.tilt, 2.0, footprint);
    return Blocks(large.shade * small.shade, large.tilt + 0.8 * small.tilt);
}
