//! The ways that sound takes from a source to a listener: through walls, and round them.
//!
//! ```text
//! tracer     one listener's answers
//! taut       pulls a route tight round its corners, with rays
//! routes     a route from every cell to the listener's, kept up a little at a time
//! probe      rays at walls and obstacles, counted
//! obstacles  doors and whatever else moves
//! graph      the open space as cells, and the gates between them
//! lattice    which neighbouring points of a grid see each other
//! chunk      sets of 8 × 8 × 8 points, as bits
//! loss       what a wall, a bend or a door takes from a sound
//! ```

mod chunk;
mod graph;
mod lattice;
mod loss;
mod obstacles;
mod probe;
mod routes;
mod taut;
mod tracer;

pub(crate) use graph::Graph;
pub use loss::Loss;
pub use obstacles::{Obstacle, Obstacles};
pub use tracer::{Detour, Tracer, Ways};
