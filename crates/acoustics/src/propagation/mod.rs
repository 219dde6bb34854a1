//! Propagation from a source to a listener: transmission through walls, and diffraction round them.
//!
//! ```text
//! paths           what was found, as plain values
//! tracer          finds the direct and the diffracted path of one source
//! string_pulling  tightens a route round its edges, with rays
//! routes          a shortest-path tree from every cell to the listener's, renewed incrementally
//! probe           visibility queries against walls and obstacles, counted
//! graph           the open space as a cell-and-portal graph
//! lattice         which neighbouring points of a grid see each other
//! chunk           bit sets of 8 × 8 × 8 points
//! loss            transmission and diffraction losses
//! ```

mod chunk;
mod graph;
mod lattice;
mod loss;
mod paths;
mod probe;
mod routes;
mod string_pulling;
mod tracer;

pub(crate) use graph::Graph;
pub use loss::Loss;
pub(crate) use paths::Revision;
pub use paths::{Diffraction, EnergyGains, Propagation, PropagationPath};
pub(crate) use tracer::Tracer;
