//! Reading and writing the game's memory. See the contract of [the exported functions](super).

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_char};
use std::sync::Mutex;

use crate::error::{Error, Result, require};
use crate::shared::lock;

/// Checks the count of an array, which may be null only if it is empty.
pub fn length<T>(count: i32, array: *const T) -> Result<usize> {
    require(count == 0 || count > 0 && !array.is_null(), Error::Value).map(|()| count as usize)
}

/// Copies the array only if it is not aligned.
pub unsafe fn read<'a, T: Copy>(count: i32, array: *const T) -> Result<Cow<'a, [T]>> {
    let count = length(count, array)?;
    // SAFETY: unless it is empty, the array is not null, and so it holds `count` values.
    Ok(unsafe {
        match count > 0 && array.is_aligned() {
            true => std::slice::from_raw_parts(array, count).into(),
            false => (0..count).map(|at| array.add(at).read_unaligned()).collect(),
        }
    })
}

/// `array` must have room for `values`.
pub unsafe fn write<T>(array: *mut T, values: impl IntoIterator<Item = T>) {
    for (at, value) in values.into_iter().enumerate() {
        // SAFETY: the caller has checked that there is room.
        unsafe { array.add(at).write_unaligned(value) };
    }
}

pub unsafe fn text<'a>(string: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the string is not null, so it ends with a zero.
    (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }.to_string_lossy())
}

/// The keys and values of a list that ends with the key 0.
pub unsafe fn attributes(mut list: *const i32) -> Vec<[i32; 2]> {
    let mut pairs = Vec::new();
    // SAFETY: the list is not null, so a value and a further key follow each key but the last.
    unsafe {
        while !list.is_null() && list.read_unaligned() != 0 {
            pairs.push(list.cast::<[i32; 2]>().read_unaligned());
            list = list.add(2);
        }
    }
    pairs
}

/// A C string that is never freed, since games keep them. There is one copy of each. It ends with
/// two zeros, so that it can be read as a list.
pub fn lasting(text: Option<impl AsRef<str>>) -> *const c_char {
    static STRINGS: Mutex<BTreeSet<Box<str>>> = Mutex::new(BTreeSet::new());
    let Some(text) = text.map(|text| format!("{}\0\0", text.as_ref())) else {
        return std::ptr::null();
    };
    let mut strings = lock(&STRINGS);
    strings.insert(text.as_str().into());
    strings.get(text.as_str()).map_or(std::ptr::null(), |kept| kept.as_ptr().cast())
}
