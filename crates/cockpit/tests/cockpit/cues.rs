//! The cues, as sound.

use roomtone::{Frame, Patch, Play, Semitones, Tween};
use roomtone_cockpit::PATCHES;
use roomtone_testkit::SECOND;
use roomtone_testkit::measure::*;

use super::studio::*;
use super::*;

/// About the time over which the ear sums a short sound's loudness.
const GLANCE: usize = SECOND / 10;

/// The level in each half octave from 45 Hz to 8 kHz, every 25 ms. It holds a sound's pitch
/// contour, rhythm and spectrum, but too coarsely for a small change in any of them to count.
fn picture(samples: &[f32]) -> Vec<[f64; 15]> {
    let edge = |band: usize| 45.0 * (band as f32 / 2.0).exp2();
    let column = |slice| {
        let spectrum = Spectrum::of(slice);
        std::array::from_fn(|band| spectrum.within(&(edge(band)..edge(band + 1))).sqrt())
    };
    let padded = [&[0.0; GLANCE / 2], samples, &[0.0; GLANCE / 2]].concat();
    padded.windows(GLANCE).step_by(GLANCE / 4).map(column).collect()
}

/// The cosine between two pictures, where they match best within 0.2 s: 1 for the same sound at
/// any level, and 0 for two that share no band at any time.
fn likeness(one: &[[f64; 15]], other: &[[f64; 15]]) -> f32 {
    let dot = |one: &[[f64; 15]], other: &[[f64; 15]]| -> f64 {
        one.as_flattened().iter().zip(other.as_flattened()).map(|(a, b)| a * b).sum()
    };
    let shifted = (0..=8).flat_map(|shift| [dot(&one[shift..], other), dot(one, &other[shift..])]);
    (shifted.fold(0.0, f64::max) / (dot(one, one) * dot(other, other)).sqrt()) as f32
}

fn loudest_glance(samples: &[f32]) -> &[f32] {
    samples.windows(GLANCE).step_by(GLANCE / 4).max_by(|a, b| rms(a).total_cmp(&rms(b))).unwrap()
}

#[test]
fn every_cue_differs_clearly_from_every_other() {
    const ALIKE: f32 = 0.6;
    let pictures = Cue::ALL.map(|cue| (cue.name(), picture(&alone(cue, Play::flat()))));
    let mut pairs = Vec::new();
    for (index, (name, one)) in pictures.iter().enumerate() {
        pairs.extend(pictures[..index].iter().map(|it| (likeness(one, &it.1), *name, it.0)));
        // The measure must not pass a mere variation as another sound.
        let varied = alone(Cue::ALL[index], Play::flat().gain(0.5).pitch(Semitones(0.5).pitch()));
        assert_below(
            &format!("limit, against {name} detuned"),
            ALIKE,
            likeness(one, &picture(&varied)),
        );
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("the most alike: {:?}", &pairs[..6]);
    assert_below("likeness of the closest pair", pairs[0].0, ALIKE);
}

#[test]
fn every_cue_stands_out_over_full_thrust_with_mining() {
    let machinery = steady(hard_at_work());
    let loudest =
        |picture: &[[f64; 15]], band: usize| picture.iter().map(|it| it[band]).fold(0.0, f64::max);
    let backdrop = picture(&machinery);
    for cue in Cue::ALL {
        let (name, heard) = (cue.name(), alone(cue, Play::flat()));
        let margin = level(loudest_glance(&heard)) - level(&machinery);
        assert_below(&format!("machinery against {name}"), -margin, -8.0);

        // Some band that carries the cue must be clear of the machinery, even at its loudest.
        let heard = picture(&heard);
        let strongest = (0..15).map(|band| loudest(&heard, band)).fold(0.0, f64::max);
        let carrying = (0..15).filter(|&band| loudest(&heard, band) > strongest / 3.0);
        let masking = carrying.map(|band| loudest(&backdrop, band) / loudest(&heard, band));
        assert_below("  in its clearest band", decibels(masking.fold(1.0, f64::min) as f32), -12.0);
    }
}

#[test]
fn the_bed_is_12_db_under_every_cue_taken_over_its_whole_length() {
    let bed = level(loudest_glance(&steady(state!())));
    for cue in Cue::ALL {
        let heard = level(&alone(cue, Play::flat()));
        assert_below(&format!("bed against {}", cue.name()), bed - heard, -12.0);
    }
}

#[test]
fn noise_is_under_the_tones_of_every_sound_at_any_setting() {
    const LAYER: &str = "[[layer]]";
    let noisy = Vec::from_iter(PATCHES.iter().filter(|(_, toml)| toml.contains("\"noise\"")));
    assert!(noisy.len() > 10);
    for (name, toml) in noisy {
        let (head, layers) = toml.split_once(LAYER).unwrap();
        let part = |is_noise: bool, setting: f32| {
            let kept = layers.split(LAYER).filter(|it| it.contains("\"noise\"") == is_noise);
            let toml = kept.fold(head.to_owned(), |toml, layer| toml + LAYER + layer);
            let (mut audio, patch) = (engine(), Patch::parse(name, toml).unwrap());
            let sound = audio.add_patch(&patch).unwrap();
            let is_layer = audio.sound_info(sound).unwrap().loop_range.is_some();
            let voice = audio.play(sound, Play::flat().looping(is_layer));
            for control in patch.control_names() {
                audio.set_control(voice, control, setting, Tween::INSTANT);
            }
            level(&record(&mut audio, 2 * SECOND))
        };
        let shares = [0.1, 0.5, 1.0].map(|setting| part(true, setting) - part(false, setting));
        assert_below(
            &format!("noise in {name}"),
            shares.into_iter().fold(f32::MIN, f32::max),
            -9.0,
        );
    }
}

#[test]
fn all_cues_at_once_over_every_layer_do_not_clip() {
    let mut audio = engine();
    // Several times, to meet the layers in several phases.
    for cue in Cue::ALL {
        let sound = audio.add_patch(&patch(cue.name())).unwrap();
        for round in 1..=8 {
            audio.play(sound, Play::flat().start_at(Frame(round * 100_003)));
        }
    }
    let everything = State { warp: warp(1, 0.0, 0.0, 99.0).warp, ..hard_at_work() };
    let heard = fly(&mut audio, 19, |now| Some(at(now, everything.clone())));
    assert_below("peak", peak(&heard), 1.0);
}

#[test]
fn a_flood_of_cues_takes_few_voices_and_is_soon_over() {
    let mut audio = engine();
    let flood = |now: f64| {
        let arrivals = (0..500).map(|id| arrival(format!("{now} {id}"), now)).collect();
        let is_odd = (now * TICKS as f64).round() % 2.0 == 1.0;
        Some(at(now, if is_odd { State { arrivals, ..eventful() } } else { state!() }))
    };
    fly(&mut audio, 3, flood);
    assert_below("voices", audio.voice_count() as f32, 64.0);
    record(&mut audio, 3 * SECOND);
    assert!(audio.voice_count() <= 4);
}
