//! The game thread's copy of a voice. Setters write it and getters read it, at once.

use roomtone_mixer::patch::Control;
use roomtone_mixer::{Bus, Change, Command, Glide, Mix, Placement, Remote, Slot, retime};

use super::{FadeIn, Queue, Scene, Spatial};
use crate::level::{Shadow, Trace};
use crate::sound::Failure;
use crate::{EndReason, Sound, SoundData};

/// What a voice is doing. It changes as soon as the game asks, ahead of any fade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoiceState {
    /// Playing, or waiting for its start. It may be virtual, or on a paused bus.
    Playing,
    /// Paused by the game.
    Paused,
    /// Fading out, or due to stop or make way on a later frame. It can still be moved.
    Stopping,
    /// Ended, refused or never played: the handle is stale.
    Stopped,
}

/// Why a voice is going to end, as things stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    RunsOut,
    Stopped,
    Stolen,
}

pub enum Playing {
    Sound {
        /// `None` for one that the engine was not given, such as a line of narration.
        sound: Option<Sound>,
        /// Its own hold on the samples, so that it can fade on after the sound is unloaded.
        data: SoundData,
        looping: bool,
        /// Only for a stream.
        failure: Option<Failure>,
    },
    Queue(Box<Queue>),
}

impl Playing {
    pub fn controls(&self) -> &[Control] {
        match self {
            Self::Sound { data, .. } => data.controls(),
            Self::Queue(_) => &[],
        }
    }
}

pub struct Record {
    pub spatial: Spatial,
    /// What lies between it and the listener, if it is in a level.
    pub trace: Option<Box<Trace>>,
    /// How it is heard if it is real.
    pub mix: Mix,
    pub doppler: f32,
    /// Whether `spatial` has changed since `mix` was worked out.
    pub has_moved: bool,
    /// Whether the mixer lacks the present placement.
    pub is_unsent: bool,
    pub is_real: bool,
    /// Whether the mixer has been told that the voice in `slot` is real.
    pub has_lanes: bool,
    /// If the mixer has it paused, for its own sake or its bus's: the frame at which the fade ends.
    pub held_from: Option<u64>,
    pub state: VoiceState,
    pub fate: Fate,
    pub bus: Bus,
    pub channels: u8,
    pub priority: i16,
    /// Whether it counts toward its sound's cap.
    pub is_capped: bool,
    pub slot: Slot,
    /// Where the place that it was last sought from is still fading out.
    pub outgoing: Option<Slot>,
    pub fade_in: FadeIn,
    pub gain: Glide,
    pub pitch: Glide,
    /// Those of its patch, by their numbers.
    pub controls: Box<[Glide]>,
    /// The frame on which it starts, or started.
    pub start: u64,
    /// Counts up with each voice played, and settles ties.
    pub serial: u32,
    pub playing: Playing,
}

impl Record {
    pub fn sound(&self) -> Option<Sound> {
        match self.playing {
            Playing::Sound { sound, .. } => sound,
            Playing::Queue(_) => None,
        }
    }

    pub fn control_index(&self, name: &str) -> Option<usize> {
        self.playing.controls().iter().position(|control| *control.name == *name)
    }

    /// Changes all that is heard of it.
    pub fn change(&self, change: Change, remote: &mut Remote) {
        for slot in std::iter::once(self.slot).chain(self.outgoing) {
            remote.push(Command::Change(slot, change));
        }
    }

    /// Notes that the mixer has finished with `slot`, and says why the voice has ended, if it has.
    pub fn release(&mut self, slot: Slot) -> Option<EndReason> {
        if slot != self.slot {
            self.outgoing.take_if(|outgoing| *outgoing == slot);
            return None;
        }
        if let Some(outgoing) = self.outgoing.take() {
            (self.slot, self.state) = (outgoing, VoiceState::Stopping);
            return None;
        }
        Some(match (self.fate, &self.playing) {
            (Fate::Stopped, _) => EndReason::Stopped,
            (Fate::Stolen, _) => EndReason::Stolen,
            (Fate::RunsOut, Playing::Sound { failure: Some(failure), .. }) => {
                failure.get().cloned().map_or(EndReason::Finished, EndReason::Failed)
            }
            (Fate::RunsOut, _) => EndReason::Finished,
        })
    }

    pub fn shadow(&self) -> Option<&Shadow> {
        self.trace.as_ref().map(|trace| &trace.shadow)
    }

    #[inline]
    pub fn place(&mut self, scene: &Scene) {
        let (mix, doppler) = scene.place(&self.spatial, self.bus, self.shadow());
        self.is_unsent |= doppler != self.doppler || self.is_real && mix != self.mix;
        (self.mix, self.doppler, self.has_moved) = (mix, doppler, false);
    }

    /// Keeps its plans as long in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        for glide in self.controls.iter_mut().chain([&mut self.gain, &mut self.pitch]) {
            glide.retime(now, ratio);
        }
        self.fade_in.retime(now, ratio);
        for frame in self.held_from.iter_mut().chain([&mut self.start]) {
            *frame = retime(*frame, now, ratio);
        }
    }

    pub fn set_real(&mut self, is_real: bool) {
        self.is_unsent |= std::mem::replace(&mut self.is_real, is_real) != is_real;
    }

    pub fn placement(&self) -> Placement {
        Placement { doppler: self.doppler, mix: self.is_real.then_some(self.mix) }
    }

    /// How loud it is or is about to be, before its bus.
    pub fn audibility(&self, now: u64) -> f32 {
        audibility(&self.mix, self.gain.at(now).max(self.gain.target()))
    }
}

/// The linear level at which a full-scale sound would be heard.
pub fn audibility(mix: &Mix, gain: f32) -> f32 {
    /// A reverb gives back much less than it is sent, and tells the player less.
    const WET_WEIGHT: f32 = 0.1;
    let wet: f32 = mix.sends.iter().map(|send| send.gain).sum();
    gain * (mix.direct.gain + WET_WEIGHT * wet)
}
