//! Where the voices are.

use glam::Vec3;
use mint::Vector3;
use roomtone_mixer::Filter;

use super::Engine;
use crate::limits::{self, set};
use crate::voice::Spatial;
use crate::{
    Anchor, Attenuation, AuxSend, Cone, Extent, Projection, ReverbSend, Soundstage, Voice,
};

impl Engine {
    /// Sets how voices fade with distance, but for those that have their own.
    pub fn set_default_attenuation(&mut self, attenuation: Attenuation) {
        self.environment.attenuation.set(attenuation.clamped());
    }

    /// Moves a voice. A flat one stays flat until it is given an [anchor](Self::set_anchor).
    #[inline]
    pub fn set_position(&mut self, voice: Voice, position: impl Into<Vector3<f32>>) {
        self.voices
            .edit(voice, |spatial| set(&mut spatial.pose.position, limits::vector(position)));
    }

    /// Where a voice is, measured from its anchor.
    pub fn position(&self, voice: Voice) -> Option<[f32; 3]> {
        Some(self.voices.get(voice)?.spatial.pose.position.into())
    }

    /// Sets a voice's velocity, in the game's units a second. It gives the Doppler shift, and does
    /// not move the voice.
    #[inline]
    pub fn set_velocity(&mut self, voice: Voice, velocity: impl Into<Vector3<f32>>) {
        self.voices
            .edit(voice, |spatial| set(&mut spatial.pose.velocity, limits::vector(velocity)));
    }

    /// A voice's velocity.
    pub fn velocity(&self, voice: Voice) -> Option<[f32; 3]> {
        Some(self.voices.get(voice)?.spatial.pose.velocity.into())
    }

    /// Sets what a voice's position, velocity and facing are measured from.
    pub fn set_anchor(&mut self, voice: Voice, anchor: Anchor) {
        self.voices.edit(voice, |spatial| set(&mut spatial.pose.anchor, Some(anchor)));
    }

    /// Gives a voice a size.
    pub fn set_extent(&mut self, voice: Voice, extent: Extent) {
        self.voices.edit(voice, |spatial| set(&mut spatial.pose.extent, Some(extent)));
    }

    /// Sets what a voice's channels stand for.
    pub fn set_soundstage(&mut self, voice: Voice, soundstage: Soundstage) {
        self.voices.edit(voice, |spatial| set(&mut spatial.soundstage, soundstage.clamped()));
    }

    /// Points a voice's cone. With a zero vector, the sound is the same in all directions.
    pub fn set_facing(&mut self, voice: Voice, facing: impl Into<Vector3<f32>>) {
        self.voices.edit(voice, |spatial| {
            set(&mut spatial.pose.facing, limits::vector(facing).map(Vec3::normalize_or_zero))
        });
    }

    /// Sets how a voice changes away from the direction that it faces.
    pub fn set_cone(&mut self, voice: Voice, cone: Cone) {
        self.voices.edit(voice, |spatial| set(&mut spatial.cone, cone.clamped()));
    }

    /// Sets how a voice answers to its distance, cone and motion, in detail.
    pub fn set_projection(&mut self, voice: Voice, projection: Projection) {
        self.voices.edit(voice, |spatial| set(&mut spatial.projection, projection.clamped()));
    }

    /// Sets how a voice fades with distance. With `None`, it takes the engine's default.
    pub fn set_attenuation(&mut self, voice: Voice, attenuation: Option<Attenuation>) {
        let clamped = attenuation.map_or(Some(None), |own| own.clamped().map(Some));
        self.voices.edit(voice, |spatial| set(&mut spatial.attenuation, clamped));
    }

    /// Sets the level and tone of a voice's direct path to the listener.
    pub fn set_direct(&mut self, voice: Voice, filter: Filter) {
        self.voices.edit(voice, |spatial| set(&mut spatial.direct, limits::filter(filter)));
    }

    /// Gives a voice up to two [sends of its own](crate::Play::sends). With `None`, the listener's
    /// room decides again.
    pub fn set_sends(&mut self, voice: Voice, sends: Option<&[ReverbSend]>) {
        let clamped = sends.map_or(Some(None), |own| Spatial::clamped_sends(own).map(Some));
        self.voices.edit(voice, |spatial| set(&mut spatial.sends, clamped));
    }

    /// Has a voice heard on up to [`MAX_AUX_SENDS`](crate::MAX_AUX_SENDS) more buses, in place of any
    /// that it was. Each costs about as much as the voice itself, and fades in and out.
    ///
    /// They do not pass through the voice's own bus, so put their buses under any whose level they
    /// should follow. A send ends as soon as its bus is removed.
    ///
    /// ```
    /// use roomtone::effects::Echo;
    /// use roomtone::{AuxSend, Bus, Config, Engine, Play, SoundData};
    ///
    /// let mut audio = Engine::offline(Config::default());
    /// # let shout = audio.add_sound(SoundData::from_samples(48_000, 1, &[1.0])?);
    /// let canyon = audio.add_bus("canyon", Bus::Effects)?;
    /// audio.add_effect(canyon, Echo::default())?;
    /// let voice = audio.play(shout, Play::at([3.0, 0.0, 0.0]));
    /// audio.set_aux_sends(voice, &[AuxSend::new(canyon, 0.4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_aux_sends(&mut self, voice: Voice, sends: &[AuxSend]) {
        self.voices.set_aux_sends(voice, sends);
    }
}
