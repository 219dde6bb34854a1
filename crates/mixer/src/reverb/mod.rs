//! The reverb.
