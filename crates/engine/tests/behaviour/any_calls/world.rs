//! Random calls on emitters, areas and sets of clips.

use roomtone::{Ambience, Area, Decibels, Emitter, EmitterKind, Engine, Play, Room, Semitones};
use roomtone::{Sound, SoundSet};

use super::dice::Dice;
use super::game::keep_some_stale;
use crate::kit::*;

pub struct World {
    emitters: Vec<Emitter>,
    areas: Vec<Area>,
    sets: Vec<Sound>,
}

impl Default for World {
    fn default() -> Self {
        Self { emitters: vec![Emitter::default()], areas: vec![Area::default()], sets: Vec::new() }
    }
}

impl World {
    /// Takes away all that it has added.
    pub fn clear(&mut self, audio: &mut Engine) {
        self.emitters.iter().for_each(|&emitter| audio.remove_emitter(emitter));
        self.areas.iter().for_each(|&area| audio.remove_area(area));
        self.sets.iter().for_each(|&sound| audio.unload(sound));
        keep_some_stale(&mut self.emitters);
        keep_some_stale(&mut self.areas);
        keep_some_stale(&mut self.sets);
    }

    fn add_set(&mut self, audio: &mut Engine, dice: &mut Dice) -> Sound {
        let sound = audio.add_sound(set(dice));
        self.sets.push(sound);
        sound
    }

    /// Makes one call.
    pub fn act(&mut self, audio: &mut Engine, sounds: &[Sound], dice: &mut Dice) {
        let (emitter, area) = (dice.pick(&self.emitters), dice.pick(&self.areas));
        let sound = if dice.flip() { dice.pick(sounds) } else { self.add_set(audio, dice) };
        let bed = Ambience::bed(sound).gain(dice.number(0.5)).fade(dice.tween());
        match dice.below(12) {
            0 | 1 => {
                let kind = EmitterKind::new(sound)
                    .every(dice.number(0.1), dice.number(0.2))
                    .range(dice.number(20.0))
                    .gain(dice.number(0.5))
                    .played_as(Play::flat().bus(dice.bus()).start_at(audio.now() + dice.frames()));
                self.emitters.push(audio.add_emitter(kind, dice.vector()));
            }
            2 => audio.set_emitter_position(emitter, dice.vector()),
            3 => audio.set_emitter_velocity(emitter, dice.vector()),
            4 => audio.remove_emitter(emitter),
            5 => self.areas.push(audio.add_area(bed.within(dice.vector(), dice.vector()))),
            6 => self.areas.push(audio.add_area(bed.with_room(Room::CAVE))),
            7 | 8 => audio.set_inside(area, dice.below(4) > 0),
            9 => audio.remove_area(area),
            10 => audio.plan(audio.now() + dice.frames(), |_, _| Some([dice.vector(); 2])),
            _ => audio.set_reverb_enabled(dice.flip()),
        }
    }
}

fn set(dice: &mut Dice) -> SoundSet {
    SoundSet {
        gain: dice.number(1.0),
        pitch: dice.number(3.0),
        gain_spread: Decibels(dice.number(6.0)),
        pitch_spread: Semitones(dice.number(6.0)),
        priority: dice.pick(&[i16::MIN, 0, i16::MAX]),
        cap: dice.cap(),
        ..SoundSet::new((0..dice.below(4)).map(|index| clip(&noise(300 * index))))
    }
}
