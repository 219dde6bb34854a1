//! What a place sounds like.

use roomtone_mixer::{Filter, ReverbParams};
use roomtone_zones::{Preset, Zone};

use crate::limits;

/// The sound of the place that the listener is in: its reverb, and what it does to each voice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// The reverb.
    pub reverb: ReverbParams,
    /// Each voice's send into the reverb. Its gain is the wet level.
    pub send: Filter,
    /// The filter on each voice's direct path.
    pub direct: Filter,
}

impl Room {
    /// No reverb, and no change of tone.
    pub const DRY: Self = Self::new(ReverbParams::ROOM, 0.0, 1.0, 1.0);
    /// A closet or a cabin.
    pub const SMALL_ROOM: Self = Self::new(ReverbParams::SMALL_ROOM, 0.30, 0.95, 1.0);
    /// An ordinary room.
    pub const ROOM: Self = Self::new(ReverbParams::ROOM, 0.36, 1.0, 1.0);
    /// A room with hard walls.
    pub const STONE_ROOM: Self = Self::new(ReverbParams::STONE_ROOM, 0.46, 0.95, 0.95);
    /// A corridor.
    pub const HALLWAY: Self = Self::new(ReverbParams::HALLWAY, 0.40, 0.95, 0.95);
    /// A large hall.
    pub const HALL: Self = Self::new(ReverbParams::HALL, 0.55, 1.0, 1.0);
    /// The open air.
    pub const OUTDOORS: Self = Self::new(ReverbParams::OUTDOORS, 0.16, 1.0, 1.0);
    /// Under water, where all is muffled.
    pub const UNDERWATER: Self = Self::new(ReverbParams::UNDERWATER, 0.75, 0.25, 0.30);
    /// A cave.
    pub const CAVE: Self = Self::new(ReverbParams::CAVE, 0.55, 1.0, 1.0);

    const fn new(reverb: ReverbParams, wet: f32, direct_high: f32, wet_high: f32) -> Self {
        Self {
            reverb,
            send: Filter { gain: wet, high: wet_high, low: 1.0 },
            direct: Filter::low_pass(direct_high),
        }
    }

    /// The room that is `amount` (0 to 1) of the way to `other`.
    #[must_use]
    pub fn blend(&self, other: &Self, amount: f32) -> Self {
        if amount >= 1.0 {
            return *other;
        }
        let mix = |from: f32, to: f32| from + (to - from) * amount.max(0.0);
        let filter = |from: Filter, to: Filter| Filter {
            gain: mix(from.gain, to.gain),
            high: mix(from.high, to.high),
            low: mix(from.low, to.low),
        };
        // A room that sends nothing has no reverb to speak of.
        let reverb = match (self.send.gain, other.send.gain) {
            (0.0, _) => other.reverb,
            (_, 0.0) => self.reverb,
            _ => self.reverb.blend(&other.reverb, amount),
        };
        Self {
            reverb,
            send: filter(self.send, other.send),
            direct: filter(self.direct, other.direct),
        }
    }

    pub(crate) fn clamped(self) -> Option<Self> {
        Some(Self {
            reverb: self.reverb.clamped(),
            send: limits::filter(self.send)?,
            direct: limits::filter(self.direct)?,
        })
    }
}

impl Default for Room {
    fn default() -> Self {
        Self::DRY
    }
}

impl From<Preset> for Room {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::SmallRoom => Self::SMALL_ROOM,
            Preset::Room => Self::ROOM,
            Preset::StoneRoom => Self::STONE_ROOM,
            Preset::Hallway => Self::HALLWAY,
            Preset::Hall => Self::HALL,
            Preset::Outdoors => Self::OUTDOORS,
            Preset::Underwater => Self::UNDERWATER,
        }
    }
}

impl From<&Zone> for Room {
    /// The zone's preset, with its own gains applied.
    fn from(zone: &Zone) -> Self {
        let Self { reverb, send, direct } = zone.preset.into();
        let send =
            send.then(Filter { gain: zone.reverb_gain, high: zone.wet_hf, low: zone.wet_lf });
        let direct = direct.then(Filter { gain: 1.0, high: zone.direct_hf, low: zone.direct_lf });
        Self { reverb, send: Filter { gain: send.gain.min(1.0), ..send }, direct }
    }
}
