// The buffers of the kernels that find and solve contacts.

import package::bodies::{contacts::Contact, store::step_job};

// The bodies that are waiting for a workgroup to find their contacts; and once those are found, the bodies that have any.
// Their order changes nothing.
struct ContactQueue {
    count: atomic<u32>,
    crowded: atomic<u32>,
    list: array<u32>,
}

@group(2) @binding(1) var<storage, read_write> contacts: array<Contact>;
@group(2) @binding(2) var<storage, read_write> contact_queue: ContactQueue;

fn first_contact(index: u32, half: u32) -> u32 {
    return (2u * index + half) * step_job.contact_slots;
}
