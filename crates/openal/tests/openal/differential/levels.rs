//! How loud a source is, as its properties change.

use std::ops::Range;

use fastrand::Rng;

use crate::library::{Library, OPENAL_SOFT, ROOMTONE};
use crate::rig::*;

const LAYOUTS: [i32; 5] =
    [ALC_MONO_SOFT, ALC_STEREO_SOFT, ALC_QUAD_SOFT, ALC_5POINT1_SOFT, ALC_7POINT1_SOFT];

/// Each format of floats, and its channels.
const FORMATS: [(i32, usize); 7] = [
    (AL_FORMAT_MONO_FLOAT32, 1),
    (AL_FORMAT_STEREO_FLOAT32, 2),
    (AL_FORMAT_REAR32, 2),
    (AL_FORMAT_QUAD32, 4),
    (AL_FORMAT_51CHN32, 6),
    (AL_FORMAT_61CHN32, 7),
    (AL_FORMAT_71CHN32, 8),
];

/// The frames in the source's loop, and in each measurement.
const WINDOW: usize = SECOND / 4;

/// One looping source, whose properties change at random.
struct Scene {
    al: Rig,
    dice: Rng,
    source: Object,
    history: Vec<String>,
}

impl Scene {
    fn new(library: &'static Library, seed: u64, formats: &[(i32, usize)]) -> Self {
        let mut dice = Rng::with_seed(seed);
        let (layout, &(format, channels)) =
            (dice.choice(LAYOUTS).unwrap(), dice.choice(formats).unwrap());
        let al = Rig::loopback(library, layout, &[ALC_MAX_AUXILIARY_SENDS, 6]);
        let tracks = Vec::from_iter((0..channels).map(|_| noise(WINDOW, dice.u64(..))));
        let samples =
            Vec::from_iter((0..WINDOW).flat_map(|at| tracks.iter().map(move |it| it[at])));
        let buffer = al.make("Buffer");
        al.fill(buffer, format, RATE as i32, &bytes_of(&samples));
        let source = al.play(buffer);
        // At no distance at all, a cone has no angle.
        al.set(source, AL_POSITION, &[0.0, 0.0, -0.5_f32]);
        Self { al, dice, source, history: vec![format!("{format:#x} on {layout:#x}")] }
    }

    fn set<T: Number>(&mut self, object: Object, key: i32, values: &[T]) {
        self.al.set(object, key, values);
        self.history.push(format!("{key:#x} of {} = {values:?}", object.0));
    }

    fn vary(&mut self, object: Object, key: i32, count: usize, range: Range<f32>) {
        let value = |_| range.start + (range.end - range.start) * self.dice.f32();
        let values = Vec::from_iter((0..count).map(value));
        self.set(object, key, &values);
    }

    fn filter(&mut self) -> i32 {
        let of = self.dice.i32(AL_FILTER_LOWPASS..=AL_FILTER_BANDPASS);
        let filter = self.al.typed("Filter", of);
        for key in 1..if of == AL_FILTER_BANDPASS { 4 } else { 3 } {
            self.vary(filter, key, 1, 0.1..1.0);
        }
        filter.name()
    }

    /// Changes something that concerns both the straight way and the sends.
    fn change(&mut self) {
        let source = self.source;
        let numbers = [
            (source, AL_POSITION, 3, -15.0..15.0),
            (source, AL_POSITION, 3, -2.0..2.0),
            (source, AL_DIRECTION, 3, -1.0..1.0),
            (source, AL_GAIN, 1, 0.1..3.0),
            (source, AL_MIN_GAIN, 1, 0.0..0.3),
            (source, AL_MAX_GAIN, 1, 0.2..2.0),
            (source, AL_REFERENCE_DISTANCE, 1, 0.5..8.0),
            (source, AL_MAX_DISTANCE, 1, 5.0..40.0),
            (source, AL_ROLLOFF_FACTOR, 1, 0.0..2.0),
            (source, AL_ROOM_ROLLOFF_FACTOR, 1, 0.0..1.0),
            (source, AL_AIR_ABSORPTION_FACTOR, 1, 0.0..10.0),
            (source, AL_CONE_INNER_ANGLE, 1, 0.0..200.0),
            (source, AL_CONE_OUTER_ANGLE, 1, 100.0..360.0),
            (source, AL_CONE_OUTER_GAIN, 1, 0.0..1.0),
            (source, AL_CONE_OUTER_GAINHF, 1, 0.1..1.0),
            (LISTENER, AL_GAIN, 1, 0.1..2.0),
            (LISTENER, AL_POSITION, 3, -5.0..5.0),
            (LISTENER, AL_METERS_PER_UNIT, 1, 0.02..3.0),
        ];
        let integers = [
            (AL_SOURCE_RELATIVE, 0..2),
            (AL_DIRECT_CHANNELS_SOFT, 0..2),
            (AL_SOURCE_SPATIALIZE_SOFT, 0..3),
            (AL_DIRECT_FILTER_GAINHF_AUTO, 0..2),
            (AL_AUXILIARY_SEND_FILTER_GAIN_AUTO, 0..2),
            (AL_AUXILIARY_SEND_FILTER_GAINHF_AUTO, 0..2),
            (AL_DISTANCE_MODEL, AL_INVERSE_DISTANCE..AL_EXPONENT_DISTANCE_CLAMPED + 1),
        ];
        match self.dice.u8(..10) {
            0 => {
                let [(x, z), (rise, run)] = [0; 2].map(|_| (7.0 * self.dice.f32()).sin_cos());
                self.set(
                    LISTENER,
                    AL_ORIENTATION,
                    &[x * run, rise, z * run, -x * rise, run, -z * rise],
                );
            }
            1..=6 => {
                let (object, key, count, range) = self.dice.choice(numbers).unwrap();
                self.vary(object, key, count, range);
            }
            7 | 8 => {
                let (key, range) = self.dice.choice(integers).unwrap();
                let value = self.dice.i32(range);
                self.set(source, key, &[value]);
            }
            _ => {
                let model = self.dice.i32(AL_DISTANCE_MODEL..=AL_EXPONENT_DISTANCE_CLAMPED);
                (self.al.alDistanceModel)(if model == AL_DISTANCE_MODEL { AL_NONE } else { model });
                let is_own = self.dice.bool();
                (if is_own { self.al.alEnable } else { self.al.alDisable })(
                    AL_SOURCE_DISTANCE_MODEL,
                );
                // OpenAL Soft notices a source's own model only when the source next changes.
                self.al.set(source, AL_PITCH, &[1.0_f32]);
                self.history.push(format!("model {model:#x}, or the source's: {is_own}"));
            }
        }
    }

    /// The level of all the channels together, after `wait` frames. Under -80 dB it is just quiet.
    fn level(&mut self, wait: usize) -> (f32, String) {
        self.al.render(wait);
        assert_eq!(self.al.error(), AL_NO_ERROR);
        (decibels(rms(&self.al.render(WINDOW))).max(-80.0), self.history.join("; "))
    }
}

fn compare(seeds: u64, limit: f32, run: impl Fn(&'static Library, u64) -> Vec<(f32, String)>) {
    let (mut worst, mut count) = (0.0_f32, 0);
    for seed in super::seeds(seeds) {
        let pairs = run(&ROOMTONE, seed).into_iter().zip(run(&OPENAL_SOFT, seed));
        for ((ours, history), (theirs, _)) in pairs {
            (worst, count) = (worst.max((ours - theirs).abs()), count + 1);
            if (ours - theirs).abs() > limit {
                println!("seed {seed}: {ours:.1} dB against {theirs:.1} after {history}");
                break;
            }
        }
    }
    assert_below(&format!("the worst of {count} differences, in dB"), worst, limit);
}

fn dry_levels(
    library: &'static Library,
    seed: u64,
    formats: &[(i32, usize)],
) -> Vec<(f32, String)> {
    let mut scene = Scene::new(library, seed, formats);
    let step = |step: u8| {
        (0..step.min(3)).for_each(|_| scene.change());
        if step > 0 && scene.dice.u8(..4) == 0 {
            let filter = scene.filter();
            scene.set(scene.source, AL_DIRECT_FILTER, &[filter]);
        }
        scene.level(SETTLE)
    };
    (0..12_u8).map(step).collect()
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn dry_levels_of_mono_sources_agree() {
    compare(200, 1.0, |library, seed| dry_levels(library, seed, &FORMATS[..1]));
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn dry_levels_of_sources_with_several_channels_agree() {
    compare(200, 1.0, |library, seed| dry_levels(library, seed, &FORMATS[1..]));
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn reverb_levels_agree() {
    let ranges = [
        (AL_EAXREVERB_DENSITY, 0.0..1.0),
        (AL_EAXREVERB_DIFFUSION, 0.0..1.0),
        (AL_EAXREVERB_GAIN, 0.1..1.0),
        (AL_EAXREVERB_GAINHF, 0.1..1.0),
        (AL_EAXREVERB_GAINLF, 0.1..1.0),
        (AL_EAXREVERB_DECAY_TIME, 0.2..4.0),
        (AL_EAXREVERB_DECAY_HFRATIO, 0.2..1.8),
        (AL_EAXREVERB_DECAY_LFRATIO, 0.4..1.6),
        (AL_EAXREVERB_REFLECTIONS_GAIN, 0.0..1.5),
        (AL_EAXREVERB_LATE_REVERB_GAIN, 0.1..3.0),
        (AL_EAXREVERB_ROOM_ROLLOFF_FACTOR, 0.0..0.3),
    ];
    compare(100, 3.0, |library, seed| {
        let formats = if seed % 4 == 0 { &FORMATS[..] } else { &FORMATS[..1] };
        let mut scene = Scene::new(library, seed, formats);
        let (effect, slot) = (scene.al.typed("Effect", AL_EFFECT_EAXREVERB), scene.al.make(SLOT));
        scene.al.send_only(scene.source, slot, 0);
        scene.al.set(scene.source, AL_AUXILIARY_SEND_FILTER, &[0, 0, 0]);
        for (key, range) in ranges.clone() {
            scene.vary(effect, key, 1, range);
        }
        scene.set(slot, AL_EFFECTSLOT_EFFECT, &[effect.name()]);
        scene.vary(slot, AL_EFFECTSLOT_GAIN, 1, 0.2..1.0);
        let (is_automatic, send, filter) =
            (scene.dice.u8(..4) > 0, scene.dice.i32(0..4), scene.filter());
        scene.set(slot, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, &[i32::from(is_automatic)]);
        scene.set(scene.source, AL_AUXILIARY_SEND_FILTER, &[slot.name(), send, filter]);
        (0..15).for_each(|_| scene.change());
        vec![scene.level(SECOND)]
    });
}
