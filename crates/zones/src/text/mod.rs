//! What designers write: `.audiozones` files and material maps.

mod block;
mod error;
mod hints;
mod lexer;
mod parser;
mod portal;
mod rules;
mod values;
mod write;
mod zone;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::limits::MAX_FILE_BYTES;
use crate::materials::Rule;
use crate::model::Zone;
pub use error::CompileError;
use error::Mistake;
pub use write::TooMuchText;

/// Returns zones that are already valid.
pub(crate) fn compile(file: &[u8]) -> Result<Vec<Zone>, CompileError> {
    read(file, |source| parser::parse(source, false))
}

/// As [`compile`], but there may be no zones.
pub(crate) fn compile_any(file: &[u8]) -> Result<Vec<Zone>, CompileError> {
    read(file, |source| parser::parse(source, true))
}

pub(crate) fn parse_rules(file: &[u8]) -> Result<Vec<Rule>, CompileError> {
    read(file, rules::parse)
}

fn read<T>(file: &[u8], parse: fn(&[u8]) -> Result<T, Mistake>) -> Result<T, CompileError> {
    if file.len() > MAX_FILE_BYTES {
        return Err(CompileError::too_large());
    }
    let source = decode(file);
    parse(&source).map_err(|mistake| CompileError::new(mistake, &source))
}

/// Only UTF-16 is converted: in any other encoding, a name keeps the bytes that it was saved with.
fn decode(file: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(file) {
        None => file.into(),
        Some((encoding, mark)) if encoding == UTF_8 => file[mark..].into(),
        Some((utf_16, _)) => utf_16.decode(file).0.into_owned().into_bytes().into(),
    }
}
