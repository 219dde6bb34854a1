//! `libasound`, found at run time so that no build needs it or its headers.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::null_mut;
use std::sync::LazyLock;

use crate::DeviceError;
use crate::output::backend::Direction;

/// `snd_pcm_t *`
pub type PcmPointer = *mut c_void;
/// `snd_pcm_hw_params_t *`
pub type ParamsPointer = *mut c_void;

/// `snd_local_error_handler_t`. Its last argument is a `va_list`, which is passed as a pointer.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        /// The library's functions. It is never unloaded, so they stay valid.
        pub struct Library {
            $(pub $name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Library {
            fn load() -> Result<Self, libloading::Error> {
                // SAFETY: the library is safe to load, and each type is the one in its headers.
                unsafe {
                    let library = libloading::Library::new("libasound.so.2")?;
                    let functions = Self { $($name: *library.get(stringify!($name))?,)* };
                    std::mem::forget(library);
                    Ok(functions)
                }
            }
        }
    };
}

functions! {
    snd_device_name_free_hint(*mut *mut c_void) -> c_int;
    snd_device_name_get_hint(*const c_void, *const c_char) -> *mut c_char;
    snd_device_name_hint(c_int, *const c_char, *mut *mut *mut c_void) -> c_int;
    snd_lib_error_set_local(Option<ErrorHandler>) -> Option<ErrorHandler>;
    snd_pcm_avail_update(PcmPointer) -> c_long;
    snd_pcm_close(PcmPointer) -> c_int;
    snd_pcm_hw_params(PcmPointer, ParamsPointer) -> c_int;
    snd_pcm_hw_params_any(PcmPointer, ParamsPointer) -> c_int;
    snd_pcm_hw_params_free(ParamsPointer);
    snd_pcm_hw_params_malloc(*mut ParamsPointer) -> c_int;
    snd_pcm_hw_params_set_access(PcmPointer, ParamsPointer, c_int) -> c_int;
    snd_pcm_hw_params_set_buffer_size_near(PcmPointer, ParamsPointer, *mut c_ulong) -> c_int;
    snd_pcm_hw_params_set_channels_near(PcmPointer, ParamsPointer, *mut c_uint) -> c_int;
    snd_pcm_hw_params_set_format(PcmPointer, ParamsPointer, c_int) -> c_int;
    snd_pcm_hw_params_set_period_size_near(PcmPointer, ParamsPointer, *mut c_ulong, *mut c_int) -> c_int;
    snd_pcm_hw_params_set_rate_near(PcmPointer, ParamsPointer, *mut c_uint, *mut c_int) -> c_int;
    snd_pcm_hw_params_set_rate_resample(PcmPointer, ParamsPointer, c_uint) -> c_int;
    snd_pcm_open(*mut PcmPointer, *const c_char, c_int, c_int) -> c_int;
    snd_pcm_prepare(PcmPointer) -> c_int;
    snd_pcm_readi(PcmPointer, *mut c_void, c_ulong) -> c_long;
    snd_pcm_wait(PcmPointer, c_int) -> c_int;
    snd_pcm_writei(PcmPointer, *const c_void, c_ulong) -> c_long;
}

unsafe extern "C" {
    fn free(memory: *mut c_void);
}

/// A PCM that ALSA's configuration advertises.
pub struct Hint {
    pub name: String,
    pub description: Option<String>,
}

impl Library {
    /// The library, with its diagnostics silenced on the calling thread. It would otherwise print
    /// several lines at each failed attempt, twice a second.
    pub fn get() -> Result<&'static Self, DeviceError> {
        static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| Library::load().ok());
        let missing = || DeviceError::Failed("libasound.so.2 cannot be loaded".to_owned());
        LIBRARY.as_ref().ok_or_else(missing).inspect(|library| library.silence_this_thread())
    }

    pub fn silence_this_thread(&self) {
        type Text = *const c_char;
        extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}
        // SAFETY: the handler reads none of its arguments.
        unsafe { (self.snd_lib_error_set_local)(Some(ignore)) };
    }

    /// The PCMs of every card and plug-in that go one way. There are none if the configuration is broken.
    pub fn hints(&self, direction: Direction) -> Vec<Hint> {
        let wanted = if direction == Direction::Capture { "Input" } else { "Output" };
        let mut list = null_mut();
        // SAFETY: on success, `list` is an array of hints that ends with null, and is ours to free.
        unsafe {
            if (self.snd_device_name_hint)(-1, c"pcm".as_ptr(), &mut list) < 0 || list.is_null() {
                return Vec::new();
            }
            let hints = (0..).map(|index| *list.add(index)).take_while(|hint| !hint.is_null());
            let found = hints
                // A PCM that goes both ways has no IOID.
                .filter(|&hint| self.field(hint, c"IOID").is_none_or(|way| way == wanted))
                .filter_map(|hint| {
                    let name = self.field(hint, c"NAME")?;
                    Some(Hint { name, description: self.field(hint, c"DESC") })
                })
                .collect();
            (self.snd_device_name_free_hint)(list);
            found
        }
    }

    /// # Safety
    ///
    /// `hint` is from a list that has not been freed.
    unsafe fn field(&self, hint: *const c_void, key: &CStr) -> Option<String> {
        // SAFETY: the result is null, or a string from `malloc` that the caller is to free.
        unsafe {
            let text = (self.snd_device_name_get_hint)(hint, key.as_ptr());
            let copy = (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into());
            free(text.cast());
            copy
        }
    }
}
