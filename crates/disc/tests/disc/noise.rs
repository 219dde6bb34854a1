//! The detector, on sound and data that are made here.

use std::f32::consts::TAU;

use fastrand::Rng;
use roomtone_disc::{Frame, Muted, noise};
use roomtone_testkit::speech::*;

use crate::conversions::{Interpolation, Kept, MIXES, QUANTISERS, changed, resampled};
use crate::trial::{Score, piece_of, random_bytes};
use crate::{Folder, assert_same};

fn made(frames: usize, frame: impl FnMut(usize) -> [f32; 2]) -> Vec<Frame> {
    let sound = (0..frames).map(frame).map(|frame| frame.map(|it| it.round() as i16));
    silence(1_000).into_iter().chain(sound).chain(silence(1_000)).collect()
}

fn sine(hertz: f32, frame: usize) -> f32 {
    (TAU * (hertz * frame as f32 / DISC_SECOND as f32).fract()).sin()
}

/// Stand-ins for files that this test cannot count on.
fn data() -> [(&'static str, Vec<u8>); 6] {
    let shade = |pixel: u32, tint: f32| {
        (tint * (1.1 + (pixel as f32 / 37.0).sin() * (pixel as f32 / 501.0).cos())) as u8
    };
    let colours = (0..40_000).flat_map(|pixel| [100.0, 80.0, 50.0].map(|tint| shade(pixel, tint)));
    let coordinates = (0..30_000).map(|it| (it % 17 * 64 - it % 5 * 250) as f32 / 3.0);
    let mut random = Rng::with_seed(2);
    // As in machine code, a few bytes are common and the rest are rare.
    let code = (0..100_000).map(|_| ((random.f32().powi(3) * 256.0) as u8).wrapping_mul(157));
    [
        ("text", include_bytes!("../../../../LICENSE-APACHE").to_vec()),
        ("code", code.collect()),
        ("a picture", colours.collect()),
        ("a grey picture", (0..40_000).flat_map(|pixel| [shade(pixel, 90.0); 4]).collect()),
        ("coordinates", coordinates.flat_map(f32::to_le_bytes).collect()),
        ("indexes", (0..30_000_u32).flat_map(|it| (it / 6 + it % 3).to_le_bytes()).collect()),
    ]
}

#[test]
fn bursts_of_every_kind_are_found_in_silence_and_over_speech() {
    let lines = Vec::from_iter((0..8).map(|seed| line(seed, 1.5)));
    let mut random = Rng::with_seed(7);
    for (kind, file) in
        data().into_iter().chain([("random bytes", random_bytes(&mut random, 100_000))])
    {
        let score =
            Score::of(400, &lines, &mut random, |random, length| piece_of(&file, random, length));
        assert!(score.is_good(), "{kind}: {score}");
    }
}

#[test]
fn a_burst_in_mono_speech_is_found_to_the_frame() {
    let bursts = [(0, 221), (10_000, 588), (30_001, 221), (30_600, 588), (40_000, 17_640)];
    for seed in 0..10 {
        let found = noise::find(&with_bursts(&line(seed, 1.0), &bursts));
        assert_eq!(found, bursts.map(|(start, length)| start..start + length));
    }
}

#[test]
fn speech_with_loud_hisses_and_plosives_has_none() {
    for seed in 100..130 {
        let (one, other) = (line(seed, 2.0), line(seed + 100, 2.0));
        let mixed = |change: fn(Frame) -> Frame| Vec::from_iter(one.iter().copied().map(change));
        let forms = [
            ("as it is", one.clone()),
            ("on the left", mixed(|[left, _]| [left, 0])),
            ("panned", mixed(|[left, right]| [left, right / 3])),
            ("clipped", mixed(|[left, right]| [left.saturating_mul(4), right.saturating_mul(3)])),
            ("in 8 bits", mixed(|[left, right]| [left & !0xff, (right / 2) & !0xff])),
            ("two voices", one.iter().zip(&other).map(|(a, b)| [a[0], b[0]]).collect()),
            ("from 11 kHz", one.iter().step_by(4).flat_map(|it| [[it[0], it[1] / 2]; 4]).collect()),
        ];
        for (form, frames) in forms {
            assert_eq!(noise::find(&frames), [], "voice {seed}, {form}");
        }
    }
}

/// Two voices, one louder on each side, at every `step`th frame.
fn dialogue(seed: u64, step: usize) -> Vec<Frame> {
    let voices = line(seed, 1.0).into_iter().zip(line(seed + 100, 1.0)).step_by(step);
    voices.map(|([a, _], [b, _])| [a / 2 + b / 8, b / 2 + a / 8]).collect()
}

#[test]
fn speech_survives_coarse_quantisation_resampling_and_mixing() {
    let (mut kept, mut random) = (Kept::default(), Rng::with_seed(1));
    let rates =
        [(1, Interpolation::Linear), (2, Interpolation::Linear), (4, Interpolation::SampleAndHold)];
    for (seed, quantiser) in (0..).zip(QUANTISERS) {
        for (step, interpolation) in rates {
            let coarse = changed(&dialogue(seed, step), quantiser, &mut random);
            let sound = resampled(&coarse, DISC_SECOND / step, interpolation);
            for mix in MIXES {
                kept.add(&changed(&sound, mix, &mut random), (quantiser.0, step, mix.0));
            }
        }
    }
    assert_eq!(kept.flagged, 0);
}

#[test]
fn a_burst_in_coarse_speech_is_found_and_takes_little_of_it() {
    let mut random = Rng::with_seed(1);
    for (seed, quantiser) in (0..).zip(QUANTISERS) {
        let sound = changed(&dialogue(seed, 1), quantiser, &mut random);
        let found = noise::find(&with_bursts(&sound, &[(40_000, 588)]));
        let [burst] = &found[..] else { panic!("{}: {found:?}", quantiser.0) };
        assert!((39_500..=40_002).contains(&burst.start), "{}: {burst:?}", quantiser.0);
        assert!((40_586..41_088).contains(&burst.end), "{}: {burst:?}", quantiser.0);
    }
}

#[test]
fn hiss_that_starts_and_stops_abruptly_is_no_burst() {
    let mut random = Rng::with_seed(3);
    for level in [3.0, 40.0, 150.0, 1_000.0, 6_000.0, 11_000.0] {
        let wide = made(DISC_SECOND, |_| [(); 2].map(|()| level * gaussian(&mut random)));
        let even = made(DISC_SECOND, |_| [(); 2].map(|()| level * (5.0 * random.f32() - 2.5)));
        let mono = made(DISC_SECOND, |_| [3.0 * level * gaussian(&mut random); 2]);
        for hiss in [wide, even, mono] {
            assert_eq!(noise::find(&hiss), [], "at {level}");
        }
    }
}

#[test]
fn tones_are_no_bursts() {
    for hertz in [30.0, 55.0, 100.0, 441.0, 882.0, 1_000.0, 2_205.0, 4_410.0, 8_000.0, 15_001.0] {
        for level in [200.0, 12_600.0, 32_000.0] {
            let tone = made(8_000, |frame| {
                [level * sine(hertz, frame), level * sine(hertz, frame + 9) / 2.0]
            });
            let square = made(8_000, |frame| [level * sine(hertz, frame).signum(); 2]);
            assert_eq!(noise::find(&tone), [], "{hertz} Hz at {level}");
            assert_eq!(noise::find(&square), [], "{hertz} Hz square at {level}");
        }
    }
}

#[test]
fn muting_does_not_depend_on_where_reading_begins() {
    let frames = with_bursts(&babble(1, 4.0), &[(65_300, 230), (131_000, 300)]);
    let folder = Folder::new();
    let track = folder.rip("rip", &[&frames]).track(2).unwrap();
    let mut expected = frames.clone();
    noise::silence(&mut expected, 65_300..65_530);
    noise::silence(&mut expected, 131_000..131_300);
    for first in [0, 65_290, 65_536, 131_100] {
        let mut read = silence(frames.len() - first);
        Muted::new(track.clone()).read(first as u64, &mut read).unwrap();
        assert_same(&read, &expected[first..]);
    }
}
