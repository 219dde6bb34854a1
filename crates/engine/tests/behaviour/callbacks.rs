//! The audio callback: its size changes nothing, and it never touches the heap.

use roomtone::{Bus, Config, Engine, Filter, InstanceCap, Layout, Offset, Play, Renderer};
use roomtone::{Reverb, ReverbParams, ReverbSend, Room, SoundData, Tween, Voice, WhenFull};

use crate::kit::*;

/// Renders `frames` frames in callbacks of `size`, each after an empty one.
pub fn call_back(renderer: &mut Renderer, frames: usize, size: usize) -> Vec<f32> {
    let channels = renderer.layout().channels();
    let mut out = vec![0.0; frames * channels];
    let heap = allocation_counter::measure(|| {
        for part in out.chunks_mut(size * channels) {
            renderer.render(&mut []);
            renderer.render(part);
        }
    });
    // With nothing allocated, a free would leave the current count below zero.
    assert_eq!((heap.count_total, heap.count_current), (0, 0));
    out
}

fn send(to: Reverb) -> ReverbSend {
    let filter = Filter::high_pass(0.6);
    ReverbSend { to, filter }
}

/// Loops, one-shots and late starts, with filters, tweens and two reverbs, loud enough to limit.
fn set_scene(audio: &mut Engine) -> Vec<Voice> {
    audio.set_room(Room::HALLWAY, INSTANT);
    let cave = audio.add_reverb(ReverbParams::CAVE).unwrap();
    let sounds = [(22_050, 1), (44_100, 2), (96_000, 1)].map(|(rate, channels)| {
        audio.add_sound(SoundData::from_samples(rate, channels, &noise(3_000)).unwrap())
    });
    let start = |index: usize| {
        let turn = index as f32;
        let play = Play::at([2.0 * turn.sin(), 0.3, 2.0 * turn.cos()])
            .bus(Bus::ALL[index % 5])
            .pitch(0.5 + 0.1 * turn)
            .looping(index % 4 != 1)
            .start_at(audio.now() + 777 * (index as u64 % 7))
            .direct(Filter::low_pass(1.0 - 0.04 * turn));
        let play = match index % 6 {
            0 => play.sends(&[send(cave), send(Reverb::ROOM)]),
            _ => play,
        };
        let voice = audio.play(sounds[index % 3], play);
        audio.set_gain(voice, 0.8, Tween::seconds(0.3));
        audio.set_pitch(voice, 1.3, Tween::seconds(0.02 * turn));
        voice
    };
    (0..20).map(start).collect()
}

fn scene_in_callbacks(config: Config, frames: usize, size: usize) -> Vec<f32> {
    let (mut audio, mut renderer) = Engine::with_renderer(Config { limiter: true, ..config });
    let voices = set_scene(&mut audio);
    audio.update();
    let mut out = call_back(&mut renderer, 3_001, size);
    audio.stop(voices[0], Tween::seconds(0.1));
    audio.pause(voices[2], INSTANT);
    audio.seek(voices[3], Offset::Frames(500), INSTANT);
    audio.set_position(voices[4], [-1.0, 0.0, 0.0]);
    audio.set_bus_gain(Bus::Master, 0.7, Tween::seconds(0.1));
    audio.set_room(Room::HALL, INSTANT);
    audio.update();
    out.extend(call_back(&mut renderer, frames, size));
    out
}

fn assert_size_changes_nothing(config: &Config, frames: usize) {
    let whole = scene_in_callbacks(config.clone(), frames, 96_000);
    assert!(peak(&whole) > 0.3);
    for size in [1, 441, 1_056] {
        let parts = scene_in_callbacks(config.clone(), frames, size);
        assert_below("change with size", difference(&parts, &whole), -120.0);
    }
}

#[test]
fn the_size_of_a_callback_changes_nothing() {
    for config in for_each_vector_width(Layout::Stereo) {
        assert_size_changes_nothing(&config, 12_000);
    }
    assert_size_changes_nothing(&config(Layout::Stereo), 96_000);
}

#[test]
fn the_size_of_a_callback_changes_nothing_in_any_layout() {
    for layout in Layout::ALL {
        assert_size_changes_nothing(&config(layout), 6_000);
    }
}

#[test]
fn a_busy_scene_neither_allocates_nor_frees_in_the_callback() {
    for layout in Layout::ALL {
        let (mut audio, mut renderer) = Engine::with_renderer(Config {
            real_voices: 16,
            voices: 28,
            limiter: true,
            instance_cap: Some(InstanceCap { max: 7, when_full: WhenFull::Steal }),
            ..config(layout)
        });
        let mut voices = set_scene(&mut audio);
        let music = audio.add_sound(streamed(&noise(SECOND)));
        let speech = Play::flat().bus(Bus::Speech);
        let radio = audio.play_queue(RATE, 1, speech).unwrap();
        for tick in 0..90 {
            let brief = audio.add_sound(clip(&noise(2_000)));
            let play = Play::at([1.0, 0.0, 0.0]).looping(tick % 2 == 0);
            voices.push(audio.play(if tick % 3 == 0 { music } else { brief }, play));
            audio.queue(radio, &clip(&noise(TICK))).unwrap();
            let voice = voices[voices.len() - 1 - tick % 11];
            match tick % 7 {
                0 => audio.stop(voice, Tween::seconds(0.02)),
                1 => audio.seek(voice, Offset::Frames(900), INSTANT),
                2 => audio.pause(voice, INSTANT),
                3 => audio.set_room([Room::CAVE, Room::ROOM][tick % 2], Tween::seconds(0.1)),
                4 => audio.set_bus_paused(Bus::Ambience, tick % 2 == 0, INSTANT),
                _ => audio.unload(brief),
            }
            if tick == 80 {
                audio.close_queue(radio);
            }
            audio.update();
            assert!(peak(&call_back(&mut renderer, TICK, 441)) > 0.01);
        }
        audio.stop_all(INSTANT);
        audio.update();
        drop(audio);
        call_back(&mut renderer, SETTLE, 441);
    }
}

#[test]
fn making_room_for_many_channels_neither_allocates_in_the_callback_nor_is_heard() {
    let (mut audio, mut renderer) =
        Engine::with_renderer(Config { real_voices: 256, ..config(Layout::Stereo) });
    let hum = audio.add_sound(clip(&tone(100.0, 0.9)));
    let silence = audio.add_sound(SoundData::from_samples(RATE, 8, &[0.0; 8_000]).unwrap());
    audio.play(hum, LOOPING);
    let mut out = Vec::new();
    for _ in 0..5 {
        for _ in 0..50 {
            audio.play(silence, LOOPING);
        }
        audio.update();
        out.extend(call_back(&mut renderer, 300, 441));
    }
    let alone = heard(config(Layout::Stereo), clip(&tone(100.0, 0.9)), LOOPING, 1_500);
    assert_below("change from growing", difference(&out, &alone), -120.0);
}
