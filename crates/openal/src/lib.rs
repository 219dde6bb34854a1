//! A drop-in OpenAL library that plays through Roomtone. Its interface is C: see the headers in
//! `include/AL`, and `docs/openal.md`.
//!
//! It holds OpenAL's objects and rules, and no audio logic:
//!
//! ```text
//! ffi        the exported functions: pointers in, error codes out. All the `unsafe` is here.
//! registry   which handle is which device or context, and which context is current
//! device     one lock over its buffers, filters, effects and contexts
//! context    one engine, with a listener, sources and slots
//! ```
//!
//! A call changes an object, and notes that the engine is out of date. Each context is brought up
//! to date before a loopback device renders, and otherwise by a worker within 5 ms. So a call costs
//! little, and can be read back at once.

mod audio;
mod buffer;
mod callback;
mod context;
mod device;
mod effect;
mod environment;
mod error;
mod events;
#[allow(unsafe_code, non_snake_case)]
mod ffi;
mod filter;
mod format;
mod level;
mod listener;
mod names;
mod pace;
mod registry;
mod scope;
mod shared;
mod slot;
mod source;
mod system_events;
mod values;
mod worker;

/// The integer constants of the headers.
#[allow(missing_docs)]
pub mod tokens {
    include!(concat!(env!("OUT_DIR"), "/tokens.rs"));
}
