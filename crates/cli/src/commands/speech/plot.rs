//! Each track's waveform with its flaws marked, beside a close view of its start.

use std::ops::Range;

use anyhow::Result;
use roomtone_disc::{Checked, RATE};

use super::check::Finding;
use super::seconds;
use crate::picture::{Colour, FAINT, INK, LETTER, PANEL, Picture};

const WAVE: Colour = [0x2b, 0x5d, 0x9b];
const NOISE: Colour = [0xc6, 0x28, 0x28];
const BEHIND_NOISE: Colour = [0xfb, 0xcf, 0xcb];
const EDGE: Colour = [0xf0, 0xa0, 0x10];

/// In pixels, as are the rest.
const MARGIN: usize = 16;
const CLOSE_VIEW: Range<usize> = MARGIN..MARGIN + 300;
const WHOLE_VIEW: Range<usize> = CLOSE_VIEW.end + MARGIN..1_280 - MARGIN;
const WAVE_HEIGHT: usize = 72;
const ROW_HEIGHT: usize = WAVE_HEIGHT + 48;
const KEY_HEIGHT: usize = 44;

pub fn draw(findings: &[Finding]) -> Result<Picture> {
    let mut picture = Picture::new(
        "Speech tracks",
        WHOLE_VIEW.end + MARGIN,
        KEY_HEIGHT + findings.len() * ROW_HEIGHT,
    );
    let mut left = MARGIN;
    for (colour, meaning) in [(WAVE, "sound"), (NOISE, "noise"), (EDGE, "shifted or cut short")] {
        picture.fill(colour, left..left + 12, MARGIN - 2..MARGIN + 10);
        picture.write(INK, [left + 18, MARGIN], meaning);
        left += 42 + LETTER * meaning.len();
    }
    picture.write(FAINT, [left, MARGIN], "Left: the start of each track. Right: all of it.");

    for (finding, top) in findings.iter().zip((KEY_HEIGHT..).step_by(ROW_HEIGHT)) {
        let title = super::line(&finding.title, &finding.remarks(), "clean");
        picture.write(if finding.is_flawed() { NOISE } else { INK }, [MARGIN, top], &title);
        if let Ok(copy) = finding.outcome {
            let frames = copy.track.frames();
            view(&mut picture, copy, frames.min(u64::from(RATE) / 2), CLOSE_VIEW, top + 14)?;
            view(&mut picture, copy, frames, WHOLE_VIEW, top + 14)?;
        }
    }
    Ok(picture)
}

/// Draws the first `frames` of a track, at full scale.
fn view(
    picture: &mut Picture,
    copy: &Checked,
    frames: u64,
    across: Range<usize>,
    top: usize,
) -> Result<()> {
    let down = top..top + WAVE_HEIGHT;
    let column = |frame: u64| (frame.min(frames) * across.len() as u64 / frames.max(1)) as usize;
    picture.fill(PANEL, across.clone(), down.clone());

    let mut is_noise = vec![false; across.len()];
    for burst in copy.bursts().iter().filter(|burst| burst.start < frames) {
        let columns = column(burst.start)..across.len().min(column(burst.end) + 1);
        // However long the track is, a burst must be wide enough to see.
        let (from, to) = (across.start + columns.start, across.start + columns.end);
        picture.fill(BEHIND_NOISE, from - 2..to + 2, down.clone());
        is_noise[columns].fill(true);
    }
    if copy.is_shifted() {
        picture.fill(EDGE, across.start - 5..across.start, down.clone());
    }
    if copy.is_cut_short && frames == copy.track.frames() {
        picture.fill(EDGE, across.end..across.end + 5, down.clone());
    }

    let height = |sample: i16| top + usize::from(i16::MAX.abs_diff(sample)) * WAVE_HEIGHT / 65_536;
    let outline = copy.track.outline(frames, across.len())?;
    for ((x, [low, high]), is_noise) in across.clone().zip(outline).zip(is_noise) {
        picture.fill(if is_noise { NOISE } else { WAVE }, x..x + 1, height(high)..height(low) + 1);
    }

    let steps = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0];
    let fits = |step: &f64| seconds(frames) / step <= across.len() as f64 / 60.0;
    let step = steps.into_iter().find(fits).unwrap_or(seconds(frames) / 4.0);
    for time in (0..).map(|tick| f64::from(tick) * step).take_while(|&time| time < seconds(frames))
    {
        let x = across.start + column((time * f64::from(RATE)) as u64);
        let label = format!("{time:.*} s", usize::from(step < 1.0));
        picture.fill(FAINT, x..x + 1, down.end..down.end + 12);
        if x + 4 + LETTER * label.len() < across.end {
            picture.write(FAINT, [x + 4, down.end + 4], &label);
        }
    }
    Ok(())
}
