//! The library's functions, by name.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CString, c_char};

unsafe extern "C" {
    fn alGetProcAddress(name: *const c_char) -> *const ();
}

pub fn address(name: &str) -> *const () {
    thread_local!(static KNOWN: RefCell<HashMap<String, *const ()>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        *known.entry(name.to_owned()).or_insert_with(|| {
            // SAFETY: the name ends with a zero.
            let address = unsafe { alGetProcAddress(CString::new(name).unwrap().as_ptr()) };
            assert!(!address.is_null(), "there is no {name}");
            address
        })
    })
}

/// Calls a function, whose prototype must have the types of the arguments and of the result.
/// With `ROOMTONE_TRACE` set, it first prints the call.
macro_rules! al {
    (@) => { () };
    (@ $result:ty) => { $result };
    ($name:expr $(, $argument:expr)* $(=> $result:ty)?) => {{
        let name: &str = &$name;
        $crate::library::Arguments::call::<al!(@ $($result)?)>(($($argument,)*), name)
    }};
}
pub(crate) use al;

pub trait Arguments {
    fn call<Result>(self, name: &str) -> Result;
}

macro_rules! arguments {
    ($(($($value:ident: $type:ident),*))*) => {$(
        impl<$($type: std::fmt::Debug),*> Arguments for ($($type,)*) {
            fn call<Result>(self, name: &str) -> Result {
                trace(format_args!("{name}{self:?}"));
                let ($($value,)*) = self;
                // SAFETY: callers keep to the headers, and pass pointers that are null or valid.
                let function: extern "C" fn($($type),*) -> Result =
                    unsafe { std::mem::transmute(address(name)) };
                function($($value),*)
            }
        }
    )*};
}
arguments! {
    () (a: A) (a: A, b: B) (a: A, b: B, c: C) (a: A, b: B, c: C, d: D)
    (a: A, b: B, c: C, d: D, e: E) (a: A, b: B, c: C, d: D, e: E, f: F, g: G)
}

pub fn trace(line: std::fmt::Arguments) {
    thread_local!(static IS_ON: bool = std::env::var_os("ROOMTONE_TRACE").is_some());
    if IS_ON.with(|is_on| *is_on) {
        eprintln!("{line}");
    }
}
