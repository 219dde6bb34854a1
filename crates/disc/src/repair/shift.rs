//! Cutting a rip's tracks anew, where its borders fell in the wrong places.
//!
//! Tracks lie end to end on a disc. So what a shifted track lacks is in its neighbour.

use crate::check::survey::{BLOCK, level};
use crate::{Checked, Error, Muted, RATE, Track};

/// In blocks: the largest shift that is looked for, of 5 s.
const FURTHEST: usize = 5 * RATE as usize / BLOCK;
/// In blocks: the silence that a border needs on each side, of 0.1 s, and the most that counts.
const CLEAR: usize = RATE as usize / 10 / BLOCK;
const AMPLE: usize = 10 * CLEAR;

fn joined(run: &[Checked]) -> Track {
    Track::join(run.iter().map(|copy| &copy.track))
}

/// Moves the sound of consecutive tracks `frames` later, and keeps their lengths.
pub fn apply(run: &mut [Checked], frames: i64) -> Result<(), Error> {
    let (whole, mut start) = (joined(run), -frames);
    for copy in run {
        *copy = Checked::new(copy.rip, copy.track.refilled(&whole, start))?;
        start += copy.track.frames() as i64;
    }
    Ok(())
}

/// Whether a shift would move sound off either end of the tracks.
pub fn loses_sound(run: &[Checked], frames: i64) -> bool {
    let mut start = frames;
    let length = joined(run).frames() as i64;
    run.iter().any(|copy| {
        let place = start;
        start += copy.track.frames() as i64;
        let is_outside = |frame: u64| !(0..length).contains(&(place + frame as i64));
        copy.survey.sound.is_some_and(|(first, last)| is_outside(first) || is_outside(last))
    })
}

/// The part of a run of consecutive tracks that seems shifted, because speech crosses its borders.
pub fn shifted_run(group: &[Checked]) -> std::ops::Range<usize> {
    let is_crossed = |&next: &usize| group[next - 1].is_cut_short && group[next].starts_sounding;
    match Vec::from_iter((1..group.len()).filter(is_crossed))[..] {
        [] => 0..0,
        // The other borders may well have fallen between words.
        ref crossed if 3 * crossed.len() >= group.len() - 1 => 0..group.len(),
        ref crossed => crossed[0] - 1..crossed[crossed.len() - 1] + 1,
    }
}

/// The shift that puts every border furthest into a pause and loses no sound, if there is one.
pub fn estimate(run: &[Checked]) -> Result<Option<i64>, Error> {
    const SPAN: usize = 2 * FURTHEST + 1;
    let whole = joined(run);
    let threshold = run.iter().map(|copy| copy.survey.threshold).max().unwrap_or(0);
    let ends = run.iter().scan(0, |end, copy| {
        *end += copy.track.frames() as i64;
        Some(*end)
    });
    // Whether any border would fall on sound, for each block that the borders could move to.
    let mut is_sounding = [false; SPAN];
    let mut frames = vec![[0; 2]; SPAN * BLOCK];
    for border in [0].into_iter().chain(ends) {
        let around = whole.part(border - (FURTHEST * BLOCK) as i64, frames.len() as u64);
        Muted::new(around).read(0, &mut frames)?;
        for (is_sounding, block) in is_sounding.iter_mut().zip(frames.chunks(BLOCK)) {
            *is_sounding |= level(block) > threshold;
        }
    }
    let clearance = |place: usize| {
        let is_near = |distance: usize| {
            is_sounding[place.saturating_sub(distance)]
                || is_sounding[(place + distance).min(SPAN - 1)]
        };
        (0..AMPLE).position(is_near).unwrap_or(AMPLE)
    };
    let shift = |place: usize| (FURTHEST as i64 - place as i64) * BLOCK as i64;
    let choices = (0..SPAN).map(|place| (clearance(place), shift(place)));
    let usable =
        choices.filter(|&(clearance, shift)| clearance >= CLEAR && !loses_sound(run, shift));
    Ok(usable.max_by_key(|&(clearance, shift)| (clearance, -shift.abs())).map(|best| best.1))
}
