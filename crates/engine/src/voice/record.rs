//! The game thread's copy of a voice. Setters write it and getters read it, at once.

use std::sync::Arc;
use std::time::Duration;

use roomtone_mixer::patch::Control;
use roomtone_mixer::{
    Bus, Change, Command, Format, Mix, Placement, Reverberation, Score, Slot, Tween,
};

use super::{AuxSends, FadeIn, Queue, Spatial};
use crate::console::{Automation, Clock, Console, Time};
use crate::level::{Heard, Hearings, Scales};
use crate::sound::StreamState;
use crate::{EndReason, Sound, SoundData};

/// What a voice is doing. It changes as soon as the game asks, ahead of any fade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        /// Its own reference to the samples, so that it can fade on after the sound is unloaded.
        data: SoundData,
        looping: bool,
        /// Only for a stream.
        stream: Option<Arc<StreamState>>,
    },
    Queue(Box<Queue>),
    Generator(Format),
}

impl Playing {
    pub fn sound(&self) -> Option<Sound> {
        match self {
            Self::Sound { sound, .. } => *sound,
            _ => None,
        }
    }

    pub fn format(&self) -> &Format {
        match self {
            Self::Sound { data, .. } => data.format(),
            Self::Queue(queue) => queue.format(),
            Self::Generator(format) => format,
        }
    }

    pub fn controls(&self) -> &[Control] {
        match self {
            Self::Sound { data, .. } => data.controls(),
            _ => &[],
        }
    }
}

/// How a voice is to be mixed, where it now is.
#[derive(Clone, Copy)]
pub struct Placed {
    pub mix: Mix,
    /// The factor on its pitch: the Doppler shift, and its sound's variation.
    pub doppler: f32,
    /// The gain that its direct path would have with no level in the way.
    pub free_field: f32,
    pub scales: Scales,
    /// The number of the listener that it is for.
    pub listener: u8,
}

impl Placed {
    /// The linear level at which a full-scale sound would be heard.
    pub fn audibility(&self, heard: Option<&Heard>) -> f32 {
        /// Reverb tells the player less than direct sound does.
        const REVERB_WEIGHT: f32 = 0.5;
        self.mix.direct.gain + REVERB_WEIGHT * self.reverb(heard)
    }

    /// The same for its sends and its simulated reflections alone.
    pub fn reverb(&self, heard: Option<&Heard>) -> f32 {
        /// A reverb gives back much less than it is sent.
        const RETURNED: f32 = 0.2;
        let Self { mix, scales, .. } = self;
        let sent: f32 = mix.sends.iter().map(|send| send.gain).sum();
        RETURNED * sent
            + heard.map_or(0.0, |it| mix.reflected * (scales.reflections * it.reflected()).sqrt())
    }
}

pub struct Record {
    pub spatial: Spatial,
    /// What the level does to it, if there is one.
    pub heard: Hearings,
    /// How it is heard if it is real.
    pub placed: Placed,
    pub aux: Option<Box<AuxSends>>,
    /// Whether `spatial` or `heard` has changed since that was worked out.
    pub has_moved: bool,
    /// Whether the mixer lacks the present placement.
    pub is_unsent: bool,
    pub is_real: bool,
    /// Whether the mixer has been told that the voice in `slot` is real.
    pub has_lanes: bool,
    /// If the mixer has it paused, for its own sake or its bus's: when the fade ends.
    pub paused_from: Option<Time>,
    pub pauses_with_bus: bool,
    pub state: VoiceState,
    pub fate: Fate,
    pub priority: i16,
    /// Whether it counts toward its sound's cap.
    pub is_capped: bool,
    /// Its entry in the ranking of its sound's voices, while that is up to date.
    pub ranked_as: Option<u32>,
    pub slot: Slot,
    /// The slot in which the place that it was last sought from is still fading out.
    pub outgoing: Option<Slot>,
    pub fade_in: FadeIn,
    pub gain: Automation,
    pub pitch: Automation,
    /// Those of its patch, by their numbers.
    pub controls: Box<[Automation]>,
    pub start: Time,
    /// What is scheduled for it on a tempo clock.
    pub score: Option<Box<Score>>,
    /// How long it takes to reach the listener, if that is to be heard.
    pub travel_time: Duration,
    /// Counts up with each voice played, and settles ties.
    pub serial: u32,
    pub playing: Playing,
}

impl Record {
    pub fn sound(&self) -> Option<Sound> {
        self.playing.sound()
    }

    pub fn control_index(&self, name: &str) -> Option<usize> {
        self.playing.controls().iter().position(|control| *control.name == *name)
    }

    /// Sends a change to each slot in which it sounds.
    pub fn change(&self, change: Change, console: &mut Console) {
        for slot in std::iter::once(self.slot).chain(self.outgoing) {
            console.push(Command::Change(slot, change));
        }
    }

    /// Sends its score to each slot in which it sounds.
    pub fn send_score(&self, console: &mut Console) {
        if let Some(score) = &self.score {
            let slots = std::iter::once(self.slot).chain(self.outgoing);
            slots.for_each(|slot| console.remote().set_score(slot, (**score).clone()));
        }
    }

    /// Whether it is to start on a beat that has not come.
    pub fn awaits_beat(&self, console: &Console) -> bool {
        self.score
            .as_ref()
            .and_then(|it| it.start.zip(console.beat(it.clock)))
            .is_some_and(|(start, now)| now < start)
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
            (Fate::RunsOut, Playing::Sound { stream: Some(stream), .. }) => {
                stream.failure.get().cloned().map_or(EndReason::Finished, EndReason::Failed)
            }
            (Fate::RunsOut, _) => EndReason::Finished,
        })
    }

    /// Drops what a level did to it for a listener.
    #[inline]
    pub fn leave_level(&mut self, who: usize, console: &mut Console) {
        if self.heard[who].take().is_some() && usize::from(self.placed.listener) == who {
            self.heard.iter_mut().flatten().for_each(|heard| heard.forget_sent());
            console.remote().set_reverberation(self.slot, Reverberation::NONE);
            console.remote().set_taps(self.slot, &[]);
            self.has_moved = true;
        }
    }

    #[inline]
    pub fn place(&mut self, placed: Placed) {
        let Placed { mix, doppler, .. } = self.placed;
        self.is_unsent |= doppler != placed.doppler || self.is_real && mix != placed.mix;
        if placed.listener != self.placed.listener
            && let Some(heard) = &mut self.heard[usize::from(placed.listener)]
        {
            // The mixer has what the last listener heard.
            heard.resend();
            heard.has_taps = true;
        }
        (self.placed, self.has_moved) = (placed, false);
    }

    pub fn set_real(&mut self, is_real: bool) {
        self.is_unsent |= std::mem::replace(&mut self.is_real, is_real) != is_real;
    }

    pub fn placement(&self) -> Placement {
        Placement { doppler: self.placed.doppler, mix: self.is_real.then_some(self.placed.mix) }
    }

    /// The channels that it takes in the mixer while it is real.
    pub fn channels(&self) -> usize {
        usize::from(self.spatial.channels.count)
            * (1 + self.aux.as_ref().map_or(0, |it| it.sends.len()))
    }

    /// The gain of its aux sends together, given that of each bus.
    #[inline]
    pub fn aux_gain(&self, bus_gain: impl Fn(Bus) -> f32) -> f32 {
        let mixes = self.aux.iter().flat_map(|aux| aux.mixes.iter().flatten());
        mixes.fold(0.0, |sum, it| sum + it.filter.gain * bus_gain(it.bus))
    }

    /// How loud it is or is about to be, before its bus.
    pub fn audibility(&self, now: Time) -> f32 {
        self.gain.peak_from(now)
            * self.placed.audibility(self.heard[usize::from(self.placed.listener)].as_deref())
    }

    /// The first moment at which it will have played to its end, as far as can be told.
    pub fn runs_out(&self, console: &Console, clock: &Clock) -> Time {
        let (Playing::Sound { data, looping: false, .. }, None) = (&self.playing, self.paused_from)
        else {
            return Time::NEVER;
        };
        if self.awaits_beat(console) {
            return Time::NEVER;
        }
        // The position is rounded down, so up to a frame of what seems left has been played.
        let position = console.readings().position(self.slot);
        let Some(left) = data.frames().checked_sub(position + 1) else { return Time::START };
        let pitch = self.pitch.target()
            * self.placed.doppler
            * console.route_speed(self.spatial.bus, clock.now);
        let speed = f64::from(pitch) * f64::from(data.format().rate());
        let frames = (left as f64 * f64::from(clock.rate) / speed) as u64;
        clock.add_frames(self.start.max(clock.now), frames.saturating_add(1))
    }

    /// Has the mixer pause it for as long as it or its bus is paused. If that is a change, returns
    /// when the fade ends.
    pub fn sync_pause(&mut self, fade: Tween, console: &mut Console) -> Option<Time> {
        let clock = console.clock();
        let fade_end = clock.after(fade.duration);
        let is_paused = self.state == VoiceState::Paused
            || self.pauses_with_bus && console.is_route_paused(self.spatial.bus);
        let change = match (is_paused, self.paused_from) {
            (false, None) => return None,
            (true, Some(sooner)) if sooner <= fade_end => return None,
            (true, _) => {
                self.fade_in.pause(clock.now);
                Change::Pause(fade)
            }
            (false, Some(_)) => {
                self.fade_in.resume(fade, self.start.max(clock.now), &clock);
                Change::Resume(fade)
            }
        };
        self.paused_from = is_paused.then_some(fade_end);
        self.change(change, console);
        Some(fade_end)
    }
}
