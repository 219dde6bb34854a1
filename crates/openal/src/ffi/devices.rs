//! The functions that open, change and render devices.

use std::ffi::{c_char, c_void};

use super::{alc, on_device, pointers};
use crate::context::Handle;
use crate::device::{Device, LoopbackFormat, outputs};
use crate::error::{AlcError, require};
use crate::registry::{self, NULL_DEVICE_ERROR};
use crate::shared::lock;
use crate::tokens::*;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcOpenDevice(name: *const c_char) -> Option<Handle> {
    // SAFETY: the contract is the caller's.
    let name = unsafe { pointers::text(name) };
    #[cfg(unix)]
    super::fork::install_handlers();
    alc(None, || registry::open(Device::new(Some(outputs::find(name.as_deref())?))))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCloseDevice(device: Option<Handle>) -> bool {
    let closed = on_device(device, |open| {
        registry::close(open);
        Ok(())
    });
    closed.is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetError(device: Option<Handle>) -> i32 {
    let error = match registry::device(device) {
        Some(open) => open.lock().error.take(),
        None => lock(&NULL_DEVICE_ERROR).take(),
    };
    error.map_or(ALC_NO_ERROR, |error| error as i32)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcGetIntegerv(
    device: Option<Handle>,
    key: i32,
    room: i32,
    out: *mut i32,
) {
    let values = alc(device, || {
        require(room > 0 && !out.is_null(), AlcError::Value)?;
        let values = match device {
            Some(_) => registry::device(device).ok_or(AlcError::Device)?.lock().integers(key)?,
            None => vec![Device::common_integer(key)?],
        };
        require(values.len() <= room as usize, AlcError::Value).map(|()| values)
    });
    // SAFETY: there are values only if `out` is not null and has room for them.
    unsafe { pointers::write(out, values.unwrap_or_default()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcResetDeviceSOFT(device: Option<Handle>, list: *const i32) -> bool {
    // SAFETY: the contract is the caller's.
    let attributes = unsafe { pointers::attributes(list) };
    let reset = on_device(device, |open| {
        open.lock().reset(&attributes)?;
        open.wait_for_output();
        Ok(())
    });
    reset.is_some()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcReopenDeviceSOFT(
    device: Option<Handle>,
    name: *const c_char,
    list: *const i32,
) -> bool {
    // SAFETY: the contract is the caller's.
    let (name, attributes) = unsafe { (pointers::text(name), pointers::attributes(list)) };
    let reopened = on_device(device, |open| {
        open.lock().require_loopback(false)?;
        let output = outputs::find(name.as_deref())?;
        open.lock().reopen(output, &attributes)?;
        open.wait_for_output();
        Ok(())
    });
    reopened.is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn alcDevicePauseSOFT(device: Option<Handle>) {
    on_device(device, |open| open.lock().set_paused(true));
}

#[unsafe(no_mangle)]
pub extern "C" fn alcDeviceResumeSOFT(device: Option<Handle>) {
    on_device(device, |open| open.lock().set_paused(false));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcLoopbackOpenDeviceSOFT(name: *const c_char) -> Option<Handle> {
    // SAFETY: the contract is the caller's.
    let name = unsafe { pointers::text(name) };
    alc(None, || {
        require(name.is_none_or(|name| outputs::is_library(&name)), AlcError::Value)?;
        registry::open(Device::new(None))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn alcIsRenderFormatSupportedSOFT(
    device: Option<Handle>,
    rate: i32,
    channels: i32,
    sample: i32,
) -> bool {
    let is_supported = on_device(device, |open| {
        open.lock().require_loopback(true)?;
        require(rate > 0, AlcError::Value)
            .map(|()| LoopbackFormat::new(rate, channels, sample).is_some())
    });
    is_supported.unwrap_or(false)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcRenderSamplesSOFT(device: Option<Handle>, out: *mut u8, frames: i32) {
    on_device(device, |open| {
        let mut device = open.lock();
        let frame_bytes = device.format()?.frame_bytes();
        let bytes = pointers::length(frames, out).or(Err(AlcError::Value))? * frame_bytes;
        if bytes > 0 {
            // SAFETY: `out` is not null, so it has room for `frames`. It is cleared before it
            // becomes a slice, as it may never have been written.
            device.render(unsafe {
                out.write_bytes(0, bytes);
                std::slice::from_raw_parts_mut(out, bytes)
            });
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureOpenDevice(_: *const c_char, _: u32, _: i32, _: i32) -> Option<Handle> {
    alc(None, || Err(AlcError::Value))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureCloseDevice(device: Option<Handle>) -> bool {
    refuse_capture(device);
    false
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureStart(device: Option<Handle>) {
    refuse_capture(device);
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureStop(device: Option<Handle>) {
    refuse_capture(device);
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCaptureSamples(device: Option<Handle>, _: *mut c_void, _: i32) {
    refuse_capture(device);
}

/// No device is one that captures.
fn refuse_capture(device: Option<Handle>) {
    alc::<()>(device, || Err(AlcError::Device));
}
