//! States, offsets, values and errors.

use fastrand::Rng;

use crate::access;
use crate::library::{Library, OPENAL_SOFT, ROOMTONE};
use crate::rig::*;

const KINDS: [&str; 5] = ["Source", "Buffer", "Filter", "Effect", SLOT];

#[rustfmt::skip]
const SOURCE_KEYS: [i32; 42] = [
    AL_GAIN, AL_MIN_GAIN, AL_MAX_GAIN, AL_MAX_DISTANCE, AL_ROLLOFF_FACTOR, AL_REFERENCE_DISTANCE,
    AL_CONE_INNER_ANGLE, AL_CONE_OUTER_ANGLE, AL_CONE_OUTER_GAIN, AL_CONE_OUTER_GAINHF,
    AL_AIR_ABSORPTION_FACTOR, AL_ROOM_ROLLOFF_FACTOR, AL_DOPPLER_FACTOR, AL_POSITION, AL_VELOCITY,
    AL_DIRECTION, AL_ORIENTATION, AL_SOURCE_RELATIVE, AL_LOOPING, AL_BUFFER, AL_SOURCE_STATE,
    AL_SOURCE_TYPE, AL_BUFFERS_QUEUED, AL_BUFFERS_PROCESSED, AL_DIRECT_FILTER,
    AL_AUXILIARY_SEND_FILTER, AL_DIRECT_FILTER_GAINHF_AUTO, AL_AUXILIARY_SEND_FILTER_GAIN_AUTO,
    AL_AUXILIARY_SEND_FILTER_GAINHF_AUTO, AL_DISTANCE_MODEL, AL_DIRECT_CHANNELS_SOFT,
    AL_SOURCE_SPATIALIZE_SOFT, AL_SAMPLE_OFFSET_LATENCY_SOFT, AL_SEC_OFFSET_LATENCY_SOFT, 0, 0x7777,
    AL_SOURCE_RADIUS, AL_STEREO_ANGLES, AL_BYTE_LENGTH_SOFT, AL_SAMPLE_LENGTH_SOFT, AL_SEC_LENGTH_SOFT,
    AL_SEC_OFFSET_CLOCK_SOFT,
];

/// What is read of every source after every call.
#[rustfmt::skip]
const PROGRESS: [i32; 7] = [
    AL_SOURCE_STATE, AL_SOURCE_TYPE, AL_BUFFER, AL_BUFFERS_QUEUED, AL_BUFFERS_PROCESSED,
    AL_SAMPLE_OFFSET, AL_BYTE_OFFSET,
];

/// Makes random calls. Rates and pitches are those whose steps both libraries hold exactly.
struct Game {
    al: Rig,
    dice: Rng,
    /// Whether a step may be a fraction of a frame. Renders then end on whole frames, since a seek
    /// or a quick resume keeps the fraction only in OpenAL Soft.
    has_fractions: bool,
}

impl Game {
    fn new(library: &'static Library, seed: u64) -> Self {
        let al = Rig::loopback(library, ALC_STEREO_SOFT, &[]);
        (al.alDopplerFactor)(0.0);
        let mut game = Self { al, dice: Rng::with_seed(seed), has_fractions: seed % 2 == 1 };
        for (kind, count) in KINDS.into_iter().zip([3, 6, 3, 3, 2]) {
            game.al.generate(kind, count);
        }
        (1..=6).for_each(|name| _ = game.fill(Object("Buffer", name)));
        game
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())]
    }

    /// Mostly a name that is in use.
    fn object(&mut self, kind: &'static str) -> Object {
        let usual = self.dice.u32(1..=if kind == "Buffer" { 6 } else { 3 });
        Object(kind, if self.dice.u8(..12) == 0 { self.pick(&[0, 4, 7, 99]) } else { usual })
    }

    fn names(&mut self, kind: &'static str) -> Vec<u32> {
        (0..self.pick(&[0, 1, 1, 1, 2, 3])).map(|_| self.object(kind).1).collect()
    }

    fn fill(&mut self, buffer: Object) -> String {
        let (mut format, mut rate, mut size) =
            (AL_FORMAT_MONO16, 48_000, 96 * self.dice.usize(..40));
        match self.dice.u8(..16) {
            0 => {
                format = self.pick(&[
                    AL_FORMAT_MONO8,
                    AL_FORMAT_STEREO16,
                    AL_FORMAT_51CHN32,
                    5,
                    AL_FORMAT_MONO_MULAW,
                    AL_FORMAT_STEREO_DOUBLE_EXT,
                    AL_FORMAT_BFORMAT2D_16,
                ])
            }
            1 => {
                rate =
                    self.pick(&[if self.has_fractions { 24_000 } else { 144_000 }, 96_000, 0, -1])
            }
            2 => size = self.pick(&[0, 3, 98, 101]),
            _ => {}
        }
        self.al.fill(buffer, format, rate, &vec![1; size]);
        format!("fill {buffer:?} with {size} bytes of {format:#x} at {rate}")
    }

    /// Makes a call that concerns playback, and describes it.
    fn play(&mut self) -> String {
        let source = self.object("Source");
        let (key, value) = match self.dice.u8(..20) {
            0..=4 => {
                let frames = self.pick(&[0, 1, 24, 240, 441, 480, 1_024, 2_400]);
                let frames = if self.has_fractions { frames / 4 * 4 } else { frames };
                self.al.render(frames);
                return format!("render {frames}");
            }
            5..=9 => {
                let action =
                    self.pick(&["Play", "Play", "Play", "Play", "Pause", "Stop", "Rewind"]);
                let names = self.names("Source");
                self.al.with_names(&format!("alSource{action}v"), &names);
                return format!("{action} {names:?}");
            }
            10..=12 => {
                let names = self.names("Buffer");
                self.al.queue(source, &names);
                return format!("queue {names:?} on {source:?}");
            }
            13 | 14 => {
                let count = self.pick(&[-1, 0, 1, 1, 1, 2]);
                return format!("unqueue {:?} from {source:?}", self.al.unqueue(source, count));
            }
            15 => (AL_BUFFER, if self.dice.bool() { 0 } else { self.object("Buffer").name() }),
            16 => (AL_LOOPING, self.pick(&[0, 0, 1])),
            17 => (self.pick(&[AL_SAMPLE_OFFSET, AL_BYTE_OFFSET]), self.dice.i32(0..2_500)),
            choice => {
                let (key, value) = match choice {
                    18 if self.has_fractions => (AL_PITCH, self.pick(&[0.5, 1.0, 1.5, 2.0])),
                    18 => (AL_PITCH, self.pick(&[1.0, 2.0, 3.0, -1.0, f32::NAN])),
                    _ => (AL_SEC_OFFSET, self.dice.u8(..4) as f32 / 64.0),
                };
                self.al.set(source, key, &[value]);
                return format!("set {key:#x} of {source:?} to {value}");
            }
        };
        self.al.set(source, key, &[value]);
        format!("set {key:#x} of {source:?} to {value}")
    }

    /// Makes a call that concerns objects or the context, and describes it.
    fn manage(&mut self) -> String {
        let kind = self.pick(&KINDS);
        let object = self.object(kind);
        match self.dice.u8(..9) {
            0 | 1 if self.al.function::<extern "C" fn(u32) -> bool>(&format!("alIs{kind}"))(3) => {
                format!("{kind} 3 exists")
            }
            0 | 1 => {
                let count = self.pick(&[-1, 0, 1, 2]);
                format!("generate {kind} {:?}", self.al.generate(kind, count))
            }
            2 => {
                let names = self.names(kind);
                self.al.with_names(&format!("alDelete{kind}s"), &names);
                format!("delete {kind} {names:?}")
            }
            3 | 4 => {
                let buffer = self.object("Buffer");
                self.fill(buffer)
            }
            5 => {
                let (buffer, start) = (self.object("Buffer"), self.dice.i32(-1..300));
                let points = [start, start + self.dice.i32(0..600)];
                self.al.set(buffer, AL_LOOP_POINTS_SOFT, &points);
                format!("loop {buffer:?} over {points:?}")
            }
            6 if matches!(kind, "Filter" | "Effect") => {
                let of = self.pick(if kind == "Filter" {
                    &[0, 1, 2, 3, 4]
                } else {
                    &[0, 1, 0x8000, 0x8000, 77, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0x9000, 0x9001]
                });
                self.al.set(object, AL_FILTER_TYPE, &[of]);
                format!("make {object:?} of type {of}")
            }
            _ => {
                let key = self.pick(&[AL_SOURCE_DISTANCE_MODEL, AL_LINEAR_DISTANCE, AL_NONE, 7]);
                self.pick(&[self.al.alEnable, self.al.alDisable, self.al.alDistanceModel])(key);
                (self.al.alSpeedOfSound)(self.pick(&[-1.0, 0.0, 100.0]));
                let keys = [AL_DISTANCE_MODEL, AL_SPEED_OF_SOUND, AL_DOPPLER_VELOCITY, key];
                format!("laws {:?}", keys.map(|key| (self.al.alGetDouble)(key)))
            }
        }
    }

    /// Sets or gets any property in any form, and describes the call.
    fn access(&mut self) -> String {
        let kind = self
            .pick(&["Source", "Source", "Source", "Listener", "Buffer", "Filter", "Effect", SLOT]);
        let object = self.object(kind);
        let key = match kind {
            "Source" => self.pick(&SOURCE_KEYS),
            "Listener" => {
                self.pick(&[AL_GAIN, AL_METERS_PER_UNIT, AL_POSITION, AL_ORIENTATION, AL_PITCH])
            }
            "Buffer" => self.pick(&[
                AL_FREQUENCY,
                AL_BITS,
                AL_CHANNELS,
                AL_SIZE,
                AL_LOOP_POINTS_SOFT,
                1,
                AL_PACK_BLOCK_ALIGNMENT_SOFT,
                AL_SAMPLE_LENGTH_SOFT,
                AL_SEC_LENGTH_SOFT,
            ]),
            "Effect" => self.dice.i32(0..25),
            // With random targets for its slots, OpenAL Soft aborts as it renders.
            _ => self.dice.i32(0..4),
        };
        let floats =
            [0.0, 0.05, 0.3, 0.9, 1.0, 2.0, 10.5, 400.0, 5e3, -1.0, f32::INFINITY, f32::NAN];
        let floats = [0; 6].map(|_| self.pick(&floats));
        let integers = [0; 6].map(|_| self.dice.i32(-1..=3));
        match self.dice.u8(..if kind == "Source" { 6 } else { 4 }) {
            0 | 1 => self.access_as(object, key, floats),
            2 | 3 => self.access_as(object, key, integers),
            4 => self.access_as(object, key, floats.map(f64::from)),
            _ => self.access_as(object, key, integers.map(i64::from)),
        }
    }

    fn access_as<T: Number>(&mut self, object: Object, key: i32, mut values: [T; 6]) -> String {
        let has_three = matches!(object.0, "Source" | "Listener" | "Buffer");
        let form = self.dice.u8(..if has_three { 6 } else { 4 });
        // As integers, OpenAL Soft reads the one's default as negative and the other as at least 1.
        let form =
            if matches!(key, AL_MAX_DISTANCE | AL_METERS_PER_UNIT) { form % 2 } else { form };
        let (al, [x, y, z, ..]) = (&self.al, values);
        let [first, second, third, ..] = values.each_mut().map(std::ptr::from_mut);
        match form {
            0 => access!(al, object, "al{}{}" T, key => i32, x => T),
            1 => al.set(object, key, &values),
            2 => access!(al, object, "alGet{}{}" T, key => i32, first => *mut T),
            3 => values = al.get(object, key),
            4 => access!(al, object, "al{}3{}" T, key => i32, x => T, y => T, z => T),
            _ => {
                access!(al, object, "alGet{}3{}" T, key => i32, first => *mut T, second => *mut T, third => *mut T)
            }
        }
        let is_latency = matches!(key, AL_SAMPLE_OFFSET_LATENCY_SOFT | AL_SEC_OFFSET_LATENCY_SOFT);
        let shown = if is_latency { &values[1..] } else { &values };
        format!("{key:#x} of {object:?} in form {form} as {:?}: {shown:?}", T::SUFFIX.0)
    }

    /// Makes a call, and describes it and all that followed.
    fn step(&mut self) -> String {
        let call = match self.dice.u8(..10) {
            0..=5 => self.play(),
            6 => self.manage(),
            _ => self.access(),
        };
        let error = self.al.error();
        let sources =
            [1, 2, 3].map(|name| PROGRESS.map(|key| self.al.integer(Object("Source", name), key)));
        self.al.error();
        format!("{call} -> {error:#x} {sources:?}")
    }
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn random_calls_give_the_same_states_offsets_and_errors() {
    let mut failures = 0;
    for seed in super::seeds(300) {
        let [ours, theirs] = [&ROOMTONE, &OPENAL_SOFT].map(|library| {
            let mut game = Game::new(library, seed);
            Vec::from_iter((0..600).map(|_| game.step()))
        });
        if let Some(at) = (0..ours.len()).find(|&at| ours[at] != theirs[at]) {
            let before = ours[at.saturating_sub(2)..at].join("\n        ");
            println!("seed {seed}\n        {before}\nours:   {}\ntheirs: {}", ours[at], theirs[at]);
            failures += 1;
        }
    }
    assert_eq!(failures, 0);
}

/// OpenAL Soft holds a step to 16 bits of fraction, so it drifts by up to a frame in 65,536.
#[test]
#[ignore = "needs OpenAL Soft"]
fn offsets_at_any_rate_pitch_and_speed_differ_only_by_rounding() {
    for seed in super::seeds(40) {
        let [ours, theirs] = [&ROOMTONE, &OPENAL_SOFT].map(|library| {
            let (al, mut dice) =
                (Rig::loopback(library, ALC_STEREO_SOFT, &[]), Rng::with_seed(seed));
            let buffer = al.make("Buffer");
            al.fill(buffer, AL_FORMAT_MONO8, dice.i32(8_000..48_000), &vec![128; 200_000]);
            let source = al.play(buffer);
            let mut vector = || [0; 3].map(|_| 60.0 * dice.f32() - 30.0);
            for (object, key) in
                [source, LISTENER].into_iter().flat_map(|it| [(it, AL_POSITION), (it, AL_VELOCITY)])
            {
                al.set(object, key, &vector());
            }
            al.set(source, AL_PITCH, &[0.3 + 2.0 * dice.f32()]);
            al.set(source, AL_SOURCE_RELATIVE, &[dice.i32(0..2)]);
            al.set(source, AL_DOPPLER_FACTOR, &[dice.f32()]);
            al.set(LISTENER, AL_METERS_PER_UNIT, &[0.02 + dice.f32()]);
            (al.alDopplerFactor)(2.0 * dice.f32());
            (al.alSpeedOfSound)(300.0 + 300.0 * dice.f32());
            al.render(SECOND);
            al.integer(source, AL_SAMPLE_OFFSET)
        });
        assert!(ours.abs_diff(theirs) <= 1, "seed {seed}: {ours} against {theirs}");
    }
}
