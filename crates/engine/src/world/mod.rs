//! What sounds by itself as the listener moves about: creatures and places.

mod calling;

pub use calling::Calling;
