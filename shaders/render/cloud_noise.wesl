// Bakes the tiling volume that gives cumulus its billows.

import package::gpu::math::hash;

@group(0) @binding(0) var billows_out: texture_storage_3d<rgba8unorm, write>;

// Rounded heaps about scattered points (Worley 1996), with a mean near 0.
fn heaps_in_space(uvw: vec3f, period: u32) -> f32 {
    let point = uvw * f32(period);
    var nearest = 9.0;
    for (var neighbour = 0u; neighbour < 27u; neighbour++) {
        let cell = floor(point) + vec3f(vec3u(neighbour, neighbour / 3u, neighbour / 9u) % 3u) - 1.0;
        let key = vec3u(cell + f32(period)) % period;
        let toward = cell + unpack4x8unorm(hash(key.x + 64u * (key.y + 64u * (key.z + 64u * period)))).xyz - point;
        nearest = min(nearest, dot(toward, toward));
    }
    return 0.3 - nearest;
}

@compute @workgroup_size(4, 4, 4)
fn bake_billows(@builtin(global_invocation_id) id: vec3u) {
    let uvw = (vec3f(id) + 0.5) / vec3f(textureDimensions(billows_out));
    var sum = 0.0;
    var amplitude = 0.62;
    for (var period = 4u; period < 20u; period = 2u * period + 1u) {
        sum += amplitude * heaps_in_space(uvw, period);
        amplitude *= 0.5;
    }
    textureStore(billows_out, id, vec4f(0.6 + sum));
}
