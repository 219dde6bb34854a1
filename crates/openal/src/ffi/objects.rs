//! The functions that make and delete objects, fill buffers and play sources.

use std::time::Duration;

use super::{al, guarded, pointers};
use crate::buffer::Buffer;
use crate::error::{Error, require};
use crate::scope::Object;
use crate::source::Source;

macro_rules! lifetimes {
    ($object:ident: $generate:ident $delete:ident $exists:ident) => {
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $generate(count: i32, out: *mut u32) {
            let names = al(|scope| scope.generate(Object::$object, pointers::length(count, out)?));
            // SAFETY: there are names only if `out` is not null, and then `count` of them.
            unsafe { pointers::write(out, names.unwrap_or_default()) }
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $delete(count: i32, names: *const u32) {
            // SAFETY: the contract is the caller's.
            al(|scope| scope.delete(Object::$object, &unsafe { pointers::read(count, names) }?));
        }
        #[unsafe(no_mangle)]
        pub extern "C" fn $exists(name: u32) -> bool {
            al(|scope| Ok(scope.exists(Object::$object, name))).unwrap_or(false)
        }
    };
}
lifetimes!(Buffer: alGenBuffers alDeleteBuffers alIsBuffer);
lifetimes!(Source: alGenSources alDeleteSources alIsSource);
lifetimes!(Filter: alGenFilters alDeleteFilters alIsFilter);
lifetimes!(Effect: alGenEffects alDeleteEffects alIsEffect);
lifetimes!(Slot: alGenAuxiliaryEffectSlots alDeleteAuxiliaryEffectSlots alIsAuxiliaryEffectSlot);

macro_rules! commands {
    ($action:ident: $one:ident $many:ident) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn $one(source: u32) {
            al(|scope| scope.command(&[source], Source::$action));
        }
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $many(count: i32, sources: *const u32) {
            // SAFETY: the contract is the caller's.
            al(|scope| scope.command(&unsafe { pointers::read(count, sources) }?, Source::$action));
        }
    };
}
commands!(play: alSourcePlay alSourcePlayv);
commands!(pause: alSourcePause alSourcePausev);
commands!(stop: alSourceStop alSourceStopv);
commands!(rewind: alSourceRewind alSourceRewindv);

#[unsafe(no_mangle)]
pub extern "C" fn alSourcePlayAtTimeSOFT(source: u32, nanoseconds: i64) {
    // SAFETY: it points at one name.
    unsafe { alSourcePlayAtTimevSOFT(1, &source, nanoseconds) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alSourcePlayAtTimevSOFT(
    count: i32,
    sources: *const u32,
    nanoseconds: i64,
) {
    al(|scope| {
        let time = Duration::from_nanos(nanoseconds.try_into().or(Err(Error::Value))?);
        // SAFETY: the contract is the caller's.
        scope.command(&unsafe { pointers::read(count, sources) }?, |source, audio| {
            source.play_at(Some(time), audio)
        })
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alBufferData(
    name: u32,
    format: i32,
    data: *const u8,
    size: i32,
    rate: i32,
) {
    /// More bytes than this are converted with no lock held, so as not to stall other threads.
    const BRIEF: i32 = 1 << 16;
    let convert = |format| {
        // SAFETY: the data is not null, so it holds `size` bytes, which is not negative.
        let bytes =
            (!data.is_null()).then(|| unsafe { std::slice::from_raw_parts(data, size as usize) });
        Buffer::new(format, size as usize, bytes)
    };
    let pending = al(|scope| {
        let buffer = scope.shared.buffers.get(name)?;
        require(size >= 0, Error::Value)?;
        let format = buffer.unpacked(format, rate)?;
        let buffer = scope.idle_buffer(name)?;
        if size <= BRIEF {
            buffer.refill(convert(format)?);
        }
        Ok((size > BRIEF).then_some(format))
    });
    if let Some(Some(format)) = pending {
        let filled = guarded(Error::Operation, || convert(format));
        al(|scope| Ok(scope.idle_buffer(name)?.refill(filled?)));
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alSourceQueueBuffers(source: u32, count: i32, buffers: *const u32) {
    if count != 0 {
        // SAFETY: the contract is the caller's.
        al(|scope| scope.enqueue(source, &unsafe { pointers::read(count, buffers) }?));
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alSourceUnqueueBuffers(source: u32, count: i32, mut out: *mut u32) {
    if count != 0 {
        al(|scope| {
            // SAFETY: there are names only if `out` is not null, and then `count` of them.
            scope.unqueue(source, pointers::length(count, out)?, |name| unsafe {
                out.write_unaligned(name);
                out = out.add(1);
            })
        });
    }
}
