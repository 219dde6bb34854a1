//! The names that a game holds for things in the engine.
//!
//! Each is a slot and a generation, so one whose thing has gone never names another.

use slotmap::DefaultKey;

/// A loaded sound. After [`Engine::unload`](crate::Engine::unload) the handle is stale, and plays
/// nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sound(pub(crate) DefaultKey);

/// One playing of a sound. Once that ends the handle is stale, and calls with it do nothing. The
/// default is stale too. Dropping the handle does not stop the voice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) DefaultKey);

/// A creature that calls by itself: see [`Engine::add_emitter`](crate::Engine::add_emitter). Once
/// it is removed the handle is stale, and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emitter(pub(crate) DefaultKey);

/// A place with a bed or a room: see [`Engine::add_area`](crate::Engine::add_area). Once it is
/// removed the handle is stale, and calls with it do nothing. The default is stale too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area(pub(crate) DefaultKey);

/// A reverb that voices can send to: [`Reverb::ROOM`], or one from
/// [`Engine::add_reverb`](crate::Engine::add_reverb). A send to one that was removed is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reverb {
    pub(crate) index: u8,
    pub(crate) generation: u32,
}

impl Reverb {
    /// The reverb of the room that the listener is in. A send to it follows that room's wet level.
    pub const ROOM: Self = Self { index: 0, generation: 0 };
}
