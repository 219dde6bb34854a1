//! A game that calls the engine at random, often with stale handles.

use std::sync::LazyLock;

use roomtone::zones::Zones;
use roomtone::{
    Anchor, Attenuation, Bus, Cone, Config, Doppler, Ducking, Engine, Filter, Listener, Offline,
    Patch, Preferences,
};
use roomtone::{Play, Reverb, ReverbSend, Room, Sound, SoundData, Tween, Voice, VoiceState};

use super::desk::Desk;
use super::dice::Dice;
use super::world::World;
use crate::kit::*;

static SOUNDS: LazyLock<[SoundData; 11]> = LazyLock::new(|| {
    let of = |rate, channels, frames| {
        SoundData::from_samples(rate, channels, &noise(channels * frames)).unwrap()
    };
    let patch = |name| SoundData::from_patch(&Patch::built_in(name).unwrap()).unwrap();
    [
        clip(&[]),
        clip(&[0.5]),
        clip(&noise(700)),
        clip(&noise(5_000)),
        of(1_000, 2, 90),
        of(192_000, 8, 4_000),
        of(22_050, 1, 900),
        streamed(&noise(20_000)),
        patch("click"),
        patch("laser"),
        patch("engine"),
    ]
});

pub struct Game {
    pub audio: Offline,
    pub started: Vec<Voice>,
    pub sounds: Vec<Sound>,
    reverbs: Vec<Reverb>,
    world: World,
    desk: Desk,
}

impl Game {
    pub fn new(config: Config) -> Self {
        let mut audio = Engine::offline(config);
        let sounds = SOUNDS.iter().map(|data| audio.add_sound(data.clone())).collect();
        Self {
            audio,
            started: Vec::new(),
            sounds,
            reverbs: vec![Reverb::ROOM],
            world: World::default(),
            desk: Desk::default(),
        }
    }

    /// Takes away all that it has added, as between levels, and adds its first sounds again.
    pub fn start_over(&mut self) {
        let audio = &mut self.audio;
        self.world.clear(audio);
        self.desk.clear(audio);
        audio.stop_all(INSTANT);
        self.sounds.iter().for_each(|&sound| audio.unload(sound));
        self.reverbs.iter().for_each(|&reverb| audio.remove_reverb(reverb));
        keep_some_stale(&mut self.started);
        keep_some_stale(&mut self.sounds);
        keep_some_stale(&mut self.reverbs);
        self.sounds.extend(SOUNDS.iter().map(|data| audio.add_sound(data.clone())));
    }

    /// Makes one call.
    pub fn act(&mut self, dice: &mut Dice) {
        let voice = self.started.iter().rev().nth(dice.below(6)).copied().unwrap_or_default();
        match dice.below(15) {
            12.. => self.started.extend(self.desk.act(
                &mut self.audio,
                voice,
                dice.pick(&self.sounds),
                dice,
            )),
            0..3 => self.start(dice),
            3..6 => self.control(voice, dice),
            6 => self.place(voice, dice),
            7 => self.change_sound(dice),
            8 | 9 => self.world.act(&mut self.audio, &self.sounds, dice),
            _ => self.change_world(dice),
        }
    }

    fn sends(&self, dice: &mut Dice) -> Vec<ReverbSend> {
        let count = dice.below(4);
        let send = |_| ReverbSend { to: dice.pick(&self.reverbs), filter: dice.filter() };
        (0..count).map(send).collect()
    }

    fn start(&mut self, dice: &mut Dice) {
        let anchors: [fn([f32; 3]) -> Play; 3] = [Play::at, Play::relative, |_| Play::flat()];
        let play = dice.pick(&anchors)(dice.vector())
            .bus(dice.bus())
            .gain(dice.number(0.5))
            .looping(dice.flip());
        let play = match dice.below(10) {
            0 => play.pitch(dice.number(3.0)).velocity(dice.vector()),
            1 => play.paused(true),
            2 => play.offset(dice.offset()),
            3 | 4 => play.start_at(self.audio.now() + dice.frames()),
            5 => play.fade_in(dice.tween()),
            6 => play.sends(&self.sends(dice)),
            _ => play,
        };
        let voice = match dice.below(8) {
            0 => self.audio.play_queue(RATE, 1, play).unwrap(),
            _ => self.audio.play(dice.pick(&self.sounds), play),
        };
        if self.audio.state(voice) != VoiceState::Stopped {
            self.started.push(voice);
        }
    }

    fn control(&mut self, voice: Voice, dice: &mut Dice) {
        let audio = &mut self.audio;
        match dice.below(13) {
            0 => audio.stop(voice, dice.tween()),
            1 => audio.pause(voice, dice.tween()),
            2 | 3 => audio.resume(voice, dice.tween()),
            4 => audio.seek(voice, dice.offset(), dice.tween()),
            5 => audio.set_looping(voice, dice.flip()),
            6 => audio.set_gain(voice, dice.number(1.0), dice.tween()),
            7 => audio.set_pitch(voice, dice.number(3.0), dice.tween()),
            8 => audio.set_priority(voice, dice.pick(&[i16::MIN, 0, i16::MAX])),
            9 => audio.close_queue(voice),
            10 => audio.set_control(voice, "throttle", dice.number(1.0), dice.tween()),
            _ => audio.queue(voice, &SOUNDS[dice.below(4)]).unwrap(),
        }
    }

    fn place(&mut self, voice: Voice, dice: &mut Dice) {
        let sends = self.sends(dice);
        let audio = &mut self.audio;
        match dice.below(7) {
            0 => audio.set_position(voice, dice.vector()),
            1 => audio.set_velocity(voice, dice.vector()),
            2 => {
                audio.set_anchor(voice, dice.pick(&[Anchor::None, Anchor::World, Anchor::Listener]))
            }
            3 => audio.set_attenuation(voice, Some(dice.attenuation())),
            4 => audio.set_direct(voice, dice.filter()),
            5 => audio.set_sends(voice, dice.flip().then_some(&sends)),
            _ => {
                audio.set_cone(voice, dice.cone());
                audio.set_facing(voice, dice.vector());
            }
        }
    }

    fn change_sound(&mut self, dice: &mut Dice) {
        let (audio, sound) = (&mut self.audio, dice.pick(&self.sounds));
        match dice.below(5) {
            0 => audio.unload(sound),
            1 => self.sounds.push(audio.add_sound(SOUNDS[dice.below(8)].clone())),
            2 => audio.set_instance_cap(sound, dice.cap()),
            _ => audio.set_loop(sound, Some(dice.frames()..dice.frames())),
        }
    }

    fn change_world(&mut self, dice: &mut Dice) {
        let (audio, reverb) = (&mut self.audio, dice.pick(&self.reverbs));
        match dice.below(19) {
            0 => audio.set_bus_gain(dice.bus(), dice.number(1.0), dice.tween()),
            1 => audio.set_bus_muted(dice.bus(), dice.below(3) == 0),
            2 => audio.set_bus_paused(dice.bus(), dice.below(3) == 0, dice.tween()),
            3 => self.reverbs.extend(audio.add_reverb(dice.reverb())),
            4 => audio.remove_reverb(reverb),
            5 => audio.set_reverb(reverb, dice.reverb()),
            6 => audio.set_reverb_gain(reverb, dice.number(1.0)),
            7 | 8 => audio.set_room(
                Room { reverb: dice.reverb(), send: dice.filter(), direct: dice.filter() },
                dice.tween(),
            ),
            9 => audio.set_doppler(Doppler {
                speed_of_sound: dice.number(30.0),
                factor: dice.number(1.0),
            }),
            10 => audio.set_units_per_metre(dice.number(2.0)),
            11 => audio.set_zones(Zones::compile(b"zone half { bounds 1 -9 -9 9 9 9 }").unwrap()),
            12 => audio.update(),
            13 => {
                let (rate, layout) = dice.output();
                audio.configure(rate, layout);
            }
            14 => {
                let [master, ambience, effects] = [(); 3].map(|()| dice.number(1.0));
                let muted = dice.below(4) == 0;
                audio.set_preferences(Preferences { master, ambience, effects, muted });
            }
            15 => audio.set_ducking(dice.pick(&[Ducking::Off, Ducking::On, Ducking::FollowSpeech])),
            16 => audio.set_capturing(dice.below(4) == 0),
            _ => {
                let [position, forward, up, velocity] = [(); 4].map(|()| dice.vector());
                audio.set_listener(Listener { position, forward, up, velocity });
            }
        }
    }
}

/// Forgets all but the oldest few handles, and the memory that held the rest.
pub fn keep_some_stale<T>(handles: &mut Vec<T>) {
    handles.truncate(3);
    handles.shrink_to_fit();
}

/// Gives `number` to every setter that takes one.
pub fn set_every_number(audio: &mut Engine, voice: Voice, number: f32) {
    let (vector, tween) = ([number; 3], Tween::seconds(number));
    let filter = Filter::low_pass(number);
    let attenuation = Attenuation { rolloff: number, ..Attenuation::default() };
    audio.set_listener(Listener {
        position: vector,
        forward: vector,
        up: vector,
        velocity: vector,
    });
    audio.set_units_per_metre(number);
    audio.set_doppler(Doppler { speed_of_sound: number, factor: number });
    audio.set_default_attenuation(attenuation);
    audio.set_bus_gain(Bus::Master, number, tween);
    audio.set_preferences(Preferences { master: number, effects: number, ..Preferences::UNITY });
    audio.set_reverb_gain(Reverb::ROOM, number);
    audio.set_room(Room { send: filter, ..Room::CAVE }, tween);
    audio.set_gain(voice, number, tween);
    audio.set_pitch(voice, number, tween);
    audio.set_position(voice, vector);
    audio.set_velocity(voice, vector);
    audio.set_facing(voice, vector);
    audio.set_cone(voice, Cone { outer_gain: number, ..Cone::NONE });
    audio.set_attenuation(voice, Some(attenuation));
    audio.set_direct(voice, filter);
    audio.set_sends(voice, Some(&[ReverbSend { to: Reverb::ROOM, filter }]));
}
