//! Propagation paths with no reflection: direct, transmitted and diffracted.
//!
//! ```text
//! diffraction   the loss round edges, and a source's two best routes
//! route         string pulling: a route's corners, found with rays
//! transmission  the loss through walls and blockers on a straight line
//! placement     where a point that is in or on a surface is heard from
//! ```

mod diffraction;
mod placement;
mod route;
mod transmission;

pub use diffraction::DiffractedPath;
pub(crate) use diffraction::Routes;
pub(crate) use placement::{in_the_open, place_source};
pub(crate) use transmission::{LIQUID_SURFACE, transmission};
