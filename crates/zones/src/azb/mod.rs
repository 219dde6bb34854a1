//! The binary form, `.azb`.

mod read;
mod records;
mod write;

pub use read::AzbError;
pub(crate) use read::read;
pub(crate) use records::VERSION;
pub(crate) use write::write;
