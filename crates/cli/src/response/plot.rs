//! A response's Schroeder curves, as a picture.

use std::ops::Range;

use super::Band;
use crate::picture::{Colour, FAINT, INK, LETTER, PANEL, Picture};

/// Okabe and Ito's, which readers with the common kinds of colour blindness can tell apart.
const BANDS: [(Colour, &str); 3] =
    [([0xd5, 0x5e, 0x00], "250 Hz"), ([0x00, 0x9e, 0x73], "1 kHz"), ([0x00, 0x72, 0xb2], "4 kHz")];
/// In pixels.
const ACROSS: Range<usize> = 64..864;
const DOWN: Range<usize> = 64..484;
/// The decibels that are shown.
const RANGE: f64 = 70.0;

pub fn plot(title: &str, bands: &[Band; 3]) -> Picture {
    let mut picture = Picture::new("Decay curves", ACROSS.end + 40, DOWN.end + 56);
    picture.write(INK, [ACROSS.start, 14], title);
    picture.fill(PANEL, ACROSS, DOWN);
    let top = (bands.iter().filter_map(|it| it.level).reduce(f64::max).unwrap_or(0.0) / 10.0)
        .ceil()
        * 10.0;
    let y = |level: f64| {
        DOWN.start + ((top - level) / RANGE * DOWN.len() as f64).min(DOWN.len() as f64) as usize
    };
    for level in (0..=RANGE as i32).step_by(10).map(|fall| top - f64::from(fall)) {
        picture.fill([255; 3], ACROSS, y(level)..y(level) + 1);
        picture.write(FAINT, [4, y(level) - LETTER / 2], &format!("{:4} dB", level + 0.0));
    }

    // In milliseconds.
    let longest =
        bands.iter().map(|it| it.curve.partition_point(|&it| it > top - RANGE)).max().unwrap_or(0);
    let ticks = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
    let tick = ticks.into_iter().find(|it| 10 * it >= longest).unwrap_or(10_000);
    let span = longest.max(1).next_multiple_of(tick);
    for time in (0..=span).step_by(tick) {
        let (x, label) =
            (ACROSS.start + time * ACROSS.len() / span, (time as f64 / 1000.0).to_string());
        picture.fill([255; 3], x..x + 1, DOWN);
        picture.write(FAINT, [x - label.len() * LETTER / 2, DOWN.end + 10], &label);
    }
    let caption =
        "Seconds from the onset. Energy still to come, where direct sound from 1 m is 0 dB.";
    picture.write(FAINT, [ACROSS.start, DOWN.end + 32], caption);

    for ((band, (colour, name)), left) in bands.iter().zip(BANDS).zip(ACROSS.step_by(240)) {
        let decay = band.t20.map(|it| format!(": T20 {it:.2} s")).unwrap_or_default();
        picture.fill(colour, left..left + 20, 41..44);
        picture.write(INK, [left + 28, 38], &format!("{name}{decay}"));
        let height = |column: usize| {
            band.curve.get(column * span / ACROSS.len()).map_or(DOWN.end, |&it| y(it))
        };
        for (column, x) in ACROSS.enumerate().filter(|it| height(it.0) < DOWN.end) {
            picture.fill(colour, x..x + 2, height(column)..height(column + 1) + 2);
        }
    }
    picture
}
