// Launches one tick's share of the spray from crests that are breaking, or that strike a wall.

import package::constants::{FIELD_TEXELS, HAS_SCATTERING, HAS_TERRAIN, NO_BODY, PARTICLES_A_TICK, SPRAY_TICKS};
import package::effects::{particle::Particle, surf_spray::{Crest, crest_near, onto_crest, thrown_by}, wall_spray::{Wall, thrown_up, wall_from}};
import package::gpu::{features::has, math::{hash, phasor, ramp}, place::Place};
import package::water::{extent::owner_at, fields::{sampling::field_at, tick::tick}, records::records, surface::surface};

const TRIES: u32 = 6;

@group(2) @binding(0) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn launch_spray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= PARTICLES_A_TICK {
        return;
    }
    // Tries are densest in the middle of the foam's fine window, which is where the eye is looking.
    let side = tick.windows[0].texel * f32(FIELD_TEXELS);
    let cell = tick.windows[0].corner.cell;
    let middle = tick.windows[0].corner.offset + 0.5 * side;
    var key = hash(id.x + hash(tick.seed));
    var best = 0.0;
    var is_surf = false;
    var place = Place(cell, middle);
    var crest = Crest();
    var wall = Wall();
    for (var attempt = 0u; attempt < TRIES; attempt++) {
        key = hash(key);
        let random = unpack2x16unorm(key);
        let tried = Place(cell, middle + phasor(random.x) * (random.y * max(0.75 * side, 110.0)));
        let amounts = field_at(tick.field, tried).value;
        // Only a crest that is breaking now gains on its bubbles.
        let breaking = amounts.w * step(amounts.z, amounts.w);
        if breaking > best && !is_surf {
            best = breaking;
            place = tried;
        }
        let owner = owner_at(tried);
        if has(HAS_SCATTERING) && id.x % 4u != 0u && owner != NO_BODY && all(wall.toward == vec2f(0.0)) {
            wall = wall_from(owner, tried, unpack2x16unorm(hash(key + 3u)).x);
        }
        if has(HAS_TERRAIN) {
            // Two moves find the crest's top, and the second says whether it throws anything.
            var top = tried;
            for (var moves = 0u; owner != NO_BODY && !is_surf; moves++) {
                crest = crest_near(owner, top);
                is_surf = moves == 2u;
                place.offset = select(place.offset, top.offset, is_surf);
                if moves == 1u && dot(crest.throws, vec4f(1.0)) <= unpack2x16unorm(hash(key + 1u)).x {
                    break;
                }
                top = onto_crest(crest, top);
            }
        }
    }

    var particle = Particle();
    let is_wall = has(HAS_SCATTERING) && any(wall.toward != vec2f(0.0)) && !(is_surf && dot(crest.throws, vec4f(1.0)) > 0.0);
    place.offset = select(place.offset, wall.foot.offset, is_wall);
    let body = owner_at(place);
    if (is_wall || is_surf || best > 0.45) && body != NO_BODY {
        let motion = surface(body, place, 0.0);
        let waves = records.bodies[body].wave_index;
        let wind = records.waves[waves].wind;
        let random = unpack4x8unorm(hash(key));
        let vigour = ramp(8.0, 24.0, length(wind)) * sqrt(records.waves[waves].height);
        let thrown = vec3f(random.x - 0.5, 0.35 + random.y * random.y, random.z - 0.5) * (2.6 * vigour);
        let position = vec3f(place.offset.x, records.bodies[body].level, place.offset.y) + motion.displacement;
        // Just over the water the wind has little more than half its speed at 10 m.
        particle = Particle(position, (0.2 + 0.4 * random.w) * vigour, motion.velocity + thrown, tick.number, 0.6 * select(wind, clock.wind, clock.has_wind != 0u), cell, 0.62, 0.0, vec2f(0.0));
        // Half of it is clots that tumble with the crest, and give a whitecap its height.
        if random.z < 0.5 && !is_surf && !is_wall {
            // A storm's crests topple whole, and throw their white water ahead of them.
            let scale = sqrt(records.waves[waves].height) * (0.4 + 0.6 * best);
            let toppling = ramp(3.0, 8.0, records.waves[waves].height) * ramp(0.0, 0.3, motion.displacement.y / records.waves[waves].height);
            particle.size = (0.1 + 0.14 * random.w) * scale * (1.0 + 1.3 * toppling);
            particle.velocity = (1.3 + toppling) * motion.velocity + vec3f(random.x - 0.5, 0.5 + (0.9 + 1.2 * toppling) * random.y, 2.0 * random.z - 0.5) * scale;
            particle.wind *= 0.3 + 0.3 * toppling;
            particle.opacity = 2.0;
        }
        if is_wall {
            particle.position = vec3f(place.offset.x, position.y, place.offset.y);
            particle = thrown_up(wall, particle, motion.displacement.y, motion.velocity.y, records.waves[waves].height, random);
        } else if has(HAS_TERRAIN) && is_surf {
            particle = thrown_by(crest, particle, tick.seconds, random, unpack4x8unorm(hash(key + 2u)));
        }
    }
    particles[tick.number % SPRAY_TICKS * PARTICLES_A_TICK + id.x] = particle;
}
