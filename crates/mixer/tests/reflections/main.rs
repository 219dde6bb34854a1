//! Tones, reverberation and taps, through the mixer's public API.
//!
//! With `--nocapture`, the tests print the figures that `docs/reverb.md` quotes.

mod accuracy;
mod ambisonic;
mod measure;
mod rig;
mod robustness;
mod tails;
mod taps;
mod tone;
