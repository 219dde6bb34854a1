//! Puts together how a voice is heard: its own filters, the free field, the room and the level.

use roomtone_mixer::{Filter, Mix, SENDS, Tone};

use super::Environment;
use crate::level::{Heard, Scales};
use crate::limits::GAIN;
use crate::space::{Bearing, FreeField};
use crate::voice::{Placed, Spatial};
use crate::{Reverb, ReverbSend};

/// A voice that walls do not hide has the reverb of the listener's own place. It counts as no
/// further off than this many metres, or distant thunder would fill a cupboard.
const FURTHEST_UNHIDDEN: f32 = 3.0;

impl Environment {
    /// How a voice is to be mixed, given what is `heard` of it in a level.
    #[inline]
    pub fn place(&self, spatial: &Spatial, heard: Option<&Heard>) -> Placed {
        let (ears, room, is_in_room) = (&*self.listener, self.rooms.heard(), spatial.is_in_room());
        let attenuation = spatial.attenuation.as_ref().unwrap_or(&self.attenuation);
        let bearing = Bearing::new(&spatial.pose, &spatial.cone, heard.and_then(Heard::bend), ears);
        let free_field = spatial.projection.free_field(bearing, attenuation);
        let varied = |filter: Filter| Filter {
            gain: (filter.gain * spatial.variation.gain).min(*GAIN.end()),
            ..filter
        };

        let mut direct = varied(spatial.direct).then(free_field.direct());
        if is_in_room {
            direct = direct.then(self.rooms.direct());
        }
        let mut mix = Mix {
            panning: free_field.panning(spatial.channels),
            direct,
            sends: [Filter::CLOSED; SENDS],
            reverbs: [0; SENDS],
            tone: Tone::FLAT,
            reflected: 0.0,
        };
        let mut scales = Scales::default();
        if let Some(heard) = heard {
            scales = self.mix_level(&mut mix, spatial, heard, &free_field);
        }

        let filter = Filter { gain: 1.0 - self.rooms.simulated(), ..Filter::OPEN };
        let to_room = is_in_room.then_some(ReverbSend { to: Reverb::ROOM, filter });
        for (index, send) in spatial.sends.unwrap_or([to_room, None]).into_iter().enumerate() {
            let Some(ReverbSend { to, filter }) = send else { continue };
            let filter = varied(heard.map_or(filter, |heard| filter.then(heard.send())));
            let filter = if to == Reverb::ROOM { filter.then(room.send) } else { filter };
            if filter.gain > 0.0
                && self.reverbs.is_enabled()
                && let Some(params) = self.reverbs.params(to)
            {
                mix.sends[index] = filter.then(free_field.send(index, params));
                mix.reverbs[index] = to.index;
            }
        }
        let doppler = spatial.variation.pitch * free_field.doppler(ears);
        Placed { mix, doppler, free_field: direct.gain, scales }
    }

    /// Puts the level's losses on the direct path, and sets the gain of the reflections.
    #[inline]
    fn mix_level(
        &self,
        mix: &mut Mix,
        spatial: &Spatial,
        heard: &Heard,
        free_field: &FreeField,
    ) -> Scales {
        let (unhindered, gain) = (mix.direct.gain, heard.gain());
        (mix.direct.gain, mix.tone) = (unhindered * gain, heard.tone());

        // The simulator's energies are beside direct sound from 1 m. Whatever curve the game fades
        // direct sound by, the two keep their physical ratio.
        let per_unit = self.level.frames().map_or(1.0, |frames| frames.metres_per_unit());
        let furthest = if spatial.is_in_level() { f32::MAX } else { FURTHEST_UNHIDDEN };
        let metres =
            (free_field.metres() / self.listener.metres_per_unit * per_unit).clamp(1.0, furthest);
        let (spread, omnidirectional) = free_field.omnidirectional();
        mix.reflected = (omnidirectional * spatial.variation.gain * metres).min(*GAIN.end());

        let tuning = self.tuning_of(spatial);
        let wanted = self.wetness_of(spatial) * free_field.radiated(&spatial.pose, &spatial.cone);
        let headroom = (tuning.max_boost - (spread * gain).powi(2)).max(0.0);
        let most =
            headroom / ((spread * metres).powi(2) * heard.reflected()).max(f32::MIN_POSITIVE);
        Scales {
            reflections: wanted.min(most),
            paths: unhindered / mix.reflected.max(1e-9),
            decay: tuning.decay,
        }
    }
}
