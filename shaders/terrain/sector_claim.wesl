// Gives each wanted sector a slot, writes the directory, and queues those that no slot holds yet. Which sectors get one
// depends on the wants alone, also when there are too many.

import package::constants::{CELL, MAX_SECTORS, SECTOR_BATCH, SECTOR_SIDE, SECTOR_TABLES, TABLE_ENTRIES};
import package::terrain::{sector_queue::pending_sectors, sectors::{NO_SLOT, entry_of}};

// A want is at most this many sectors along each side.
const WANT_SIDE: i32 = 4;
const NO_WINNER: u32 = 0xffffffff;
const NO_SECTOR: i32 = 0x7fffffff;

struct SectorClaim {
    // The first and the last of the sectors that nobody needs, since a zone stands for them.
    spared: vec4i,
    want_count: u32,
    capacity: u32,
    // Whether all that the slots hold is out of date.
    is_stale: u32,
    // The workgroups that sample one sector in one dispatch.
    sample_groups: u32,
}

struct Residents {
    // Slots are given out in turn, so that a sector outlasts its use for as long as it can.
    next: u32,
    sectors: array<vec2i, MAX_SECTORS>,
}

// Not in workgroup memory, since SwiftShader takes seconds to compile the clearing of so much.
struct Ballot {
    winners: array<atomic<u32>, TABLE_ENTRIES>,
    entry_sectors: array<vec2i, SECTOR_TABLES * TABLE_ENTRIES>,
    entry_slots: array<u32, SECTOR_TABLES * TABLE_ENTRIES>,
    is_slot_taken: array<u32, MAX_SECTORS>,
}

@group(1) @binding(0) var<uniform> claim: SectorClaim;
// The first and the last sector of each rectangle.
@group(1) @binding(1) var<storage> sector_wants: array<vec4i>;
@group(1) @binding(2) var<storage, read_write> residents: Residents;
// For each batch: the workgroups that sample it, and those that take a sector each.
@group(1) @binding(3) var<storage, read_write> sector_dispatches: array<vec4u>;
@group(1) @binding(7) var directory_out: texture_storage_2d<r32uint, write>;
@group(1) @binding(8) var<storage, read_write> ballot: Ballot;

var<workgroup> homeless_count: atomic<u32>;

fn needs_entry(sector: vec2i, row: u32) -> bool {
    var is_needed = any(sector < claim.spared.xy) || any(sector > claim.spared.zw);
    for (var earlier = 0u; earlier < row; earlier++) {
        is_needed &= any(ballot.entry_sectors[earlier * TABLE_ENTRIES + entry_of(sector, earlier)] != sector);
    }
    return is_needed;
}

// The earliest want wins an entry.
fn bid_for_entries(want: u32, row: u32) {
    let area = sector_wants[want];
    let last = min(area.zw - area.xy, vec2i(WANT_SIDE - 1));
    for (var z = 0; z <= last.y; z++) {
        for (var x = 0; x <= last.x; x++) {
            let sector = area.xy + vec2i(x, z);
            if needs_entry(sector, row) {
                atomicMin(&ballot.winners[entry_of(sector, row)], u32((i32(want) * WANT_SIDE + z) * WANT_SIDE + x));
            }
        }
    }
}

fn sector_of_bid(bid: i32) -> vec2i {
    return sector_wants[bid / (WANT_SIDE * WANT_SIDE)].xy + vec2i(bid, bid / WANT_SIDE) % WANT_SIDE;
}

fn resident_slot(sector: vec2i) -> u32 {
    for (var slot = 0u; sector.x != NO_SECTOR && slot < claim.capacity; slot++) {
        if all(residents.sectors[slot] == sector) {
            return slot;
        }
    }
    return NO_SLOT;
}

// Returns how many sectors it queued.
fn give_out_slots() -> u32 {
    var end = 0u;
    for (var listed = 0u; listed < claim.capacity && end < SECTOR_TABLES * TABLE_ENTRIES; end++) {
        listed += u32(ballot.entry_sectors[end].x != NO_SECTOR);
        if ballot.entry_slots[end] != NO_SLOT {
            ballot.is_slot_taken[ballot.entry_slots[end]] = 1u;
        }
    }
    var queued = 0u;
    var slot = residents.next;
    for (var entry = 0u; entry < SECTOR_TABLES * TABLE_ENTRIES; entry++) {
        let sector = ballot.entry_sectors[entry];
        if entry >= end {
            ballot.entry_slots[entry] = NO_SLOT;
        } else if sector.x != NO_SECTOR && ballot.entry_slots[entry] == NO_SLOT {
            while ballot.is_slot_taken[slot] != 0u {
                slot = (slot + 1u) % claim.capacity;
            }
            ballot.is_slot_taken[slot] = 1u;
            ballot.entry_slots[entry] = slot;
            residents.sectors[slot] = sector;
            pending_sectors[queued].middle = (2 * sector + 1) * i32(0.5 * SECTOR_SIDE / CELL);
            pending_sectors[queued].slot = slot;
            atomicStore(&pending_sectors[queued].spans, 0u);
            queued++;
        }
    }
    residents.next = (slot + u32(queued > 0u)) % claim.capacity;
    return queued;
}

@compute @workgroup_size(TABLE_ENTRIES)
fn claim_sectors(@builtin(local_invocation_index) thread: u32) {
    if thread < MAX_SECTORS {
        ballot.is_slot_taken[thread] = 0u;
    }
    if thread < claim.capacity && claim.is_stale != 0u {
        residents.sectors[thread] = vec2i(NO_SECTOR);
    }
    storageBarrier();
    for (var row = 0u; row < SECTOR_TABLES; row++) {
        atomicStore(&ballot.winners[thread], NO_WINNER);
        storageBarrier();
        for (var want = thread; want < claim.want_count; want += TABLE_ENTRIES) {
            bid_for_entries(want, row);
        }
        storageBarrier();
        let bid = atomicLoad(&ballot.winners[thread]);
        var sector = vec2i(NO_SECTOR);
        if bid != NO_WINNER {
            sector = sector_of_bid(i32(bid));
        }
        ballot.entry_sectors[row * TABLE_ENTRIES + thread] = sector;
        let slot = resident_slot(sector);
        ballot.entry_slots[row * TABLE_ENTRIES + thread] = slot;
        if sector.x != NO_SECTOR && slot == NO_SLOT {
            atomicAdd(&homeless_count, 1u);
        }
    }
    storageBarrier();
    workgroupBarrier();
    if thread == 0u {
        // In most steps every sector has its slot already, and one thread's walk of the tables would hold up the GPU.
        var queued = 0u;
        if atomicLoad(&homeless_count) > 0u {
            queued = give_out_slots();
        }
        for (var batch = 0u; batch < claim.capacity / SECTOR_BATCH; batch++) {
            let members = min(queued - min(queued, batch * SECTOR_BATCH), SECTOR_BATCH);
            sector_dispatches[2u * batch] = vec4u(claim.sample_groups, members, 1u, 0u);
            sector_dispatches[2u * batch + 1u] = vec4u(members, 1u, 1u, 0u);
        }
    }
    storageBarrier();
    for (var row = 0u; row < SECTOR_TABLES; row++) {
        let sector = ballot.entry_sectors[row * TABLE_ENTRIES + thread];
        let word = (bitcast<u32>(sector.y) << 8u) | (ballot.entry_slots[row * TABLE_ENTRIES + thread] + 1u);
        textureStore(directory_out, vec2u(2u * thread, row), vec4u(bitcast<u32>(sector.x)));
        textureStore(directory_out, vec2u(2u * thread + 1u, row), vec4u(select(word, 0u, sector.x == NO_SECTOR)));
    }
}
