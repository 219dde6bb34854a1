//! Acoustic zone sidecars.
