//! Levels against OpenAL Soft 1.25.2, so that a game's mix carries over.
//!
//! The tables hold that library's loopback output for a unit impulse, at 48 kHz with its limiter
//! off.

mod direct;
mod panning;
mod reverb;
