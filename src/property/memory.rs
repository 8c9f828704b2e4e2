//! An allocator that counts what each thread takes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    pub(crate) static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// Bytes: now, and at the most. A thread may free what another took, so they have a sign.
    static HELD: Cell<[isize; 2]> = const { Cell::new([0; 2]) };
}

/// The result, and the most mebibytes that the work held at once.
pub(crate) fn peak<T>(work: impl FnOnce() -> T) -> (T, f64) {
    HELD.set([0; 2]);
    (work(), HELD.get()[1] as f64 / f64::from(1 << 20))
}

fn count(freed: usize, taken: usize) {
    ALLOCATIONS.set(ALLOCATIONS.get() + usize::from(taken > 0));
    let [held, most] = HELD.get();
    let held = held + taken as isize - freed as isize;
    HELD.set([held, most.max(held)]);
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;
