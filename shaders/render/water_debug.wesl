// The debug views of the water. Their numbers reach the screen as they are, with no tone curve.

import package::constants::{MESH_CELLS, VIEW_CASCADES, VIEW_FLOW, VIEW_FOAM, VIEW_NORMALS, VIEW_ROUGHNESS, VIEW_TILES};
import package::gpu::math::{TAU, ramp};
import package::render::environment::environment;
import package::render::water_look::look;

struct Findings {
    normal: vec3f,
    // Of the slopes inside the pixel.
    variance: f32,
    foam: f32,
    // Position in the tile's cells, and the tile's level.
    grid: vec2f,
    level: f32,
    rest: vec2f,
    current: vec2f,
}

// A hue for each body, a shade for each level, and a line round each tile.
fn tile_color(found: Findings) -> vec3f {
    let within = found.grid - 100.0 * found.level;
    let from_border = min(within, f32(MESH_CELLS) - within) / max(fwidth(within), vec2f(1e-6));
    let hue = 0.55 + 0.4 * cos(TAU * (0.382 * f32(look.body) + vec3f(0.45, 0.15, 0.0)));
    return hue * (1.0 - 0.2 * (found.level % 3.0)) * mix(0.15, 1.0, ramp(0.2, 1.0, min(from_border.x, from_border.y)));
}

// Grey where the water stands. Red rises with the current to the east and blue with that to the south, fully at 4 m/s.
// Each dart points downstream, and they lie on a grid that keeps them some 20 pixels long.
fn flow_color(rest: vec2f, current: vec2f) -> vec3f {
    let per_pixel = max(length(fwidth(rest)), 1e-4);
    let spacing = min(exp2(ceil(log2(12.0 * per_pixel))), 64.0);
    let within = fract(rest / spacing) - 0.5;
    let speed = length(current);
    let heading = current / max(speed, 1e-6);
    let inside = min(0.22 * (0.4 - dot(within, heading)) - abs(heading.x * within.y - heading.y * within.x), dot(within, heading) + 0.4);
    let dart = ramp(0.0, per_pixel / spacing, inside) * ramp(0.02, 0.2, speed);
    return mix(saturate(vec3f(0.5 + current.x / 8.0, 0.5, 0.5 + current.y / 8.0)), vec3f(1.0), dart);
}

fn debug_color(found: Findings) -> vec3f {
    let across = vec3f(found.grid, found.grid.x - found.grid.y);
    let from_line = (0.5 - abs(fract(across) - 0.5)) / max(fwidth(across), vec3f(1e-6));
    let shade = 0.35 + 0.65 * saturate(dot(found.normal, normalize(vec3f(0.6, 0.5, 0.4))));
    let on_line = ramp(0.6, 0.0, min(min(from_line.x, from_line.y), from_line.z));
    var color = mix(shade * vec3f(0.05, 0.2, 0.32), vec3f(0.85, 0.95, 1.0), on_line);
    color = select(color, shade * (0.55 + 0.35 * cos(TAU * (0.382 * found.level + vec3f(0.0, 0.33, 0.67)))), environment.debug_view == VIEW_CASCADES);
    color = select(color, 0.5 + 0.5 * found.normal, environment.debug_view == VIEW_NORMALS);
    color = select(color, tile_color(found), environment.debug_view == VIEW_TILES);
    color = select(color, flow_color(found.rest, found.current), environment.debug_view == VIEW_FLOW);
    color = select(color, vec3f(found.foam), environment.debug_view == VIEW_FOAM);
    return select(color, vec3f(0.0, 2.0 * sqrt(found.variance), 0.0), environment.debug_view == VIEW_ROUGHNESS);
}
