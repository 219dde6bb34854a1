//! Random calls on buses, effects, clocks and listeners.

use roomtone::{
    AuxSend, BFormat, Beat, Bus, Duck, Engine, Extent, Insert, Play, Sound, Soundstage, Tempo,
    Voice, VoiceState,
};

use super::dice::Dice;
use super::game::keep_some_stale;
use crate::effects::every_effect;
use crate::kit::*;

pub struct Desk {
    buses: Vec<Bus>,
    inserts: Vec<(Insert, Vec<&'static str>)>,
}

impl Default for Desk {
    fn default() -> Self {
        Self { buses: Vec::new(), inserts: vec![Default::default()] }
    }
}

impl Desk {
    /// Takes away all that it has added.
    pub fn clear(&mut self, audio: &mut Engine) {
        self.buses.iter().for_each(|&bus| audio.remove_bus(bus, INSTANT));
        self.inserts.iter().for_each(|it| audio.remove_effect(it.0));
        audio.set_listeners([listener_at([0.0; 3])]);
        keep_some_stale(&mut self.buses);
        keep_some_stale(&mut self.inserts);
    }

    fn bus(&self, dice: &mut Dice) -> Bus {
        self.buses.iter().rev().nth(dice.below(5)).copied().unwrap_or(dice.bus())
    }

    /// Makes one call, and gives any voice that it starts.
    pub fn act(
        &mut self,
        audio: &mut Engine,
        voice: Voice,
        sound: Sound,
        dice: &mut Dice,
    ) -> Option<Voice> {
        let (bus, other, tween) = (self.bus(dice), self.bus(dice), dice.tween());
        let (insert, names) =
            self.inserts[self.inserts.len() - 1 - dice.below(self.inserts.len().min(4))].clone();
        let beat = audio.beat(bus).unwrap_or(Beat { bus, count: 0.0 }) + dice.number(1.0).into();
        let extent = Extent::cuboid(dice.vector())
            .with_radius(dice.number(2.0))
            .rotated([dice.number(1.0); 4]);
        let play = Play::at(dice.vector())
            .bus(other)
            .extent(extent)
            .heard_by(dice.below(6))
            .looping(dice.flip());
        let mut started = Voice::default();
        match dice.below(25) {
            0 | 1 => self.buses.extend(audio.add_bus(&dice.below(8).to_string(), bus)),
            2 => audio.remove_bus(bus, tween),
            3 => _ = audio.set_bus_parent(bus, other),
            4 => _ = audio.set_bus_send(bus, other, dice.number(1.0) - 0.1, tween),
            5 => {
                _ = audio.set_duck(
                    bus,
                    other,
                    dice.flip().then(|| Duck {
                        gain: dice.number(1.0),
                        hold: tween.duration,
                        ..Duck::default()
                    }),
                )
            }
            6 => audio.set_bus_speed(bus, dice.number(2.0), tween),
            7 => audio.set_bus_paused(bus, dice.below(4) == 0, tween),
            8 | 9 if audio.effects(bus).count() < 2 => {
                let mut effects = every_effect();
                let effect = effects.swap_remove(dice.below(effects.len()));
                let names = effect.parameters().iter().map(|it| it.name).collect();
                self.inserts.extend(audio.add_effect(bus, effect).map(|it| (it, names)));
            }
            8..11 => audio.remove_effect(insert),
            11 if !names.is_empty() => {
                audio.set_parameter(insert, dice.pick(&names), dice.number(0.9), tween)
            }
            12 => audio.set_bypassed(insert, dice.flip()),
            13 => _ = audio.set_side_chain(insert, dice.flip().then_some(other)),
            14 => audio.start_clock(
                bus,
                Tempo::bpm(dice.number(3_000.0).into()),
                audio.now() + dice.frames(),
            ),
            15 => audio.fade_on(voice, beat, dice.number(1.0).into(), dice.number(1.0)),
            16 => started = audio.crossfade(voice, sound, play, beat, dice.number(1.0).into()),
            17 => audio.set_listeners((0..dice.below(6)).map(|_| listener_at(dice.vector()))),
            18 => audio.set_attenuation_point(dice.below(5), dice.flip().then(|| dice.vector())),
            19 => audio.replace_sound(sound, clip(&noise(dice.below(900)))),
            20 | 21 => {
                let send =
                    |to| AuxSend { focus: dice.number(1.0), ..AuxSend::new(to, dice.number(1.0)) };
                let sends = [bus, other, bus].map(send);
                audio.set_aux_sends(voice, &sends[dice.below(4)..]);
            }
            22 => {
                let (forward, up, is_relative) = (dice.vector(), dice.vector(), dice.flip());
                let stages = [
                    Soundstage::Speakers,
                    Soundstage::Pair([dice.number(180.0), dice.number(90.0)]),
                    Soundstage::Ambisonic { format: BFormat::FuMa, forward, up, is_relative },
                ];
                audio.set_soundstage(voice, dice.pick(&stages));
            }
            _ => started = audio.play(sound, play),
        }
        let report = audio.inspect(voice);
        assert!(report.is_none_or(|it| !it.level.0.is_nan() && !it.reverb.0.is_nan()));
        Some(started).filter(|&it| audio.state(it) != VoiceState::Stopped)
    }
}
