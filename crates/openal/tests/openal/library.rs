//! An OpenAL library, loaded by its path.

use std::env;
use std::ffi::{CStr, c_char};
use std::sync::LazyLock;

use crate::loader::{find, functions, our_path, soft_path};

/// A device or a context.
pub type Handle = usize;

pub static ROOMTONE: LazyLock<Library> = LazyLock::new(|| Library::load(our_path()));
pub static OPENAL_SOFT: LazyLock<Library> = LazyLock::new(|| {
    let settings = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/openal/alsoft.conf");
    // SAFETY: only OpenAL Soft reads the environment without Rust's lock, and it is not yet loaded.
    unsafe { env::set_var("ALSOFT_CONF", settings) };
    Library::load(soft_path())
});

functions! {
    alGetError() -> i32;
    alGetString(i32) -> *const c_char;
    alGetDouble(i32) -> f64;
    alEnable(i32);
    alDisable(i32);
    alDistanceModel(i32);
    alDopplerFactor(f32);
    alSpeedOfSound(f32);
    alDeferUpdatesSOFT();
    alProcessUpdatesSOFT();
    alBufferData(u32, i32, *const u8, i32, i32);
    alSourcePlay(u32);
    alSourcePause(u32);
    alSourceStop(u32);
    alSourceQueueBuffers(u32, i32, *const u32);
    alSourceUnqueueBuffers(u32, i32, *mut u32);
    alcCloseDevice(Handle) -> bool;
    alcGetError(Handle) -> i32;
    alcGetString(Handle, i32) -> *const c_char;
    alcGetIntegerv(Handle, i32, i32, *mut i32);
    alcGetProcAddress(Handle, *const c_char) -> usize;
    alcCreateContext(Handle, *const i32) -> Handle;
    alcDestroyContext(Handle);
    alcMakeContextCurrent(Handle) -> bool;
    alcSetThreadContext(Handle) -> bool;
    alcResetDeviceSOFT(Handle, *const i32) -> bool;
    alcLoopbackOpenDeviceSOFT(*const c_char) -> Handle;
    alcRenderSamplesSOFT(Handle, *mut u8, i32);
}

impl Library {
    /// `F` is the function's type.
    pub fn function<F: Copy>(&self, name: &str) -> F {
        find(self.loaded, name)
    }
}

pub fn text(string: *const c_char) -> String {
    assert!(!string.is_null());
    // SAFETY: it is a string that the library gave.
    unsafe { CStr::from_ptr(string) }.to_str().unwrap().to_owned()
}
