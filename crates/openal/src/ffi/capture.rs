//! The functions that record from an input.

use std::ffi::c_char;

use super::{alc, on_device, pointers};
use crate::context::Handle;
use crate::device::{Capture, Device, Role};
use crate::error::AlcError;
use crate::registry;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcCaptureOpenDevice(
    name: *const c_char,
    rate: i32,
    format: i32,
    frames: i32,
) -> Option<Handle> {
    // SAFETY: the contract is the caller's.
    let name = unsafe { pointers::text(name) };
    alc(None, || {
        let capture = Capture::new(name.as_deref(), rate, format, frames)?;
        registry::open(Device::new(Role::Capture(capture.into())))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureCloseDevice(device: Option<Handle>) -> bool {
    let closed = on_device(device, |open| {
        open.lock().capture()?;
        registry::close(open);
        Ok(())
    });
    closed.is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureStart(device: Option<Handle>) {
    on_device(device, |open| open.lock().capture().map(Capture::start));
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureStop(device: Option<Handle>) {
    on_device(device, |open| open.lock().capture().map(Capture::stop));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcCaptureSamples(device: Option<Handle>, out: *mut u8, frames: i32) {
    let bytes = on_device(device, |open| {
        open.lock().capture()?.read(pointers::length(frames, out).or(Err(AlcError::Value))?)
    });
    // SAFETY: there are bytes only if `out` is not null, and then those of `frames`.
    unsafe { pointers::write(out, bytes.unwrap_or_default()) }
}
