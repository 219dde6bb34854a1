//! Tests of the shared library, loaded as a game would load it.

#![allow(unsafe_code, non_snake_case)]

mod contexts;
mod differential;
mod effects;
mod errors;
mod events;
#[cfg(target_os = "linux")]
mod foreign;
mod formats;
mod level;
mod library;
mod loader;
#[cfg(target_os = "linux")]
mod outside;
mod rig;
mod sources;
mod timing;
