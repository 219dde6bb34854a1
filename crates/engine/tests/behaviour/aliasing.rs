//! Sound that is pitched up leaves no alias under 18 kHz.

use std::time::Duration;

use roomtone::{Config, Easing, Engine, Layout, Play, Tween};

use crate::kit::*;

/// The power of `out` under 18 kHz, but for `wanted` Hz, in decibels of a sine of 0.9.
fn stray(out: &[f32], wanted: f32) -> f32 {
    let reference = Spectrum::of(&sine_at(RATE, 1_000.0, 0.9, out.len())).within(&(0.0..2_000.0));
    let (spectrum, margin) = (Spectrum::of(out), 5.0 * RATE as f32 / out.len() as f32);
    let bands = [0.0..(wanted - margin).min(18_000.0), wanted + margin..18_000.0];
    10.0 * (bands.iter().map(|band| spectrum.within(band)).sum::<f64>() / reference).log10() as f32
}

/// The steady part of a sine of 0.9 at a pitch.
fn pitched(config: Config, form: Form, rate: u32, hertz: f32, pitch: f32) -> Vec<f32> {
    let frames = (2_800.0 * pitch * rate as f32 / RATE as f32) as usize;
    let mut audio = Engine::offline(config);
    form.play(&mut audio, (rate, 1), &sine_at(rate, hertz, 0.9, frames), Play::flat().pitch(pitch));
    audio.record(2_348).split_off(300)
}

#[test]
fn no_tone_aliases_at_any_pitch() {
    let mut worst = (f32::MIN, String::new());
    let mut turns = Form::ALL.iter().cycle();
    for rate in [22_050, 44_100, 48_000, 96_000, 192_000] {
        for pitch in [1.04, 1.09, 1.13, 1.2, 1.26, 1.37, 1.5, 2.0, 2.4, 2.9, 3.1, 4.0, 7.0] {
            for index in 0..13 {
                let hertz = (0.02 + 0.039 * index as f32) * rate.min(60_000) as f32;
                let (config, form) = (config(Layout::Mono), *turns.next().unwrap());
                let out = pitched(config, form, rate, hertz, pitch);
                if hertz * pitch < 18_000.0 && hertz < 0.42 * rate as f32 {
                    let level = decibels(rms(&out) * 2.0_f32.sqrt() / 0.9);
                    assert!(level.abs() < 0.1, "{hertz} Hz at {rate}, times {pitch}: {level} dB");
                }
                // A clip that is being upsampled has images of such treble, whatever its pitch.
                let is_filtered = pitch * rate as f32 > RATE as f32;
                let level = stray(&out, hertz * pitch);
                if level > worst.0 && (is_filtered || hertz < 0.37 * rate as f32) {
                    worst = (level, format!("{hertz} Hz at {rate}, times {pitch}, as a {form:?}"));
                }
            }
        }
    }
    assert_below(&format!("the worst alias, of {}", worst.1), worst.0, -60.0);
}

#[test]
fn no_simd_level_aliases() {
    for config in for_each_vector_width(Layout::Mono) {
        for (hertz, pitch) in [(21_500.0, 1.24), (16_000.0, 2.0), (8_000.0, 4.0), (3_000.0, 13.0)] {
            let out = pitched(config.clone(), Form::Clip, RATE, hertz, pitch);
            assert_below("alias", stray(&out, hertz * pitch), -60.0);
            let out = pitched(config.clone(), Form::Buffer, RATE, 10_000.0 / pitch, pitch);
            assert_near("level", decibels(rms(&out) * 2.0_f32.sqrt() / 0.9), 0.0, 0.1);
        }
    }
}

#[test]
fn a_doppler_shift_does_not_alias() {
    let mut audio = mono();
    // At two thirds of the speed of sound, the pitch is tripled.
    let closing = Play::at(AHEAD).velocity([0.0, 0.0, 343.3 * 2.0 / 3.0]);
    let voice = audio.start(&sine_at(RATE, 12_000.0, 0.9, SECOND), closing);
    let out = audio.record(4_096);
    assert!(audio.offset(voice).unwrap() > 12_000);
    assert_below("alias", stray(&out[2_048..], 36_000.0), -60.0);
}

#[test]
fn a_moment_of_treble_in_a_dull_sound_does_not_alias() {
    for start in [0, 20_000, SECOND - 150] {
        let mut samples = vec![0.0; SECOND];
        samples[5_000..15_000].copy_from_slice(&sine_at(RATE, 48.0, 0.9, 10_000));
        let dull = heard(config(Layout::Mono), clip(&samples), Play::flat().pitch(2.0), 25_000);
        for (frame, sample) in sine_at(RATE, 21_000.0, 0.9, 150).iter().enumerate() {
            samples[start + frame] =
                sample * (frame as f32 / 150.0 * 180.0).to_radians().sin().powi(4);
        }
        let out = heard(config(Layout::Mono), clip(&samples), Play::flat().pitch(2.0), 25_000);
        assert_below("what is left of the treble", difference(&out, &dull), -60.0);
    }
}

#[test]
fn a_glide_through_every_filter_makes_no_click() {
    // A click has all frequencies, and these tones stay above 4 kHz or below 1.
    for (hertz, clear) in [(100.0, 4e3..18e3), (7e3, 0.0..4e3), (15e3, 0.0..4e3), (22e3, 0.0..4e3)]
    {
        for form in [Form::Clip, Form::Stream] {
            let mut audio = mono();
            let samples = sine_at(RATE, hertz, 0.9, 8 * SECOND);
            let voice = form.play(&mut audio, (RATE, 1), &samples, Play::flat());
            let glide = Tween { duration: Duration::from_secs(2), easing: Easing::Linear };
            audio.set_pitch(voice, 6.0, glide);
            let out = Vec::from_iter((0..20).flat_map(|_| audio.record(SECOND / 10)));
            let whole = Spectrum::of(&samples[..1_024]).within(&(0.0..24_001.0));
            let powers = out[512..].windows(1_024).step_by(512).map(Spectrum::of);
            let worst = powers.map(|it| it.within(&clear)).fold(0.0, f64::max);
            let what = format!("the worst 20 ms of {hertz} Hz");
            // The pitch moves once a block. A tone that starts above hearing fades in the fewest.
            let limit = if hertz > 20e3 { -50.0 } else { -60.0 };
            assert_below(&what, 10.0 * (worst / whole).log10() as f32, limit);
        }
    }
}
