//! A game that plays many sounds of one kind, and what that costs.

use std::f32::consts::{PI, TAU};

use cpu_time::ProcessTime;
use fastrand::Rng;
use roomtone::Layout;

use crate::level;
use crate::player::{Open, Pcm, Player, RATE, Start};

/// The frames of one callback.
pub const BLOCK: usize = 256;
/// The game's frames a second.
const TICKS: usize = 60;
const WARM_UP_BLOCKS: usize = 48;
/// Blocks that are rendered after the timing, for their level.
const METERED_BLOCKS: usize = 48;
const CLIPS: usize = 32;
/// The buffers that a queue holds.
const QUEUED: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Loops,
    /// Each frame of the game starts as many as keep the scene's number of voices sounding.
    OneShots,
    /// Each buffer holds so many frames, and is filled afresh when it has been played.
    Queues(usize),
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub layout: Layout,
    pub voices: usize,
    pub manner: Manner,
    /// With any, each voice has a filter, and a filtered send into one of them or two.
    pub reverbs: usize,
    /// EFX's token for the reverbs, or for the effect that takes their place.
    pub effect: i32,
    /// For a player that can hear one, a level takes the place of the reverbs and filters, and the
    /// voices and the listener run about in it.
    pub is_in_level: bool,
    /// Mono voices circle the listener. Stereo ones have no place.
    pub channels: u16,
    /// The clips take these in turn.
    pub rates: &'static [u32],
    /// The least and the most.
    pub clip_seconds: (f32, f32),
    pub pitch: (f32, f32),
}

/// What a job took, and the root mean square of what it played.
pub struct Outcome {
    pub cost: f64,
    pub level: f64,
}

struct Orbit {
    radius: f32,
    height: f32,
    phase: f32,
    radians_a_second: f32,
}

impl Orbit {
    fn new(random: &mut Rng) -> Self {
        let [radius, height, phase, radians_a_second] =
            [(2.0, 20.0), (-2.0, 2.0), (0.0, TAU), (-1.0, 1.0)].map(|range| between(range, random));
        Self { radius, height, phase, radians_a_second }
    }

    /// The position and the velocity.
    fn at(&self, seconds: f32) -> ([f32; 3], [f32; 3]) {
        let (sine, cosine) = (self.phase + self.radians_a_second * seconds).sin_cos();
        let (x, z) = (self.radius * cosine, self.radius * sine);
        ([x, self.height, z], [-z, 0.0, x].map(|axis| axis * self.radians_a_second))
    }
}

fn between((least, most): (f32, f32), random: &mut Rng) -> f32 {
    least + (most - least) * random.f32()
}

/// A tone with a whole number of cycles, over dull noise, as 16-bit samples.
pub fn recording(rate: u32, channels: u16, seconds: f32, random: &mut Rng) -> Vec<u8> {
    let frames = (rate as f32 * seconds).round();
    let cycles = (between((100.0, 2_000.0), random) * seconds).ceil();
    let pull = 2.0 * (PI * cycles / frames).sin();
    let (mut sine, mut cosine, mut rough, mut smooth) = (0.0, 1.0, 0.0, 0.0);
    let mut bytes = vec![0; 2 * frames as usize * usize::from(channels)];
    for frame in bytes.as_chunks_mut().0.chunks_exact_mut(channels.into()) {
        sine += pull * cosine;
        cosine -= pull * sine;
        for sample in frame {
            rough += 0.4 * (between((-1.0, 1.0), random) - rough);
            smooth += 0.4 * (rough - smooth);
            *sample = ((32_767.0 * (0.3 * sine + 0.6 * smooth)) as i16).to_le_bytes();
        }
    }
    bytes
}

impl Scene {
    /// The cost is CPU nanoseconds for each output frame, with all the game's calls.
    pub fn time(&self, open: Open, seed: u64) -> Outcome {
        let random = &mut Rng::with_seed(seed);
        let recordings = Vec::from_iter((0..CLIPS).map(|index| {
            let rate = self.rates[index % self.rates.len()];
            (rate, recording(rate, self.channels, between(self.clip_seconds, random), random))
        }));
        let clips = Vec::from_iter(recordings.iter().map(|(rate, bytes)| Pcm {
            rate: *rate,
            channels: self.channels,
            bytes,
        }));
        // A one-shot's source is not used again until all that are older have stopped.
        let mut player = open(self.layout, self.voices * if self.fires() { 3 } else { 1 });
        let blocks = ((1 << 18) / self.voices.max(1)).clamp(96, 4_096);
        let (mut scene, mut runs) = (*self, Vec::new());
        if self.is_in_level && player.load_level(&level::map().unwrap()) {
            let ticks = (WARM_UP_BLOCKS + blocks + METERED_BLOCKS) * BLOCK * TICKS / RATE + 2;
            (scene.reverbs, runs) = (0, level::runs(self.voices + 1, ticks, TICKS as f32, random));
        }
        let mut tick = scene.set_up(&mut *player, &clips, runs, random);

        let mut out = vec![0.0; BLOCK * self.layout.channels()];
        let mut frames = (0..).step_by(BLOCK);
        let mut play = |blocks: usize, hear: &mut dyn FnMut(&[f32])| {
            for frame in frames.by_ref().take(blocks) {
                if frame % (RATE / TICKS) < BLOCK {
                    player.begin_frame();
                    tick(&mut *player, frame as f32 / RATE as f32);
                    player.end_frame();
                }
                player.render(&mut out);
                hear(&out);
            }
            player.check();
        };
        play(WARM_UP_BLOCKS, &mut |_| {});
        let started = ProcessTime::now();
        play(blocks, &mut |_| {});
        let cost = started.elapsed().as_nanos() as f64 / (blocks * BLOCK) as f64;
        let mut power = 0.0;
        play(METERED_BLOCKS, &mut |out| {
            power += out.iter().map(|&it| f64::from(it * it)).sum::<f64>() / out.len() as f64;
        });
        Outcome { cost, level: (power / METERED_BLOCKS as f64).sqrt() }
    }

    fn fires(&self) -> bool {
        self.manner == Manner::OneShots
    }

    /// Loads the clips and starts the voices. Gives what the game does on each frame, at a time in
    /// seconds. Any `runs` are those of the voices, and then the listener's.
    fn set_up<'a>(
        &'a self,
        player: &mut dyn Player,
        clips: &'a [Pcm],
        runs: Vec<Vec<[f32; 3]>>,
        random: &'a mut Rng,
    ) -> impl FnMut(&mut dyn Player, f32) + use<'a> {
        (0..self.reverbs).for_each(|_| player.add_reverb(self.effect));
        let (mut orbits, mut streams) = (Vec::new(), Vec::new());
        if !matches!(self.manner, Manner::Queues(_)) {
            clips.iter().for_each(|&clip| player.load(clip));
        }
        for voice in (0..self.voices).filter(|_| !self.fires()) {
            let (clip, orbit) = (clips[voice % CLIPS], Orbit::new(random));
            let mut start = self.start(&orbit, random);
            start.position = runs.get(voice).map(|run| run[0]).or(start.position);
            if let Manner::Queues(frames) = self.manner {
                let pieces = clip.bytes.chunks_exact(2 * usize::from(clip.channels) * frames);
                let passed = random.usize(..pieces.len());
                let mut stream =
                    pieces.map(move |bytes| Pcm { bytes, ..clip }).cycle().skip(passed);
                player.play_queue(&Vec::from_iter(stream.by_ref().take(QUEUED)), &start);
                streams.push(stream);
            } else {
                let offset = random.u32(..clip.frames() as u32);
                player.play_loop(voice % CLIPS, &Start { offset, ..start });
            }
            orbits.extend(start.position.map(|_| orbit));
        }

        let mean_seconds = self.clip_seconds.0.midpoint(self.clip_seconds.1);
        let shots = if self.fires() { self.voices as f32 / mean_seconds } else { 0.0 };
        let mut fired = 0;
        move |player, seconds| {
            let running = |run: &Vec<[f32; 3]>| {
                let [now, next] = [0, 1].map(|it| run[(seconds * TICKS as f32) as usize + it]);
                (now, [0, 1, 2].map(|axis| (next[axis] - now[axis]) * TICKS as f32))
            };
            for (voice, orbit) in orbits.iter().enumerate() {
                let (position, velocity) =
                    runs.get(voice).map_or_else(|| orbit.at(seconds), running);
                player.move_voice(voice, position, velocity);
            }
            runs.last().inspect(|run| player.move_listener(running(run).0));
            for (voice, stream) in streams.iter_mut().enumerate() {
                player.top_up(voice, &mut || stream.next().unwrap());
            }
            while (fired as f32) < shots * seconds {
                player.fire(fired % CLIPS, &self.start(&Orbit::new(random), random));
                fired += 1;
            }
        }
    }

    fn start(&self, orbit: &Orbit, random: &mut Rng) -> Start {
        let pitch = between(self.pitch, random);
        let [treble, send_treble] = [(); 2].map(|()| between((0.1, 0.9), random));
        let first = random.usize(..self.reverbs.max(1));
        let send =
            |send| (send < self.reverbs).then(|| ((first + send) % self.reverbs, send_treble));
        Start {
            position: (self.channels == 1).then(|| orbit.at(0.0).0),
            gain: (self.voices as f32).sqrt().recip() / 2.0,
            pitch,
            offset: 0,
            treble: (self.reverbs > 0).then_some(treble),
            sends: [0, 1].map(send),
        }
    }
}
