//! What the tests of several crates share. It depends on none of them, so it judges only samples.

#[cfg(target_os = "linux")]
mod fork;
mod gltf;
pub mod measure;
mod process;
#[cfg(target_os = "linux")]
pub mod pulse;
pub mod speech;

#[cfg(target_os = "linux")]
pub use fork::in_forked_child;
pub use gltf::Gltf;
pub use process::{Process, confine, eventually, isolated};

/// The frames a second of every signal that is measured.
pub const RATE: u32 = 48_000;
/// The frames in a second.
pub const SECOND: usize = RATE as usize;
