// Draws boulders and stones. Each is a ball that random planes have cut, with its edges worn round.

import package::constants::MATERIAL_LAND;
import package::gpu::math::{hash, phasor, ramp};
import package::render::camera::{camera, projected};
import package::render::environment::{BILLOWS, environment, patterns, unpack_billows, wrapping};
import package::render::light::{fresnel, matt_light, object_transmission, sky_radiance};
import package::render::outputs::{Outputs, outputs};
import package::render::plant_list::listed;
import package::render::planting_record::unpack_halves;

const FACETS: u32 = 13;

struct BoulderPoint {
    @builtin(position) clip: vec4f,
    // Position, and height over the ground in its own heights.
    @location(0) placed: vec4f,
    @location(1) normal: vec3f,
    // In metres from its middle, moved at random.
    @location(2) local: vec3f,
    @location(3) @interpolate(flat) color: vec4f,
    @location(4) @interpolate(flat) air: vec4f,
}

// A corner of a sphere's mesh: a square of `side` by `side` cells, folded as an octahedron.
fn on_ball(triangle: u32, corner: u32, side: u32) -> vec3f {
    let cell = vec2u(triangle / 2u % side, triangle / 2u / side);
    let at = corner + triangle % 2u;
    // Diagonals follow the folds.
    let is_flipped = (cell.x < side / 2u) != (cell.y < side / 2u);
    let point = vec2f(cell + vec2u((at & 1u) ^ u32(is_flipped), at / 2u)) / f32(side) * 2.0 - 1.0;
    let rise = 1.0 - abs(point.x) - abs(point.y);
    let level = select(point, (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0)), rise < 0.0);
    return normalize(vec3f(level.x, rise, level.y));
}

@vertex
fn boulder_vertex(@builtin(vertex_index) vertex: u32) -> BoulderPoint {
    let item = listed(vertex);
    let stone = item.plant;
    let toward = on_ball(item.triangle, item.corner, max(u32(sqrt(0.5 * f32(item.triangles)) + 0.5), 2u));
    // The planes' p-norm, whose gradient is the normal.
    let roundness = 14.0 + f32(stone.seed & 31u);
    var sum = vec4f(toward, 1.0) * pow(0.85, roundness);
    for (var facet = 0u; facet < FACETS; facet++) {
        let random = unpack4x8unorm(hash(stone.seed + facet));
        let rise = 1.0 - 1.7 * (f32(facet) + random.x) / f32(FACETS);
        let plane = vec3f(phasor(0.382 * f32(facet) + 0.3 * random.y + f32(stone.seed >> 24u) / 256.0) * sqrt(1.0 - rise * rise), rise).xzy;
        sum += vec4f(plane, 1.0) * pow(max(dot(plane, toward), 0.2) / (0.52 + 0.48 * random.z), roundness);
    }
    let own = unpack4x8unorm(hash(stone.seed + 99u));
    let radii = vec3f(stone.radius * (0.75 + 0.5 * own.x), stone.height, stone.radius * (1.25 - 0.5 * own.x));
    let turn = phasor(own.y);
    let axes = mat3x3f(turn.x, 0.0, turn.y, 0.0, 1.0, 0.0, -turn.y, 0.0, turn.x);
    let offset = axes * (toward * radii * pow(sum.w, -1.0 / roundness)) + vec3f(0.0, 0.2 * stone.height, 0.0);
    let position = stone.position + offset;
    let clearance = (offset.y - dot(offset.xz, unpack2x16float(stone.slope))) / stone.height;
    let clip = select(projected(position), vec4f(0.0, 0.0, -1.0, 1.0), item.triangles == 0u);
    return BoulderPoint(clip, vec4f(position, clearance), normalize(axes * (sum.xyz / radii)), offset + 40.0 * own.zwy, unpack_halves(stone.color), unpack_halves(stone.air));
}

@fragment
fn boulder_fragment(point: BoulderPoint) -> Outputs {
    let position = point.placed.xyz;
    let facet = normalize(cross(dpdy(position), dpdx(position)) + vec3f(0.0, 1e-20, 0.0));
    let smooth_normal = normalize(point.normal + 0.8 * faceForward(facet, position, facet));
    let top = unpack_billows(textureSampleBias(patterns, wrapping, point.local.xz / 3.1, BILLOWS, camera.detail_bias));
    let side = unpack_billows(textureSampleBias(patterns, wrapping, vec2f(point.local.x + point.local.z, 1.8 * point.local.y) / 3.1, BILLOWS, camera.detail_bias));
    let level = ramp(0.35, 0.75, abs(smooth_normal.y));
    let grain = mix(side, top, level);
    let normal = normalize(smooth_normal - 0.55 * mix(side.yzy * vec3f(0.7, 1.4, 0.7), vec3f(top.y, 0.0, top.z), level));
    let above = position.y + camera.eye.y - environment.sea_level;
    // Spray wets rock far higher than the swash wets sand.
    let wet = ramp(0.3, -0.2, above - 1.7 * environment.run_up - 0.25 + 1.5 * (grain.w - 0.5));
    let albedo = point.color.rgb * saturate(2.4 * grain.w + 1.2 * grain.x - 0.9) * mix(1.15, mix(0.38, 0.8, ramp(0.0, -0.8, above)), wet);
    let openness = mix(0.3, 1.0, ramp(-0.1, 0.9, point.placed.w));
    var color = albedo * matt_light(normal, point.color.a * object_transmission(position + 0.06 * smooth_normal), openness);
    let view = -normalize(position);
    color = mix(color, sky_radiance(reflect(-view, normal), 0.2), wet * openness * ramp(-0.3, 0.0, above) * 0.6 * fresnel(dot(normal, view) + 0.2));
    return outputs(color * point.air.a + point.air.rgb, MATERIAL_LAND, point.clip.xy, position);
}
