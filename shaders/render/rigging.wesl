// Draws sails, their spars and mooring lines, straight from the buffer that moves their bodies.

import package::bodies::{catenary::{along_catenary, hung, span_of}, geometry::{line_at, sail_at}, sail_trim::{swung, trim_of}};
import package::bodies::state::{Solid, State, between};
import package::constants::{MATERIAL_OBJECT, RIGGING_LINE, RIGGING_QUADS, RIGGING_SAIL, STEPS_PER_SECOND};
import package::gpu::{math::{TAU, ramp, rotate}, place::Place};
import package::render::{camera::{camera, projected}, clouds::cloud_transmission, coat::{Coat, coat_radiance}};
import package::render::{environment::environment, light::{air_between, matt_light, object_transmission}, outputs::{Outputs, outputs, picked}};
import package::render::sailcloth::cloth_at;
import package::water::{extent::owner_at, records::clock, surface::bed_at};

const SAIL_COLUMNS: u32 = 8;
// The depth of a full sail over its chord; and the degrees by which its head falls further off than its foot.
const CAMBER: f32 = 0.13;
const TWIST: f32 = 12.0;
// The share of the light on its far side that cloth lets through.
const TRANSLUCENCE: f32 = 0.4;

struct Rigged {
    body: u32,
    kind: u32,
    number: u32,
}

@group(2) @binding(1) var<storage> rigged_solids: array<Solid>;
@group(2) @binding(2) var<storage> rigged_states: array<State>;
@group(2) @binding(3) var<storage> rigging: array<Rigged>;

struct RiggingPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    // For a sail, then how far up its luff the point is, in metres; negative otherwise.
    @location(1) normal: vec4f,
    @location(2) @interpolate(flat) color: vec3f,
    @location(3) @interpolate(flat) body: u32,
    @location(4) previous: vec3f,
    // For a sail: from luff to leech, and from foot to head.
    @location(5) share: vec2f,
}

// From the eye, at the drawn moment.
fn on_body(body: u32, point: vec3f) -> vec3f {
    let state = &rigged_states[body];
    let rotation = normalize(mix(state.rotation, state.last_rotation, environment.step_lag));
    return between(camera.cell, camera.eye, state.cell, state.position) - state.last_move * environment.step_lag + rotate(rotation, point);
}

// `share` runs from luff to leech, and from foot to head.
fn on_sail(item: Rigged, share: vec2f) -> vec3f {
    let state = &rigged_states[item.body];
    let sail = sail_at(rigged_solids[item.body].sails.x, item.number);
    let trim = trim_of(sail, state.air, state.sheet, rotate(state.rotation, vec3f(0.0, 1.0, 0.0)).y);
    let blowing = ramp(0.0, 2.0, length(state.air));
    let chord = (sail.clew - sail.tack) * (1.0 - share.y) * (1.0 + 0.35 * share.y);
    let flat = mix(sail.tack, sail.head, share.y) + chord * share.x;
    let filled = blowing * trim.fullness * ramp(-0.05, 0.2, share.y);
    // A sail that is not full has waves running aft along it.
    let shaking = 0.07 * blowing * (1.0 - trim.fullness) * ramp(0.0, 0.2, share.y) * sin(TAU * (1.3 * share.x + share.y - 5.0 * clock.churn));
    let belly = 2.7 * CAMBER * filled * (1.0 - share.x) * (1.0 - 0.4 * share.x);
    return on_body(item.body, swung(sail, trim, flat, blowing * trim.boom + filled * TWIST * share.y + degrees(1.7 * belly + shaking)));
}

fn on_line(item: Rigged, shares: vec2f) -> mat2x3f {
    let solid = &rigged_solids[item.body];
    let line = line_at(solid.lines.x, item.number);
    let anchor = between(camera.cell, camera.eye, solid.home_cell, solid.home + line.anchor);
    let to_end = on_body(item.body, line.point) - anchor;
    let stretched = line.length * (1.0 + line.compliance * rigged_states[item.body].tensions[item.number]);
    let place = Place(rigged_states[item.body].cell, rigged_states[item.body].position.xz);
    let curve = hung(stretched, 0.0, to_end, max(solid.home.y + line.anchor.y - bed_at(owner_at(place), place).x, 0.0));
    let way = mat2x3f(vec3f(to_end.x, 0.0, to_end.z) / span_of(to_end), vec3f(0.0, 1.0, 0.0));
    let missed = to_end - way * along_catenary(curve, 1.0);
    let start = anchor + vec3f(0.0, line.radius, 0.0);
    return mat2x3f(start + way * along_catenary(curve, shares.x) + missed * shares.x, start + way * along_catenary(curve, shares.y) + missed * shares.y);
}

// One edge of a strip that faces the eye, and is never thinner than a pixel. Gives its point and its normal.
fn on_cord(points: mat2x3f, radius: f32, side: f32) -> mat2x3f {
    let across = normalize(cross(points[1] - points[0], points[0]) + vec3f(1e-12, 0.0, 0.0)) * side;
    return mat2x3f(points[0] + across * max(radius, 0.5 * camera.pixel_angle * length(points[0])), 1.5 * across - normalize(points[0]));
}

@vertex
fn rigging_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> RiggingPoint {
    let item = rigging[instance];
    let quad = vertex / 6u;
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u));
    var point: mat2x3f;
    var color = vec3f(0.25, 0.21, 0.15);
    var up_luff = -1.0;
    var share = vec2f(0.0);
    if item.kind == RIGGING_LINE {
        let along = (f32(quad) + corner.x) / f32(RIGGING_QUADS);
        point = on_cord(on_line(item, along + vec2f(0.0, 0.004)), line_at(rigged_solids[item.body].lines.x, item.number).radius, 2.0 * corner.y - 1.0);
    } else {
        let sail = sail_at(rigged_solids[item.body].sails.x, item.number);
        let is_cloth = item.kind == RIGGING_SAIL;
        // The first strip is along the luff, and the second along the foot. The rest have no width.
        let spar = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), quad == 1u);
        let in_cloth = (vec2f(vec2u(quad % SAIL_COLUMNS, quad / SAIL_COLUMNS)) + corner) / vec2f(vec2u(SAIL_COLUMNS, RIGGING_QUADS / SAIL_COLUMNS));
        share = select(spar * corner.x, in_cloth, is_cloth) * vec2f(1.0, 0.99);
        let here = on_sail(item, share);
        let ways = mat2x3f(on_sail(item, share + vec2f(0.01, 0.0)) - here, on_sail(item, share + vec2f(0.0, 0.005)) - here);
        point = mat2x3f(here, normalize(cross(100.0 * ways[0], 100.0 * ways[1]) + vec3f(0.0, 1e-12, 0.0)));
        color = select(vec3f(0.4), sail.color, is_cloth);
        if is_cloth {
            up_luff = (share.y + 0.12 * share.x * (1.0 - share.y)) * distance(sail.tack, sail.head);
        } else {
            // A luff that leans is a stay, and its sail has no boom.
            let is_mast = normalize(sail.head - sail.tack + vec3f(0.0, 1e-9, 0.0)).y > 0.99;
            point = on_cord(mat2x3f(here, here + 100.0 * (ways * spar)), select(0.002, 0.012, is_mast) * sqrt(sail.area), (2.0 * corner.y - 1.0) * f32(quad <= u32(is_mast)));
        }
    }
    let previous = point[0] - rigged_states[item.body].last_move * (environment.elapsed * f32(STEPS_PER_SECOND));
    return RiggingPoint(projected(point[0]), vec4f(point[0], cloud_transmission(point[0])), vec4f(point[1], up_luff), color, item.body, previous, share);
}

@fragment
fn rigging_fragment(point: RiggingPoint) -> Outputs {
    let position = point.placed.xyz;
    let view = -normalize(position);
    var normal = normalize(point.normal.xyz) * select(-1.0, 1.0, dot(point.normal.xyz, view) > 0.0);
    let is_cloth = f32(point.normal.w >= 0.0);
    let cloth = cloth_at(point.share, point.normal.w);
    normal = normalize(normal + is_cloth * cloth.crease * vec3f(0.3, 1.0, 0.3));
    let albedo = point.color * mix(1.0, cloth.shade, is_cloth);
    let through = TRANSLUCENCE * is_cloth;
    let sunlit = point.placed.w * object_transmission(position + 0.3 * environment.light_direction);
    var color = coat_radiance(Coat(albedo * (1.0 - through * (0.6 + 0.4 * cloth.doubled)), normal, 0.7, 0.0), normal, view, sunlit, 1.0);
    color += albedo * matt_light(-normal, sunlit, 1.0) * (through * (1.0 - 0.6 * cloth.doubled));
    let air = air_between(position);
    return outputs(color * air.a + air.rgb, MATERIAL_OBJECT, point.clip.xy, point.previous);
}

@fragment
fn pick_rigging(point: RiggingPoint) -> @location(0) vec4f {
    return picked(point.placed.xyz, point.body);
}
