//! The variables by which a player sets what a game does not.

use std::ffi::OsString;

use crate::error::warn;

/// A variable, unless it is empty.
pub fn raw(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|text| !text.is_empty())
}

/// A variable's value. One that cannot be read is reported and ignored.
pub fn read<T>(name: &str, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
    let text = raw(name)?;
    let value = text.to_str().and_then(|text| parse(text.trim()));
    if value.is_none() {
        warn(format_args!("{name} is {text:?}, and is ignored: it must be {expected}"));
    }
    value
}
