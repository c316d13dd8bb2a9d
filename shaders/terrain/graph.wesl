// Evaluates a terrain graph.

import package::constants::{CELL, CHUNK_SAMPLES, FLAT, MAX_LAND_HEIGHT};
import package::gpu::place::Place;
import package::terrain::{channels::carved, graph_stand_in::{finest_wavelength, terrain_at}};
import package::terrain::lattice::{heights_out, lattices, place_of, sample_of, store_in_chunk};
import package::terrain::sphere::{cube_direction, levelled};

struct LandJob {
    // 0 for flat land.
    planet_radius: f32,
    // Where this dispatch starts, since an expensive graph takes several.
    first_thread: u32,
    first_lattice: u32,
}

@group(0) @binding(0) var<uniform> land_job: LandJob;
@group(1) @binding(3) var<storage, read_write> samples_out: array<vec4f>;

// A graph gives finite numbers, but they may be vast.
fn tamed_terrain_at(position: vec3f) -> vec4f {
    let land = clamp(terrain_at(position), vec4f(-MAX_LAND_HEIGHT), vec4f(MAX_LAND_HEIGHT));
    return select(vec4f(land.x, 0.0, 0.0, 0.0), land, abs(land.x) < MAX_LAND_HEIGHT);
}

// Height, then the normal at any length. On a planet, the flat world is its stereographic map about the origin.
fn land_on(face: u32, place: Place) -> vec4f {
    let planet_radius = land_job.planet_radius;
    let point = vec2f(place.cell * i32(CELL)) + place.offset;
    let half_turn = point * select(0.5 / planet_radius, 0.0, planet_radius == 0.0);
    let scale = 1.0 / (1.0 + dot(half_turn, half_turn));
    var position = vec3f(point.x, -dot(point, half_turn), point.y) * scale;
    var up = vec3f(2.0 * half_turn.x * scale, 2.0 * scale - 1.0, 2.0 * half_turn.y * scale);
    if face != FLAT {
        up = cube_direction(face, place.offset);
        position = (up - vec3f(0.0, 1.0, 0.0)) * planet_radius;
    }
    let land = tamed_terrain_at(position);
    let normal = up - (land.yzw - up * dot(land.yzw, up));
    return vec4f(land.x, select(normal, levelled(normal, up) * vec3f(scale, 1.0, scale), face == FLAT));
}

fn carved_land_on(face: u32, place: Place) -> vec4f {
    let land = land_on(face, place);
    if face != FLAT {
        return land;
    }
    let ground = carved(place, vec3f(land.x, -land.yw / land.z));
    return vec4f(ground.x, -ground.y, 1.0, -ground.z);
}

@compute @workgroup_size(64)
fn fill_chunk(@builtin(global_invocation_id) id: vec3u) {
    let chunk = lattices[land_job.first_lattice + id.y];
    let sample = sample_of(land_job.first_thread + id.x, CHUNK_SAMPLES);
    finest_wavelength = 1.25 * chunk.spacing * select(0.75 * land_job.planet_radius, 1.0, chunk.face == FLAT);
    let land = carved_land_on(chunk.face, place_of(chunk, sample));
    store_in_chunk(chunk.first_texel + sample, land.x, land.yzw);
}

@compute @workgroup_size(64)
fn fill_ring(@builtin(global_invocation_id) id: vec3u) {
    let ring = lattices[land_job.first_lattice + id.y];
    let sample = sample_of(land_job.first_thread + id.x, textureDimensions(heights_out).x);
    textureStore(heights_out, ring.first_texel + sample, vec4f(land_on(FLAT, place_of(ring, sample)).x));
}

@compute @workgroup_size(64)
fn sample_corners(@builtin(global_invocation_id) id: vec3u) {
    let index = land_job.first_thread + id.x;
    if index < arrayLength(&lattices) {
        samples_out[index] = carved_land_on(FLAT, lattices[index].corner);
    }
}
