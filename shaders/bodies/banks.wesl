// Finds the supports of each body that may meet a bank in this step. A bank is an upright wall along an edge of the water
// that no land holds. It is found apart from the ground since the kernels that integrate cannot bind the outlines.

import package::bodies::{geometry::geometry, store::{bodies, states, step_job}};
import package::bodies::solver_body::{GROUND_CONTACTS, NO_BANK, Restraint};
import package::constants::{HAS_RIVERS, NO_BODY, STEPS_PER_SECOND};
import package::gpu::{features::has, math::{rotate, unit_or_zero}, place::{Place, moved, relative_to}};
import package::terrain::channels::{channel_count, section_at};
import package::water::{edge::needs_bank, records::{clock, records, table, table_floats}, stream::stream_at};

// Edges overlap by this many metres, so that nothing slips out through a corner.
const OVERLAP: f32 = 0.1;

struct BankSearch {
    index: u32,
    place: Place,
    rotation: vec4f,
    radius: f32,
    supports: vec2u,
    // A wider gap cannot close.
    within: f32,
}

// Lists a support whose middle is `inside` metres from an edge. A full list keeps the deepest.
fn offer_bank(search: BankSearch, count: u32, entry: u32, arm: vec2f, inward: vec2f, inside: f32) -> u32 {
    let gap = inside - geometry[entry].w;
    if gap >= search.within {
        return count;
    }
    var slot = count;
    if count == GROUND_CONTACTS {
        slot = 0u;
        for (var other = 1u; other < GROUND_CONTACTS; other++) {
            slot = select(slot, other, bodies[search.index].restraints[other].gap > bodies[search.index].restraints[slot].gap);
        }
        if gap >= bodies[search.index].restraints[slot].gap {
            return count;
        }
    }
    let foot = arm - inside * inward;
    if !needs_bank(moved(search.place, foot), inward) {
        return count;
    }
    bodies[search.index].restraints[slot] = Restraint(vec3f(foot.x, 0.0, foot.y), gap, vec3f(inward.x, 0.0, inward.y), entry - search.supports.x);
    return max(count, slot + 1u);
}

fn offer_outline(search: BankSearch, listed: u32, water: u32) -> u32 {
    let start = records.bodies[water].outline;
    let head = table[start];
    let middle = relative_to(search.place, bitcast<vec2f>(head.xy));
    let bounds = table_floats(start + 1u);
    let reach = search.radius + search.within;
    var count = listed;
    let end = start + 2u + select(head.z, 0u, distance(middle, clamp(middle, bounds.xy, bounds.zw)) > reach);
    for (var number = start + 2u; number < end; number++) {
        let edge = table_floats(number) - middle.xyxy;
        let span = distance(edge.xy, edge.zw);
        let along = unit_or_zero(edge.zw - edge.xy);
        if span == 0.0 || length(edge.xy + along * clamp(-dot(edge.xy, along), 0.0, span)) > reach {
            continue;
        }
        let left = vec2f(-along.y, along.x);
        let inward = select(-left, left, dot(edge.xy, left) < 0.0);
        for (var entry = search.supports.x; entry < search.supports.y; entry++) {
            let arm = rotate(search.rotation, geometry[entry].xyz).xz;
            if abs(dot(arm - edge.xy, along) - 0.5 * span) < 0.5 * span + OVERLAP + search.within {
                count = offer_bank(search, count, entry, arm, inward, dot(arm - edge.xy, inward));
            }
        }
    }
    return count;
}

fn offer_river(search: BankSearch, listed: u32, channel: u32) -> u32 {
    let middle = section_at(channel, search.place, false);
    let inside = middle.half_width - middle.distance;
    var count = listed;
    if !middle.is_found || inside < 0.0 || inside > 2.0 * (search.radius + search.within) {
        return count;
    }
    for (var entry = search.supports.x; entry < search.supports.y; entry++) {
        let arm = rotate(search.rotation, geometry[entry].xyz).xz;
        let section = section_at(channel, moved(search.place, arm), true);
        count = offer_bank(search, count, entry, arm, -unit_or_zero(section.outward), section.half_width - section.distance);
    }
    return count;
}

@compute @workgroup_size(64)
fn find_banks(@builtin(global_invocation_id) id: vec3u) {
    let index = step_job.first + id.x;
    if index >= step_job.body_count {
        return;
    }
    let solid = bodies[index].solid;
    let position = states[index].position;
    let place = Place(states[index].cell, position.xz);
    let pace = length(states[index].velocity) + solid.radius * length(states[index].spin);
    let within = 2.0 * pace / f32(STEPS_PER_SECOND) + 0.02;
    let search = BankSearch(index, place, states[index].rotation, solid.radius, vec2u(solid.first_support, solid.end_support), within);
    let stream = stream_at(NO_BODY, place);
    var count = 0u;
    // What flies clear of the water, or lies beside it, is not held.
    let is_afloat = position.y - solid.radius < stream.level || any(states[index].wet_parts != vec2u());
    if solid.is_fixed == 0u && stream.owner != NO_BODY && is_afloat {
        for (var water = 0u; water < clock.body_count; water++) {
            count = offer_outline(search, count, water);
        }
        for (var channel = 0u; has(HAS_RIVERS) && channel < channel_count(); channel++) {
            count = offer_river(search, count, channel);
        }
    }
    bodies[index].restraints[count].other = NO_BANK;
}
