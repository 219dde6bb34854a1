//! The engine as a game meets it: calls through the public API, judged on rendered samples.
//!
//! Run with `--nocapture` to see each measured figure beside its limit.

mod callbacks;
mod clicks;
mod kit;
mod loops;
mod resampling;
