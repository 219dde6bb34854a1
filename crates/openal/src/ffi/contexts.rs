//! The functions that make contexts, and choose the current one.

use super::{alc, on_device, pointers};
use crate::context::Handle;
use crate::registry;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcCreateContext(
    device: Option<Handle>,
    list: *const i32,
) -> Option<Handle> {
    // SAFETY: the contract is the caller's.
    on_device(device, |open| registry::create_context(open, &unsafe { pointers::attributes(list) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcDestroyContext(context: Option<Handle>) {
    alc(None, || registry::destroy_context(context));
}

#[unsafe(no_mangle)]
pub extern "C" fn alcMakeContextCurrent(context: Option<Handle>) -> bool {
    alc(None, || registry::make_current(context)).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetCurrentContext() -> Option<Handle> {
    registry::with_current(|handle, _| Some(handle))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcSetThreadContext(context: Option<Handle>) -> bool {
    alc(None, || registry::set_thread_context(context)).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetThreadContext() -> Option<Handle> {
    registry::thread_context()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetContextsDevice(context: Option<Handle>) -> Option<Handle> {
    alc(None, || Ok(registry::context(context)?.1.handle))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcSuspendContext(context: Option<Handle>) {
    set_deferred(context, true);
}

#[unsafe(no_mangle)]
pub extern "C" fn alcProcessContext(context: Option<Handle>) {
    set_deferred(context, false);
}

fn set_deferred(context: Option<Handle>, is_deferred: bool) {
    alc(None, || {
        let (handle, open) = registry::context(context)?;
        if let Some(scope) = open.lock().scope(handle) {
            scope.context.set_deferred(is_deferred);
        }
        Ok(())
    });
}
