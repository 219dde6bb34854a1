//! Puts together how a voice is heard: its own filters, the free field, the room and the level.

use std::ops::Range;

use glam::Vec3;
use roomtone_mixer::{AuxMix, AuxMixes, Filter, Mix, Panning};

use super::{Environment, Perspective};
use crate::level::{Heard, Hearings, Scales};
use crate::limits::GAIN;
use crate::space::{Bearing, FreeField};
use crate::voice::{AuxSends, Placed, Spatial};
use crate::{Anchor, AuxSend, Falloff, Reverb, ReverbSend};

/// A voice that walls do not hide has the reverb of the listener's own place. It counts as no
/// further off than this many metres, or distant thunder would fill a cupboard.
const FURTHEST_UNHIDDEN: f32 = 3.0;

/// The listener that a voice is mixed for counts as hearing it this much (1 dB) louder.
const HYSTERESIS: f32 = 1.12;

impl Environment {
    /// The listeners who may hear a voice.
    #[inline]
    pub(super) fn audience(&self, spatial: &Spatial) -> Range<usize> {
        match spatial.heard_by.map(usize::from).filter(|&it| it < self.listeners.len()) {
            Some(who) => who..who + 1,
            None if spatial.pose.anchor == Anchor::World => 0..self.listeners.len(),
            None => 0..1,
        }
    }

    /// How a voice is to be mixed, given what each listener has `heard` of it in a level, and the one
    /// that it was `last` mixed for.
    #[inline]
    pub fn place(&self, spatial: &Spatial, heard: &Hearings, last: u8) -> Placed {
        match self.listeners.len() {
            1 => self.place_for(0, spatial, heard[0].as_deref()),
            _ => self.place_for_loudest(spatial, heard, last),
        }
    }

    #[inline(never)]
    fn place_for_loudest(&self, spatial: &Spatial, heard: &Hearings, last: u8) -> Placed {
        let (mut loudest, mut directions, mut weights) = (None::<(f32, Placed)>, Vec3::ZERO, 0.0);
        for who in self.audience(spatial) {
            let placed = self.place_for(who, spatial, heard[who].as_deref());
            let favour = if placed.listener == last { HYSTERESIS } else { 1.0 };
            let level = placed.audibility(heard[who].as_deref()) * favour;
            if let Panning::Point { direction, .. } = placed.mix.panning {
                // By the square of the energy, so that only near equals share a voice.
                let weight = placed.mix.direct.gain.max(1e-6).powi(4);
                (directions, weights) =
                    (directions + Vec3::from(direction) * weight, weights + weight);
            }
            loudest = loudest.filter(|it| it.0 >= level).or(Some((level, placed)));
        }
        let mut placed = loudest.expect("every voice has a listener").1;
        if let Panning::Point { direction, .. } = &mut placed.mix.panning {
            *direction = (directions / weights).into();
        }
        placed
    }

    #[inline(always)]
    pub fn free_field<'a>(
        &'a self,
        who: usize,
        spatial: &'a Spatial,
        heard: Option<&Heard>,
    ) -> FreeField<'a> {
        let attenuation = spatial.attenuation.as_ref().unwrap_or(&self.attenuation);
        let ears = &self.listeners[who].ears;
        let bearing = Bearing::new(&spatial.pose, &spatial.cone, heard.and_then(Heard::bend), ears);
        spatial.projection.free_field(bearing, attenuation)
    }

    /// How a voice would be mixed for one listener.
    #[inline]
    pub fn place_for(&self, who: usize, spatial: &Spatial, heard: Option<&Heard>) -> Placed {
        let Perspective { ears, rooms, reverb } = &self.listeners[who];
        let (room, is_in_room) = (rooms.heard(), spatial.is_in_room());
        let free_field = self.free_field(who, spatial, heard);
        let mut direct = spatial.varied(spatial.direct).then(free_field.direct());
        if is_in_room {
            direct = direct.then(rooms.direct());
        }
        let panning = spatial.soundstage.panning(free_field.panning(spatial.channels), ears);
        let mut mix = Mix::dry(panning, direct);
        let mut scales = Scales::default();
        if let Some(heard) = heard {
            scales = self.mix_level(who, &mut mix, spatial, heard, &free_field);
        }

        let filter = Filter { gain: 1.0 - rooms.simulated(), ..Filter::OPEN };
        let to_room = is_in_room.then_some(ReverbSend { to: Reverb::ROOM, filter });
        for (index, send) in spatial.sends.unwrap_or([to_room, None]).into_iter().enumerate() {
            let Some(ReverbSend { to, filter }) = send else { continue };
            let filter = spatial.varied(heard.map_or(filter, |heard| filter.then(heard.send())));
            let (to, filter) =
                if to == Reverb::ROOM { (*reverb, filter.then(room.send)) } else { (to, filter) };
            if filter.gain > 0.0
                && self.reverbs.is_enabled()
                && let Some(params) = self.reverbs.params(to)
            {
                let falloff = Falloff::of_reverb(params, spatial.projection.sends_travel[index]);
                mix.sends[index] = filter.then(free_field.send(falloff));
                mix.reverbs[index] = to.index;
            }
        }
        let doppler = spatial.variation.pitch * free_field.doppler(ears);
        Placed { mix, doppler, free_field: direct.gain, scales, listener: who as u8 }
    }

    /// Works out the mixes of a voice's aux sends, once it has been `placed`.
    pub fn place_aux_sends(
        &self,
        aux: &mut AuxSends,
        spatial: &Spatial,
        heard: &Hearings,
        placed: &Placed,
    ) {
        let who = usize::from(placed.listener);
        let heard = heard[who].as_deref();
        let (free_field, mut mixes) = (self.free_field(who, spatial, heard), AuxMixes::default());
        for (mix, &AuxSend { to, filter, focus, falloff }) in mixes.iter_mut().zip(&aux.sends) {
            let mut filter = spatial.varied(filter).then(free_field.send(falloff));
            if let Some(heard) = heard {
                let direct =
                    Filter { gain: heard.gain(), high: heard.tone().high.min(1.0), low: 1.0 };
                filter =
                    filter.then(if falloff == Falloff::Direct { direct } else { heard.send() });
            }
            let panning = match placed.mix.panning {
                Panning::Point { direction, channel_gain } => {
                    Panning::Point { direction: direction.map(|it| it * focus), channel_gain }
                }
                flat @ Panning::Field { .. } => flat,
                _ if focus == 0.0 => Panning::Point { direction: [0.0; 3], channel_gain: 1.0 },
                flat => flat,
            };
            *mix = Some(AuxMix { bus: to, panning, filter });
        }
        aux.is_unsent |= std::mem::replace(&mut aux.mixes, mixes) != mixes;
    }

    /// Puts the level's losses on the direct path, and sets the gain of the reflections.
    #[inline]
    fn mix_level(
        &self,
        who: usize,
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
        let metres = (free_field.path_metres() / self.listeners[who].ears.metres_per_unit
            * per_unit)
            .clamp(1.0, furthest);
        let (spread, omnidirectional) = free_field.omnidirectional();
        mix.reflected = (omnidirectional * spatial.variation.gain * metres).min(*GAIN.end());

        let tuning = self.tuning_of(spatial);
        let wanted =
            self.wetness_of(who, spatial) * free_field.radiated(&spatial.pose, &spatial.cone);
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
