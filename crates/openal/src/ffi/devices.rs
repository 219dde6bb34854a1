//! The functions that open, change and render devices.

use std::ffi::c_char;

use super::{alc, on_device, pointers};
use crate::context::Handle;
use crate::device::endpoints::{self, Direction};
use crate::device::{Device, LoopbackFormat, Role};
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
    alc(None, || {
        registry::open(Device::new(Role::Output(Direction::Playback.find(name.as_deref())?)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn alcCloseDevice(device: Option<Handle>) -> bool {
    let closed = on_device(device, |open| {
        require(open.lock().capture().is_err(), AlcError::Device)?;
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

/// `out` is null, or has `room` for so many.
unsafe fn get_integers<T: From<i32>>(
    device: Option<Handle>,
    key: i32,
    room: i32,
    out: *mut T,
    read: fn(&Device, i32) -> Result<Vec<T>, AlcError>,
) {
    let values = alc(device, || {
        require(room > 0 && !out.is_null(), AlcError::Value)?;
        let values = match device {
            Some(_) => read(&registry::device(device).ok_or(AlcError::Device)?.lock(), key)?,
            None => vec![Device::common_integer(key)?.into()],
        };
        require(values.len() <= room as usize, AlcError::Value).map(|()| values)
    });
    // SAFETY: there are values only if `out` is not null and has room for them.
    unsafe { pointers::write(out, values.unwrap_or_default()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcGetIntegerv(
    device: Option<Handle>,
    key: i32,
    room: i32,
    out: *mut i32,
) {
    // SAFETY: the contract is the caller's.
    unsafe { get_integers(device, key, room, out, Device::integers) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcGetInteger64vSOFT(
    device: Option<Handle>,
    key: i32,
    room: i32,
    out: *mut i64,
) {
    // SAFETY: the contract is the caller's.
    unsafe { get_integers(device, key, room, out, Device::long_integers) }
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
        open.lock().require_output()?;
        let output = Direction::Playback.find(name.as_deref())?;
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
        require(name.is_none_or(|name| endpoints::is_library(&name)), AlcError::Value)?;
        registry::open(Device::new(Role::Loopback))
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
        open.lock().format()?;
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
