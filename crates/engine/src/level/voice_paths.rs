//! A voice's propagation paths, and the gain, filter and direction that follow from them.

use glam::Vec3A;
use roomtone_acoustics::{Loss, Propagation};
use roomtone_mixer::Filter;
use roomtone_zones::Preset;

use super::Occlusion;

/// A source whose best path has lost this much treble, in dB, is heard as wholly in another room.
const FULLY_OCCLUDED: f32 = 9.0;

#[derive(Clone, Debug)]
pub struct VoicePaths {
    pub propagation: Propagation,
    /// The source's room and the send into its reverb, if that is known.
    pub room: Option<(Preset, Filter)>,
    /// How narrow the opening is that it is heard through, from 0 to 1.
    pub narrowness: f32,
    /// What is heard now. It follows the paths smoothly.
    pub occlusion: Occlusion,
    /// Whether the occlusion has caught up.
    pub is_settled: bool,
    /// Whether it was made between updates, only to weigh a new voice against another.
    pub is_draft: bool,
}

impl VoicePaths {
    /// With no room and no occlusion yet.
    pub fn new(propagation: Propagation) -> Self {
        let (room, narrowness, is_settled, is_draft) = Default::default();
        Self { propagation, room, narrowness, occlusion: Occlusion::NONE, is_settled, is_draft }
    }

    /// How far the source reverberates in a room of its own, from 0 to 1, for a listener in a room
    /// of some preset.
    pub fn elsewhere(&self, here: Option<Preset>) -> f32 {
        let crosses_surface = self.propagation.surface_loss() != Loss::NONE;
        match self.room {
            // Reverb under water does not get out, and the water's own masks any that gets in.
            _ if crosses_surface || here == Some(Preset::Underwater) => 0.0,
            Some((there, _)) if Some(there) != here => 1.0,
            Some(_) => {
                let direct = self.propagation.transmission_loss().treble;
                let least =
                    self.propagation.diffraction().map_or(direct, |it| it.loss.treble.min(direct));
                (least / FULLY_OCCLUDED).min(1.0)
            }
            None => 0.0,
        }
    }

    /// Blends the direct and the diffracted path by their energy, into a filter and a turn in the
    /// simulator's axes. `gain_at` gives the distance attenuation at some metres.
    #[inline]
    pub fn blend(
        &mut self,
        [listener, source]: [Vec3A; 2],
        loss_scale: f32,
        gain_at: impl Fn(f32) -> f32,
    ) -> (Filter, Vec3A) {
        if self.propagation.is_unobstructed() {
            return (Filter::OPEN, Vec3A::ZERO);
        }
        let (direct, diffracted) = self.propagation.paths(listener, source, loss_scale);
        let mut energy = direct.gains.broadband;
        let (mut treble, mut turn) = (energy * direct.gains.treble, Vec3A::ZERO);
        if let Some(path) = diffracted {
            // Placement attenuates the voice by its direct distance, so only the rest counts here.
            let (there, here) = (gain_at(path.length), gain_at(direct.length));
            let further = if here > 0.0 { (there / here).min(1.0) } else { 0.0 };
            let added = further * further * path.gains.broadband;
            let ahead = direct.direction;
            turn = (ahead * energy + path.direction * added).normalize_or(ahead) - ahead;
            (energy, treble) = (energy + added, treble + added * path.gains.treble);
        }
        let high = (treble / energy.max(f32::MIN_POSITIVE)).sqrt();
        (Filter { gain: energy.sqrt(), high: high.min(1.0), low: 1.0 }, turn)
    }
}
