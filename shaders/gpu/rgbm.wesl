// Colours from 0 to 1 in four bytes, with fine steps even in the dark: a hue, and the root of a multiplier (Karis 2009).

fn pack_rgbm(color: vec3f) -> vec4f {
    let root = clamp(ceil(255.0 * sqrt(max(max(color.r, color.g), max(color.b, 0.0)))), 1.0, 255.0) / 255.0;
    return vec4f(color / (root * root), root);
}

fn unpack_rgbm(texel: vec4f) -> vec3f {
    return texel.rgb * (texel.a * texel.a);
}
