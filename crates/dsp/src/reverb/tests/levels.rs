//! Loudness against OpenAL Soft 1.25.2.
//!
//! The tables hold that library's early and late levels in the three bands, in decibels. They come
//! from its stereo loopback output at 48 kHz, with the limiter off, for a unit impulse played 1 m
//! ahead with the direct path muted and a full send.

use std::ops::Range;

use super::measure::band_level;
use super::*;

const BANDS: [Range<f32>; 3] = [40.0..200.0, 500.0..2000.0, 6000.0..12_000.0];

fn assert_levels(table: &[(ReverbParams, [f32; 3], [f32; 3])], tolerance: f32) {
    for (params, early, late) in table {
        let heard = response(params);
        for (lines, levels) in [(&heard.early, early), (&heard.late, late)] {
            let stereo = stereo(lines);
            for (band, expected) in BANDS.into_iter().zip(levels) {
                let level = band_level(&stereo, RATE, band.clone());
                assert!(
                    (level - expected).abs() < tolerance,
                    "{level} dB at {band:?} Hz, not {expected}: {params:?}"
                );
            }
        }
    }
}

#[test]
fn the_presets_are_within_one_decibel_of_openal_soft() {
    #[rustfmt::skip]
    let table = [
        (ReverbParams::SMALL_ROOM, [-25.1, -24.8, -26.6], [-10.9, -11.6, -13.6]),
        (ReverbParams::ROOM, [-21.5, -21.4, -26.9], [-8.9, -9.8, -15.9]),
        (ReverbParams::STONE_ROOM, [-15.1, -15.0, -25.5], [-6.1, -6.8, -18.7]),
        (ReverbParams::HALLWAY, [-16.6, -16.5, -24.6], [-7.5, -8.2, -17.5]),
        (ReverbParams::HALL, [-14.3, -14.1, -20.5], [-6.0, -6.4, -14.9]),
        (ReverbParams::OUTDOORS, [-40.0, -40.0, -40.1], [-26.7, -26.9, -28.2]),
        (ReverbParams::UNDERWATER, [-18.4, -28.6, -67.4], [-12.8, -24.5, -64.0]),
        (ReverbParams::CAVE, [-15.3, -15.0, -15.0], [-15.0, -15.1, -15.9]),
        (ReverbParams::default(), [-35.7, -35.3, -37.1], [-9.0, -9.1, -11.9]),
    ];
    assert_levels(&table, 1.0);
}

#[test]
fn unusual_rooms_are_within_two_decibels_of_openal_soft() {
    #[rustfmt::skip]
    let table = [
        (room! { decay_time: 0.1 }, [-37.3, -36.9, -38.8], [-9.3, -9.4, -11.4]),
        (room! { decay_time: 10.0, decay_hf_limit: false }, [-34.8, -34.5, -36.3], [-8.8, -9.1, -15.2]),
        (room! { density: 0.05, diffusion: 0.2 }, [-34.9, -34.7, -36.6], [-8.6, -8.8, -12.6]),
        (room! { decay_hf_ratio: 2.0, decay_lf_ratio: 0.3 }, [-35.7, -35.3, -37.1], [-11.7, -10.7, -10.7]),
        (room! { gain_lf: 0.2, lf_reference: 600.0 }, [-63.4, -39.0, -37.1], [-36.6, -12.8, -11.9]),
        (room! { gain_hf: 0.1, hf_reference: 15000.0 }, [-35.7, -35.3, -41.3], [-9.1, -9.2, -15.9]),
        (room! { echo_depth: 1.0, modulation_depth: 1.0 }, [-35.7, -35.3, -37.1], [-8.8, -9.1, -11.9]),
    ];
    assert_levels(&table, 2.0);
}
