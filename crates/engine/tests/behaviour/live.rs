//! Generators, and live sound through the jitter buffer.

use std::f64::consts::TAU;
use std::time::Duration;

use roomtone::{EndReason, Engine, Generator, Layout, LiveInput, Offline, Play, VoiceState};

use crate::callbacks::call_back;
use crate::kit::*;

const MARGIN: Duration = Duration::from_millis(40);
/// The rate of the chat, and the frames of a packet of 20 ms.
const CHAT: u32 = 16_000;
const PACKET: usize = 320;

fn sine(rate: u32, hertz: f64) -> impl FnMut(&mut [f32]) + Send + 'static {
    let mut frames = (0..)
        .map(move |frame| 0.5 * (TAU * hertz * f64::from(frame) / f64::from(rate)).sin() as f32);
    move |out: &mut [f32]| out.fill_with(|| frames.next().unwrap())
}

#[test]
fn a_generator_is_resampled_and_pitched_cleanly() {
    for (rate, hertz, pitch) in [
        (RATE, 9_000.0, 1.0),
        (16_000, 5_000.0, 1.0),
        (44_100, 3_000.0, 1.7),
        (192_000, 15_000.0, 0.9),
    ] {
        let mut audio = mono();
        audio.play_generator(rate, 1, sine(rate, hertz.into()), Play::flat().pitch(pitch)).unwrap();
        let out = audio.record(SECOND / 2).split_off(SETTLE);
        assert_near("level, dB", decibels(rms(&out) / 0.5), -3.01, 0.05);
        assert_below(
            "all else, dB",
            Spectrum::of(&out).outside(hertz * pitch - 20.0..hertz * pitch + 20.0),
            -70.0,
        );
    }
    let mut audio = mono();
    audio.play_generator(96_000, 1, sine(96_000, 33_000.0), Play::flat()).unwrap();
    assert_below(
        "what would alias, dB",
        decibels(peak(&audio.record(4 * SETTLE)[SETTLE..])),
        -70.0,
    );
}

#[test]
fn a_generator_is_placed_and_cannot_poison_the_mix_or_tell_how_callbacks_fall() {
    let render = |size| {
        let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Stereo));
        let start = audio.now() + 300;
        audio
            .play_generator(
                22_050,
                2,
                sine(22_050, 300.0),
                Play::at([2.0, 0.0, 0.0]).start_at(start),
            )
            .unwrap();
        audio.play_generator(RATE, 1, |out: &mut [f32]| out.fill(f32::NAN), Play::flat()).unwrap();
        audio.update();
        call_back(&mut renderer, 5_000, size)
    };
    let out = render(5_000);
    assert_below("change with callbacks", difference(&render(41), &out), -120.0);
    let [left, right] = &channels(&out, Layout::Stereo)[..] else { panic!() };
    assert!(peak(left) < 1e-3 && peak(&right[..300]) == 0.0);
    assert_near("level", peak(right), 0.25, 0.01);
}

struct Chat {
    audio: Offline,
    input: LiveInput,
    sender: Box<dyn Generator>,
    /// By the sender's clock, and by the mixer's.
    packets: usize,
    seconds: f64,
}

impl Chat {
    fn new() -> Self {
        let mut audio = mono();
        let (_, input) = audio.play_live(CHAT, 1, MARGIN, Play::flat()).unwrap();
        Self { audio, input, sender: Box::new(sine(CHAT, 200.0)), packets: 0, seconds: 0.0 }
    }

    /// Plays for some `seconds`, with a sender whose clock runs at some `speed`. `delay` gives how late
    /// a packet is.
    fn run(&mut self, seconds: f64, speed: f64, delay: impl Fn(usize) -> f64) -> Vec<f32> {
        let tick = |_| {
            while self.packets as f64 * 0.02 / speed + delay(self.packets) <= self.seconds {
                let mut packet = [0.0; PACKET];
                self.sender.generate(&mut packet);
                self.input.push(&packet);
                self.packets += 1;
            }
            self.seconds += 0.005;
            self.audio.record(SECOND / 200)
        };
        (0..(seconds * 200.0) as usize).flat_map(tick).collect()
    }

    fn lag(&self) -> f32 {
        self.input.status().buffered.as_secs_f32()
    }
}

#[test]
fn the_lag_of_a_stall_is_shed_within_a_second_with_no_click() {
    let mut chat = Chat::new();
    let mut out = chat.run(2.0, 1.0, |_| 0.0);
    out.extend(chat.run(0.8, 1.0, |_| 9.0));
    out.extend(chat.run(1.0, 1.0, |_| 0.0));
    assert_below("lag, s", chat.lag(), 0.07);
    assert_eq!(chat.input.status().underruns, 1);
    assert_near("skipped, s", chat.input.status().skipped.as_secs_f32(), 0.8, 0.06);
    assert_below("step, where the tone's own is 0.013", step(&out), 0.016);
}

#[test]
fn a_drifting_sender_with_jitter_is_followed_with_no_gap_and_no_skip() {
    for speed in [0.995, 0.999_7, 1.005] {
        let mut chat = Chat::new();
        let jitter = |packet: usize| (packet * 7 % 11) as f64 * 0.002;
        let out = chat.run(60.0, speed, jitter);
        let status = chat.input.status();
        assert_eq!((status.underruns, status.skipped), (0, Duration::ZERO));
        assert_near("lag, s", chat.lag(), 0.06, 0.025);
        assert_near("pitch, Hz", frequency(&out[55 * SECOND..]), 200.0 * speed as f32, 0.1);
    }
}

#[test]
fn a_live_voice_plays_a_short_word_and_ends_once_its_input_is_dropped() {
    let mut audio = mono();
    let (voice, mut input) = audio.play_live(CHAT, 1, MARGIN, Play::flat()).unwrap();
    input.push(&[0.5; PACKET]);
    assert_near("peak", peak(&audio.record(SECOND / 4)), 0.5, 0.01);
    assert_eq!(audio.state(voice), VoiceState::Playing);
    input.push(&[0.5; PACKET]);
    drop(input);
    assert_near("the rest", peak(&audio.record(SECOND / 4)), 0.5, 0.01);
    assert!(matches!(audio.endings()[..], [(_, _, EndReason::Finished)]));
}
