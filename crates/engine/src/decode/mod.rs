//! Sound files to samples.
