//! What sounds by itself as the listener moves about: creatures and places.

mod ambience;
mod areas;
mod calling;
mod emitters;

pub use ambience::Ambience;
pub(crate) use areas::{Areas, Wish};
pub use calling::{Calling, EmitterKind};
pub(crate) use emitters::{Call, Emitters, Motion};
