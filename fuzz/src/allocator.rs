//! A cap on each allocation. LibFuzzer's own, `-malloc_limit_mb`, works only with a sanitiser,
//! which stable Rust lacks.

use std::alloc::{GlobalAlloc, Layout, System};

const MOST_BYTES: usize = 256 << 20;

struct Capped;

#[global_allocator]
static CAPPED: Capped = Capped;

// SAFETY: all memory is the system's, and an allocator may refuse.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > MOST_BYTES {
            return std::ptr::null_mut();
        }
        // SAFETY: the contract is the caller's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the contract is the caller's.
        unsafe { System.dealloc(memory, layout) }
    }
}
