//! Clips at any rate play cleanly, and for as long as they should.

use roomtone::{Layout, Play, SoundData};

use crate::kit::*;

fn sine_clip(rate: u32, hertz: f32) -> SoundData {
    let samples = sine_at(rate, hertz, 0.9, rate as usize / 2);
    SoundData::from_samples(rate, 1, &samples).unwrap()
}

#[test]
fn images_and_noise_are_sixty_decibels_down() {
    for config in for_each_vector_width(Layout::Mono) {
        for (rate, hertz) in [(22_050, 5_000.0), (44_100, 10_000.0), (96_000, 10_000.0)] {
            let out = heard(config.clone(), sine_clip(rate, hertz), Play::flat(), 20_000);
            let out = &out[800..];
            let stray = Spectrum::of(out).outside(hertz - 50.0..hertz + 50.0);
            assert_below(&format!("images of {hertz} Hz at {rate}"), stray, -60.0);
            let level = decibels(rms(out) * 2.0_f32.sqrt() / 0.9);
            assert_near("level in the pass band", level, 0.0, 0.1);
        }
    }
}

#[test]
fn ultrasound_does_not_fold_into_hearing() {
    for config in for_each_vector_width(Layout::Mono) {
        let out = heard(config, sine_clip(96_000, 30_000.0), Play::flat(), 20_000);
        let level = decibels(rms(&out[800..]) * 2.0_f32.sqrt() / 0.9);
        assert_below("alias of 30 kHz", level, -60.0);
    }
}

#[test]
fn clips_last_as_long_as_they_should() {
    for rate in [6_000, 8_000, 11_025, 22_050, 44_100, 48_000, 88_200, 96_000] {
        let mut audio = mono();
        let mut steady = vec![0.5; rate as usize];
        // Ending on zero, it has no tail.
        steady[rate as usize - 1] = 0.0;
        let sound = audio.add_sound(SoundData::from_samples(rate, 1, &steady).unwrap());
        audio.play(sound, Play::flat());
        let out = audio.record(SECOND + SETTLE);
        let sounding = out.iter().filter(|&&sample| sample > 0.25).count();
        let one_frame = RATE as f32 / rate as f32;
        assert_near("frames heard", sounding as f32, 48_000.0 - one_frame, one_frame.ceil());
        let (_, at, _) = audio.endings()[0];
        assert_near("frame of the end", at as f32, 48_000.0, 1.0);
    }
}
