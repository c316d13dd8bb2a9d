// Sizes the dispatches that work through the queue of contacts, so that an empty queue costs nothing.

import package::bodies::contact_store::ContactQueue;

// So many fill any GPU, and take the rest in turn.
const MAX_QUEUE_WORKGROUPS: u32 = 4096;

@group(1) @binding(0) var<storage, read_write> counted_queue: ContactQueue;
@group(1) @binding(1) var<storage, read_write> queue_dispatch: vec4u;

@compute @workgroup_size(1)
fn count_queue() {
    queue_dispatch = vec4u(min(atomicLoad(&counted_queue.count), MAX_QUEUE_WORKGROUPS), 1u, 1u, 0u);
}

@compute @workgroup_size(1)
fn count_crowded() {
    queue_dispatch = vec4u((atomicLoad(&counted_queue.crowded) + 63u) / 64u, 1u, 1u, 0u);
}
