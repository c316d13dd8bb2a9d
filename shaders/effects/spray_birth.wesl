// Launches one tick's share of the spray from crests that are breaking.

import package::constants::{HAS_TERRAIN, NO_BODY};
import package::effects::{foam_history::{FoamTick, read_foam}, particle::Particle};
import package::gpu::{features::has, math::{hash, phasor, ramp}, place::Place};
import package::water::{extent::owner_at, records::records, shore::shore_at, surf::surf_motion, surface::surface};

const TRIES: u32 = 6;

@group(1) @binding(0) var<uniform> tick: FoamTick;
@group(1) @binding(1) var history: texture_2d_array<f32>;
@group(1) @binding(2) var bilinear: sampler;
@group(1) @binding(3) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn launch_spray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tick.particle_count {
        return;
    }
    // Tries are densest in the middle of the finest level, which is where the eye is looking.
    let side = tick.levels[0].texel * f32(textureDimensions(history).x);
    let middle = tick.levels[0].corner + 0.5 * side;
    var key = hash(id.x + hash(tick.number));
    var best = 0.0;
    var is_surf = false;
    var place = Place(tick.cell, middle);
    for (var attempt = 0u; attempt < TRIES; attempt++) {
        key = hash(key);
        let random = unpack2x16unorm(key);
        let tried = Place(tick.cell, middle + phasor(random.x) * (random.y * max(0.75 * side, 110.0)));
        let amounts = read_foam(history, bilinear, tick.levels, tried.offset).amounts;
        // Only a crest that is breaking now gains on its bubbles.
        var breaking = amounts.w * step(amounts.z, amounts.w);
        var surf = 0.0;
        let owner = owner_at(tried);
        if has(HAS_TERRAIN) && owner != NO_BODY {
            let motion = surf_motion(owner, shore_at(owner, tried), 0.0);
            surf = ramp(0.5, 0.9, motion.foam) * ramp(0.15, 0.6, motion.displacement.y);
        }
        if max(breaking, surf) > best {
            best = max(breaking, surf);
            is_surf = surf > breaking;
            place = tried;
        }
    }

    var particle = Particle();
    let body = owner_at(place);
    if best > 0.45 && body != NO_BODY {
        let motion = surface(body, place, 0.0);
        let waves = records.bodies[body].wave_index;
        let wind = records.waves[waves].wind;
        let random = unpack4x8unorm(hash(key));
        let vigour = select(ramp(8.0, 24.0, length(wind)) * sqrt(records.waves[waves].height), sqrt(max(motion.displacement.y, 0.0)), is_surf);
        let thrown = vec3f(random.x - 0.5, 0.35 + random.y * random.y, random.z - 0.5) * (2.6 * vigour);
        let position = vec3f(place.offset.x, records.bodies[body].level, place.offset.y) + motion.displacement;
        // Just over the water the wind has little more than half its speed at 10 m.
        particle = Particle(position, (0.2 + 0.4 * random.w) * vigour, motion.velocity + thrown, tick.number, 0.6 * wind, tick.cell);
    }
    particles[tick.first_particle + id.x] = particle;
}
