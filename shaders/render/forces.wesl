// The `buoyancy` view: each body's centres, forces and waterline, over the finished picture.

import package::gpu::math::ramp;
import package::render::camera::{camera, projected};
import package::render::solids::{ModelVertex, SolidPoint, center_of, posed, solids, states};
import package::water::records::clock;

const WEIGHT_COLOR = vec3f(1.0, 0.25, 0.2);
const BUOYANCY_COLOR = vec3f(0.2, 1.0, 0.4);
const FLUID_COLOR = vec3f(1.0, 0.85, 0.1);
const WATERLINE_COLOR = vec3f(0.2, 0.9, 1.0);

// A dot with an arrow from it. Lengths are in strokes, which are 1/500 of the picture's height and at least a pixel.
struct Mark {
    @builtin(position) clip: vec4f,
    // Along the arrow from the dot, and across it.
    @location(0) @interpolate(linear) at: vec2f,
    // Colour, and the arrow's length.
    @location(1) @interpolate(flat) look: vec4f,
}

fn stroke_pixels() -> f32 {
    return max(camera.viewport.y / 500.0, 1.0);
}

// Six vertices each for buoyancy, the water's other forces, and weight.
@vertex
fn mark_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) body: u32) -> Mark {
    let state = states[body];
    let mark = vertex / 6u;
    let weight = solids[body].mass * clock.gravity;
    let force = array(state.buoyant_force, state.fluid_force, vec3f(0.0, -weight, 0.0))[mark];
    let start = center_of(state) + select(vec3f(0.0), state.center_of_buoyancy, mark == 0u);
    // Weight is as long as the body's radius, and the others are to the same scale until they are four times that.
    let arrow = force * solids[body].radius / max(weight, 0.25 * length(force));
    let tail = projected(start);
    let tip = projected(start + arrow);
    if solids[body].is_fixed != 0u || min(tail.w, tip.w) < camera.near || (mark < 2u && state.submerged_volume <= 0.0) {
        return Mark(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(0.0), vec4f(0.0));
    }
    let per_stroke = 2.0 * stroke_pixels() / camera.viewport;
    let span = (tip.xy / tip.w - tail.xy / tail.w) / per_stroke + vec2f(0.0, 1e-3);
    let way = normalize(span);
    let corner = vec2((0x32u >> (vertex % 6u)) & 1u, (0x2cu >> (vertex % 6u)) & 1u) == vec2u(1u);
    let at = select(vec2f(-7.0), vec2f(length(span) + 7.0, 7.0), corner);
    let clip = tail.xy / tail.w + (way * at.x + vec2f(-way.y, way.x) * at.y) * per_stroke;
    return Mark(vec4f(clip, 0.0, 1.0), at, vec4f(array(BUOYANCY_COLOR, FLUID_COLOR, WEIGHT_COLOR)[mark], length(span)));
}

// `outside` is in strokes. A dark rim keeps the ink clear against foam and sky.
fn inked(color: vec3f, outside: f32) -> vec4f {
    return vec4f(color * ramp(0.5, -0.5, outside), 0.7 * ramp(1.8, 0.6, outside) + 0.3 * ramp(0.5, -0.5, outside));
}

@fragment
fn mark_fragment(mark: Mark) -> @location(0) vec4f {
    let to_tip = mark.look.w - mark.at.x;
    let half_width = select(1.0, 0.45 * to_tip, to_tip < 10.0);
    let arrow = max(abs(mark.at.y) - half_width, -mark.at.x);
    // The green dot is the larger, so that it shows behind the red one.
    return inked(mark.look.rgb, min(arrow, length(mark.at) - mix(4.8, 3.2, mark.look.r)));
}

@vertex
fn waterline_vertex(vertex: ModelVertex) -> SolidPoint {
    return posed(vertex);
}

@fragment
fn waterline_fragment(point: SolidPoint) -> @location(0) vec4f {
    let height = point.local.w;
    let per_pixel = length(vec2f(dpdx(height), dpdy(height)));
    return inked(WATERLINE_COLOR, abs(height) / max(per_pixel * stroke_pixels(), 1e-9) - 0.9);
}
