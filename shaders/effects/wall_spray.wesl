// The plumes that waves raise where they strike a fixed wall.

import package::effects::particle::Particle;
import package::gpu::{math::{phasor, ramp}, place::{Place, moved}};
import package::water::{obstacles::{blocked_at, least_obstacle}, records::{clock, records}};

// Metres that a try looks for a wall, and the halvings that then find its face.
const SEARCH_REACH: f32 = 48.0;
const HALVINGS: u32 = 8;

struct Wall {
    // In the water, just off its face.
    foot: Place,
    // The way that it was looked for, or 0 if there is none.
    toward: vec2f,
}

// Looks from `start` in the direction of `turns`. A pile is too thin to stop a wave.
fn wall_from(body: u32, start: Place, turns: f32) -> Wall {
    let level = vec4f(records.bodies[body].level);
    least_obstacle = 2.0 + records.waves[records.bodies[body].wave_index].height;
    var wall = Wall(start, phasor(turns));
    var reach = SEARCH_REACH;
    for (var halving = 0u; halving <= HALVINGS; halving++) {
        if blocked_at(wall.foot, wall.toward * reach, level).x == 0.0 {
            if halving == 0u {
                return Wall();
            }
            wall.foot = moved(wall.foot, wall.toward * reach);
        }
        reach *= 0.5;
    }
    // One that never moved began inside the wall.
    wall.toward *= f32(any(wall.foot.offset != start.offset));
    return wall;
}

// `particle` lies on the water at its foot, which is `rise` over the still level and climbs at `climb`. Only the tallest
// crests of a sea of `height` fly up, and the faster they climb the higher.
fn thrown_up(wall: Wall, particle: Particle, rise: f32, climb: f32, height: f32, random: vec4f) -> Particle {
    let vigour = ramp(0.2 * height, 0.55 * height, rise) * ramp(0.2, 0.7, rise) * ramp(-0.5, 0.0, climb);
    let speed = (sqrt(2.0 * clock.gravity * max(rise, 0.0)) + max(climb, 0.0)) * (0.6 + 1.6 * random.y * random.y);
    let aside = 0.25 * (random.xz - 0.5) - 0.05 * wall.toward;
    var thrown = particle;
    thrown.velocity = speed * vec3f(aside.x, 1.0, aside.y);
    thrown.size = mix(0.7, 0.3, random.y) * rise * (0.6 + 0.8 * random.w) * step(fract(16.0 * random.x) + 1e-3, vigour);
    thrown.opacity = mix(2.6, 0.6, sqrt(random.y));
    thrown.delay = fract(16.0 * random.z);
    return thrown;
}
