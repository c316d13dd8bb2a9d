//! Counts what a thread allocates. Unlike time, that is the same on every run.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The most bytes that were held at once, beyond those held at the start.
    pub peak: isize,
    pub allocations: usize,
    /// For printing only.
    pub time: Duration,
}

const NOTHING: Cost = Cost { peak: 0, allocations: 0, time: Duration::ZERO };

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static COST: Cell<Cost> = const { Cell::new(NOTHING) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    HELD.set(HELD.get() + change);
    let cost = COST.get();
    COST.set(Cost { peak: cost.peak.max(HELD.get()), allocations: cost.allocations + usize::from(change > 0), ..cost });
}

// SAFETY: every call goes to the system's allocator as it came.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

pub fn measure<T>(job: impl FnOnce() -> T) -> (T, Cost) {
    HELD.set(0);
    COST.set(NOTHING);
    let start = Instant::now();
    let result = job();
    (result, Cost { time: start.elapsed(), ..COST.get() })
}
