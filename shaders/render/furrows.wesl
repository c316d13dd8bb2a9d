// Noise whose ridges all run one way, however that way turns from place to place (Gabor noise; Lagae and others 2009).

import package::constants::PATTERN_PERIOD;
import package::gpu::math::{phasor, ramp, random4};

// The cosine and the sine of a phase that grows along the unit vector `across`, by a turn in `size` metres, which is a
// power of two. `point` is in the patterns.
fn furrows(point: vec2f, across: vec2f, size: f32) -> vec2f {
    let cells = point / size;
    let first = floor(cells);
    var sum = vec2f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let cell = first + vec2f(vec2u(corner & 1u, corner >> 1u));
        let offset = cells - cell;
        let random = random4(vec2i(cell) & vec2i(i32(PATTERN_PERIOD / size) - 1), 5u);
        sum += phasor(dot(offset, across) * (0.7 + 0.6 * random.y) + random.x) * (ramp(1.0, 0.0, abs(offset.x)) * ramp(1.0, 0.0, abs(offset.y)));
    }
    return sum;
}
