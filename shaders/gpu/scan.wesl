// Shares a list out among a workgroup's threads, and lets them append to another in order.

const SCAN_THREADS: u32 = 32;

var<workgroup> thread_counts: array<u32, SCAN_THREADS>;
var<workgroup> row_counts: array<u32, SCAN_THREADS / 8u>;

// A thread's first item, and one past its last.
fn share_of(thread: u32, items: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * ((items + SCAN_THREADS - 1u) / SCAN_THREADS), vec2u(items));
}

// The sum of `count` over the threads before this one, and over all.
fn scanned(thread: u32, count: u32) -> vec2u {
    thread_counts[thread] = count;
    workgroupBarrier();
    var sums = vec2u();
    for (var other = thread - thread % 8u; other < thread; other++) {
        sums.x += thread_counts[other];
    }
    if thread % 8u == 7u {
        row_counts[thread / 8u] = sums.x + count;
    }
    workgroupBarrier();
    for (var row = 0u; row < SCAN_THREADS / 8u; row++) {
        sums += select(vec2u(), vec2u(row_counts[row]), vec2(row < thread / 8u, true));
    }
    return sums;
}
