// The maps of an imported mesh (glTF 2.0, section 3.9).

import package::render::{coat::Coat, environment::grazing};

// See `spindrift_model::Material`.
struct Material {
    emission: vec3f,
    alpha: f32,
    layers: vec4i,
    normal_scale: f32,
    occlusion_strength: f32,
    alpha_cutoff: f32,
    transmission: f32,
    second_uv: u32,
    is_blended: u32,
    is_translucent: u32,
}

const FINISH_MAP: u32 = 0;
const NORMAL_MAP: u32 = 1;
const OCCLUSION_MAP: u32 = 2;
const EMISSION_MAP: u32 = 3;
// The radiance that the tone curve shows as nearly white.
const SCREEN_WHITE: f32 = 2.0;

@group(2) @binding(3) var colors: texture_2d_array<f32>;
@group(2) @binding(4) var maps: texture_2d_array<f32>;
@group(2) @binding(5) var<storage> materials: array<Material>;

// Both sets of texture coordinates, and their changes to the next pixel across and down.
struct Texturing {
    uv: vec4f,
    across: vec4f,
    down: vec4f,
}

// The place, and then the two changes.
fn mapping(material: Material, map: u32, at: Texturing) -> mat3x2f {
    let is_second = ((material.second_uv >> map) & 1u) != 0u;
    return mat3x2f(select(at.uv.xy, at.uv.zw, is_second), select(at.across.xy, at.across.zw, is_second), select(at.down.xy, at.down.zw, is_second));
}

// White where the material has no such map.
fn map_texel(material: Material, map: u32, at: Texturing) -> vec3f {
    let uv = mapping(material, map, at);
    let layer = material.layers[map];
    if layer < 0 {
        return vec3f(1.0);
    }
    if map == EMISSION_MAP {
        return textureSampleGrad(colors, grazing, uv[0], layer, uv[1], uv[2]).rgb;
    }
    return textureSampleGrad(maps, grazing, uv[0], layer, uv[1], uv[2]).rgb;
}

// `across` and `down` are the changes of the position. They give the tangents (Schüler 2006), so a file needs none.
fn mapped(plain: Coat, material: Material, at: Texturing, across: vec3f, down: vec3f) -> Coat {
    let finish = map_texel(material, FINISH_MAP, at);
    var normal = plain.normal;
    if material.layers[NORMAL_MAP] >= 0 {
        let uv = mapping(material, NORMAL_MAP, at);
        let hand = sign(uv[1].x * uv[2].y - uv[1].y * uv[2].x);
        let along_u = (across * uv[2].y - down * uv[1].y) * hand;
        let along_v = (down * uv[1].x - across * uv[2].x) * hand;
        let tangent = along_u - normal * dot(along_u, normal);
        // The map's green points up the picture, and v runs down it.
        let bitangent = cross(normal, tangent) * -sign(dot(cross(normal, tangent), along_v));
        let bump = 2.0 * map_texel(material, NORMAL_MAP, at) - 1.0;
        let aside = (bump.x * tangent + bump.y * bitangent) * inverseSqrt(max(dot(tangent, tangent), 1e-36));
        normal = normalize(aside * material.normal_scale + normal * max(bump.z, 0.02));
    }
    return Coat(plain.albedo * (1.0 - material.transmission), normal, plain.roughness * finish.g, plain.metalness * finish.b);
}

// How open it is to the sky.
fn map_openness(material: Material, at: Texturing) -> f32 {
    return mix(1.0, map_texel(material, OCCLUSION_MAP, at).r, material.occlusion_strength);
}

fn map_emission(material: Material, at: Texturing) -> vec3f {
    return SCREEN_WHITE * material.emission * map_texel(material, EMISSION_MAP, at);
}

// How much of a pixel it covers, where its texture has this alpha; and how much of what lies behind it hides.
fn coverage(material: Material, alpha: f32) -> vec2f {
    let covered = select(f32(alpha * material.alpha >= material.alpha_cutoff), alpha * material.alpha, material.is_blended != 0u);
    return covered * vec2f(1.0, 1.0 - 0.9 * material.transmission);
}
