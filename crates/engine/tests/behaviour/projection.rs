//! OpenAL's bounds on a source's gain, its direct channels, and its switch for the limiter.

use roomtone::{ChannelRule, Layout, Play, Projection, SoundData};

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
    for channel_rule in [ChannelRule::Usual, ChannelRule::MatchedOnly] {
        let rear = SoundData::from_samples(RATE, 4, &[0.0, 0.0, 0.5, 0.5].repeat(500)).unwrap();
        let play = Play::flat().projection(Projection { channel_rule, ..Projection::PLAIN });
        let out = heard(config(Layout::Stereo), rear, play, 400);
        assert_eq!(peak(&out) == 0.0, channel_rule == ChannelRule::MatchedOnly);
    }
}

#[test]
fn summed_channels_add_up_at_a_place_and_keep_their_sides_in_the_head() {
    let projection = Projection { channel_rule: ChannelRule::Summed, ..Projection::PLAIN };
    for (position, expected) in [(RIGHT, [0.0, 0.6]), ([0.0; 3], [0.4, 0.2])] {
        let stereo = SoundData::from_samples(RATE, 2, &[0.4, 0.2].repeat(500)).unwrap();
        let out =
            heard(config(Layout::Stereo), stereo, Play::at(position).projection(projection), 400);
        assert_below("difference", difference(&out[798..], &expected), -60.0);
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
