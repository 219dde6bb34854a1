//! The two things that Windows needs and cpal does not do.

use std::ffi::{c_int, c_void};

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentThread() -> *mut c_void;
    fn SetThreadPriority(thread: *mut c_void, priority: c_int) -> c_int;
    fn GetModuleHandleExW(flags: u32, name: *const u16, module: *mut *mut c_void) -> c_int;
}

/// Makes the calling thread time-critical. It does not block.
pub fn raise_priority() {
    const THREAD_PRIORITY_TIME_CRITICAL: c_int = 15;
    // SAFETY: the handle of the current thread is always valid.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) };
}

/// Keeps `FreeLibrary` from unloading the DLL that this code is in, under a thread that never ends.
pub fn pin_module() {
    const PIN: u32 = 1;
    const FROM_ADDRESS: u32 = 4;
    let mut module = std::ptr::null_mut();
    // SAFETY: with that flag the name is any address in the module, and is not read.
    unsafe { GetModuleHandleExW(PIN | FROM_ADDRESS, pin_module as *const u16, &raw mut module) };
}
