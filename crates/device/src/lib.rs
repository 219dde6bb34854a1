//! Roomtone's sound devices: lists them, plays on one or records from one, and recovers when it goes.
//!
//! Games use the `roomtone` crate, which is built on this one. It knows nothing of what it plays:
//! an `Output` pulls interleaved frames from any `Render`, on a device's thread or, while there is
//! no device, at the pace of the wall clock.
//!
//! Without the default feature `output`, only the types that describe a device are left, and no
//! sound system is built in.

mod config;
mod device;
#[cfg(feature = "output")]
mod output;

pub use config::OutputConfig;
pub use device::{Device, DeviceError, DeviceStatus};
#[cfg(feature = "output")]
pub use output::{CaptureConfig, Microphone, Output, Render, devices, microphones};
pub use roomtone_dsp::{Layout, Speaker};
