//! Turns a scene into calls on an engine, whether that has a device or not.

mod clock;
mod log;

use std::collections::HashMap;
use std::iter::Peekable;

use anyhow::Result;
use clock::Clock;
use log::Log;
pub use log::{Entry, Kind};
use roomtone::{DeviceStatus, EndReason, Engine, Event, Listener, Sound};
use roomtone::{Tween, Voice, VoiceState, WhenFull};

use crate::scene::{self, Cue, Scene, Time, blame};

/// At one time, stops come first: they make room under a cap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Stop,
    Start,
}

/// A voice whose end has not been logged.
struct Sounding {
    cue: usize,
    /// When a stop or a steal will have ended it. The mixer lets go of it a little later.
    cut: Option<Time>,
}

/// What a step has to tell.
pub struct Report {
    /// Below zero until the scene begins.
    pub now: Time,
    /// Each follows all that earlier steps gave.
    pub entries: Vec<Entry>,
    pub device: Option<DeviceStatus>,
    /// Whether the scene has ended, and this is the last report.
    pub is_last: bool,
}

/// Starts and stops are handed to the engine ahead of their time, and so land on exact frames.
pub struct Director<'a> {
    scene: &'a Scene,
    clock: Clock,
    lead: Time,
    sounds: Vec<Sound>,
    /// In order of their starts, each with its voice once it has had one.
    cues: Vec<(&'a Cue, Voice)>,
    actions: Peekable<std::vec::IntoIter<(Time, Action, usize)>>,
    sounding: HashMap<Voice, Sounding>,
    log: Log,
    device: Option<DeviceStatus>,
}

impl<'a> Director<'a> {
    /// Sets up an engine that was made with the scene's `config`. The director works `lead` ahead
    /// of the mixer, and the scene begins that long from now.
    pub fn new(scene: &'a Scene, engine: &mut Engine, lead: Time) -> Self {
        engine.set_doppler(scene.doppler);
        engine.set_room(scene.room, Tween::INSTANT);
        if let Some(zones) = &scene.zones {
            engine.set_zones(zones.clone());
        }
        for &(bus, gain) in &scene.bus_gains {
            engine.set_bus_gain(bus, gain, Tween::INSTANT);
        }
        let sounds = scene.sounds.iter().map(|it| engine.add_sound(it.set.clone())).collect();

        let reached = scene.cues.iter().filter(|cue| cue.at < scene.length);
        let mut cues: Vec<_> = reached.map(|cue| (cue, Voice::default())).collect();
        cues.sort_by_key(|(cue, _)| cue.at);
        let mut actions = Vec::new();
        for (index, (cue, _)) in cues.iter().enumerate() {
            actions.push((cue.at, Action::Start, index));
            actions.extend(cue.stop.map(|stop| (stop.at, Action::Stop, index)));
        }
        actions.sort();
        Self {
            scene,
            clock: Clock::new(engine, -lead),
            lead,
            sounds,
            cues,
            actions: actions.into_iter().peekable(),
            sounding: HashMap::new(),
            log: Log::default(),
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
        while let Some((time, action, index)) = self.actions.next_if(|it| it.0 <= horizon) {
            match action {
                Action::Start => self.start(engine, index)?,
                Action::Stop => self.stop(engine, index, time),
            }
        }
        self.place_listener(engine, now);
        self.place_voices(engine, now);
        engine.update();

        self.gather(engine, horizon)?;
        let is_over = |_: &Voice, it: &mut Sounding| it.cut.is_some_and(|cut| cut <= now);
        for (_, sounding) in Vec::from_iter(self.sounding.extract_if(is_over)) {
            self.log_end(&sounding, now);
        }
        Ok(Report {
            now,
            entries: self.log.take_before(now.min(self.scene.length + 1)),
            device: self.device.take(),
            is_last: now > self.scene.length,
        })
    }

    fn start(&mut self, engine: &mut Engine, index: usize) -> Result<()> {
        let cue = self.cues[index].0;
        let cap = self.scene.sounds[cue.sound].set.cap;
        let may_steal = cap.is_some_and(|cap| cap.when_full == WhenFull::Steal);
        // The engine weighs voices where they are now, and the verdict must be that of the start.
        self.place_listener(engine, cue.at);
        if may_steal {
            self.place_voices(engine, cue.at);
        }
        let play = cue.play.start_at(self.clock.frame(cue.at));
        let voice = engine.play(self.sounds[cue.sound], play);
        if engine.state(voice) == VoiceState::Stopped {
            self.note(index, Kind::Refused, cue.at);
            return self.gather(engine, cue.at);
        }
        if may_steal {
            for (&other, sounding) in &mut self.sounding {
                if sounding.cut.is_none() && engine.state(other) == VoiceState::Stopping {
                    sounding.cut = Some(cue.at);
                }
            }
        }
        self.note(index, Kind::Start, cue.at);
        self.cues[index].1 = voice;
        let cut = None;
        self.sounding.insert(voice, Sounding { cue: index, cut });
        self.gather(engine, cue.at)
    }

    fn stop(&mut self, engine: &mut Engine, index: usize, at: Time) {
        let (cue, voice) = self.cues[index];
        if let (Some(stop), Some(sounding)) = (cue.stop, self.sounding.get_mut(&voice))
            && sounding.cut.is_none()
        {
            engine.stop_at(voice, self.clock.frame(at), scene::duration(stop.fade));
            sounding.cut = Some(at + stop.fade);
        }
    }

    fn place_listener(&self, engine: &mut Engine, time: Time) {
        let listener = &self.scene.listener;
        let begun = time.max(0);
        engine.set_listener(Listener {
            position: listener.position.at(begun),
            velocity: listener.position.velocity(begun),
            forward: listener.facing.at(begun),
            up: listener.up.at(begun),
        });
    }

    /// A voice that has yet to start waits where it will start.
    fn place_voices(&self, engine: &mut Engine, time: Time) {
        for (&voice, sounding) in &self.sounding {
            let cue = self.cues[sounding.cue].0;
            let begun = time.max(cue.at);
            if let Some(path) = &cue.path {
                engine.set_position(voice, path.at(begun));
                engine.set_velocity(voice, path.velocity(begun));
            }
            if let Some(facing) = &cue.facing {
                engine.set_facing(voice, facing.at(begun));
            }
        }
    }

    /// Reads the engine's events. A voice that was stolen has made way for a start by `time`.
    fn gather(&mut self, engine: &mut Engine, time: Time) -> Result<()> {
        for event in engine.events() {
            match event {
                Event::Device(status) => self.device = Some(status),
                Event::Ended { voice, at, reason, .. } => {
                    let Some(sounding) = self.sounding.remove(&voice) else {
                        continue;
                    };
                    match reason {
                        EndReason::Failed(error) => {
                            let sound = &self.scene.sounds[self.cues[sounding.cue].0.sound];
                            return Err(blame(sound.place.as_ref(), error));
                        }
                        EndReason::Stolen => self.log_end(&sounding, time),
                        _ => self.log_end(&sounding, self.clock.time(at)),
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Logs an end at `time`, or at the voice's cut if that came first.
    fn log_end(&mut self, sounding: &Sounding, time: Time) {
        let time = sounding.cut.map_or(time, |cut| cut.min(time));
        let start = self.cues[sounding.cue].0.at;
        self.note(sounding.cue, Kind::End, time.max(start));
    }

    fn note(&mut self, cue: usize, kind: Kind, at: Time) {
        let sound = self.cues[cue].0.sound;
        self.log.add(Entry { at, cue, kind, sound });
    }
}
