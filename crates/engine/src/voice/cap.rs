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
pub enum WhenFull {
    /// The new voice is refused.
    #[default]
    Refuse,
    /// The least audible voice is stopped: the oldest, among equals. If the new voice is clearly
    /// (6 dB) quieter than them all, it is the one that goes, and is refused.
    Steal,
}

pub enum Verdict<T> {
    Admit,
    Steal(T),
    Refuse,
}

impl InstanceCap {
    /// Decides on a new voice of `audibility`, given the sound's voices and their audibilities,
    /// oldest first.
    pub(crate) fn judge<T>(
        self,
        audibility: f32,
        playing: impl Iterator<Item = (T, f32)>,
    ) -> Verdict<T> {
        let mut count = 0;
        let faintest = playing.inspect(|_| count += 1).min_by(|a, b| a.1.total_cmp(&b.1));
        match (self.when_full, faintest) {
            _ if count < self.max => Verdict::Admit,
            (WhenFull::Steal, Some((voice, least))) if audibility >= 0.5 * least => {
                Verdict::Steal(voice)
            }
            _ => Verdict::Refuse,
        }
    }
}
