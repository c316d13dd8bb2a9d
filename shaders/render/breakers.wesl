// Draws what a height field cannot hold: the lip that a wave throws, the burst where it lands, and the roller that
// tumbles on. One ribbon along each crest is all three in turn. It is picture only.

import package::gpu::math::{ramp, square, unit_or_zero};
import package::render::camera::{camera, projected};
import package::render::environment::{BILLOWS, FOAM, environment, patterns, unpack_billows, wrapping};
import package::render::boil::{boil_at, boiled, crests};
import package::render::foam::{foam_tint, shade_tint};
import package::render::light::{fresnel, matt_light, object_transmission, sky_radiance};
import package::render::{slanted::slanted, surf_light::lit_through};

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

@vertex
fn ribbon_vertex(
    @location(0) placed: vec4f, @location(1) mapped: vec4f, @location(2) normal: vec4f,
    @location(3) matter: vec4f, @location(4) air: vec4f, @location(5) edge: vec4f,
) -> RibbonPoint {
    var clip = projected(placed.xyz);
    // The water's coarser mesh must not show through where the two lie together.
    clip.z *= 1.006;
    return RibbonPoint(clip, placed, mapped, normal, matter, air, edge.x);
}

struct RibbonShadow {
    @builtin(position) clip: vec4f,
    @location(0) opacity: f32,
}

@vertex
fn ribbon_shadow_vertex(@location(0) placed: vec4f, @location(3) matter: vec4f) -> RibbonShadow {
    return RibbonShadow(projected(placed.xyz), max(1.4 * matter.x - 0.3, 0.8 * matter.y));
}

// Each frame cuts it at another opacity, so that their mean has soft edges.
@fragment
fn ribbon_shadow(point: RibbonShadow) {
    if point.opacity < 0.3 + 0.4 * camera.turn {
        discard;
    }
}

@fragment
fn ribbon_fragment(point: RibbonPoint) -> @location(0) vec4f {
    let boil = boil_at(point.mapped);
    let heaps = unpack_billows(boiled(boil, textureSample(patterns, wrapping, boil.first, BILLOWS), textureSample(patterns, wrapping, boil.second, BILLOWS)));
    let lace = boiled(boil, textureSample(patterns, wrapping, 3.0 * boil.first, FOAM), textureSample(patterns, wrapping, 3.0 * boil.second, FOAM));
    let strands = boiled(boil, slanted(7.0 * boil.first, BILLOWS), slanted(7.0 * boil.second, BILLOWS));
    let drops = boiled(boil, slanted(19.0 * boil.first, BILLOWS), slanted(19.0 * boil.second, BILLOWS));
    let spatter = boiled(boil, slanted(17.0 * boil.first, FOAM), slanted(17.0 * boil.second, FOAM));
    let view = -normalize(point.placed.xyz);
    let rolled = point.matter.w;
    let sun = environment.light_direction;
    // Light soaks some way into white water.
    let sunlit = point.placed.w * mix(mix(0.75, 0.25, rolled), 1.0, object_transmission(point.placed.xyz + sun * (crests.look.height * (0.03 + 0.12 * heaps.x))));

    let heading = unit_or_zero(point.mapped.zw);
    let sideways = vec3f(-heading.y, 0.0, heading.x);
    let smooth_normal = normalize(point.normal.xyz + vec3f(0.0, 1e-4, 0.0));
    let lumps = heaps.yz + 0.5 * unpack_billows(strands).yz + 0.35 * unpack_billows(drops).yz;
    let bumps = cross(smooth_normal, sideways) * (dot(lumps, heading) * mix(0.45, 1.0, rolled)) + sideways * dot(lumps, sideways.xz);

    let amount = point.matter.x;
    // A lip is combed into fine white strands, and a roller is heaped.
    let texture = 0.45 * (lace.x - 0.5) * rolled + mix(0.4, 1.6, rolled) * (heaps.x - 0.5) + 0.3 * (lace.y - 0.55) + mix(0.5, 1.0, rolled) * (strands.w - 0.5) + 0.55 * (drops.x - 0.55) + 0.45 * (spatter.x + spatter.y - 1.05);
    let cover = ramp(mix(-0.2, 0.1, rolled), mix(0.9, 0.3, rolled), 1.35 * amount - 0.52 + texture) * ramp(0.0, 0.15, amount);
    // Its shade is soft, and takes the water's tint in the hollows.
    let hollow = saturate(2.8 * (0.6 - heaps.x) + 0.35 * (0.6 - lace.x) + 0.9 * (0.58 - strands.x) + (0.56 - drops.x) + 0.25 * (0.5 - spatter.x)) * mix(0.35, 1.0, rolled) + (1.0 - point.normal.w);
    let lit = matt_light(normalize(smooth_normal - mix(0.5, 1.1, rolled) * bumps + 0.65 * sun), sunlit * saturate(1.4 - 0.9 * hollow), 1.0);
    let soaked = environment.light * (sunlit * (0.02 + mix(0.14, 0.06, rolled) * square(saturate(0.4 - 0.6 * dot(view, sun)))));
    let foam = crests.look.foam_color * (lit + soaked) * shade_tint(sunlit) * foam_tint(1.06 - 0.45 * hollow) * (0.8 + 0.4 * lace.y);

    let normal = faceForward(normalize(smooth_normal - 0.3 * bumps), -view, smooth_normal);
    let mirrored = reflect(-view, normal);
    let glint = environment.light * (1.5 * sunlit * ramp(0.985, 0.998, dot(mirrored, sun)) * square(lace.y));
    // A slanting look crosses more of the sheet, and each ripple in it bends the look onto brighter sky or darker sea.
    let facing = dot(normal, view);
    let path = point.matter.z * max(1.0 + 2.0 * (heaps.w + strands.w - 1.0), 0.2) / (0.35 + 0.65 * facing);
    let bent = normalize(-view - 0.5 * normal - 0.5 * bumps);
    let beyond = sky_radiance(vec3f(bent.x, abs(bent.y), bent.z), 0.1) * ramp(-0.05, 0.3, bent.y) * exp(-path * (1.5 * crests.look.attenuation + vec3f(0.22, 0.16, 0.2)));
    let through = 0.75 * lit_through(crests.look.attenuation, path, view, sunlit) * point.normal.w + beyond;
    // The inside of a tube mirrors only itself.
    let open_sky = ramp(-0.3, 0.1, mirrored.y) * ramp(0.5, 1.0, point.normal.w);
    let clear = mix(through, mix(0.3 * through, sky_radiance(vec3f(mirrored.x, abs(mirrored.y), mirrored.z), 0.03) + 20.0 * glint, open_sky), fresnel(facing + 0.03));

    // A lip's edge is torn into fingers, and those into drops.
    let whole = ramp(0.0, 0.08, point.edge + 0.6 * (heaps.w + strands.w - 1.0) + 0.5 * (drops.x - 0.55) + 0.2 * (spatter.x + spatter.y - 1.05) - 0.14);
    let opacity = mix(point.matter.y, 1.0, cover) * whole;
    if opacity < 0.02 {
        discard;
    }
    return vec4f(mix(clear * point.matter.y, foam, cover) * (whole * point.air.a) + point.air.rgb * opacity, opacity);
}
