// Reads a tile's land from its chunk, and from the parent chunk that it morphs into.

import package::constants::{CHUNKS_PER_ROW, CHUNK_SAMPLES, MESH_CELLS};
import package::render::environment::clamping;
import package::render::tile::Tile;

@group(2) @binding(2) var chunk_heights: texture_2d<f32>;
@group(2) @binding(3) var chunk_normals: texture_2d<f32>;

struct LandVertex {
    // Position from the eye, and the direct light there.
    placed: vec4f,
    // Samples into its chunk, and into the parent.
    in_chunks: vec4f,
    // How far it has morphed, and the slots of the two.
    chunks: vec3f,
    // The height by which a mesh that is coarser than its grid may stray from it.
    doubt: f32,
}

fn first_texel(slot: f32) -> vec2u {
    return vec2u(u32(slot) % CHUNKS_PER_ROW, u32(slot) / CHUNKS_PER_ROW) * CHUNK_SAMPLES;
}

fn first_texels(chunks: vec3f) -> vec4f {
    return vec4f(vec4u(first_texel(chunks.y), first_texel(chunks.z)));
}

// It is exact on a sample, so that chunks which share one agree.
fn height_in(slot: f32, point: vec2f) -> f32 {
    let low = first_texel(slot) + vec2u(point);
    let high = first_texel(slot) + vec2u(ceil(point));
    let near = vec2f(textureLoad(chunk_heights, low, 0).x, textureLoad(chunk_heights, vec2u(high.x, low.y), 0).x);
    let far = vec2f(textureLoad(chunk_heights, vec2u(low.x, high.y), 0).x, textureLoad(chunk_heights, high, 0).x);
    let across = mix(near, far, fract(point.y));
    return mix(across.x, across.y, fract(point.x));
}

// The vertex `cells` into a tile, with only its height for a position.
fn land_vertex(tile: Tile, cells: vec2f, morph: f32) -> LandVertex {
    let slots = vec2f(vec2u(tile.packed, tile.packed >> 12u) & vec2u(4095u));
    let in_parent = vec2u(tile.packed >> 24u, tile.packed >> 26u) & vec2u(3u);
    let tiles = vec4f(vec4u(in_parent & vec2u(1u), in_parent)) + cells.xyxy / f32(MESH_CELLS);
    let in_chunks = tiles * (f32(CHUNK_SAMPLES - 1u) / vec4f(2.0, 2.0, 4.0, 4.0));
    let coarse = height_in(slots.y, in_chunks.zw);
    let height = select(mix(height_in(slots.x, in_chunks.xy), coarse, morph), coarse, morph == 1.0);
    return LandVertex(vec4f(0.0, height, 0.0, 1.0), in_chunks, vec3f(morph, slots), 0.0);
}

fn chunk_normal_and_height(firsts: vec4f, in_chunks: vec4f, morph: f32) -> vec4f {
    // Held inside, and rounded so that the sum is exact, or the picture would depend on which slots the chunks got.
    let inside = round(256.0 * clamp(in_chunks, vec4f(0.0), vec4f(f32(CHUNK_SAMPLES - 1u)))) / 256.0;
    let uv = (firsts + 0.5 + inside) / vec2f(textureDimensions(chunk_normals)).xyxy;
    var land = vec4f(0.0);
    if morph < 1.0 {
        land = textureSampleLevel(chunk_normals, clamping, uv.xy, 0.0) * (1.0 - morph);
    }
    if morph > 0.0 {
        land += textureSampleLevel(chunk_normals, clamping, uv.zw, 0.0) * morph;
    }
    return land;
}
