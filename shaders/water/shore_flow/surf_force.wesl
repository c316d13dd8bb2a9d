// The mean force of the breakers on the water: the energy that they lose over their speed, along their heading
// (Dingemans, Radder and de Vriend 1987). The rest of the radiation stress has no curl, and drives no current.

import package::constants::HAS_SCATTERING;
import package::gpu::{features::has, math::{PI, ramp, square, unit_or_zero}, place::{Place, moved}};
import package::water::{airy::speed_ratios, breaker::{BREAKER_INDEX, SEA_SHARE, height_index}, extent::owner_at, obstacles::blocked_at};
import package::water::{records::{records, table_floats}, scattering::sampling::{gains_of, next_sea}, shore::{Shore, shore_at}, train::{Train, ray_at, train_at}};
import package::water::shore_flow::current_state::{OPEN_DEPTHS, among_means, coarser, enter_cell, forces_out, is_inside_tile, job};
import package::water::shore_flow::{current_state::{state_out, tile_corner}, record::middle_of};

// A roller's energy decays over 1 / (2 β) depths, with a front of slope β = 0.05 (Stive and de Vriend 1994).
const ROLLER_DEPTHS: f32 = 10.0;

// At the level that the job is for, which a tide's may have left.
fn depth_at(shore: Shore) -> f32 {
    return job.level - shore.ground;
}

// What walls and land leave of the breakers' height. Of seas that cross-fade, only the stronger counts, and the
// new one comes first.
fn exposed_height(place: Place) -> f32 {
    var gain = 1.0;
    if has(HAS_SCATTERING) {
        let span = records.waves[records.bodies[job.body].wave_index].scattering;
        for (var entry = span.x; entry < span.y; entry = next_sea(entry)) {
            if table_floats(entry).x > 0.4995 {
                gain = gains_of(entry, place).y;
                break;
            }
        }
    }
    return gain * job.height;
}

// The share of its energy that a train has left. A sea is three waves, with the mean and variance of `set_height`.
fn energy_left(train: Train, height: f32, place: Place) -> f32 {
    let shore = shore_at(job.body, place);
    let ray = ray_at(train, shore);
    let depth = max(depth_at(shore), 1e-4);
    let is_sea = train.sets.x > 0.0;
    let sizes = select(vec3f(1.0), vec3f(0.575, 0.95, 1.325), is_sea);
    let unbroken = sizes * max(height * ray.gain, 1e-4) * inverseSqrt(speed_ratios(max(depth, train.least_depth) / train.deep_wavelength).y);
    let room = depth * max(ray.shelter, 1e-4) * select(1.0, SEA_SHARE, is_sea) / unbroken;
    let margins = pow(BREAKER_INDEX * room, vec3f(0.8));
    let left = sizes * min(room * vec3f(height_index(margins.x), height_index(margins.y), height_index(margins.z)), vec3f(1.0));
    return dot(left, left) / dot(sizes, sizes);
}

// The same with what is still in its roller, which a crest carries on and gives up over `ROLLER_DEPTHS`. The integral
// back along the ray is by Gauss-Laguerre's rule.
fn energy_with_roller(train: Train, height: f32, place: Place, heading: vec2f) -> f32 {
    let back = -heading * ROLLER_DEPTHS * max(depth_at(shore_at(job.body, place)), 0.0);
    var left = 0.0;
    for (var node = 0; node < 2; node++) {
        left += select(0.8536, 0.1464, node == 1) * energy_left(train, height, moved(place, back * select(0.5858, 3.4142, node == 1)));
    }
    return left;
}

fn is_blocked(place: Place, depth: f32) -> bool {
    let heights = vec4f(job.level - 0.5 * depth);
    let way = vec3f(job.grid.cell, 0.0);
    return blocked_at(moved(place, -0.5 * way.xz), way.xz, heights).x + blocked_at(moved(place, -0.5 * way.zy), way.zy, heights).x > 0.0;
}

fn force_at(place: Place, shore: Shore, depth: f32) -> vec4f {
    let waves = records.bodies[job.body].wave_index;
    let zone_width = records.waves[waves].zone_width;
    let shown = shore.inside * ramp(zone_width, 0.6 * zone_width, shore.distance);
    let height = exposed_height(place);
    var force = vec2f(0.0);
    var variance = 0.0;
    for (var index = 0; index < 2 && job.shares[index] > 0.0; index++) {
        let train = train_at(records.waves[waves].first_train + 4u * job.trains[index]);
        let ray = ray_at(train, shore);
        let heading = unit_or_zero(ray.gradient);
        var left = vec4f(0.0);
        for (var side = 0; side < 4; side++) {
            let way = (f32(side % 2) - 0.5) * job.grid.cell * vec2f(f32(1 - side / 2), f32(side / 2));
            left[side] = energy_with_roller(train, height, moved(place, way), heading);
        }
        let speeds = speed_ratios(max(depth, train.least_depth) / train.deep_wavelength);
        let squared_height = square(shown * job.shares[index] * height * ray.gain);
        // Its flux of energy over its speed. In deep water the energy travels half as fast as the crests.
        let momentum_flux = job.gravity * squared_height / (16.0 * speeds.x);
        force += heading * momentum_flux * max(dot(heading, (left.xz - left.yw) / job.grid.cell), 0.0);
        variance += squared_height / speeds.y * dot(left, vec4f(0.25));
    }
    let celerity = sqrt(job.gravity * depth);
    let stirring = min(sqrt(variance) / depth, 1.0) * celerity / PI;
    // Battjes (1975): the breakers' turbulence has eddies as large as the depth.
    let viscosity = depth * pow(length(force) * celerity + 1e-12, 1.0 / 3.0);
    return vec4f(force, stirring, viscosity);
}

// It also starts the water off as the coarser grid left it.
@compute @workgroup_size(8, 8)
fn find_surf_force(@builtin(global_invocation_id) id: vec3u) {
    let cell = enter_cell(id);
    if !is_inside_tile(id, cell) {
        return;
    }
    let place = middle_of(job.grid, vec2u(cell));
    let shore = shore_at(job.body, place);
    let depth = depth_at(shore);
    let is_shallows = shore.inside > 0.0 && depth > 0.0 && depth < OPEN_DEPTHS.z * job.height;
    if is_shallows && owner_at(place) == job.body && !is_blocked(place, depth) {
        let texel = tile_corner(id.z) + id.xy;
        let coarse = among_means(tile_corner(id.z) + (id.xy + 1u) / 2u);
        textureStore(forces_out, texel, force_at(place, shore, depth));
        textureStore(state_out, texel, vec4f(textureLoad(coarser, coarse.xy, coarse.z, 0).xyz, depth));
    }
}
