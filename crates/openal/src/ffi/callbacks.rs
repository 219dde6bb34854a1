//! The functions that take a callback of the game's: for a buffer's samples, and for events.
//!
//! A callback must be safe to call from another thread with its user parameter, until it is replaced.

use std::ffi::{c_char, c_void};
use std::ptr::{null_mut, with_exposed_provenance_mut as pointer_at};
use std::sync::Arc;

use super::{al, alc, pointers};
use crate::buffer::Buffer;
use crate::callback::Callback;
use crate::error::{AlcError, Error, require};
use crate::events::Event;
use crate::shared::lock;
use crate::system_events::{self, DIRECTIONS, KINDS};
use crate::tokens::*;

type Pointer = *mut c_void;
type FillBuffer = unsafe extern "C" fn(user: Pointer, out: *mut u8, bytes: i32) -> i32;
type TellContext = unsafe extern "C" fn(
    kind: i32,
    object: u32,
    value: u32,
    length: i32,
    message: *const c_char,
    user: Pointer,
);
type TellSystem = unsafe extern "C" fn(
    kind: i32,
    direction: u32,
    device: Pointer,
    length: i32,
    message: *const c_char,
    user: Pointer,
);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alBufferCallbackSOFT(
    name: u32,
    format: i32,
    rate: i32,
    callback: Option<FillBuffer>,
    user: Pointer,
) {
    let user = user.expose_provenance();
    al(|scope| {
        let buffer = scope.shared.buffers.get(name)?;
        let callback = callback.ok_or(Error::Value)?;
        let format = buffer.unpacked(format, rate)?;
        let fill = Arc::new(move |out: &mut [u8]| {
            // SAFETY: the callback writes no more than it is told there is room for.
            unsafe { callback(pointer_at(user), out.as_mut_ptr(), out.len() as i32) }.max(0)
                as usize
        });
        let callback = Callback { fill, addresses: [callback as usize, user] };
        Ok(scope.idle_buffer(name)?.refill(Buffer::with_callback(format, callback)?))
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetBufferPtrSOFT(name: u32, key: i32, out: *mut Pointer) {
    let address = al(|scope| {
        let [function, user] =
            scope.shared.buffers.get(name)?.callback.as_ref().map_or([0; 2], |it| it.addresses);
        match key {
            _ if out.is_null() => Err(Error::Value),
            AL_BUFFER_CALLBACK_FUNCTION_SOFT => Ok(function),
            AL_BUFFER_CALLBACK_USER_PARAM_SOFT => Ok(user),
            _ => Err(Error::Enum),
        }
    });
    // SAFETY: there is an address only if `out` is not null.
    unsafe { pointers::write(out, address.map(pointer_at)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetBufferPtrvSOFT(name: u32, key: i32, out: *mut Pointer) {
    // SAFETY: the contract is the caller's.
    unsafe { alGetBufferPtrSOFT(name, key, out) }
}

/// No property has three pointers.
#[unsafe(no_mangle)]
pub extern "C" fn alGetBuffer3PtrSOFT(
    name: u32,
    _: i32,
    _: *mut Pointer,
    _: *mut Pointer,
    _: *mut Pointer,
) {
    al::<()>(|scope| scope.shared.buffers.get(name).and(Err(Error::Enum)));
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alEventControlSOFT(count: i32, kinds: *const i32, enable: u8) {
    // SAFETY: the contract is the caller's.
    al(|scope| scope.context.choose_events(&unsafe { pointers::read(count, kinds) }?, enable != 0));
}

/// Makes a handler of a function that takes an event, and the length of its message and that as a C string.
fn handler(
    tell: impl Fn(&Event, i32, *const c_char) + Send + 'static,
) -> Box<dyn Fn(&Event) + Send> {
    Box::new(move |event| {
        tell(event, event.message.len() as i32, format!("{}\0", event.message).as_ptr().cast())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alEventCallbackSOFT(callback: Option<TellContext>, user: Pointer) {
    let user = user.expose_provenance();
    let place = al(|scope| {
        scope.context.events.addresses = [callback.map_or(0, |it| it as usize), user];
        Ok(scope.context.events.handler.clone())
    });
    let Some(place) = place else { return };
    *lock(&place) = callback.map(|tell| {
        // SAFETY: the message outlives the call.
        handler(move |it, length, message| unsafe {
            tell(it.kind, it.object, it.value, length, message, pointer_at(user))
        })
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alGetPointerSOFT(key: i32) -> Pointer {
    let address = al(|scope| match key {
        AL_EVENT_CALLBACK_FUNCTION_SOFT => Ok(scope.context.events.addresses[0]),
        AL_EVENT_CALLBACK_USER_PARAM_SOFT => Ok(scope.context.events.addresses[1]),
        _ => Err(Error::Enum),
    });
    pointer_at(address.unwrap_or(0))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetPointervSOFT(key: i32, out: *mut Pointer) {
    let value = al(|_| require(!out.is_null(), Error::Value)).map(|()| alGetPointerSOFT(key));
    // SAFETY: there is a value only if `out` is not null.
    unsafe { pointers::write(out, value) }
}

#[unsafe(no_mangle)]
pub extern "C" fn alcEventIsSupportedSOFT(kind: i32, direction: i32) -> i32 {
    let is_known = KINDS.contains(&kind) && DIRECTIONS.iter().any(|it| it.0 == direction);
    alc(None, || require(is_known, AlcError::Enum)).map_or(ALC_FALSE, |()| ALC_EVENT_SUPPORTED_SOFT)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcEventControlSOFT(count: i32, kinds: *const i32, enable: u8) -> bool {
    // SAFETY: the contract is the caller's.
    let kinds = unsafe { pointers::read(count, kinds) }.or(Err(AlcError::Value));
    alc(None, || system_events::choose(&kinds?, enable != 0)).is_some()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcEventCallbackSOFT(callback: Option<TellSystem>, user: Pointer) {
    let user = user.expose_provenance();
    *lock(&system_events::HANDLER) = callback.map(|tell| {
        // SAFETY: the message outlives the call.
        handler(move |it, length, message| unsafe {
            tell(it.kind, it.value, null_mut(), length, message, pointer_at(user))
        })
    });
}
