//! Where the channels of a flat voice are heard from.

use glam::Vec3;
use roomtone_mixer::{BFormat, Panning};

use super::Ears;
use crate::limits;

/// What the channels of a voice stand for.
///
/// ```
/// use roomtone::{BFormat, Play, Soundstage};
///
/// // An ambisonic recording of a forest, which stays put as the listener turns.
/// let (forward, up) = ([0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
/// let stage = Soundstage::Ambisonic { format: BFormat::AmbiX, forward, up, is_relative: false };
/// let forest = Play::flat().soundstage(stage).looping(true);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Soundstage {
    /// Each has its own speaker.
    #[default]
    Speakers,
    /// The first two of a flat voice stand at these azimuths, in degrees to the listener's left. Stereo
    /// speakers stand at 30 and -30.
    Pair([f32; 2]),
    /// They are a first-order ambisonic recording, which surrounds the listener. If the voice has a
    /// place, that only makes it fade with distance.
    #[doc(alias = "B-format")]
    Ambisonic {
        /// Their order and weights.
        format: BFormat,
        /// The way that the recording faces, in the game's coordinates.
        forward: [f32; 3],
        /// Its up, roughly.
        up: [f32; 3],
        /// Whether those two are [relative](crate::Anchor::Listener) to the listener.
        is_relative: bool,
    },
}

impl Soundstage {
    pub(crate) fn clamped(self) -> Option<Self> {
        Some(match self {
            Self::Speakers => self,
            Self::Pair(degrees) => {
                let wrapped = degrees.map(|it| (it + 180.0).rem_euclid(360.0) - 180.0);
                Self::Pair(wrapped.iter().all(|it| it.is_finite()).then_some(wrapped)?)
            }
            Self::Ambisonic { format, forward, up, is_relative } => {
                let forward = limits::vector(forward)?.try_normalize()?;
                let across =
                    limits::vector(up)?.normalize_or_zero().reject_from_normalized(forward);
                // Any shorter, and rounding would decide which way it leans.
                let up = if across.length() > 1e-4 {
                    across.normalize()
                } else {
                    forward.any_orthonormal_vector()
                };
                Self::Ambisonic { format, forward: forward.into(), up: up.into(), is_relative }
            }
        })
    }

    /// What becomes of the panning that a voice would otherwise have.
    #[inline]
    pub(crate) fn panning(&self, usual: Panning, ears: &Ears) -> Panning {
        match (*self, usual) {
            (Self::Speakers, _) | (Self::Pair(_), Panning::Point { .. }) => usual,
            (Self::Pair(degrees), _) => Panning::Pair(degrees),
            (Self::Ambisonic { format, forward, up, is_relative }, _) => {
                let rotation = if is_relative { ears.from_relative } else { ears.from_world };
                Panning::Field {
                    format,
                    axes: [forward, up].map(|it| (rotation * Vec3::from(it)).into()),
                }
            }
        }
    }
}
