// Draws what a height field cannot hold: the lip that a wave throws, the burst where it lands, and the roller that
// tumbles on. One ribbon along each crest is all three in turn. It is picture only.

import package::constants::{CHURN_SECONDS, CREST_ROWS, CREST_STRIPS};
import package::gpu::math::{ramp, square, unit_or_zero};
import package::render::crest_record::{CrestSection, Crests};
import package::render::frame::{BILLOWS, FOAM, frame, pattern_scale, patterns, projected, unpack_billows, wrapping};
import package::render::light::{air_between, fresnel, ground_map_at, land_transmission, matt_light, sky_radiance};
import package::render::surf_light::lit_through;
import package::water::{profile::{Blend, LIP_UNIT, face_at, lip_at, profile_trait}, records::{clock, records}};

// How far along the ribbon a lip leaves the crest, and has its tip.
const LIP_ROOT: f32 = 0.12;
const LIP_TIP: f32 = 0.536;

@group(3) @binding(0) var<storage> crests: Crests;

struct RibbonPoint {
    @builtin(position) clip: vec4f,
    // Position and direct light.
    @location(0) placed: vec4f,
    // Place in the patterns, and their velocity.
    @location(1) mapped: vec4f,
    // Normal, and how open it is to the sky.
    @location(2) normal: vec4f,
    // Amount of white water, opacity of the clear water, metres of that, and how far a lip has become a roller.
    @location(3) matter: vec4f,
    @location(4) air: vec4f,
    // Falls to 0 at the tip of a lip.
    @location(5) edge: f32,
}

fn section_between(a: CrestSection, b: CrestSection, t: f32) -> CrestSection {
    let blend = Blend(mix(a.blend.kind, b.blend.kind, t), mix(a.blend.stages, b.blend.stages, t), mix(a.blend.orbit, b.blend.orbit, t));
    return CrestSection(
        mix(a.position, b.position, t), mix(a.height, b.height, t), mix(a.heading, b.heading, t), mix(a.wavelength, b.wavelength, t),
        mix(a.reach, b.reach, t), blend, mix(a.age, b.age, t), mix(a.pitching, b.pitching, t), mix(a.speed, b.speed, t), mix(a.shown, b.shown, t),
    );
}

struct Boil {
    first: vec2f,
    second: vec2f,
    // Their squares add up to 1, which keeps the contrast of the sum.
    weights: vec2f,
}

fn heap_scale() -> f32 {
    return pattern_scale(clamp(5.0 * crests.look.height, 1.0, 60.0));
}

fn boil_at(mapped: vec4f) -> Boil {
    let ages = fract(clock.churn + vec2f(0.0, 0.5)) - 0.5;
    let carried = mapped.xyxy - mapped.zwzw * (ages.xxyy * CHURN_SECONDS);
    return Boil(carried.xy * heap_scale(), carried.zw * heap_scale() + 0.43, normalize(0.5 - abs(ages)));
}

fn boiled(boil: Boil, first: vec4f, second: vec4f) -> vec4f {
    return 0.5 + (first - 0.5) * boil.weights.x + (second - 0.5) * boil.weights.y;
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

@vertex
fn ribbon_vertex(@builtin(vertex_index) vertex: u32) -> RibbonPoint {
    let column = vertex / CREST_ROWS;
    let first = 2u * (column / (CREST_STRIPS + 1u));
    let section = section_between(crests.sections[first], crests.sections[first + 1u], f32(column % (CREST_STRIPS + 1u)) / f32(CREST_STRIPS));
    let along = f32(vertex % CREST_ROWS) / f32(CREST_ROWS - 1u);
    let age = section.age;
    let presence = section.shown.x;
    let thrown = saturate((age + 0.25) / 1.2) * section.pitching * presence;
    let rolled = 1.0 - ramp(0.0, 0.4, section.pitching) * ramp(1.5, 0.95, age);
    let burst = section.pitching * ramp(0.9, 1.45, age) * ramp(3.2, 1.45, age);
    let outline = outline_at(section, along, thrown, rolled);
    var across = unit_or_zero(vec2f(-outline.w, outline.z) + vec2f(0.0, 1e-4));

    // A lip's patterns are drawn out into streaks by its flight.
    let unrolled = mix(1.1 * min(along, 2.0 * LIP_TIP - along) * section.height, outline.x + sign(along - 0.43) * (0.7 * section.height - outline.y), rolled);
    let mapped = vec4f(frame.pattern_origin + frame.eye.xz + section.position.xz + section.heading * unrolled, section.heading * (section.speed * mix(1.05, 1.3, rolled)));
    let boil = boil_at(mapped);
    let spacing = max(0.011 * length(section.position), 0.12 * section.height);
    let level = log2(spacing * heap_scale() * f32(textureDimensions(patterns).x));
    let heap = boiled(boil, textureSampleLevel(patterns, wrapping, boil.first, BILLOWS, level), textureSampleLevel(patterns, wrapping, boil.second, BILLOWS, level)).x - 0.5;

    // White water swells out of the face, most of all toward its foot.
    let white = section.shown.y * presence;
    let tipped = ramp(-0.1, 0.5, age);
    let bulge = ramp(0.05, 0.6, along) * sqrt(saturate(4.0 * (1.0 - along)));
    let swelling = white * rolled * bulge * (0.3 * tipped + 0.8 * burst * ramp(0.2, 0.85, along)) * max(1.0 + 3.2 * heap, 0.1);
    let outward = normalize(across + vec2f(0.1, 0.5 + burst));
    // Some parts of a lip are thrown farther than others.
    let tip = (1.0 - rolled) * ramp(0.42, 0.0, abs(along - LIP_TIP));
    let offset = outline.xy + section.height * (outward * swelling + vec2f(0.55, -0.25) * (heap * thrown * tip));
    across = normalize(mix(across, vec2f(mix(-0.7, 1.6, along * along), 0.9), saturate(1.5 * burst * rolled)) + vec2f(0.0, 1e-4));
    let position = section.position + vec3f(section.heading.x * offset.x, offset.y, section.heading.y * offset.x);

    let is_under = ramp(LIP_TIP, LIP_TIP + 0.15, along) * (1.0 - rolled);
    let lip_white = ramp(-0.35, 0.3, age) * (mix(0.15, 0.42, thrown) * tip + 0.45 * square(tip * tip) + 0.27 * thrown * thrown * ramp(0.0, 0.25, along)) * ramp(1.0, 0.7, along);
    let roller_white = tipped * ramp(-0.1, 0.5, along) * ramp(1.03, 0.86, along) * 1.15;
    let clear = presence * ramp(-0.3, 0.1, age) * ramp(1.0, 0.5, rolled) * ramp(0.02, 1.7 * LIP_ROOT, along) * ramp(1.0, 0.85, along);
    let matter = vec4f(white * mix(lip_white, roller_white, rolled), clear * (1.0 - 0.5 * tip * tip), mix(4.2, 1.6, tip), rolled);
    let sunlit = section.shown.z * land_transmission(position, ground_map_at(position));
    let openness = mix(1.0 - 0.45 * is_under, 1.0 - 0.4 * ramp(0.7, 1.0, along), rolled);
    var clip = projected(position);
    // The water's coarser mesh must not show through where the two lie together.
    clip.z *= 1.006;
    let normal = vec3f(section.heading.x * across.x, across.y, section.heading.y * across.x);
    return RibbonPoint(clip, vec4f(position, sunlit), mapped, vec4f(normal, openness), matter, air_between(position), abs(along - LIP_TIP) * 3.0 + rolled);
}

@fragment
fn ribbon_fragment(point: RibbonPoint) -> @location(0) vec4f {
    let boil = boil_at(point.mapped);
    let heaps = unpack_billows(boiled(boil, textureSample(patterns, wrapping, boil.first, BILLOWS), textureSample(patterns, wrapping, boil.second, BILLOWS)));
    let lace = boiled(boil, textureSample(patterns, wrapping, 2.0 * boil.first, FOAM), textureSample(patterns, wrapping, 2.0 * boil.second, FOAM));
    let view = -normalize(point.placed.xyz);
    let sunlit = point.placed.w;
    let rolled = point.matter.w;

    let heading = unit_or_zero(point.mapped.zw);
    let sideways = vec3f(-heading.y, 0.0, heading.x);
    let smooth_normal = normalize(point.normal.xyz + vec3f(0.0, 1e-4, 0.0));
    let bumps = cross(smooth_normal, sideways) * (dot(heaps.yz, heading) * mix(0.2, 1.0, rolled)) + sideways * dot(heaps.yz, sideways.xz);

    let amount = point.matter.x;
    let cover = ramp(0.0, 0.45, 1.35 * amount - 0.52 + 0.55 * (lace.x - 0.5) + 1.1 * (heaps.x - 0.5) + 0.3 * (lace.y - 0.55)) * ramp(0.0, 0.15, amount);
    // Light soaks into foam, so its shade is soft, and takes the water's tint in the hollows.
    let hollow = saturate(2.2 * (0.72 - heaps.x)) * mix(0.4, 1.0, rolled) + (1.0 - point.normal.w);
    let lit = matt_light(normalize(smooth_normal - 1.3 * bumps + 0.75 * frame.light_direction), sunlit * saturate(1.4 - 0.9 * hollow), 1.0);
    let soaked = frame.light * (sunlit * (0.04 + mix(0.14, 0.06, rolled) * square(saturate(0.4 - 0.6 * dot(view, frame.light_direction)))));
    let foam = crests.look.foam_color * (lit + soaked) * exp(-hollow * (0.55 + 0.7 * crests.look.attenuation)) * (0.72 + 0.55 * lace.y);

    let normal = faceForward(normalize(smooth_normal - 0.16 * bumps), -view, smooth_normal);
    let mirrored = reflect(-view, normal);
    let glint = frame.light * (1.5 * sunlit * ramp(0.985, 0.998, dot(mirrored, frame.light_direction)) * square(lace.y));
    let through = lit_through(crests.look.attenuation, point.matter.z * (0.25 + 1.5 * heaps.w), view, sunlit);
    let clear = mix(through, sky_radiance(vec3f(mirrored.x, abs(mirrored.y), mirrored.z), 0.1) + 20.0 * glint, fresnel(dot(normal, view) + 0.12) * ramp(-0.3, 0.1, mirrored.y));

    // A lip's edge is torn into fingers.
    let whole = ramp(0.0, 0.12, point.edge + 0.9 * (heaps.w - 0.5) + 0.3 * (lace.x - 0.5) - 0.14);
    let opacity = mix(point.matter.y, 1.0, cover) * whole;
    if opacity < 0.02 {
        discard;
    }
    return vec4f(mix(clear * point.matter.y, foam, cover) * (whole * point.air.a) + point.air.rgb * opacity, opacity);
}
