// Reads the shore's flow, for the surface function and for the water's pixels.

import package::constants::{CURRENT_LAYER, CURRENT_TILE, FIELD_TEXELS, HAS_LONG_WAVES, HAS_SHORE_FLOW, LONG_WAVE_LAYER};
import package::constants::{MAX_SOLITARY_WAVES, SWASH_LAYER, TIDE_LAYER};
import package::gpu::{features::has, math::to_unit, place::{Place, between_places, moved}};
import package::water::{motion::{Motion, scaled}, records::{bilinear, clock, fields, records}};
import package::water::shore_flow::{record::FlowGrid, solitary::{LongWave, with_solitary}};

// A grid gives way to the open water over this many cells at its edge.
const EDGE_CELLS: f32 = 4.0;

struct ShoreFlow {
    rise: f32,
    rate: f32,
    slope: vec2f,
    velocity: vec2f,
    set_up: f32,
    foam: f32,
    // 1 where the sea's waves do not reach: behind a dike, on a bared bed, or under a flood.
    calm: f32,
}

// Texels from the grid's corner, and then the grid's share of the water there.
fn locate(grid: FlowGrid, place: Place) -> vec3f {
    let texel = between_places(grid.corner, place) / max(grid.cell, vec2f(1e-6));
    let margin = min(texel, vec2f(grid.cells) - texel);
    return vec3f(texel, to_unit((min(margin.x, margin.y) - 0.5) / EDGE_CELLS));
}

fn layer_at(layer: u32, texel: vec2f) -> vec4f {
    return textureSampleLevel(fields, bilinear, texel / f32(FIELD_TEXELS), clock.shore_flow.first_layer + layer, 0.0);
}

fn surf_flow_of(body: u32) -> f32 {
    return records.waves[records.bodies[body].wave_index].surf_flow;
}

fn long_waves_at(place: Place) -> ShoreFlow {
    let at = locate(clock.shore_flow.long_wave_grid, place);
    var open = LongWave();
    for (var index = 0u; index < MAX_SOLITARY_WAVES && at.z < 1.0 && clock.shore_flow.solitaries[index].height > 0.0; index++) {
        open = with_solitary(open, clock.shore_flow.solitaries[index], place, clock.gravity);
    }
    var shape = vec4f(open.rise, open.slope, open.rate);
    var carried = vec4f(open.velocity, 0.0, 0.0);
    if at.z > 0.0 {
        var stepped = layer_at(LONG_WAVE_LAYER, at.xy);
        stepped.x -= clock.shore_flow.long_wave_lead * stepped.w;
        shape = mix(shape, stepped, at.z);
        carried = mix(carried, layer_at(LONG_WAVE_LAYER + 1u, at.xy), at.z);
    }
    return ShoreFlow(shape.x, shape.w, shape.yz, carried.xy, 0.0, carried.z, carried.w);
}

// Its `calm` is its share.
fn swash_at(body: u32, place: Place) -> ShoreFlow {
    let at = locate(clock.shore_flow.swash_grid, place);
    if at.z <= 0.0 {
        return ShoreFlow();
    }
    let shape = layer_at(SWASH_LAYER, at.xy) * at.z;
    let carried = layer_at(SWASH_LAYER + 1u, at.xy) * at.z;
    let rise = shape.x - clock.shore_flow.swash_lead * shape.w + clock.shore_flow.swash_level * carried.w;
    return ShoreFlow(rise, shape.w, shape.yz, surf_flow_of(body) * carried.xy, 0.0, carried.z, carried.w);
}

struct SteppedFlow {
    flow: ShoreFlow,
    swash_share: f32,
}

fn stepped_flow_at(body: u32, place: Place) -> SteppedFlow {
    var flow = ShoreFlow();
    var swash = ShoreFlow();
    if has(HAS_LONG_WAVES) && body == clock.shore_flow.long_wave_body {
        flow = long_waves_at(place);
    }
    if has(HAS_LONG_WAVES) && body == clock.shore_flow.swash_body {
        swash = swash_at(body, place);
    }
    // The swash is among the sea's waves, and gives way as they do. But a low flood does not drain its pools.
    let left = 1.0 - flow.calm;
    let rise = flow.rise + left * swash.rise;
    let sum = ShoreFlow(
        select(rise, max(rise, swash.rise), flow.rise > 0.0 && swash.calm > 0.0), flow.rate + left * swash.rate,
        flow.slope + left * swash.slope, flow.velocity + left * swash.velocity,
        0.0, max(flow.foam, left * swash.foam), flow.calm + left * swash.calm,
    );
    return SteppedFlow(sum, left * swash.calm);
}

fn tide_at(place: Place) -> ShoreFlow {
    var flow = ShoreFlow();
    let at = locate(clock.shore_flow.tide_grid, place);
    if at.z > 0.0 {
        let level = clock.shore_flow.tide_level;
        // Not filtered, since a level between the sea's and the polder's belongs to neither.
        let sill = textureLoad(fields, vec2i(at.xy), clock.shore_flow.first_layer + TIDE_LAYER, 0).z;
        if level < sill {
            flow.rise = select(0.0, sill, clock.shore_flow.high_water >= sill) - level;
            flow.calm = to_unit(10.0 * (sill - level));
        } else {
            let found = layer_at(TIDE_LAYER, at.xy);
            let velocity = at.z * clock.shore_flow.tide_rate * found.xy;
            // No more than critical flow passes over a sill.
            let critical = sqrt(clock.gravity * found.w);
            flow.velocity = velocity * (critical / max(length(velocity), critical + 1e-6));
        }
    }
    return flow;
}

// The least and the most by which a tide's still water stands over the sea, in the cells about a place. They differ by a dike.
fn still_levels_at(body: u32, place: Place) -> vec2f {
    if !has(HAS_SHORE_FLOW) || body != clock.shore_flow.tide_body {
        return vec2f(0.0);
    }
    var levels = vec2f(1e9, -1e9);
    for (var corner = 0; corner < 4; corner++) {
        let rise = tide_at(moved(place, (vec2f(vec2i(corner % 2, corner / 2)) - 0.5) * clock.shore_flow.tide_grid.cell)).rise;
        levels = vec2f(min(levels.x, rise), max(levels.y, rise));
    }
    return levels;
}

// The velocity and the set-up. A tile's entry in the directory has its corner, its layer, and 1; or 0 if it is left out.
fn currents_at(place: Place) -> vec3f {
    let at = locate(clock.shore_flow.current_grid, place);
    if at.z <= 0.0 {
        return vec3f(0.0);
    }
    let tile = floor(at.xy / f32(CURRENT_TILE));
    let entry = textureLoad(fields, vec2i(tile), clock.shore_flow.first_layer + CURRENT_LAYER, 0);
    return layer_at(CURRENT_LAYER + u32(entry.z), entry.xy + at.xy - tile * f32(CURRENT_TILE)).xyz * (at.z * entry.w);
}

fn shore_flow_at(body: u32, place: Place) -> ShoreFlow {
    let stepped = stepped_flow_at(body, place);
    var flow = stepped.flow;
    if has(HAS_SHORE_FLOW) && body == clock.shore_flow.tide_body {
        // The swash has the tide in it, whose current `surf.flow` must not scale.
        let tide = tide_at(place);
        flow.rise += (1.0 - stepped.swash_share) * tide.rise;
        flow.velocity += (1.0 - stepped.swash_share * surf_flow_of(body)) * tide.velocity;
        flow.calm = max(flow.calm, tide.calm);
    }
    if has(HAS_SHORE_FLOW) && body == clock.shore_flow.current_body {
        let found = currents_at(place) * (1.0 - flow.calm);
        // By Froude's scaling.
        let gain = clock.shore_flow.surf_gain;
        flow.velocity += found.xy * (sqrt(gain) * surf_flow_of(body));
        flow.set_up = found.z * gain;
    }
    return flow;
}

// The share of its breakers that the sea still has here.
fn surf_left(body: u32, place: Place) -> f32 {
    if !has(HAS_SHORE_FLOW | HAS_LONG_WAVES) {
        return 1.0;
    }
    return 1.0 - shore_flow_at(body, place).calm;
}

// `depth` is that of the still water. The swash's run-up has its own set-up in it, so this one ends at the waterline.
fn with_shore_flow(waves: Motion, body: u32, place: Place, depth: f32) -> Motion {
    // The flow belongs to the ground, so it is read where what is left of the waves has carried this water.
    let is_stepped = has(HAS_LONG_WAVES) && (body == clock.shore_flow.long_wave_body || body == clock.shore_flow.swash_body);
    let carrying = 1.0 - stepped_flow_at(body, place).flow.calm;
    let flow = shore_flow_at(body, moved(place, carrying * waves.displacement.xz));
    var motion = scaled(waves, vec2f(select(1.0 - flow.calm, carrying, is_stepped), 1.0 - flow.calm).xyx);
    motion.displacement.y += flow.rise + min(flow.set_up, max(depth, 0.0));
    motion.along_x.y += flow.slope.x;
    motion.along_z.y += flow.slope.y;
    motion.velocity += vec3f(flow.velocity.x, flow.rate + dot(flow.velocity, flow.slope), flow.velocity.y);
    motion.acceleration -= clock.gravity * vec3f(flow.slope.x, 0.0, flow.slope.y);
    motion.foam = max(motion.foam * (1.0 - flow.calm), flow.foam);
    return motion;
}
