//! The binary form, `.azb`.

mod read;
mod records;
mod write;

pub use read::AzbError;
pub(crate) use read::read;
pub(crate) use records::{VERSION, file_size};
pub(crate) use write::write;
