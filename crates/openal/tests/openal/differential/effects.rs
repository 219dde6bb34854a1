//! How loud each effect is in each octave, at its defaults and at random settings.

use fastrand::Rng;

use crate::library::{Library, OPENAL_SOFT, ROOMTONE};
use crate::rig::*;

const OCTAVES: [f32; 7] = [125.0, 250.0, 500.0, 1e3, 2e3, 4e3, 8e3];

/// An octave counts as no further under the loudest than this, in decibels, since it would be masked.
const RANGE: f32 = 30.0;

/// So many seeds leave an effect at its defaults, and vary only the layout and the direction.
const DEFAULTS: u64 = 9;

type Ranges = &'static [(f32, f32)];

/// Each effect, and each of its properties with a range to try. One of whole numbers is a choice.
/// The compressor is not here, since OpenAL Soft's gives silence.
#[rustfmt::skip]
const EFFECTS: [(&str, i32, Ranges); 12] = [
    ("chorus", AL_EFFECT_CHORUS, &[(0.0, 1.0), (-180.0, 180.0), (0.1, 10.0), (0.0, 1.0), (-0.8, 0.8), (0.001, 0.016)]),
    ("distortion", AL_EFFECT_DISTORTION, &[(0.0, 1.0), (0.01, 1.0), (500.0, 24e3), (200.0, 8e3), (200.0, 8e3)]),
    ("echo", AL_EFFECT_ECHO, &[(0.0, 0.207), (0.0, 0.404), (0.0, 0.99), (0.0, 0.9), (-1.0, 1.0)]),
    ("flanger", AL_EFFECT_FLANGER, &[(0.0, 1.0), (-180.0, 180.0), (0.1, 10.0), (0.0, 1.0), (-0.8, 0.8), (0.000_5, 0.004)]),
    ("frequency shifter", AL_EFFECT_FREQUENCY_SHIFTER, &[(0.0, 2e3), (0.0, 2.0), (0.0, 2.0)]),
    ("vocal morpher", AL_EFFECT_VOCAL_MORPHER, &[(0.0, 4.0), (-24.0, 24.0), (0.0, 4.0), (-24.0, 24.0), (0.0, 2.0), (1.0, 10.0)]),
    ("pitch shifter", AL_EFFECT_PITCH_SHIFTER, &[(-12.0, 12.0), (-50.0, 50.0)]),
    ("ring modulator", AL_EFFECT_RING_MODULATOR, &[(0.0, 4e3), (0.0, 4e3), (0.0, 2.0)]),
    ("auto-wah", AL_EFFECT_AUTOWAH, &[(0.001, 0.3), (0.001, 0.3), (2.0, 1e3), (0.1, 1e3)]),
    ("equaliser", AL_EFFECT_EQUALIZER, &[
        (0.126, 7.9), (50.0, 800.0), (0.126, 7.9), (200.0, 3e3), (0.01, 1.0),
        (0.126, 7.9), (1e3, 8e3), (0.01, 1.0), (0.126, 7.9), (4e3, 16e3),
    ]),
    ("dialogue", AL_EFFECT_DEDICATED_DIALOGUE, &[(0.1, 2.0)]),
    ("subwoofer", AL_EFFECT_DEDICATED_LOW_FREQUENCY_EFFECT, &[(0.1, 2.0)]),
];

fn octaves(library: &'static Library, kind: i32, ranges: Ranges, seed: u64) -> [f32; 7] {
    let mut dice = Rng::with_seed(seed);
    let layout = if seed % 3 == 2 { ALC_5POINT1_SOFT } else { ALC_STEREO_SOFT };
    let al = Rig::loopback(library, layout, &[]);
    let effect = al.typed("Effect", kind);
    for (key, &(least, most)) in (1..).zip(ranges).filter(|_| seed >= DEFAULTS) {
        let value = least + (most - least) * dice.f32();
        al.set(effect, key, &[value]);
        if al.error() == AL_INVALID_ENUM {
            al.set(effect, key, &[value.round() as i32]);
        }
    }
    let source = al.play(al.buffer(&noise(3 * SECOND, seed)));
    let (x, z) = (7.0 * dice.f32()).sin_cos();
    al.set(source, AL_POSITION, &[x, 0.0, z]);
    al.send_only(source, al.slot(effect), 0);
    assert_eq!(al.error(), AL_NO_ERROR);
    al.render(SECOND);
    let channels = al.render_channels(2 * SECOND);
    OCTAVES.map(|it| band_gain(&channels, it / 2_f32.sqrt()..it * 2_f32.sqrt()).max(-20.0))
}

/// At random settings a few octaves differ by more. An auto-wah's peak may lie on the other side of an
/// octave's edge, and a chorus's or a frequency shifter's two sides leak into each other differently.
#[test]
#[ignore = "needs OpenAL Soft"]
fn each_effect_is_as_loud_in_each_octave() {
    let mut failures = Vec::new();
    for (name, kind, ranges) in EFFECTS {
        let mut differences = Vec::new();
        for seed in super::seeds(DEFAULTS + 30) {
            let [ours, theirs] =
                [&ROOMTONE, &OPENAL_SOFT].map(|it| octaves(it, kind, ranges, seed));
            let floor = theirs.into_iter().fold(f32::MIN, f32::max) - RANGE;
            differences.extend(
                ours.iter().zip(theirs).map(|(ours, theirs)| ours.max(floor) - theirs.max(floor)),
            );
        }
        let (defaults, random) = differences.split_at(DEFAULTS as usize * OCTAVES.len());
        let share = random.iter().filter(|it| it.abs() <= 3.0).count() as f32 / random.len() as f32;
        println!(
            "{name}: {:.1} dB at its defaults; at random, {:.1}% within 3 dB and {:.1} dB at worst",
            peak(defaults),
            100.0 * share,
            peak(random)
        );
        failures.extend((peak(defaults) > 3.0 || share < 0.9).then_some(name));
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn the_first_echo_comes_at_the_same_time_and_from_the_same_side() {
    let [ours, theirs] = [&ROOMTONE, &OPENAL_SOFT].map(|library| {
        let al = Rig::loopback(library, ALC_STEREO_SOFT, &[]);
        let click = al.play(al.buffer(&[&[0.0; 2_400][..], &[1.0; 24], &[0.0; SECOND]].concat()));
        al.send_only(click, al.slot(al.typed("Effect", AL_EFFECT_ECHO)), 0);
        let arrival = |channel: &Vec<f32>| {
            channel.iter().position(|it| it.abs() > 0.5 * peak(channel)).unwrap()
        };
        Vec::from_iter(al.render_channels(SECOND / 2).iter().map(arrival))
    });
    assert!(
        ours.iter().zip(&theirs).all(|(ours, theirs)| ours.abs_diff(*theirs) < 48),
        "{ours:?}, {theirs:?}"
    );
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn a_chain_of_slots_is_as_loud() {
    let [ours, theirs] = [&ROOMTONE, &OPENAL_SOFT].map(|library| {
        let al = Rig::loopback(library, ALC_STEREO_SOFT, &[]);
        let slots = [AL_EFFECT_EQUALIZER, AL_EFFECT_ECHO, AL_EFFECT_EAXREVERB]
            .map(|it| al.slot(al.typed("Effect", it)));
        al.send_only(al.play(al.buffer(&noise(3 * SECOND, 1))), slots[0], 1);
        al.set(slots[1], AL_EFFECTSLOT_GAIN, &[0.5_f32]);
        Vec::from_iter(slots.windows(2).map(|pair| {
            al.set(pair[0], AL_EFFECTSLOT_TARGET_SOFT, &[pair[1].name()]);
            al.render(SECOND);
            decibels(rms(&al.render(SECOND)))
        }))
    });
    assert_below(&format!("{ours:?} against {theirs:?}"), furthest(&ours, &theirs), 3.0);
}
