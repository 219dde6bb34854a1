//! Head-related transfer functions.
