//! An exit with status 2, in place of an abort, when the system refuses memory.
//!
//! The library reports this for its own large allocations, but the crates that decode pictures
//! and parse JSON cannot, and stable Rust has no hook for it but the allocator.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::Write,
};

struct ExitOnFailure;

#[global_allocator]
static ALLOCATOR: ExitOnFailure = ExitOnFailure;

#[inline]
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // Standard error is unbuffered, so this allocates nothing.
        let _ = std::io::stderr().write_all(b"error: out of memory; try a smaller size or file, or free some memory\n");
        std::process::exit(2);
    }
    memory
}

// SAFETY: every call goes to the system allocator with its arguments unchanged, and a failure
// ends the process without unwinding.
unsafe impl GlobalAlloc for ExitOnFailure {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
