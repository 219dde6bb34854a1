//! Lets the child of a `fork` close what it inherited, as a game's exit handler does.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::Once;

use crate::registry::ForkGuard;

unsafe extern "C" {
    fn pthread_atfork(
        prepare: extern "C" fn(),
        parent: extern "C" fn(),
        child: extern "C" fn(),
    ) -> c_int;
}

thread_local! {
    static GUARD: Cell<Option<ForkGuard>> = const { Cell::new(None) };
}

/// Registers the handlers, once.
pub fn install_handlers() {
    static INSTALLED: Once = Once::new();
    // SAFETY: the handlers do not unwind, and the C library removes them if this one is unloaded.
    INSTALLED.call_once(|| _ = unsafe { pthread_atfork(prepare, parent, child) });
}

extern "C" fn prepare() {
    _ = GUARD.try_with(|guard| guard.set(Some(ForkGuard::take())));
}

extern "C" fn parent() {
    _ = GUARD.try_with(Cell::take);
}

extern "C" fn child() {
    if let Ok(Some(guard)) = GUARD.try_with(Cell::take) {
        guard.release_in_child();
    }
}
