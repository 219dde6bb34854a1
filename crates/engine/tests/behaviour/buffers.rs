//! Sound that is filtered as it plays is the same as sound that was filtered in advance.

use roomtone::{Config, EndReason, Engine, Layout, Play, SampleFormat, SoundData, Speaker};

use crate::kit::*;

fn buffer(rate: u32, channels: usize, samples: &[i16]) -> SoundData {
    let bytes = Vec::from_iter(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    SoundData::buffer(Speaker::usual(channels).unwrap(), rate, SampleFormat::I16, &bytes).unwrap()
}

fn shorts(samples: &[f32]) -> Vec<i16> {
    samples.iter().map(|sample| (sample * 32_768.0).round() as i16).collect()
}

/// What a queue gives for `samples` in pieces of `frames`, rendered `callback` frames at a time.
fn queued(config: Config, samples: &[f32], frames: usize, pitch: f32, callback: usize) -> Vec<f32> {
    let mut audio = Engine::offline(config);
    let queue = audio.play_queue(RATE, 1, Play::flat().pitch(pitch)).unwrap();
    samples.chunks(frames).for_each(|piece| audio.queue_samples(queue, piece).unwrap());
    (0..1_200 / callback).flat_map(|_| audio.record(callback)).collect()
}

#[test]
fn a_buffer_sounds_as_it_does_once_it_is_prefiltered() {
    for config in for_each_vector_width(Layout::Stereo) {
        for (rate, pitch) in
            [(11_025, 1.0), (44_100, 0.37), (54_000, 8.0), (96_000, 1.0), (192_000, 1.1)]
        {
            let data = buffer(rate, 2, &shorts(&noise(40_000)));
            let [plain, prefiltered] = [data.clone(), data.prefiltered()]
                .map(|data| heard(config.clone(), data, Play::flat().pitch(pitch), 5_000));
            assert!(rms(&plain) > 0.05);
            assert_below("a buffer against a clip", difference(&plain, &prefiltered), -80.0);
        }
    }
}

#[test]
fn a_buffer_has_images_as_low_as_a_clip_has() {
    for config in for_each_vector_width(Layout::Mono) {
        for (rate, hertz) in [(22_050, 5_000.0), (44_100, 10_000.0)] {
            let data = buffer(rate, 1, &shorts(&sine_at(rate, hertz, 0.9, rate as usize / 2)));
            let out = heard(config.clone(), data, Play::flat(), 20_000);
            let stray = Spectrum::of(&out[800..]).outside(hertz - 50.0..hertz + 50.0);
            assert_below("images of a buffer", stray, -79.0);
        }
    }
}

#[test]
fn sixteen_bit_samples_at_the_rate_of_the_output_come_out_exactly() {
    for layout in [Layout::Mono, Layout::Stereo, Layout::Surround51] {
        let samples = shorts(&noise(5_000 * layout.channels()));
        let data = buffer(RATE, layout.channels(), &samples);
        let data = if layout == Layout::Mono { data } else { data.prefiltered() };
        let out = heard(config(layout), data, Play::flat(), 5_000);
        assert_eq!(out, Vec::from_iter(samples.iter().map(|&sample| f32::from(sample) / 32_768.0)));
    }
}

#[test]
fn the_sound_that_overshoots_most_does_not_wrap_round() {
    // Each sample has the sign of the tap that weighs it, halfway between the middle two.
    let half = (0..300).map(|index| if index % 2 == 0 { i16::MIN } else { i16::MAX });
    let loud = Vec::from_iter(half.clone().rev().chain(half));
    let quiet = Vec::from_iter(loud.iter().map(|sample| f32::from(*sample) / 32_768.0 / 8.0));
    let play = Play::flat().pitch(0.1);
    let expected = heard(config(Layout::Mono), clip(&quiet), play.gain(8.0), 6_000);
    assert!(peak(&expected) > 1.5);
    let out = heard(config(Layout::Mono), buffer(RATE, 1, &loud), play, 6_000);
    assert_below("difference", difference(&out, &expected), -70.0);
}

#[test]
fn pieces_of_any_size_and_level_join_with_no_seam() {
    // Each piece is scaled to its own peak, so its neighbours are in other units.
    let level = |frame: usize| [1.0, 0.001, 0.0, 0.3][frame / 150 % 4];
    let samples = Vec::from_iter(noise(4_600).iter().enumerate().map(|(at, it)| it * level(at)));
    for config in for_each_vector_width(Layout::Mono) {
        for (frames, pitch) in [(3, 0.1), (50, 0.91), (150, 1.3), (1_000, 3.7)] {
            let expected = heard(config.clone(), clip(&samples), Play::flat().pitch(pitch), 1_200);
            let [whole, divided] = [1_200, 1]
                .map(|callback| queued(config.clone(), &samples, frames, pitch, callback));
            assert_below("queued pieces against a clip", difference(&whole, &expected), -80.0);
            assert_below("with other callbacks", difference(&whole, &divided), -120.0);
        }
    }
}

#[test]
fn a_resampled_queue_that_runs_dry_does_not_click() {
    for frames in (400..880).step_by(60) {
        let out = queued(config(Layout::Mono), &sine_at(RATE, 100.0, 0.9, frames), 200, 0.99, 100);
        assert_below("step", step(&out), 0.02);
        assert_eq!(out[out.len() - 1], 0.0);
    }
}

#[test]
fn a_pitch_that_leaves_one_and_comes_back_does_not_click() {
    let samples = sine_at(RATE, 1_000.0, 0.9, SECOND);
    for data in [clip(&samples), buffer(RATE, 1, &shorts(&samples))] {
        let mut audio = mono();
        let voice = audio.play_data(data, Play::flat());
        // Half a frame is lost and then gained, so the playhead comes back onto a frame.
        let pitches = [1.0, 1.0 - 0.5 / 256.0, 1.0 + 0.5 / 256.0];
        let out = Vec::from_iter(pitches.repeat(20).into_iter().flat_map(|pitch| {
            audio.set_pitch(voice, pitch, INSTANT);
            audio.record(256)
        }));
        assert_below("energy far from the tone", Spectrum::of(&out).outside(0.0..4_000.0), -70.0);
    }
}

#[test]
fn data_that_the_engine_was_not_given_plays_and_ends() {
    let (mut audio, samples) = (mono(), noise(1_000));
    let voice = audio.play_data(clip(&samples), Play::flat());
    assert_below("difference", difference(&audio.record(1_000), &samples), -80.0);
    assert!(matches!(audio.endings()[..], [(ended, 1_000, EndReason::Finished)] if ended == voice));
}

#[test]
fn samples_that_are_not_whole_frames_are_refused() {
    let mut audio = mono();
    let queue = audio.play_queue(RATE, 2, Play::flat()).unwrap();
    let error = audio.queue_samples(queue, &[0.5; 3]).unwrap_err().to_string();
    assert!(error.contains("3 samples are not a whole number of frames"), "{error}");
    assert_eq!(audio.queue_status(queue).unwrap().pending, 0);
}
