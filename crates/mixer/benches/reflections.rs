//! Times what tones, reverberation and taps add to the mixer: `cargo bench -p roomtone-mixer`.
//!
//! Every voice is resampled, and has a new mix 60 times a second and new reflections 30 times.

use std::sync::Arc;

use cpu_time::ThreadTime;
use roomtone_mixer::binaural::EarFilters;
use roomtone_mixer::*;

const RATE: u32 = 48_000;
/// One frame of a game at 60 Hz.
const TICK: usize = 800;

#[derive(Clone, Copy, Default)]
struct Features {
    tone: bool,
    reverberation: bool,
    taps: bool,
}

fn start(remote: &mut Remote, clip: &Arc<Clip>, index: usize) -> Slot {
    let slot = remote.claim_slot(0).unwrap();
    let start = Start {
        source: VoiceSource::Clip { clip: clip.clone(), repeat: 0..clip.frames(), looping: true },
        offset: index as u32 * 37,
        bus: Bus::Effects,
        gain: 0.01,
        pitch: 0.9 + 0.0002 * index as f32,
        at: 0,
        takes_over: false,
        fade_in: None,
        paused: false,
    };
    remote.push(Command::Start(slot, start));
    slot
}

/// The audio thread's milliseconds for each second of sound: the least of several stretches.
fn time(voices: usize, features: Features, vectors: Vectors) -> f64 {
    let (mut mixer, mut remote) = Mixer::new(MixerConfig {
        rate: RATE,
        layout: Layout::Stereo,
        slots: voices,
        channels: voices,
        limiter: true,
        ears: Arc::new(EarFilters::symmetric(RATE, std::array::from_fn(|_| vec![0.0])).unwrap()),
        vectors,
        first_frame: 0,
    });
    if features.tone || features.reverberation || features.taps {
        remote.enable_acoustics();
    }
    let samples: Vec<f32> = (0..44_100).map(|frame| (frame as f32).powi(2).sin()).collect();
    let clip = Clip::from_floats(Format::usual(44_100, 1).unwrap(), &samples).unwrap();
    let clip = Arc::new(clip.prefiltered().unwrap_or(clip));
    let slots: Vec<Slot> = (0..voices).map(|index| start(&mut remote, &clip, index)).collect();

    let mut out = [0.0; 2 * TICK];
    let mut tick = |tick: usize| {
        let sway = |slot: Slot| (slot.index() as f32 + tick as f32 * 0.01).sin_cos();
        for &slot in slots.iter().skip(tick % 2).step_by(2) {
            let (sine, cosine) = sway(slot);
            // From 0.7 to 3 s, which keeps six networks busy.
            let decay_time = [1.1, 1.0, 0.7].map(|it| it * (1.85 + 1.15 * sine));
            let direction = [cosine, sine, 0.0];
            if features.reverberation {
                let late_direction = direction.map(|it| 0.3 * it);
                let (early, late, early_direction) = ([0.4; 3], [0.6; 3], late_direction);
                let wanted =
                    Reverberation { early, late, decay_time, early_direction, late_direction };
                remote.set_reverberation(slot, wanted);
            }
            if features.taps && slot.index() < MAX_TAPPED_VOICES {
                let taps: [Tap; MAX_TAPS] = std::array::from_fn(|id| Tap {
                    id: id as u32,
                    delay: 0.02 * (id as f32 + 1.0) + 0.01 * sine,
                    direction,
                    gains: [0.5, 0.4, 0.3 + 0.1 * cosine],
                });
                remote.set_taps(slot, &taps);
            }
        }
        remote.send(|placements| {
            placements.extend(slots.iter().map(|&slot| {
                let (sine, cosine) = sway(slot);
                let mix = Mix {
                    panning: Panning::Point { direction: [cosine, sine, 0.0], channel_gain: 1.0 },
                    direct: Filter::OPEN,
                    tone: if features.tone {
                        Tone { low: 1.5, high: 0.5 + 0.2 * sine }
                    } else {
                        Tone::FLAT
                    },
                    reflected: 0.8 + 0.1 * cosine,
                    sends: [Filter::CLOSED; _],
                    reverbs: [0; _],
                };
                (slot, Placement { doppler: 1.0, mix: Some(mix) })
            }));
            voices
        });
        let began = ThreadTime::now();
        mixer.render(&mut out);
        began.elapsed().as_secs_f64()
    };
    let stretches = (0..12).map(|stretch| (0..20).map(|it| tick(20 * stretch + it)).sum::<f64>());
    stretches.skip(2).fold(f64::MAX, f64::min) * 3_000.0
}

fn main() {
    let none = Features::default();
    let cases = [
        ("none", none),
        ("tone", Features { tone: true, ..none }),
        ("reverberation", Features { reverberation: true, ..none }),
        ("96 taps", Features { taps: true, ..none }),
        ("all", Features { tone: true, reverberation: true, taps: true }),
    ];
    for vectors in [Vectors::Widest, Vectors::Avx2, Vectors::Baseline] {
        println!(
            "{vectors:?}: ms a second for 16, 256 and 1,024 voices; ns for each further voice-frame"
        );
        for (name, features) in cases {
            let [few, some, many] = [16, 256, 1_024].map(|voices| time(voices, features, vectors));
            let slope = (many - few) * 1e6 / f64::from(1_008 * RATE);
            println!("  {name:<14}{few:7.2}{some:7.1}{many:7.1}{slope:7.2}");
        }
    }
}
