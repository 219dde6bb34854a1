//! The exported functions, which `include/AL` declares.
//!
//! # Safety
//!
//! Every `unsafe` function here has OpenAL's contract: a pointer is null, or is valid for as many
//! values as the call or its key implies, and a string ends with a zero. It need not be aligned.
//! Pointers to devices and contexts are never followed, so they may be anything.

mod acoustics;
mod callbacks;
mod capture;
mod contexts;
mod devices;
#[cfg(unix)]
mod fork;
mod level;
mod lookup;
mod objects;
mod pointers;
mod properties;
mod state;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::context::Handle;
use crate::error::{AlcError, Error, Result};
use crate::registry::{self, NULL_DEVICE_ERROR, OpenDevice};
use crate::scope::Scope;
use crate::shared::lock;

/// Keeps a panic from reaching the game. It would be a fault of this library's, and becomes
/// `error`.
#[inline]
fn guarded<T, E>(error: E, call: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(error))
}

/// Makes a call on the current context. Gives `None` if there is none, or if the call fails.
#[inline]
fn al<T>(call: impl FnOnce(&mut Scope) -> Result<T>) -> Option<T> {
    registry::with_current(|handle, open| {
        let mut device = open.lock();
        let mut scope = device.scope(handle)?;
        let outcome = guarded(Error::Operation, || call(&mut scope));
        if scope.context.has_pending_changes() {
            scope.shared.pace.notice();
        }
        outcome.map_err(|error| scope.context.report(error)).ok()
    })
}

/// Makes a call that needs no device. If it fails, the error goes to `device`, if that is one.
fn alc<T>(device: Option<Handle>, call: impl FnOnce() -> Result<T, AlcError>) -> Option<T> {
    let report = |error| match registry::device(device) {
        Some(open) => open.lock().error = Some(error),
        None => *lock(&NULL_DEVICE_ERROR) = Some(error),
    };
    guarded(AlcError::Value, call).map_err(report).ok()
}

/// Makes a call on a device.
fn on_device<T>(
    device: Option<Handle>,
    call: impl FnOnce(&OpenDevice) -> Result<T, AlcError>,
) -> Option<T> {
    alc(device, || call(&registry::device(device).ok_or(AlcError::Device)?))
}
