//! An OpenAL library, loaded by its path.

use std::env;
use std::ffi::{CStr, c_char};
use std::path::PathBuf;
use std::sync::LazyLock;

/// A device or a context.
pub type Handle = usize;

pub static ROOMTONE: LazyLock<Library> = LazyLock::new(|| Library::load(our_path()));
pub static OPENAL_SOFT: LazyLock<Library> = LazyLock::new(|| {
    let settings = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/openal/alsoft.conf");
    // SAFETY: only OpenAL Soft reads the environment without Rust's lock, and it is not yet loaded.
    unsafe { env::set_var("ALSOFT_CONF", settings) };
    Library::load(soft_prefix().join("lib/libopenal.so.1"))
});

/// Cargo builds the library beside the tests.
pub fn our_path() -> PathBuf {
    env::current_exe().unwrap().with_file_name(libloading::library_filename("openal"))
}

pub fn soft_prefix() -> PathBuf {
    env::var_os("OPENAL_SOFT")
        .expect("set OPENAL_SOFT to where OpenAL Soft 1.25 is installed")
        .into()
}

/// The functions are declared safe, to keep the tests readable. Every pointer that a test passes is
/// null or valid.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Library {
            library: libloading::Library,
            $(pub $name: extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Library {
            pub fn load(path: PathBuf) -> Self {
                // SAFETY: it is an OpenAL library, which is safe to load.
                let library = unsafe { libloading::Library::new(path) }.unwrap();
                Self { $($name: find(&library, stringify!($name)),)* library }
            }
        }
    };
}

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

fn find<F: Copy>(library: &libloading::Library, name: &str) -> F {
    // SAFETY: each caller gives the type that the headers declare, and the library is never
    // dropped.
    *unsafe { library.get::<F>(name) }.unwrap()
}

impl Library {
    /// `F` is the function's type.
    pub fn function<F: Copy>(&self, name: &str) -> F {
        find(&self.library, name)
    }
}

pub fn text(string: *const c_char) -> String {
    assert!(!string.is_null());
    // SAFETY: it is a string that the library gave.
    unsafe { CStr::from_ptr(string) }.to_str().unwrap().to_owned()
}
