//! Turns a scene into calls on an engine, whether that has a device or not.

mod beats;
mod clock;
mod explanation;
mod level;
mod log;
mod voices;
mod world;

use std::collections::HashMap;
use std::iter::Peekable;

use anyhow::Result;
pub use clock::Clock;
use level::Blockers;
pub use log::{Entry, Kind, Subject};
use roomtone::bank::Timeline;
use roomtone::{DeviceStatus, EndReason, Engine, Estimate, Event, Frame, Line, Listener, Sound};
use roomtone::{Play, Tween, Voice, VoiceState, WhenFull};
use voices::{Origin, Voices};
use world::World;

use crate::scene::{self, Control, Cue, Scene, Time, blame};

/// At one time, stops come first: they make room under a cap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Stop,
    Start,
    Speak,
}

/// What a step has to tell.
#[derive(Default)]
pub struct Report {
    /// Below zero until the scene begins.
    pub now: Time,
    /// Each follows all that earlier steps gave.
    pub entries: Vec<Entry>,
    pub device: Option<DeviceStatus>,
    /// The index of the listener's zone, or else the simulator's estimate of the room.
    pub zone: Option<usize>,
    pub estimate: Option<Estimate>,
    /// What `--explain` has to say of this moment.
    pub explanation: String,
    /// Whether the scene has ended, and this is the last report.
    pub is_last: bool,
}

/// Starts and stops are handed to the engine ahead of their time, and so land on exact frames.
pub struct Director<'a> {
    scene: &'a Scene,
    clock: Clock,
    lead: Time,
    sounds: Vec<Sound>,
    /// Where each of `sounds` is in it.
    sound_indices: HashMap<Sound, usize>,
    /// In order of their starts, each with its voice once it has had one.
    cues: Vec<(&'a Cue, Voice)>,
    actions: Peekable<std::vec::IntoIter<(Time, Action, usize)>>,
    on_beats: beats::Waiting<'a>,
    timeline: Timeline,
    /// The times that are yet to be explained.
    explained: &'a [Time],
    world: World<'a>,
    blockers: Blockers<'a>,
    voices: Voices<'a>,
    /// The start that voices were last placed for, in this step.
    ranked_at: Option<Time>,
    device: Option<DeviceStatus>,
}

impl<'a> Director<'a> {
    /// Sets up an engine that was made with the scene's `config`. The director works `lead` ahead
    /// of the mixer, and the scene begins that long from now.
    pub fn new(scene: &'a Scene, engine: &mut Engine, lead: Time) -> Self {
        engine.set_doppler(scene.doppler);
        engine.set_room(scene.room, Tween::INSTANT);
        let blockers = Blockers::new(scene, engine);
        if let Some(zones) = &scene.zones {
            engine.set_zones(zones.clone());
        }
        let bank = engine.add_bank(&scene.bank);
        for &(bus, gain) in &scene.bus_gains {
            engine.set_bus_gain(bus, gain, Tween::INSTANT);
        }
        engine.apply_ini(&scene.ini);
        let sound = |it: &scene::Sound| {
            bank.sound(&it.name).unwrap_or_else(|_| engine.add_sound(it.set.clone()))
        };
        let sounds = Vec::from_iter(scene.sounds.iter().map(sound));

        let reached = scene.cues.iter().filter(|cue| cue.at < scene.length);
        let mut cues: Vec<_> = reached.map(|cue| (cue, Voice::default())).collect();
        cues.sort_by_key(|(cue, _)| cue.at);
        let mut actions = Vec::new();
        for (index, (cue, _)) in cues.iter().enumerate() {
            if cue.beats.as_ref().is_none_or(|it| it.start.is_none()) {
                actions.push((cue.at, Action::Start, index));
            }
            actions.extend(cue.stop.map(|stop| (stop.at, Action::Stop, index)));
        }
        let lines = scene.speech.iter().enumerate().filter(|(_, line)| line.at < scene.length);
        actions.extend(lines.map(|(index, line)| (line.at, Action::Speak, index)));
        actions.sort();
        let clock = Clock::new(engine, -lead);
        for (bus, tempo) in
            Vec::from_iter(engine.buses().filter_map(|(bus, _)| Some((bus, engine.tempo(bus)?))))
        {
            engine.start_clock(bus, tempo, clock.frame(0));
        }
        if !scene.explained.is_empty() {
            // This begins to time the mixer.
            engine.audio_load();
        }
        Self {
            scene,
            on_beats: beats::Waiting::new(cues.iter().map(|it| it.0)),
            timeline: bank.timeline(),
            explained: &scene.explained,
            world: World::new(scene, &sounds, clock.frame(0), engine),
            blockers,
            clock,
            lead,
            sound_indices: sounds.iter().copied().zip(0..).collect(),
            sounds,
            cues,
            actions: actions.into_iter().peekable(),
            voices: Voices::default(),
            ranked_at: None,
            device: None,
        }
    }

    /// Brings the engine up to the present. Call it every few milliseconds.
    ///
    /// # Errors
    ///
    /// If a streamed sound cannot be read any further.
    pub fn step(&mut self, engine: &mut Engine) -> Result<Report> {
        let now = self.clock.now(engine);
        let horizon = now + self.lead;
        self.ranked_at = None;
        while let Some((time, action, index)) = self.actions.next_if(|it| it.0 <= horizon) {
            self.plan_world(engine, time)?;
            if !self.world.is_empty() {
                // Calls that come first must be first at a cap.
                self.plan_moment(engine, time)?;
            }
            match action {
                Action::Start => self.start(engine, index, time)?,
                Action::Stop => self.stop(engine, index, time),
                Action::Speak => self.speak(engine, index),
            }
        }
        self.timeline.follow(engine, scene::seconds(now));
        while let Some((index, wait)) = self.on_beats.next(engine, self.lead) {
            self.start(engine, index, now + wait)?;
        }
        self.plan_world(engine, horizon)?;
        self.blockers.place(engine, now.max(0));
        self.place_listener(engine, now);
        self.place_voices(engine, now);
        self.steer(engine, now);
        engine.update();

        self.gather(engine)?;
        let is_last = now > self.scene.length;
        let due = self.explained.partition_point(|&time| time <= now || is_last);
        self.explained = &self.explained[due..];
        let name = |sound: Option<Sound>| {
            sound
                .and_then(|it| self.sound_indices.get(&it))
                .map_or("speech", |&it| &self.scene.sounds[it].name)
        };
        let explanation =
            (due > 0).then(|| explanation::explain(self.scene, engine, &self.voices, now, name));
        Ok(Report {
            explanation: explanation.unwrap_or_default(),
            now,
            entries: self.voices.take_before(now.min(self.scene.length + 1)),
            device: self.device.take(),
            zone: engine.location().map(|location| location.zone),
            estimate: engine.estimated_room(),
            is_last,
        })
    }

    /// Has the engine decide what emitters and areas do, up to `time`.
    fn plan_world(&mut self, engine: &mut Engine, time: Time) -> Result<()> {
        while let Some(moment) = self.world.next_by(time) {
            self.plan_moment(engine, moment)?;
        }
        Ok(())
    }

    fn plan_moment(&mut self, engine: &mut Engine, time: Time) -> Result<()> {
        self.place_listener(engine, time);
        self.place_voices(engine, time);
        let locate = |emitter, at| self.world.locate(emitter, self.clock.time(at));
        engine.plan(self.clock.frame(time), locate);
        self.gather(engine)
    }

    fn start(&mut self, engine: &mut Engine, index: usize, at: Time) -> Result<()> {
        let cue = self.cues[index].0;
        let cap = self.scene.sounds[cue.sound].set.cap;
        let may_steal = cap.is_some_and(|cap| cap.when_full == WhenFull::Steal);
        // The engine ranks voices by their present positions, so place them as at the start.
        self.place_listener(engine, at);
        // Plays that come by the thousand share a placing, or their cost would be quadratic.
        if may_steal && self.ranked_at.is_none_or(|then| at - then >= scene::time(0.001)) {
            self.ranked_at = Some(at);
            self.place_voices(engine, at);
        }
        let play = on_bus(cue.play, &cue.bus, engine);
        let [start, stop] = cue
            .beats
            .as_ref()
            .map_or([None; 2], |it| [it.start, it.stop].map(|fade| it.on_clock(engine, fade)));
        let play = start
            .map_or(play.start_at(self.clock.frame(at)), |(beat, beats)| play.on_beat(beat, beats));
        let voice = engine.play(self.sounds[cue.sound], play);
        stop.into_iter().for_each(|(beat, beats)| engine.stop_on(voice, beat, beats));
        if start.is_some() {
            place_cue(engine, voice, cue, at);
        }
        let started = (engine.state(voice) != VoiceState::Stopped).then_some(voice);
        self.voices.start(started, Origin::Cue(cue), Subject::Sound(cue.sound), at);
        self.cues[index].1 = voice;
        self.gather(engine)
    }

    fn stop(&mut self, engine: &mut Engine, index: usize, at: Time) {
        let (cue, voice) = self.cues[index];
        if let Some(stop) = cue.stop.filter(|_| self.voices.runs_on(voice)) {
            engine.stop_at(voice, self.clock.frame(at), scene::duration(stop.fade));
            self.voices.cut(voice, at + stop.fade);
        }
    }

    fn speak(&mut self, engine: &mut Engine, index: usize) {
        let speech = &self.scene.speech[index];
        if !speech.is_missing {
            if let Some(before) = engine.speaking() {
                self.voices.cut(before, speech.at + scene::time(Line::INTERRUPTION.as_secs_f64()));
            }
            engine.speak(speech.line.start_at(self.clock.frame(speech.at)));
        }
        let started = engine.speaking().filter(|_| !speech.is_missing);
        self.voices.start(started, Origin::Flat, Subject::Line(index), speech.at);
    }

    fn place_listener(&self, engine: &mut Engine, time: Time) {
        let listeners = || [&self.scene.listener].into_iter().chain(&self.scene.other_listeners);
        let begun = time.max(0);
        engine.set_listeners(listeners().map(|listener| Listener {
            position: listener.position.at(begun),
            velocity: listener.position.velocity(begun),
            forward: listener.facing.at(begun),
            up: listener.up.at(begun),
        }));
        for (index, listener) in listeners().enumerate() {
            engine.set_attenuation_point(
                index,
                listener.attenuation_point.as_ref().map(|it| it.at(begun)),
            );
        }
    }

    /// A voice that has yet to start waits where it will start.
    fn place_voices(&self, engine: &mut Engine, time: Time) {
        for (voice, sounding) in self.voices.iter() {
            match sounding.origin {
                Origin::Cue(cue) => place_cue(engine, voice, cue, time.max(cue.at)),
                Origin::Emitter(emitter) => self.world.place(engine, emitter, time.max(0)),
                Origin::Flat => {}
            }
        }
    }

    /// Moves the controls of patches, and ends loops. A play's own controls come last, and so win.
    fn steer(&self, engine: &mut Engine, now: Time) {
        for (sound, &handle) in self.scene.sounds.iter().zip(&self.sounds) {
            for Control { name, track } in &sound.controls {
                engine.set_sound_control(handle, name, track.at(now.max(0))[0], Tween::INSTANT);
            }
        }
        for (voice, sounding) in self.voices.iter() {
            let Origin::Cue(cue) = sounding.origin else { continue };
            for Control { name, track } in &cue.controls {
                engine.set_control(voice, name, track.at(now.max(cue.at))[0], Tween::INSTANT);
            }
            if cue.release.is_some_and(|release| release <= now) {
                engine.set_looping(voice, false);
            }
        }
    }

    /// Reads the engine's events.
    fn gather(&mut self, engine: &mut Engine) -> Result<()> {
        for event in engine.events() {
            match event {
                Event::Device(status) => self.device = Some(status),
                Event::Called { emitter, sound, at, voice } => {
                    self.started(voice.ok(), Origin::Emitter(emitter), sound, at);
                }
                Event::Bed { sound, at, voice } => {
                    self.started(voice.ok(), Origin::Flat, sound, at)
                }
                Event::GivingWay { voice, at } => self.voices.cut(voice, self.clock.time(at)),
                Event::Warning(warning) => crate::console::warn(warning),
                Event::Ended { voice, at, reason, .. } => self.ended(voice, at, reason)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn started(&mut self, voice: Option<Voice>, origin: Origin<'a>, sound: Sound, at: Frame) {
        self.voices.start(
            voice,
            origin,
            Subject::Sound(self.sound_indices[&sound]),
            self.clock.time(at),
        );
    }

    fn ended(&mut self, voice: Voice, at: Frame, reason: EndReason) -> Result<()> {
        match (reason, self.voices.get(voice)) {
            (EndReason::Failed(error), Some(sounding)) => {
                let place = match sounding.start.subject {
                    Subject::Sound(sound) => self.scene.sounds[sound].place.as_ref(),
                    Subject::Line(line) => Some(&self.scene.speech[line].place),
                };
                return Err(blame(place, error));
            }
            // It ends at its cut, as the voice that takes its place starts.
            (EndReason::Stolen, _) => self.voices.end(voice, Time::MAX),
            _ => self.voices.end(voice, self.clock.time(at)),
        }
        Ok(())
    }
}

/// `play`, on the bus of some name if there is one.
fn on_bus(play: Play, name: &Option<String>, engine: &Engine) -> Play {
    name.as_ref().and_then(|it| engine.bus_named(it)).map_or(play, |bus| play.bus(bus))
}

fn place_cue(engine: &mut Engine, voice: Voice, cue: &Cue, time: Time) {
    if let Some(path) = &cue.path {
        engine.set_position(voice, path.at(time));
        engine.set_velocity(voice, path.velocity(time));
    }
    if let Some(facing) = &cue.facing {
        engine.set_facing(voice, facing.at(time));
    }
}
