// Draws rigid bodies straight from the buffer that moves them.

import package::bodies::state::{Solid, State};
import package::constants::{CELL, HAS_TERRAIN};
import package::gpu::{features::has, math::{ramp, random4, rotate}};
import package::render::clouds::cloud_transmission;
import package::render::frame::{BILLOWS, frame, patterns, projected, unpack_billows, wrapping};
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, matt_light, object_transmission, sky_radiance};

// `shape::Finish`.
const PLANKS: u32 = 0;
const ROUGH: u32 = 1;
const METAL: u32 = 3;

@group(3) @binding(0) var<storage> solids: array<Solid>;
@group(3) @binding(1) var<storage> states: array<State>;

struct SolidPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    // Metres from the middle of the face, along its longer side first; and its half size.
    @location(1) face: vec4f,
    // The face's normal and the height over the water.
    @location(2) facing: vec4f,
    @location(3) tangent: vec3f,
    @location(4) @interpolate(flat) body_and_face: vec2u,
}

// Two triangles a face, with no vertex buffer and no instancing.
fn box_corner(vertex: u32) -> SolidPoint {
    let body = vertex / 36u;
    let face = vertex % 36u / 6u;
    let solid = solids[body];
    let state = states[body];
    let side = select(-1.0, 1.0, face >= 3u);
    let axis = select(vec3f(0.0), vec3f(1.0), vec3u(face % 3u) == vec3u(0u, 1u, 2u));
    var u = axis.zxy;
    var v = axis.yzx * side;
    // Boards run along a face's longer side, and level on a square one.
    let lengths = solid.half_size * vec3f(1.0, 0.999, 1.0);
    if dot(u, lengths) < abs(dot(v, lengths)) {
        let longer = v;
        v = -u;
        u = longer;
    }
    let corner = vec2f((vec2u(0x0eu, 0x1cu) >> vec2u(vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let local = (axis * side + u * corner.x + v * corner.y) * solid.half_size - solid.center_of_mass;

    let rotation = normalize(mix(state.rotation, state.last_rotation, frame.step_lag));
    let cells = vec2f(state.cell - frame.cell) * CELL;
    let arm = rotate(rotation, local);
    let position = (vec3f(cells.x, 0.0, cells.y) + state.position - frame.eye) - state.last_move * frame.step_lag + arm;
    let half_size = abs(vec2f(dot(u, solid.half_size), dot(v, solid.half_size)));
    let facing = vec4f(rotate(rotation, axis * side), arm.y - state.water_above);
    return SolidPoint(projected(position), vec4f(position, 1.0), vec4f(corner * half_size, half_size), facing, rotate(rotation, u), vec2u(body, face));
}

@vertex
fn solid_vertex(@builtin(vertex_index) vertex: u32) -> SolidPoint {
    var point = box_corner(vertex);
    point.placed.w = cloud_transmission(point.placed.xyz);
    if has(HAS_TERRAIN) {
        point.placed.w *= land_transmission(point.placed.xyz, ground_map_at(point.placed.xyz));
    }
    return point;
}

@vertex
fn shadow_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return frame.shadow_projection * vec4f(box_corner(vertex).placed.xyz, 1.0);
}

@fragment
fn pick_solid(point: SolidPoint) -> @location(0) vec4f {
    return vec4f(point.placed.xyz, -1.0 - f32(point.body_and_face.x));
}

struct Carving {
    shade: f32,
    // Tilt along the face's two axes.
    tilt: vec2f,
    // Coordinates in which the grain runs along x.
    grain: vec2f,
}

// Boards inside a frame of battens, with a brace across.
fn crate_face(point: vec2f, half_size: vec2f, blur: f32, salt: u32) -> Carving {
    let batten = min(0.24 * min(half_size.x, half_size.y), 0.3);
    let inset = half_size - abs(point) - batten;
    let diagonal = normalize(half_size - batten);
    let off_brace = dot(point, vec2f(-diagonal.y, diagonal.x));
    let from_raised = min(min(inset.x, inset.y), abs(off_brace) - 0.45 * batten);
    let board_width = 2.0 * (half_size.y - batten) / max(round((half_size.y - batten) / (0.75 * batten)), 1.0);
    let boards = (point.y + half_size.y - batten) / board_width;

    var board = floor(boards);
    var grain = point;
    var seam = (0.5 - abs(fract(boards) - 0.5)) * board_width;
    if from_raised < 0.0 {
        let is_rail = inset.y < 0.0;
        let is_post = inset.x < 0.0 && !is_rail;
        board = select(select(-1.0, sign(point.x) - 3.0, is_post), sign(point.y) - 6.0, is_rail);
        grain = select(select(vec2f(dot(point, diagonal), off_brace), point.yx, is_post), point, is_rail);
        seam = min(abs(inset.y), select(abs(inset.x), 1.0, is_rail));
    }
    let random = random4(vec2i(i32(board), 0), salt);
    let gap = 0.045 * batten;
    let groove = 1.0 - 0.8 * gap / (gap + blur) * ramp(gap + blur, 0.0, seam - 0.5 * gap);
    let recess = mix(1.08, mix(0.45, 0.88, ramp(0.0, 0.55 * batten, from_raised)), ramp(-blur, blur, from_raised));
    let bevel = sign(point) * vec2f(ramp(-0.85 * batten, -batten, inset.x), ramp(-0.85 * batten, -batten, inset.y));
    return Carving(groove * recess * (0.78 + 0.4 * random.x), 0.8 * bevel + 0.08 * (random.zw - 0.5), grain + 9.0 * random.yz);
}

@fragment
fn solid_fragment(point: SolidPoint) -> @location(0) vec4f {
    let position = point.placed.xyz;
    let distance = length(position);
    let view = -position / distance;
    let solid = solids[point.body_and_face.x];
    let blur = length(fwidth(point.face.xy)) * 0.5;
    let edge = ramp(0.02, 0.0, min(point.face.z - abs(point.face.x), point.face.w - abs(point.face.y)) / point.face.w);
    var carving = Carving(1.0 + 0.2 * edge, vec2f(0.0), point.face.xy + f32(point.body_and_face.y));
    var stretch = vec2f(0.5);
    if solid.finish == PLANKS {
        carving = crate_face(point.face.xy, point.face.zw, blur, point.body_and_face.x * 6u + point.body_and_face.y);
        stretch = vec2f(0.12, 1.7);
    }
    let level = log2(blur * stretch.y * f32(textureDimensions(patterns).x));
    let mottle = unpack_billows(textureSampleLevel(patterns, wrapping, carving.grain * stretch, BILLOWS, level));
    let is_matt = solid.finish <= ROUGH;
    let tilt = carving.tilt + mottle.yz * select(0.015, 0.08, is_matt);
    let normal = normalize(point.facing.xyz + tilt.x * point.tangent + tilt.y * cross(point.facing.xyz, point.tangent));

    let wet = ramp(0.24, 0.14, point.facing.w + 0.25 * (mottle.w - 0.5));
    let albedo = solid.color * carving.shade * (1.0 + select(0.5, 2.0, is_matt) * (mottle.w - 0.5)) * mix(1.0, select(0.9, 0.48, is_matt), wet);
    let gloss = select(1.0, mix(0.15, 0.8, wet), is_matt);
    let mirrored = reflect(-view, normal);
    let sky = sky_radiance(mirrored, 0.25) * mix(0.25, 1.0, ramp(-0.1, 0.1, mirrored.y));
    let sunlit = point.placed.w * object_transmission(position + 0.1 * point.facing.xyz);
    let highlight = frame.light * sunlit * pow(max(dot(mirrored, frame.light_direction), 1e-4), 50.0) * 4.0;
    let metal = select(0.0, 0.6, solid.finish == METAL);
    let reflectance = mix(vec3f(gloss * fresnel(dot(normal, view) + 0.15)), albedo, metal);
    let color = albedo * (1.0 - metal) * matt_light(normal, sunlit, 1.0) + reflectance * (sky + highlight);
    let air = air_between(position);
    return vec4f(color * air.a + air.rgb, -min(distance, 6e4));
}
