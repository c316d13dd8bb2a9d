// Draws rigid bodies straight from the buffer that moves them.

import package::bodies::state::{Solid, State, between};
import package::constants::{FINISH_UNSEEN, HAS_TERRAIN, IS_LAVISH, KIND_MASONRY, MATERIAL_OBJECT, PAINT_DECK, PAINT_GLASS, PAINT_TOPSIDES, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{ramp, rotate}};
import package::render::camera::{camera, projected, sample_noise};
import package::render::environment::{environment, grazing};
import package::render::{clouds::cloud_transmission, coat::{Coat, blended, coat_radiance, wetted}};
import package::render::finishes::{Spot, finished, laid_deck, weedy, worn};
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, object_transmission, sky_radiance};
import package::render::materials::{Texturing, colors, coverage, map_emission, map_openness, mapped, materials};
import package::render::{holds::{hold_about, holds}, outputs::{Outputs, outputs, picked}};

// As in `spindrift_model::Vertex`.
const OBJECT_MATERIAL: f32 = -2.0;
// A texel that hides this much of what is behind it is drawn with the solids.
const OPAQUE: f32 = 0.97;

struct DrawnPart {
    // In the frame of its body's shape.
    rotation: vec4f,
    position: vec3f,
    body: u32,
    scale: vec3f,
    kind: u32,
    color: vec3f,
    finish: u32,
}

@group(2) @binding(0) var<storage> solids: array<Solid>;
@group(2) @binding(1) var<storage> states: array<State>;
@group(2) @binding(2) var<storage> parts: array<DrawnPart>;

struct ModelVertex {
    @builtin(instance_index) part: u32,
    // With the texture's u, and its v.
    @location(0) position: vec4f,
    @location(1) normal: vec4f,
}

// What a mesh's vertex has besides.
struct Paint {
    // Reflectance, and the texture's layer.
    @location(2) color: vec4f,
    // Roughness, metalness, and the second u and v.
    @location(3) surface: vec4f,
    // How far an animation has moved it since the frame before, and its material.
    @location(4) moved: vec4f,
}

struct SolidPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    // Position in the part's frame, and height over the water.
    @location(1) local: vec4f,
    @location(2) normal: vec3f,
    @location(3) @interpolate(flat) part: u32,
    // The body's attitude.
    @location(4) @interpolate(flat) rotation: vec4f,
    // Where it was in the frame before.
    @location(5) previous: vec3f,
}

// A `SolidPoint`, and then its paint.
struct MeshPoint {
    @builtin(position) clip: vec4f,
    @location(0) placed: vec4f,
    @location(1) local: vec4f,
    @location(2) normal: vec3f,
    @location(3) @interpolate(flat) part: u32,
    @location(4) @interpolate(flat) rotation: vec4f,
    @location(5) previous: vec3f,
    @location(6) color: vec3f,
    @location(7) uv: vec4f,
    // Roughness, metalness, material and layer.
    @location(8) @interpolate(flat) surface: vec4f,
}

// A body's centre of mass at the drawn moment.
fn center_of(state: State) -> vec3f {
    return between(camera.cell, camera.eye, state.cell, state.position) - state.last_move * environment.step_lag;
}

fn posed(vertex: ModelVertex) -> SolidPoint {
    let part = parts[vertex.part];
    let state = states[part.body];
    let local = vertex.position.xyz * part.scale;
    let rotation = normalize(mix(state.rotation, state.last_rotation, environment.step_lag));
    let in_body = rotate(part.rotation, local) + part.position - solids[part.body].center_of_mass;
    let arm = rotate(rotation, in_body);
    // The last step's motion is taken to have lasted since the frame before.
    let steps = environment.elapsed * f32(STEPS_PER_SECOND);
    let previous_arm = rotate(normalize(mix(state.rotation, state.last_rotation, environment.step_lag + steps)), in_body);
    let position = center_of(state) + arm;
    let over_water = arm.y - state.water_above + dot(arm.xz, state.water_normal.xz) / max(state.water_normal.y, 0.5);
    return SolidPoint(projected(position), vec4f(position, 1.0), vec4f(local, over_water), vertex.normal.xyz, vertex.part, rotation, center_of(state) - state.last_move * steps + previous_arm);
}

fn posed_in_light(vertex: ModelVertex) -> SolidPoint {
    var point = posed(vertex);
    point.placed.w = cloud_transmission(point.placed.xyz);
    if has(HAS_TERRAIN) {
        point.placed.w *= land_transmission(point.placed.xyz, ground_map_at(point.placed.xyz));
    }
    point.clip *= f32(parts[vertex.part].finish != FINISH_UNSEEN);
    return point;
}

fn painted(point: SolidPoint, vertex: ModelVertex, paint: Paint) -> MeshPoint {
    let uv = vec4f(vertex.position.w, vertex.normal.w, paint.surface.zw);
    let previous = point.previous - rotate(point.rotation, paint.moved.xyz);
    return MeshPoint(point.clip, point.placed, point.local, point.normal, point.part, point.rotation, previous, paint.color.rgb, uv, vec4f(paint.surface.xy, paint.moved.w, paint.color.w));
}

fn base_texel(point: MeshPoint) -> vec4f {
    let layer = i32(point.surface.w);
    return select(vec4f(1.0), textureSample(colors, grazing, point.uv.xy, max(layer, 0)), layer >= 0);
}

// See `coverage`.
fn covered(point: MeshPoint, texel: vec4f) -> vec2f {
    return coverage(materials[u32(point.surface.z)], texel.a);
}

// What is seen of a point that lies `depth` under the water in a hold.
fn through_pool(color: vec3f, position: vec3f, depth: f32) -> vec3f {
    let ray = normalize(position);
    let path = min(depth / max(-ray.y, 0.3), 20.0);
    let seen = mix(environment.sky_light * vec3f(0.01, 0.05, 0.06), 0.7 * color, exp(-path * vec3f(2.2, 1.1, 1.0)));
    return mix(seen, sky_radiance(ray * vec3f(1.0, -1.0, 1.0), 0.03), (0.03 + fresnel(-ray.y)) * ramp(0.0, 0.005, depth));
}

// `wettable` is 0 for what stays dry below the waterline.
fn shaded(point: SolidPoint, dry: Coat, wettable: f32, openness: f32, emitted: vec3f) -> vec3f {
    let position = point.placed.xyz;
    let distance = length(position);
    let normal = rotate(point.rotation, rotate(parts[point.part].rotation, dry.normal));
    let lapping = 0.025 * (sin(dot(point.local.xyz, vec3f(7.0, 3.0, 5.0))) + sin(dot(point.local.xyz, vec3f(-11.0, 5.0, 17.0))));
    let hold = hold_about(position + 0.01 * normal, 0.004);
    let under_pool = select(-1e6, holds.list[max(hold, 0)].pool_height - position.y, hold >= 0);
    let wet = select(wettable * ramp(0.22, 0.12, point.local.w + lapping), ramp(-0.06, 0.0, under_pool), hold >= 0);
    let sunlit = point.placed.w * object_transmission(position + 0.1 * normal);
    var color = coat_radiance(wetted(dry, wet, ramp(-0.25, -0.05, point.local.w)), normal, -position / distance, sunlit, openness) + emitted;
    if under_pool > 0.0 {
        color = through_pool(color, position, under_pool);
    }
    let air = air_between(position);
    return color * air.a + air.rgb;
}

@vertex
fn solid_vertex(vertex: ModelVertex) -> SolidPoint {
    return posed_in_light(vertex);
}

@vertex
fn unlit_vertex(vertex: ModelVertex) -> SolidPoint {
    return posed(vertex);
}

// All but the selected body shrink to a point.
@vertex
fn mask_vertex(vertex: ModelVertex) -> @builtin(position) vec4f {
    return select(vec4f(0.0, 0.0, 0.0, 1.0), posed(vertex).clip, environment.selected == -1 - i32(parts[vertex.part].body));
}

@fragment
fn mask_solid() -> @location(0) vec4f {
    return vec4f(1.0);
}

@fragment
fn pick_solid(point: SolidPoint) -> @location(0) vec4f {
    return picked(point.placed.xyz, parts[point.part].body);
}

@fragment
fn solid_fragment(point: SolidPoint) -> Outputs {
    let part = parts[point.part];
    let spot = Spot(point.local.xyz, normalize(point.normal), 0.5 * length(fwidth(point.local.xyz)), point.part);
    var coat = finished(part.color, part.finish, part.kind, part.scale, spot);
    if part.kind == KIND_MASONRY {
        coat = weedy(coat, spot, point.placed.y + camera.eye.y - environment.sea_level);
    }
    return outputs(shaded(point, coat, 1.0, 1.0, vec3f(0.0)), MATERIAL_OBJECT, point.clip.xy, point.previous);
}

@vertex
fn mesh_vertex(vertex: ModelVertex, paint: Paint) -> MeshPoint {
    return painted(posed_in_light(vertex), vertex, paint);
}

@vertex
fn unlit_mesh_vertex(vertex: ModelVertex, paint: Paint) -> MeshPoint {
    return painted(posed(vertex), vertex, paint);
}

@fragment
fn mesh_shadow_fragment(point: MeshPoint) {
    if covered(point, base_texel(point)).y < 0.5 {
        discard;
    }
}

@fragment
fn pick_mesh(point: MeshPoint) -> @location(0) vec4f {
    if covered(point, base_texel(point)).y < 0.05 {
        discard;
    }
    return picked(point.placed.xyz, parts[point.part].body);
}

fn mesh_radiance(point: MeshPoint, texel: vec3f) -> vec3f {
    let part = parts[point.part];
    let across = dpdx(point.local.xyz);
    let down = dpdy(point.local.xyz);
    // The triangle's own side toward the eye decides, as files have normals and windings that point either way.
    let facing = normalize(cross(normalize(down), normalize(across)));
    let normal = normalize(point.normal * sign(dot(point.normal, facing)) + 1e-3 * facing);
    let spot = Spot(point.local.xyz, normal, 0.5 * length(abs(across) + abs(down)), point.part);
    // A boat's side is its own colour between two stripes, which are drawn here so that their edges are smooth.
    let between_stripes = saturate(0.5 + (0.32 - abs(point.uv.y - 0.53)) / max(fwidth(point.uv.y), 1e-5));
    let material = materials[u32(point.surface.z)];
    let at = Texturing(point.uv, dpdx(point.uv), dpdy(point.uv));
    var coat = mapped(Coat(point.color * texel, normal, point.surface.x, point.surface.y), material, at, across, down);
    let layer = point.surface.w;
    if layer == OBJECT_MATERIAL || layer == PAINT_TOPSIDES {
        let own = finished(part.color, part.finish, part.kind, part.scale, spot);
        coat = blended(coat, own, select(1.0, between_stripes, layer == PAINT_TOPSIDES));
        if layer == PAINT_TOPSIDES {
            coat = worn(coat, spot, point.uv.y);
        }
    } else if layer == PAINT_DECK {
        coat = laid_deck(coat, spot);
    } else if layer == PAINT_GLASS {
        // Tinted glass is clear from within. From outside, each of the frames that are joined looks through other pixels.
        let head_on = abs(dot(rotate(point.rotation, normal), normalize(point.placed.xyz)));
        if dot(point.normal, facing) < 0.0 || (has(IS_LAVISH) && sample_noise(point.clip.xy) < 0.6 * sqrt(head_on)) {
            discard;
        }
    }
    let solid = SolidPoint(point.clip, point.placed, point.local, normal, point.part, point.rotation, point.previous);
    return shaded(solid, coat, f32(layer != PAINT_DECK), map_openness(material, at), map_emission(material, at));
}

@fragment
fn mesh_fragment(point: MeshPoint) -> Outputs {
    let texel = base_texel(point);
    let radiance = mesh_radiance(point, texel.rgb);
    // The water sees only what the solids' pass has drawn, so for it a translucent texel is there in a share of the frames.
    let is_seen_by_water = point.local.w < 0.0 || camera.mirror_height != 0.0;
    if covered(point, texel).y <= select(OPAQUE, sample_noise(point.clip.xy), is_seen_by_water) {
        discard;
    }
    return outputs(radiance, MATERIAL_OBJECT, point.clip.xy, point.previous);
}

@fragment
fn translucent_fragment(point: MeshPoint) -> @location(0) vec4f {
    let texel = base_texel(point);
    let shares = covered(point, texel);
    return vec4f(mesh_radiance(point, texel.rgb) * shares.x, shares.y) * f32(shares.y <= OPAQUE && point.local.w >= 0.0);
}
