//! Puts together how a voice is heard: its own filters, the free field, the room and the level.

use roomtone_mixer::{Filter, Mix, SENDS};

use super::Environment;
use crate::level::Occlusion;
use crate::limits::GAIN;
use crate::space::Bearing;
use crate::voice::Spatial;
use crate::{Reverb, ReverbSend};

impl Environment {
    /// The mix of a voice, and the factor on its pitch: the Doppler shift and its sound's variation.
    #[inline]
    pub fn place(&self, spatial: &Spatial, occlusion: Option<&Occlusion>) -> (Mix, f32) {
        let (ears, room, is_in_room) = (&*self.listener, self.rooms.heard(), spatial.is_in_room());
        let attenuation = spatial.attenuation.as_ref().unwrap_or(&self.attenuation);
        let bearing = Bearing::new(&spatial.pose, &spatial.cone, ears);
        let free_field = spatial.projection.free_field(bearing, attenuation);
        let varied = |filter: Filter| Filter {
            gain: (filter.gain * spatial.variation.gain).min(*GAIN.end()),
            ..filter
        };

        let mut direction = free_field.direction();
        let mut direct = varied(spatial.direct).then(free_field.direct());
        if is_in_room {
            direct = direct.then(room.direct);
        }
        let to_room = is_in_room.then_some(ReverbSend { to: Reverb::ROOM, filter: Filter::OPEN });
        let mut sends = spatial.sends.unwrap_or([to_room, None]);
        if let Some(occlusion) = occlusion {
            occlusion.apply(&mut direction, &mut direct, &mut sends, spatial.sends.is_none(), ears);
        }

        let panning = free_field.panning(direction, spatial.channels);
        let mut mix = Mix {
            panning,
            direct,
            tone: roomtone_mixer::Tone::FLAT,
            reflected: 0.0,
            sends: [Filter::CLOSED; SENDS],
            reverbs: [0; SENDS],
        };
        for (index, send) in sends.into_iter().enumerate() {
            let Some(ReverbSend { to, filter }) = send else { continue };
            let filter = varied(filter);
            let filter = if to == Reverb::ROOM { filter.then(room.send) } else { filter };
            if filter.gain > 0.0
                && self.reverbs.is_enabled()
                && let Some(params) = self.reverbs.params(to)
            {
                mix.sends[index] = filter.then(free_field.send(index, params));
                mix.reverbs[index] = to.index;
            }
        }
        (mix, spatial.variation.pitch * free_field.doppler(ears))
    }
}
