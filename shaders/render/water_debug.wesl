// The debug views of the water. Their numbers reach the screen as they are, with no tone curve.

import package::constants::{VIEW_CASCADES, VIEW_FOAM, VIEW_NORMALS, VIEW_ROUGHNESS};
import package::gpu::math::{TAU, ramp};
import package::render::frame::frame;

struct Findings {
    normal: vec3f,
    // Of the slopes inside the pixel.
    variance: f32,
    foam: f32,
    // Position in the tile's cells, and the tile's level.
    grid: vec2f,
    level: f32,
}

fn debug_color(found: Findings) -> vec3f {
    let across = vec3f(found.grid, found.grid.x - found.grid.y);
    let from_line = (0.5 - abs(fract(across) - 0.5)) / max(fwidth(across), vec3f(1e-6));
    let shade = 0.35 + 0.65 * saturate(dot(found.normal, normalize(vec3f(0.6, 0.5, 0.4))));
    let on_line = ramp(0.6, 0.0, min(min(from_line.x, from_line.y), from_line.z));
    var color = mix(shade * vec3f(0.05, 0.2, 0.32), vec3f(0.85, 0.95, 1.0), on_line);
    color = select(color, shade * (0.55 + 0.35 * cos(TAU * (0.382 * found.level + vec3f(0.0, 0.33, 0.67)))), frame.debug_view == VIEW_CASCADES);
    color = select(color, 0.5 + 0.5 * found.normal, frame.debug_view == VIEW_NORMALS);
    color = select(color, vec3f(found.foam), frame.debug_view == VIEW_FOAM);
    return select(color, vec3f(0.0, 2.0 * sqrt(found.variance), 0.0), frame.debug_view == VIEW_ROUGHNESS);
}
