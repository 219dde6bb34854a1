//! OpenAL's model of a source: the one place where its rules become plain paths and sends.
//!
//! The levels are OpenAL Soft's, so that a mix that was made for it carries over.

use glam::Vec3;
use roomtone_mixer::{Filter, Panning, ReverbParams, SENDS, Speaker};

use super::{Attenuation, Bearing, Cone, Ears, Pose};
use crate::limits::{self, GAIN, UNIT};

/// Air absorption: the gain at 5 kHz of one metre of ordinary air.
const AIR_GAIN_PER_METRE: f32 = 0.994_26;

/// In metres a second. A reverb's RT60 is turned into distance at this speed, whatever the game
/// does to the Doppler shift.
const SPEED_OF_SOUND: f32 = 343.3;

/// The natural logarithm of -60 dB, which defines RT60.
const DECAYED: f32 = -6.907_755;

/// How a sound of several channels is mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChannelRule {
    /// From a place, it is heard as their average. With none, a channel whose speaker the output
    /// lacks is heard from where that speaker would stand.
    #[default]
    Usual,
    /// With no place, such a channel is left out, unless the output is mono.
    MatchedOnly,
    /// OpenAL's. From a place, it is heard as their sum, and inside the listener's head it has
    /// none. With none, 5.1 and wider sound is panned even where the output has its speakers.
    Summed,
}

/// How an [`AuxSend`](crate::AuxSend) changes with its voice's distance and cone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Falloff {
    /// As the direct path does.
    #[default]
    Direct,
    /// As a diffuse field does, which is about as loud wherever its source is.
    Diffuse {
        /// Added to [`Attenuation::room_rolloff`]. If both are 0, distance takes nothing.
        room_rolloff: f32,
    },
    /// As a [`ReverbSend`](crate::ReverbSend) does: it also loses what its reverb's decay and air would
    /// take on the way, but never more than the direct path loses.
    Reverberant {
        /// As in [`ReverbParams`].
        room_rolloff: f32,
        /// The same.
        decay_time: f32,
        /// The same.
        air_absorption_gain_hf: f32,
    },
}

impl Falloff {
    /// That of a send into a reverb. See [`Projection::sends_travel`] for `travels`.
    #[inline]
    pub fn of_reverb(reverb: &ReverbParams, travels: bool) -> Self {
        let ReverbParams { room_rolloff, decay_time, air_absorption_gain_hf, .. } = *reverb;
        if travels {
            Self::Reverberant { room_rolloff, decay_time, air_absorption_gain_hf }
        } else {
            Self::Diffuse { room_rolloff }
        }
    }

    pub(crate) fn clamped(self) -> Self {
        let plain = ReverbParams::default();
        match self {
            Self::Direct => self,
            Self::Diffuse { room_rolloff } => {
                Self::of_reverb(&ReverbParams { room_rolloff, ..plain }.clamped(), false)
            }
            Self::Reverberant { room_rolloff, decay_time, air_absorption_gain_hf } => {
                let reverb =
                    ReverbParams { room_rolloff, decay_time, air_absorption_gain_hf, ..plain };
                Self::of_reverb(&reverb.clamped(), true)
            }
        }
    }
}

/// How a voice answers to its distance, cone and motion, in the detail that a mix made for OpenAL
/// may rely on. The default changes nothing, and new games have little need of any other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// A linear gain that acts within the two bounds. The voice's own gain and its filters act
    /// outside them. 1 by default.
    pub gain: f32,
    /// The least that `gain`, distance and cone may come to together. 0 by default.
    pub min_gain: f32,
    /// The most that they may come to. It wins over `min_gain`, and is 1,000 by default.
    pub max_gain: f32,
    /// The share of the engine's [`Doppler::factor`](crate::Doppler::factor), from 0 to 1.
    pub doppler: f32,
    /// Whether the cone dulls the direct path. This and the next three are true by default.
    pub cone_dulls_direct: bool,
    /// Whether the cone dulls the sends.
    pub cone_dulls_sends: bool,
    /// Whether the cone turns the sends down.
    pub cone_lowers_sends: bool,
    /// For each send, whether it loses what its reverb's decay and air would take on the way.
    pub sends_travel: [bool; SENDS],
    /// How a sound of several channels is mixed.
    pub channel_rule: ChannelRule,
    /// Whether the level's walls and the listener's room act on it. True by default.
    pub is_surrounded: bool,
}

impl Projection {
    /// The default.
    pub const PLAIN: Self = Self {
        gain: 1.0,
        min_gain: 0.0,
        max_gain: *GAIN.end(),
        doppler: 1.0,
        cone_dulls_direct: true,
        cone_dulls_sends: true,
        cone_lowers_sends: true,
        sends_travel: [true; SENDS],
        channel_rule: ChannelRule::Usual,
        is_surrounded: true,
    };

    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            gain: limits::gain(self.gain)?,
            min_gain: limits::gain(self.min_gain)?,
            max_gain: limits::gain(self.max_gain)?,
            doppler: limits::clamped(self.doppler, UNIT)?,
            ..self
        })
    }

    /// The propagation of a voice at some bearing, or of a flat one, with nothing in its way.
    #[inline]
    pub(crate) fn free_field<'a>(
        &'a self,
        bearing: Option<Bearing>,
        attenuation: &'a Attenuation,
    ) -> FreeField<'a> {
        let gain_at = |it: &Bearing| attenuation.gain(it.metres, attenuation.rolloff);
        let distance_gain = bearing.as_ref().map_or(1.0, gain_at);
        FreeField { rules: self, attenuation, bearing, distance_gain }
    }
}

impl Default for Projection {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// What panning needs to know of a sound's channels.
#[derive(Clone, Copy, Debug)]
pub struct Channels {
    pub count: u8,
    has_lfe: bool,
    /// The gain of each, the LFE aside, that mixes them to their average.
    share: f32,
}

impl Channels {
    pub const MONO: Self = Self { count: 1, has_lfe: false, share: 1.0 };

    pub fn of(speakers: &[Speaker]) -> Self {
        let full_range = speakers.iter().filter(|&&it| it != Speaker::LowFrequency).count();
        let (count, share) = (speakers.len(), 1.0 / full_range.max(1) as f32);
        Self { count: count as u8, has_lfe: full_range < count, share }
    }
}

/// A voice's direct path and sends, by distance, cone and motion alone.
pub struct FreeField<'a> {
    rules: &'a Projection,
    attenuation: &'a Attenuation,
    bearing: Option<Bearing>,
    /// The distance model's gain on the direct path.
    distance_gain: f32,
}

impl FreeField<'_> {
    /// How `channels` reach the speakers.
    #[inline]
    pub fn panning(&self, channels: Channels) -> Panning {
        let is_flat =
            |it: &&Bearing| self.rules.channel_rule == ChannelRule::Summed && it.is_in_the_head;
        let direction = self.bearing.as_ref().filter(|it| !is_flat(it)).map(|it| it.direction);
        let point = |it: Vec3, channel_gain| Panning::Point { direction: it.into(), channel_gain };
        match (direction, self.rules.channel_rule) {
            (Some(direction), ChannelRule::Summed) => point(direction, 1.0),
            (Some(direction), _) => point(direction, channels.share),
            (None, ChannelRule::MatchedOnly) => Panning::MatchingSpeakers,
            (None, ChannelRule::Summed) if channels.has_lfe => Panning::VirtualSpeakers,
            (None, _) => Panning::Speakers,
        }
    }

    /// The Doppler shift, as a ratio of pitch.
    #[inline]
    pub fn doppler(&self, ears: &Ears) -> f32 {
        let Some(Bearing { speeds: [listener, source], .. }) = self.bearing else { return 1.0 };
        let scale = ears.metres_per_unit * self.rules.doppler;
        ears.doppler.shift(listener * scale, source * scale)
    }

    #[inline]
    pub fn direct(&self) -> Filter {
        let Some(Bearing { metres, cone, .. }) = self.bearing else { return self.flat() };
        let cone_high = if self.rules.cone_dulls_direct { cone.high } else { 1.0 };
        Filter {
            gain: self.clamped_gain(self.distance_gain * cone.gain),
            high: self.air_absorption(metres, AIR_GAIN_PER_METRE) * cone_high,
            low: 1.0,
        }
    }

    #[inline]
    pub fn send(&self, falloff: Falloff) -> Filter {
        let Some(Bearing { metres, cone, .. }) = self.bearing else { return self.flat() };
        let (Falloff::Diffuse { room_rolloff } | Falloff::Reverberant { room_rolloff, .. }) =
            falloff
        else {
            return self.direct();
        };
        let Self { rules, attenuation, .. } = self;
        let spread = attenuation.gain(metres, attenuation.room_rolloff + room_rolloff);
        let cone_gain = if rules.cone_lowers_sends { cone.gain } else { 1.0 };
        let mut gain = self.clamped_gain(spread * cone_gain);
        let mut high = if rules.cone_dulls_sends { cone.high } else { 1.0 };
        if let Falloff::Reverberant { decay_time, air_absorption_gain_hf, .. } = falloff {
            let floor = self.distance_gain.min(1.0);
            if floor < 1.0 {
                let decayed = attenuation.travel(metres) / (decay_time * SPEED_OF_SOUND);
                gain *= floor + (1.0 - floor) * (DECAYED * decayed).exp();
            }
            high *= self.air_absorption(metres, air_absorption_gain_hf);
        }
        Filter { gain, high, low: 1.0 }
    }

    #[inline]
    pub fn metres(&self) -> f32 {
        self.bearing.as_ref().map_or(0.0, |bearing| bearing.metres)
    }

    #[inline]
    pub fn path_metres(&self) -> f32 {
        self.bearing.as_ref().map_or(0.0, |bearing| bearing.path_metres)
    }

    /// The direct path's gain, as the part that is the distance model's and the part that is the cone's.
    pub fn losses(&self) -> [f32; 2] {
        let distance = self.clamped_gain(self.distance_gain);
        [distance, if distance > 0.0 { self.direct().gain / distance } else { 1.0 }]
    }

    /// The distance model's gain, and what the direct path's would be with no cone.
    #[inline]
    pub fn omnidirectional(&self) -> (f32, f32) {
        (self.distance_gain, self.clamped_gain(self.distance_gain))
    }

    /// The share of an omnidirectional source's power that excites the room.
    #[inline]
    pub fn radiated(&self, pose: &Pose, cone: &Cone) -> f32 {
        let is_directional = self.rules.cone_lowers_sends && pose.facing != Vec3::ZERO;
        if is_directional { cone.radiated() } else { 1.0 }
    }

    #[inline]
    fn flat(&self) -> Filter {
        Filter { gain: self.clamped_gain(1.0), ..Filter::OPEN }
    }

    /// The gain of a path whose distance and cone come to `spread`.
    #[inline]
    fn clamped_gain(&self, spread: f32) -> f32 {
        (self.rules.gain * spread).max(self.rules.min_gain).min(self.rules.max_gain)
    }

    /// The gain at 5 kHz of the air on a path.
    #[inline]
    fn air_absorption(&self, metres: f32, gain_per_metre: f32) -> f32 {
        match self.attenuation.air_absorption {
            0.0 => 1.0,
            factor => gain_per_metre.powf(self.attenuation.travel(metres) * factor),
        }
    }
}
