//! The frame's update, the clock and events.

use std::time::Duration;

use roomtone_mixer::{Bus, Finished, retime};

use super::Engine;
use crate::units::frames_in;
use crate::voice::Scene;
use crate::voice::choice::Standing;
use crate::{Event, Frame, Reverb};

/// A voice competes to be real from this long before its start, so that a slow frame cannot make it
/// miss its attack.
const LEAD_TIME: Duration = Duration::from_millis(500);

/// What the next update has to look at.
#[derive(Default)]
pub(super) struct Changes {
    /// Something that every voice's placement depends on has changed.
    pub scene: bool,
    /// Some voice has changed, or its standing among the others.
    pub voices: bool,
    /// Some emitter or area has changed.
    pub world: bool,
    /// A voice has ended while others were virtual. This is no reason for an offline render to
    /// update early, since when it is noticed depends on how the rendering is divided.
    pub has_vacancy: bool,
    /// Standings shift by themselves up to this frame, with tweens and starts that are to come.
    pub shifting_until: Option<u64>,
}

impl Changes {
    pub fn shift_until(&mut self, frame: u64) {
        self.voices = true;
        self.shifting_until = self.shifting_until.max(Some(frame));
    }
}

impl Engine {
    /// Sends the frame's changes to the audio thread, and gathers events. Call it once a frame.
    ///
    /// This is where the listener's zone is found, voices are placed, and the real ones are chosen.
    /// If the game stalls, what is playing plays on.
    pub fn update(&mut self) {
        self.follow_rate();
        self.collect_finished();
        if let Some(status) = self.output.as_mut().and_then(|(output, _)| output.take_change()) {
            self.events.push(Event::Device(status));
        }
        self.top_up_queues();
        self.follow_world();

        let now = self.remote.now();
        let frames = now.saturating_sub(std::mem::replace(&mut self.hearing.last_frame, now));
        let seconds = frames as f32 / self.rate() as f32;
        self.follow_listener(seconds);
        self.hear_level(seconds);
        self.expendable.forget();

        let is_short = !self.budget.covers(self.voices.len());
        let Changes { scene, voices, has_vacancy, shifting_until, .. } = self.changes;
        if scene || voices || has_vacancy || is_short && shifting_until.is_some() {
            self.place_voices();
        } else {
            self.remote.send(|_| 0);
        }
    }

    /// Places the voices that have moved, chooses the real ones, and sends all that has changed.
    fn place_voices(&mut self) {
        let standing = self.standing();
        let Self { remote, changes, voices, budget, .. } = self;
        let scene = Scene {
            ears: &self.ears,
            attenuation: &self.attenuation,
            room: self.surroundings.heard(),
            reverbs: &self.reverbs,
        };
        remote.send(|placements| {
            let voices = voices.values_as_mut_slice();
            for voice in voices.iter_mut().filter(|voice| changes.scene || voice.has_moved) {
                voice.place(&scene);
            }
            budget.choose(voices, &standing);
            let channels = budget.dispatch(voices, placements);
            let shifting_until = changes.shifting_until.filter(|&frame| frame > standing.now);
            *changes = Changes { shifting_until, ..Changes::default() };
            channels
        });
    }

    /// Takes the events that [`Self::update`] has gathered, oldest first.
    ///
    /// The engine is free for use while they are read. A game need not read them: past a few
    /// for each voice and emitter, and a few thousand more, the oldest go.
    pub fn events(&mut self) -> impl Iterator<Item = Event> + use<> {
        self.events.take()
    }

    /// How many frames have been mixed. The clock runs on with no device, and never goes back.
    ///
    /// With a device, the mixer may be one callback further on by the time an update reaches it. So
    /// to start on an exact frame, plan 50 ms or more ahead.
    pub fn now(&self) -> Frame {
        Frame(self.remote.now())
    }

    /// The frame that is `delay` from now.
    pub fn after(&self, delay: Duration) -> Frame {
        self.now() + frames_in(delay, self.rate())
    }

    /// The clock's frames a second. It changes if the engine moves to a device with another rate.
    pub fn rate(&self) -> u32 {
        self.remote.rate()
    }

    /// How many voices there are, real and virtual.
    pub fn voice_count(&self) -> usize {
        self.voices.len()
    }

    /// Ends the voices that the mixer has finished with, and frees what they played.
    pub(crate) fn collect_finished(&mut self) {
        while let Some(Finished { slot, at, .. }) = self.remote.take_finished() {
            let voice = std::mem::take(&mut self.slot_voices[slot.index()]);
            let record = self.voices.get_mut(voice.0);
            if let Some(reason) = record.and_then(|record| record.release(slot)) {
                self.retire(voice, at, reason);
            }
        }
    }

    /// Whether the game has changed anything since the last update.
    pub(crate) fn has_changes(&self) -> bool {
        self.changes.scene
            || self.changes.voices
            || self.changes.world
            || self.remote.has_commands()
            || self.hearing.has_changes()
    }

    pub(crate) fn fill_streams(&mut self) {
        self.streamer.fill();
    }

    /// When the output changes rate, the mixer keeps its plans as long in seconds. This does the
    /// same for the engine's copies of them.
    pub(crate) fn follow_rate(&mut self) {
        let (now, rate) = (self.remote.now(), self.rate());
        let old_rate = std::mem::replace(&mut self.planned_rate, rate);
        if rate == old_rate {
            return;
        }
        let ratio = f64::from(rate) / f64::from(old_rate);
        for voice in self.voices.values_mut() {
            voice.retime(now, ratio);
        }
        for control in self.sounds.values_mut().flat_map(|sound| sound.controls.values_mut()) {
            control.retime(now, ratio);
        }
        for bus in &mut self.buses {
            bus.gain.retime(now, ratio);
        }
        self.surroundings.retime(now, ratio);
        self.creatures.emitters.retime(now, ratio);
        self.places.retime(now, ratio);
        if let Some(frame) = &mut self.changes.shifting_until {
            *frame = retime(*frame, now, ratio);
        }
    }

    fn follow_listener(&mut self, seconds: f32) {
        let before = (*self.surroundings.heard(), self.surroundings.occlusion());
        self.hearing.listen_from(self.ears.position);
        let (now, rate) = (self.remote.now(), self.rate());
        if self.surroundings.follow(
            self.ears.position,
            || self.hearing.estimate(seconds),
            now,
            rate,
        ) {
            self.events.push(Event::Zone(self.location().map(|location| location.zone)));
        }
        let room = *self.surroundings.heard();
        self.changes.scene |= (room, self.surroundings.occlusion()) != before;
        self.send_reverb(Reverb::ROOM, room.reverb);
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene {
            ears: &self.ears,
            attenuation: &self.attenuation,
            room: self.surroundings.heard(),
            reverbs: &self.reverbs,
        }
    }

    pub(super) fn standing(&self) -> Standing {
        let now = self.remote.now();
        Standing {
            now,
            horizon: self.after(LEAD_TIME).0,
            bus_gains: Bus::ALL.map(|bus| self.whole_gain(bus, now)),
        }
    }
}
