//! A scene's emitters and areas, in the engine.

use std::collections::HashMap;

use roomtone::{Ambience, Emitter, EmitterKind, Engine, Frame, Sound};

use crate::scene::{self, Scene, Time, Track};

/// Frames between the moments at which the listener is looked for in ranges and areas: 5.3 ms.
const STEP: Time = 256;

pub struct World<'a> {
    /// The emitters that move.
    paths: HashMap<Emitter, &'a Track>,
    /// The moment to plan next. These are the same in every run, so `play` does as `render` does.
    next: Time,
    /// The last moment that is planned, unless there is nothing to plan.
    last: Option<Time>,
}

impl<'a> World<'a> {
    /// `sounds` are the scene's, and `start` is the frame on which it begins.
    pub fn new(scene: &'a Scene, sounds: &[Sound], start: Frame, engine: &mut Engine) -> Self {
        let mut paths = HashMap::new();
        for emitter in &scene.emitters {
            let [least, most] = emitter.calling.every;
            let kind = EmitterKind::new(sounds[emitter.sound])
                .played_as(super::on_bus(emitter.play, &emitter.bus, engine).start_at(start))
                .every(least, most)
                .range(emitter.calling.range);
            let added = engine.add_emitter(kind, emitter.position.at(0));
            if emitter.position.is_moving() {
                paths.insert(added, &emitter.position);
            }
        }
        for area in &scene.areas {
            let bed = area.sound.map(|sound| Ambience::bed(sounds[sound]).gain(area.gain));
            let ambience = match (bed, area.room) {
                (Some(bed), Some(room)) => bed.with_room(room),
                (Some(bed), None) => bed,
                (None, room) => Ambience::room(room.unwrap_or_default()),
            };
            let [one, other] = area.corners;
            engine.add_area(ambience.within(one, other).fade(scene::duration(area.fade)));
        }
        let is_empty = scene.emitters.is_empty() && scene.areas.is_empty();
        Self { paths, next: 0, last: (!is_empty).then_some(scene.length - 1) }
    }

    pub fn is_empty(&self) -> bool {
        self.last.is_none()
    }

    /// Takes the next moment to plan, if it comes by `time`.
    pub fn next_by(&mut self, time: Time) -> Option<Time> {
        let last = self.last.filter(|last| self.next < last + STEP)?;
        let moment = Some(self.next.min(last)).filter(|&moment| moment <= time)?;
        self.next += STEP;
        Some(moment)
    }

    /// An emitter's position and velocity, unless it never moves.
    pub fn locate(&self, emitter: Emitter, time: Time) -> Option<[[f32; 3]; 2]> {
        self.paths.get(&emitter).map(|path| [path.at(time), path.velocity(time)])
    }

    pub fn place(&self, engine: &mut Engine, emitter: Emitter, time: Time) {
        if let Some([position, velocity]) = self.locate(emitter, time) {
            engine.set_emitter_position(emitter, position);
            engine.set_emitter_velocity(emitter, velocity);
        }
    }
}
