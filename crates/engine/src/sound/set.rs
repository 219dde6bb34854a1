//! A sound as a game thinks of it: one or more clips, and how they are played.

use fastrand::Rng;

use super::SoundData;
use crate::limits::{self, PITCH};
use crate::voice::Variation;
use crate::{AcousticControls, Attenuation, Bus, Calling, Decibels, InstanceCap, Play, Semitones};

/// Clips that play as one [`Sound`](crate::Sound), and the settings that all of its voices share.
///
/// Each play picks a clip at random, but never the last one again, and moves its gain and pitch by
/// up to the spreads. [`Config::seed`](crate::Config::seed) decides how.
///
/// ```no_run
/// # use roomtone::*;
/// # let mut audio = Engine::open(Config::default());
/// let clips = [SoundData::load("bee1.wav")?, SoundData::load("bee2.wav")?];
/// let bee = audio.add_sound(SoundSet {
///     pitch_spread: Semitones(1.5),
///     cap: Some(InstanceCap { max: 4, when_full: WhenFull::Steal }),
///     ..SoundSet::new(clips)
/// });
/// # Ok::<(), SoundError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SoundSet {
    /// They may differ in length, rate and channels. With none, every play is refused.
    pub clips: Vec<SoundData>,
    /// Multiplies each voice's own gain, whatever that is set to. 1 by default.
    pub gain: f32,
    /// Multiplies each voice's own pitch. 1 by default.
    pub pitch: f32,
    /// How far the gain strays either way, up to 60 dB. 0 by default.
    pub gain_spread: Decibels,
    /// How far the pitch strays either way, up to 48 semitones. 0 by default.
    pub pitch_spread: Semitones,
    /// Is added to each [`Play::priority`]. 0 by default.
    pub priority: i16,
    /// For plays that give none. `None` takes the engine's.
    pub attenuation: Option<Attenuation>,
    /// For plays that give none. `None` takes the engine's.
    pub acoustics: Option<AcousticControls>,
    /// For plays that give none. `None` is [`Bus::Effects`].
    pub bus: Option<Bus>,
    /// For plays that do not say. False by default.
    pub looping: bool,
    /// One cap for all the clips together. `None` takes the engine's.
    pub cap: Option<InstanceCap>,
    /// For [emitters](crate::Engine::add_emitter) that do not say otherwise.
    pub calling: Calling,
}

impl SoundSet {
    /// With every default.
    pub fn new(clips: impl IntoIterator<Item = SoundData>) -> Self {
        Self {
            clips: clips.into_iter().collect(),
            gain: 1.0,
            pitch: 1.0,
            gain_spread: Decibels(0.0),
            pitch_spread: Semitones(0.0),
            priority: 0,
            attenuation: None,
            acoustics: None,
            bus: None,
            looping: false,
            cap: None,
            calling: Calling::default(),
        }
    }

    pub(crate) fn bus_for(&self, play: &Play) -> Bus {
        self.bus.filter(|_| !play.has_bus).unwrap_or(play.spatial.bus)
    }

    /// A number that is not finite takes its default.
    pub(crate) fn clamped(self) -> Self {
        Self {
            gain: limits::gain(self.gain).unwrap_or(1.0),
            pitch: limits::clamped(self.pitch, PITCH).unwrap_or(1.0),
            gain_spread: Decibels(limits::clamped(self.gain_spread.0, 0.0..=60.0).unwrap_or(0.0)),
            pitch_spread: Semitones(
                limits::clamped(self.pitch_spread.0, 0.0..=48.0).unwrap_or(0.0),
            ),
            attenuation: self.attenuation.and_then(Attenuation::clamped),
            calling: self.calling.clamped(),
            ..self
        }
    }
}

impl From<SoundData> for SoundSet {
    fn from(clip: SoundData) -> Self {
        Self::new([clip])
    }
}

/// One set's random choices. Each has its own, so playing one never changes how another varies.
#[derive(Clone)]
pub struct Picker {
    random: Rng,
    last: Option<usize>,
}

impl Picker {
    pub fn new(random: Rng) -> Self {
        Self { random, last: None }
    }

    /// The next clip, with `play` changed as the set asks.
    pub fn pick<'a>(&mut self, set: &'a SoundSet, play: &mut Play) -> Option<&'a SoundData> {
        // In 32 bits, so that a seed means the same on every machine.
        let mut below = |count: usize| self.random.u32(..count as u32) as usize;
        let index = match (set.clips.len(), self.last) {
            (0 | 1, _) => 0,
            (count, None) => below(count),
            (count, Some(last)) => (last + 1 + below(count - 1)) % count,
        };
        self.last = Some(index);

        let mut within = |spread: f32| spread * (2.0 * self.random.f32() - 1.0);
        let gain = set.gain * Decibels(within(set.gain_spread.0)).gain();
        play.spatial.variation = Variation {
            gain: limits::gain(gain)?,
            pitch: set.pitch * Semitones(within(set.pitch_spread.0)).pitch(),
        };
        play.spatial.attenuation = play.spatial.attenuation.or(set.attenuation);
        play.spatial.tuning = play.spatial.tuning.or_else(|| set.acoustics?.clamped());
        play.spatial.bus = set.bus_for(play);
        play.looping |= set.looping && !play.has_looping;
        play.priority = play.priority.saturating_add(set.priority);
        set.clips.get(index)
    }
}
