//! OpenAL's bounds on a source's gain, its direct channels, and its switch for the limiter.

use roomtone::{Layout, Play, Projection, SoundData};

use crate::kit::*;

#[test]
fn the_bounds_hold_gain_and_distance_together_but_not_the_voices_own_gain() {
    let projection = Projection { gain: 4.0, min_gain: 0.1, max_gain: 0.8, ..Projection::PLAIN };
    for (metres, expected) in [(1.0, 0.8), (8.0, 0.5), (400.0, 0.1)] {
        let mut audio = mono();
        audio.hold(0.5, Play::at([0.0, 0.0, -metres]).projection(projection));
        assert_near("level", audio.level(), 0.5 * expected, 1e-3);
    }
}

#[test]
fn channels_with_no_speaker_can_be_left_out() {
    for drops_unmatched in [false, true] {
        let rear = SoundData::from_samples(RATE, 4, &[0.0, 0.0, 0.5, 0.5].repeat(500)).unwrap();
        let play = Play::flat().projection(Projection { drops_unmatched, ..Projection::PLAIN });
        let out = heard(config(Layout::Stereo), rear, play, 400);
        assert_eq!(peak(&out) == 0.0, drops_unmatched);
    }
}

#[test]
fn the_limiter_can_be_switched_in_play() {
    let mut audio = mono();
    audio.hold(2.0, Play::flat());
    for (is_on, expected) in [(true, 1.0), (false, 2.0)] {
        audio.set_limiter(is_on);
        assert_near("level", audio.level(), expected, 1e-3);
    }
}
