// Lays a ribbon along each breaking crest, shaped as its lip, its burst and its roller in turn.

import package::constants::{CREST_ROWS, CREST_STRIPS};
import package::gpu::math::{ramp, square, unit_or_zero};
import package::render::camera::camera;
import package::render::environment::{BILLOWS, environment, patterns, wrapping};
import package::render::{boil::{boil_at, boiled, crests, heap_scale}, crest_record::CrestSection};
import package::render::light::{air_between, ground_map_at, land_transmission};
import package::water::{profile::{Blend, LIP_UNIT, face_at, lip_at, profile_trait}, records::records};

// How far along the ribbon a lip leaves the crest, and has its tip.
const LIP_ROOT: f32 = 0.12;
const LIP_TIP: f32 = 0.536;

// The locations of `breakers::RibbonPoint`.
@group(2) @binding(1) var<storage, read_write> vertices: array<array<vec4f, 6>>;

fn section_between(a: CrestSection, b: CrestSection, t: f32) -> CrestSection {
    let blend = Blend(mix(a.blend.kind, b.blend.kind, t), mix(a.blend.stages, b.blend.stages, t), mix(a.blend.orbit, b.blend.orbit, t));
    return CrestSection(
        mix(a.position, b.position, t), mix(a.height, b.height, t), mix(a.heading, b.heading, t), mix(a.wavelength, b.wavelength, t),
        mix(a.reach, b.reach, t), blend, mix(a.age, b.age, t), mix(a.pitching, b.pitching, t), mix(a.speed, b.speed, t), mix(a.shown, b.shown, t),
    );
}

// Metres forward and up from the section's position, and their derivatives by `along`.
fn outline_at(section: CrestSection, along: f32, thrown: f32, rolled: f32) -> vec4f {
    let profile = records.waves[records.bodies[crests.look.body].wave_index].profile;
    let toe = mix(0.08, 0.23, max(ramp(0.2, 2.0, section.age), section.pitching));
    let ahead = mix(-0.015 - 0.16 * saturate(1.0 - along / LIP_ROOT), mix(-0.17, toe, along), rolled);
    let pace = mix(0.16 / LIP_ROOT * ramp(1.6 * LIP_ROOT, 0.6 * LIP_ROOT, along), 0.17 + toe, rolled);
    let face = face_at(profile, section.blend, ahead) * vec2f(section.reach, section.height).xyxy + section.wavelength * vec4f(ahead, 0.0, 1.0, 0.0);
    let units = vec2f(mix(section.height, section.wavelength, profile_trait(profile, section.blend, LIP_UNIT)), section.height);
    return face * vec4f(1.0, 1.0, pace, pace) + lip_at(profile, section.blend.kind, thrown, along) * units.xyxy * (1.0 - rolled);
}

// A workgroup lays one length of crest.
@compute @workgroup_size(CREST_ROWS, CREST_STRIPS + 1u)
fn lay_ribbon(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
    let section = section_between(crests.sections[2u * group.x], crests.sections[2u * group.x + 1u], f32(id.y) / f32(CREST_STRIPS));
    let along = f32(id.x) / f32(CREST_ROWS - 1u);
    let age = section.age;
    let presence = section.shown.x;
    let thrown = saturate((age + 0.25) / 1.2) * section.pitching * presence;
    let rolled = 1.0 - ramp(0.0, 0.4, section.pitching) * ramp(1.5, 0.95, age);
    let burst = section.pitching * ramp(0.9, 1.45, age) * ramp(3.2, 1.45, age);
    let outline = outline_at(section, along, thrown, rolled);
    var across = unit_or_zero(vec2f(-outline.w, outline.z) + vec2f(0.0, 1e-4));

    // A lip's patterns are drawn out into streaks by its flight.
    let unrolled = mix(3.6 * min(along, 2.0 * LIP_TIP - along) * section.height, outline.x + sign(along - 0.43) * (0.7 * section.height - outline.y), rolled);
    let mapped = vec4f(environment.pattern_origin + camera.eye.xz + section.position.xz + section.heading * unrolled, section.heading * (section.speed * mix(1.05, 1.3, rolled)));
    let boil = boil_at(mapped);
    let spacing = max(0.011 * length(section.position), 0.12 * section.height);
    let level = log2(spacing * heap_scale() * f32(textureDimensions(patterns).x));
    let heap = boiled(boil, textureSampleLevel(patterns, wrapping, boil.first, BILLOWS, level), textureSampleLevel(patterns, wrapping, boil.second, BILLOWS, level)).x - 0.5;

    // White water swells out of the face, most of all toward its foot.
    let white = section.shown.y * presence;
    let tipped = ramp(-0.1, 0.5, age);
    let bulge = ramp(0.05, 0.6, along) * sqrt(saturate(4.0 * (1.0 - along)));
    let swelling = white * rolled * bulge * (0.3 * tipped + 0.8 * burst * ramp(0.2, 0.85, along)) * max(1.0 + 3.8 * heap, 0.1);
    let outward = normalize(across + vec2f(0.1, 0.5 + burst));
    // Some parts of a lip are thrown farther than others.
    let tip = (1.0 - rolled) * ramp(0.42, 0.0, abs(along - LIP_TIP));
    let offset = outline.xy + section.height * (outward * swelling + vec2f(0.55, -0.25) * (heap * thrown * tip));
    across = normalize(mix(across, vec2f(mix(-0.7, 1.6, along * along), 0.9), saturate(1.5 * burst * rolled)) + vec2f(0.0, 1e-4));
    let position = section.position + vec3f(section.heading.x * offset.x, offset.y, section.heading.y * offset.x);

    let is_under = ramp(LIP_TIP, LIP_TIP + 0.15, along) * (1.0 - rolled);
    let lip_white = ramp(-0.35, 0.3, age) * (mix(0.15, 0.5, thrown) * tip + 0.45 * square(tip * tip) + 0.27 * thrown * thrown * ramp(0.0, 0.25, along)) * ramp(0.8, 0.55, along) * mix(1.8, 1.0, ramp(0.5, 1.8, section.height));
    let roller_white = tipped * ramp(-0.1, 0.5, along) * ramp(1.03, 0.86, along) * 1.15;
    let clear = presence * ramp(0.3, 1.6, section.height) * ramp(-0.3, 0.1, age) * ramp(1.0, 0.5, rolled) * ramp(0.02, 1.7 * LIP_ROOT, along) * ramp(1.0, 0.85, along);
    let matter = vec4f(white * mix(lip_white, roller_white, rolled), clear * (1.0 - 0.5 * tip * tip), mix(4.2, 1.6, tip) * min(0.5 * section.height, 1.3), rolled);
    let sunlit = section.shown.z * land_transmission(position, ground_map_at(position));
    let openness = mix(1.0 - 0.45 * is_under, 1.0 - 0.4 * ramp(0.7, 1.0, along), rolled);
    let normal = vec3f(section.heading.x * across.x, across.y, section.heading.y * across.x);
    let edge = abs(along - LIP_TIP) * 3.0 + rolled;
    let vertex = (group.x * (CREST_STRIPS + 1u) + id.y) * CREST_ROWS + id.x;
    vertices[vertex] = array(vec4f(position, sunlit), mapped, vec4f(normal, openness), matter, air_between(position), vec4f(edge));
}
