// Whether an edge of the water needs a bank: one at which the water would otherwise end in the air.

import package::constants::{HAS_TERRAIN, NO_BODY};
import package::gpu::{features::has, place::{Place, moved}};
import package::water::{stream::stream_at, surface::bed_at};

// Metres to either side of the edge at which the water is looked at.
const ASIDE: f32 = 0.05;
// Water that goes on within this of the same level is one surface, and water no deeper than this has met its land.
const LEAST_STEP: f32 = 0.5;

// `inward` points from `place`, on the edge, into the water.
fn needs_bank(place: Place, inward: vec2f) -> bool {
    var owners = vec2u();
    var levels = vec2f();
    for (var side = 0u; side < 2u; side++) {
        let stream = stream_at(NO_BODY, moved(place, select(ASIDE, -ASIDE, side == 1u) * inward));
        owners[side] = stream.owner;
        levels[side] = stream.level;
    }
    let goes_on = owners.y != NO_BODY && abs(levels.x - levels.y) <= LEAST_STEP;
    if owners.x == NO_BODY || goes_on {
        return false;
    }
    return !has(HAS_TERRAIN) || bed_at(owners.x, place).x < levels.x - LEAST_STEP;
}
