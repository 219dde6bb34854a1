//! Reflected sound: early reflections, echoes and late reverb.
//!
//! ```text
//! reverberation  a source's level, decay time and direction, from its arrivals
//! arrivals       the rays that pass a source
//! detector       the region round a source in which they are counted
//! field          one listener's recent batches, and the budget for more
//! batch          Monte Carlo ray tracing from one position
//! flights        a batch's stretches from wall to wall, and their index
//! reflectors     planes that the rays found, and their image sources
//! survey         mean free path and sky
//! echogram       energy against time
//! sampling       even and random directions
//! ```

mod arrivals;
mod batch;
mod detector;
mod echogram;
mod field;
mod flights;
mod reflectors;
mod reverberation;
mod sampling;
mod survey;

pub(crate) use arrivals::Arrivals;
pub(crate) use field::{Field, STILL};
pub(crate) use flights::History;
pub use reflectors::Reflection;
pub use reverberation::Reverberation;
pub use survey::Survey;
