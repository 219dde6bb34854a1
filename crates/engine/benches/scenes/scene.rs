//! The scenes of `albench.c`, through the Rust API: the same clips, voices, motion and clock.

use std::f64::consts::TAU;

use cpu_time::ProcessTime;
use roomtone::{
    Config, Engine, Filter, Layout, Offline, Offset, PcmFormat, Play, Reverb, ReverbParams,
    ReverbSend,
};
use roomtone::{SampleFormat, Sound, SoundData, Vectors, Voice};

const RATE: usize = 48_000;
const BLOCK: usize = 256;
const TICK_FRAMES: usize = RATE / 60;
const WARM_UP_BLOCKS: usize = 32;
const CLIPS: usize = 32;

#[derive(Clone, Copy)]
pub struct Scene {
    /// `plain`, `game`, `hrtf` or `surround`.
    pub name: &'static str,
    pub voices: usize,
    pub vectors: Vectors,
}

pub struct Timing {
    /// CPU nanoseconds for each voice and output frame.
    pub cost: f64,
    /// Of the output, to show that both sides did the same job.
    pub rms: f64,
}

/// `albench`'s generator, so that both draw the same scene.
struct Random(u64);

impl Random {
    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 40) as f64 / f64::from(1 << 24)
    }
}

struct Orbit {
    voice: Voice,
    radius: f32,
    height: f32,
    phase: f32,
    angular_speed: f32,
}

impl Scene {
    pub fn time(self, seconds: f64, seed: u64) -> Timing {
        let layout = match self.name {
            "hrtf" => Layout::Binaural,
            "surround" => Layout::Surround71,
            _ => Layout::Stereo,
        };
        let config =
            Config { real_voices: self.voices, vectors: self.vectors, ..Config::default() };
        let mut audio = Engine::offline(config.with_layout(layout));
        let random = &mut Random(seed);
        let clips: Vec<_> = (0..CLIPS)
            .map(|index| audio.add_sound(clip([22_050, 44_100, 48_000][index % 3], random)))
            .collect();
        let reverb = audio.add_reverb(ReverbParams::default()).filter(|_| self.name != "plain");
        let gain = (self.voices as f32).sqrt().recip();
        let orbits: Vec<_> = (0..self.voices)
            .map(|index| start(&mut audio, clips[index % CLIPS], gain, reverb, random))
            .collect();

        let blocks = (seconds * (RATE as f64 / BLOCK as f64)) as usize;
        let mut output = vec![0.0; BLOCK * layout.channels()];
        let (mut energy, mut started) = (0.0, ProcessTime::now());
        for block in 0..WARM_UP_BLOCKS + blocks {
            if block == WARM_UP_BLOCKS {
                (energy, started) = (0.0, ProcessTime::now());
            }
            if block * BLOCK % TICK_FRAMES < BLOCK {
                move_voices(&mut audio, &orbits, (block * BLOCK) as f32 / RATE as f32);
            }
            audio.render(&mut output);
            energy += output.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>();
        }
        let cpu = started.elapsed();
        assert!(orbits.iter().all(|orbit| audio.is_real(orbit.voice)), "a voice was not mixed");
        Timing {
            cost: cpu.as_nanos() as f64 / (blocks * BLOCK * self.voices) as f64,
            rms: (energy / (blocks * output.len()) as f64).sqrt(),
        }
    }
}

/// A tone with a whole number of cycles, over dull noise.
fn clip(rate: u32, random: &mut Random) -> SoundData {
    let frames = (f64::from(rate) * random.uniform(0.5, 2.0)).floor();
    let cycles = (random.uniform(100.0, 2_000.0) * frames / f64::from(rate)).floor();
    let (mut rough, mut smooth) = (0.0, 0.0);
    let samples = (0..frames as u32).flat_map(|frame| {
        rough += 0.4 * (random.uniform(-1.0, 1.0) - rough);
        smooth += 0.4 * (rough - smooth);
        let sample = 0.3 * (TAU * cycles * f64::from(frame) / frames).sin() + 0.6 * smooth;
        ((32_767.0 * sample) as i16).to_le_bytes()
    });
    let format = PcmFormat { sample: SampleFormat::I16, channels: 1, rate };
    SoundData::from_pcm(format, &samples.collect::<Vec<_>>()).unwrap()
}

fn start(
    audio: &mut Offline,
    sound: Sound,
    gain: f32,
    reverb: Option<Reverb>,
    random: &mut Random,
) -> Orbit {
    let frames = audio.sound_info(sound).unwrap().frames;
    let ranges = [
        (2.0, 20.0),
        (-2.0, 2.0),
        (0.0, TAU),
        (-1.0, 1.0),
        (0.8, 1.25),
        (0.0, frames as f64),
        (0.1, 0.9),
        (0.1, 0.9),
    ];
    let [radius, height, phase, angular_speed, pitch, offset, direct_high, send_high] =
        ranges.map(|(low, high)| random.uniform(low, high) as f32);
    let mut play = Play::at([0.0; 3])
        .looping(true)
        .gain(gain)
        .pitch(pitch)
        .offset(Offset::Frames(offset as u64));
    if let Some(to) = reverb {
        let send = ReverbSend { to, filter: Filter::low_pass(send_high) };
        play = play.direct(Filter::low_pass(direct_high)).sends(&[send]);
    }
    Orbit { voice: audio.play(sound, play), radius, height, phase, angular_speed }
}

fn move_voices(audio: &mut Offline, orbits: &[Orbit], seconds: f32) {
    for orbit in orbits {
        let (sine, cosine) = (orbit.phase + orbit.angular_speed * seconds).sin_cos();
        let (x, z) = (orbit.radius * cosine, orbit.radius * sine);
        audio.set_position(orbit.voice, [x, orbit.height, z]);
        audio.set_velocity(orbit.voice, [-z * orbit.angular_speed, 0.0, x * orbit.angular_speed]);
    }
    audio.update();
}
