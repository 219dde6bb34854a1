//! The crate's behaviour, seen through its public interface.

mod audit;
mod binary;
mod building;
mod conformance;
mod decompile;
mod explain;
mod loading;
mod materials;
mod mutation;
mod support;
mod text;
