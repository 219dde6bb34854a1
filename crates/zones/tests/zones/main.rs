//! The crate's behaviour, seen through its public interface.

mod conformance;
mod support;
