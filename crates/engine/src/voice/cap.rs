//! The limit on how many voices play one sound.

/// How many voices may play one sound at once, so that a swarm of bees cannot drown a dragon.
///
/// Paused and virtual voices count. Those that are fading out do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstanceCap {
    /// The most voices.
    pub max: usize,
    /// What happens to one more.
    pub when_full: WhenFull,
}

/// What happens when a sound at its [`InstanceCap`] is played again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenFull {
    /// The new voice is refused.
    #[default]
    Refuse,
    /// The least audible voice is stopped: the oldest, among equals. If the new voice is clearly
    /// (6 dB) quieter than them all, it is the one that goes, and is refused.
    Steal,
}
