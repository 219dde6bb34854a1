//! The functions that deal in strings: names, extensions, tokens and addresses.

use std::ffi::c_char;

use roomtone::zones::Zone;

use super::pointers::{lasting, text};
use super::{al, alc, on_device};
use crate::context::Handle;
use crate::device::HRTF_NAME;
use crate::device::endpoints::{self, Direction};
use crate::error::{AlcError, Error, require};
use crate::registry;
use crate::tokens::*;

const AL_EXTENSION_NAMES: &str = "\
    AL_EXT_ALAW AL_EXT_BFORMAT AL_EXT_DOUBLE AL_EXT_EXPONENT_DISTANCE AL_EXT_FLOAT32 AL_EXT_IMA4 \
    AL_EXT_LINEAR_DISTANCE AL_EXT_MCFORMATS AL_EXT_MULAW AL_EXT_MULAW_BFORMAT \
    AL_EXT_MULAW_MCFORMATS AL_EXT_OFFSET AL_EXT_source_distance_model AL_EXT_SOURCE_RADIUS \
    AL_EXT_STEREO_ANGLES AL_LOKI_quadriphonic AL_ROOMTONE_level AL_SOFT_block_alignment \
    AL_SOFT_buffer_length_query AL_SOFT_callback_buffer AL_SOFT_deferred_updates \
    AL_SOFT_direct_channels AL_SOFT_direct_channels_remix AL_SOFT_effect_target AL_SOFT_events \
    AL_SOFT_gain_clamp_ex AL_SOFT_loop_points AL_SOFT_MSADPCM AL_SOFT_source_latency \
    AL_SOFT_source_length AL_SOFT_source_resampler AL_SOFT_source_spatialize \
    AL_SOFT_source_start_delay";

const ALC_EXTENSION_NAMES: &str = "\
    ALC_ENUMERATE_ALL_EXT ALC_ENUMERATION_EXT ALC_EXT_CAPTURE ALC_EXT_DEDICATED \
    ALC_EXT_disconnect ALC_EXT_EFX ALC_EXT_thread_local_context ALC_SOFT_device_clock \
    ALC_SOFT_HRTF ALC_SOFT_loopback ALC_SOFT_loopback_bformat ALC_SOFT_output_limiter \
    ALC_SOFT_output_mode ALC_SOFT_pause_device ALC_SOFT_reopen_device ALC_SOFT_system_events";

fn lists(extensions: &str, name: &str) -> bool {
    extensions.split(' ').any(|extension| extension.eq_ignore_ascii_case(name))
}

fn token(name: &str) -> i32 {
    const TOKENS: &[(&str, i32)] = &include!(concat!(env!("OUT_DIR"), "/token_names.rs"));
    TOKENS.iter().find(|token| token.0 == name).map_or(0, |token| token.1)
}

fn address(name: Option<&str>) -> *const () {
    use super::{acoustics::*, callbacks::*, capture::*, contexts::*, devices::*, level::*};
    use super::{objects::*, properties::*, state::*};
    const FUNCTIONS: &[(&str, *const ())] =
        &include!(concat!(env!("OUT_DIR"), "/function_names.rs"));
    FUNCTIONS.iter().find(|function| Some(function.0) == name).map_or(std::ptr::null(), |it| it.1)
}

/// Games ask for these before they have a context, so none is needed.
#[unsafe(no_mangle)]
pub extern "C" fn alGetString(key: i32) -> *const c_char {
    lasting(match key {
        AL_VENDOR | AL_RENDERER => Some("Roomtone"),
        AL_VERSION => Some(concat!("1.1 Roomtone ", env!("CARGO_PKG_VERSION"))),
        AL_EXTENSIONS => Some(AL_EXTENSION_NAMES),
        AL_NO_ERROR => Some("No Error"),
        AL_INVALID_NAME => Some("Invalid Name"),
        AL_INVALID_ENUM => Some("Invalid Enum"),
        AL_INVALID_VALUE => Some("Invalid Value"),
        AL_INVALID_OPERATION => Some("Invalid Operation"),
        AL_OUT_OF_MEMORY => Some("Out of Memory"),
        AL_LEVEL_STATUS_ROOMTONE => return lasting(al(|it| Ok(it.context.level.status.clone()))),
        AL_LEVEL_ZONE_ROOMTONE => {
            let name = |zone: &Zone| zone.name.to_string();
            return lasting(al(|it| Ok(it.context.audio.zone().map(name).unwrap_or_default())));
        }
        _ => al(|_| Err(Error::Value)),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn alGetStringiSOFT(key: i32, index: i32) -> *const c_char {
    lasting(al(|_| {
        require(key == AL_RESAMPLER_NAME_SOFT && index == 0, Error::Value)
            .map(|()| "Polyphase sinc")
    }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alIsExtensionPresent(name: *const c_char) -> bool {
    // SAFETY: the contract is the caller's.
    let name = unsafe { text(name) }.or_else(|| al(|_| Err(Error::Value)));
    name.is_some_and(|name| lists(AL_EXTENSION_NAMES, &name))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetProcAddress(name: *const c_char) -> *const () {
    // SAFETY: the contract is the caller's.
    address(unsafe { text(name) }.as_deref())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetEnumValue(name: *const c_char) -> i32 {
    // SAFETY: the contract is the caller's.
    unsafe { text(name) }.map_or(0, |name| token(&name))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetString(device: Option<Handle>, key: i32) -> *const c_char {
    let names = |direction: Direction| direction.list().into_iter().flatten().map(|it| it.name);
    let all = |direction| Vec::from_iter(names(direction)).join("\0");
    let default = |direction| names(direction).next().unwrap_or_default();
    lasting(alc(device, || {
        let open = registry::device(device);
        let own = |is_capture| {
            let mut device = open.as_ref()?.lock();
            let fits = device.capture().is_ok() == is_capture;
            Some(require(fits, AlcError::Enum).map(|()| device.name()))
        };
        let text = match key {
            ALC_ALL_DEVICES_SPECIFIER => {
                return own(false).unwrap_or_else(|| Ok(all(Direction::Playback)));
            }
            ALC_CAPTURE_DEVICE_SPECIFIER => {
                return own(true).unwrap_or_else(|| Ok(all(Direction::Capture)));
            }
            ALC_DEFAULT_ALL_DEVICES_SPECIFIER => return Ok(default(Direction::Playback)),
            ALC_CAPTURE_DEFAULT_DEVICE_SPECIFIER => return Ok(default(Direction::Capture)),
            ALC_DEVICE_SPECIFIER | ALC_DEFAULT_DEVICE_SPECIFIER => endpoints::LIBRARY,
            ALC_HRTF_SPECIFIER_SOFT => {
                if open.ok_or(AlcError::Device)?.lock().is_binaural() {
                    HRTF_NAME
                } else {
                    ""
                }
            }
            ALC_EXTENSIONS => ALC_EXTENSION_NAMES,
            ALC_NO_ERROR => "No Error",
            ALC_INVALID_DEVICE => "Invalid Device",
            ALC_INVALID_CONTEXT => "Invalid Context",
            ALC_INVALID_ENUM => "Invalid Enum",
            ALC_INVALID_VALUE => "Invalid Value",
            ALC_OUT_OF_MEMORY => "Out of Memory",
            _ => return Err(AlcError::Enum),
        };
        Ok(text.to_owned())
    }))
}

#[unsafe(no_mangle)]
pub extern "C" fn alcGetStringiSOFT(device: Option<Handle>, key: i32, index: i32) -> *const c_char {
    lasting(on_device(device, |_| {
        require(key == ALC_HRTF_SPECIFIER_SOFT, AlcError::Enum)?;
        require(index == 0, AlcError::Value).map(|()| HRTF_NAME)
    }))
}

/// A name that an ALC function was given. It is an error if it is null.
unsafe fn required(device: Option<Handle>, name: *const c_char) -> Option<String> {
    // SAFETY: the contract is the caller's.
    alc(device, || unsafe { text(name) }.map(String::from).ok_or(AlcError::Value))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcIsExtensionPresent(
    device: Option<Handle>,
    name: *const c_char,
) -> bool {
    // SAFETY: the contract is the caller's.
    unsafe { required(device, name) }.is_some_and(|name| lists(ALC_EXTENSION_NAMES, &name))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcGetProcAddress(
    device: Option<Handle>,
    name: *const c_char,
) -> *const () {
    // SAFETY: the contract is the caller's.
    address(unsafe { required(device, name) }.as_deref())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alcGetEnumValue(device: Option<Handle>, name: *const c_char) -> i32 {
    // SAFETY: the contract is the caller's.
    unsafe { required(device, name) }.map_or(0, |name| token(&name))
}
