//! Finds and loads OpenAL libraries, for the tests and the benchmark.

use std::env;
use std::path::PathBuf;

/// Cargo builds the library beside the program that is running.
pub fn our_path() -> PathBuf {
    env::current_exe().unwrap().with_file_name(libloading::library_filename("openal"))
}

pub fn soft_prefix() -> PathBuf {
    env::var_os("OPENAL_SOFT")
        .expect("set OPENAL_SOFT to where OpenAL Soft 1.25 is installed")
        .into()
}

pub fn soft_path() -> PathBuf {
    soft_prefix().join("lib/libopenal.so.1")
}

/// Declares `Library`, which holds these functions. They are declared safe, to keep their callers
/// readable, so every pointer that is passed to one must be null or valid.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Library {
            #[allow(dead_code, reason = "only the tests look up more functions")]
            pub loaded: &'static libloading::Library,
            $(pub $name: extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Library {
            pub fn load(path: std::path::PathBuf) -> Self {
                // SAFETY: it is an OpenAL library, which is safe to load.
                let library = unsafe { libloading::Library::new(path) }.unwrap();
                let loaded = &*Box::leak(Box::new(library));
                Self { $($name: $crate::loader::find(loaded, stringify!($name)),)* loaded }
            }
        }
    };
}
pub(crate) use functions;

/// `F` is the function's type.
pub fn find<F: Copy>(library: &'static libloading::Library, name: &str) -> F {
    // SAFETY: each caller gives the type that the headers declare.
    *unsafe { library.get::<F>(name) }.unwrap()
}
