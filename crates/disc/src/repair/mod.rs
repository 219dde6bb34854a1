//! Writing one good rip from one or more flawed ones.

mod plan;
mod shift;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

pub use plan::Patch;
use plan::Plan;

use crate::check::{count_bad_edges, survey_all};
use crate::writing::Folder;
use crate::{Checked, Copies, Error, Rip};

/// Whether [`repair`] may move speech within its tracks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shift {
    /// Each track keeps the timing of its best copy.
    #[default]
    None,
    /// A copy with no flaw is taken whatever its timing. Where there is none, and speech runs from
    /// one track into the next, the first rip is cut anew so that its borders fall in pauses.
    Automatic,
    /// The first rip's sound moves this many frames later, from each track into the next.
    Frames(i64),
}

/// What was done to write one track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repaired {
    /// Which of the rips it was taken from, but for its patches.
    pub rip: usize,
    /// Whether that copy's byte order had to be put right.
    pub was_swapped: bool,
    /// By how many frames its sound was moved later.
    pub shift: i64,
    /// What was taken from other rips, in order.
    pub patches: Vec<Patch>,
    /// The bursts that no rip had a clean copy of, in order.
    pub silenced: Vec<Range<u64>>,
    /// The rips whose copies were not alike enough to use.
    pub unlike: Vec<usize>,
    /// Whether speech still sounds at its start.
    pub starts_sounding: bool,
    /// Whether it is still cut short.
    pub is_cut_short: bool,
    /// How many bytes it still has after its last whole frame.
    pub stray_bytes: usize,
}

/// Writes every track that any of `rips` has into `folder`, as `trackNN.cdr`. Gives what was done
/// to each, or why it could not be read or written.
///
/// # Errors
///
/// If the folder cannot be made, a track would replace an input, or a shift would move speech off
/// the end of the disc. Nothing is then written.
pub fn repair(
    rips: &[Rip],
    folder: &Path,
    shift: Shift,
) -> Result<BTreeMap<u8, Result<Repaired, Error>>, Error> {
    let mut tracks = survey_all(rips);
    // Copies are ranked as they were ripped: an estimated shift is worse than a rip that needs none.
    let mut bad_edges = count_bad_edges(&tracks, rips.len());
    let shifts = realign(&mut tracks, rips, shift)?;
    let folder = Folder::create(folder, rips)?;
    if let Shift::Frames(_) = shift {
        bad_edges = count_bad_edges(&tracks, rips.len());
    }
    let mend = |(number, mut copies): (u8, Copies)| {
        copies.compare(&bad_edges);
        let outcome = write(&folder, number, copies, shift == Shift::Automatic);
        let shift = |it: &Repaired| shifts.get(&number).filter(|_| it.rip == 0).copied();
        (number, outcome.map(|it| Repaired { shift: shift(&it).unwrap_or(0), ..it }))
    };
    Ok(tracks.into_iter().map(mend).collect())
}

/// Shifts the first rip's copies, and gives the frames by which each track was moved.
fn realign(
    tracks: &mut BTreeMap<u8, Copies>,
    rips: &[Rip],
    shift: Shift,
) -> Result<BTreeMap<u8, i64>, Error> {
    let first_copy = |(&number, copies): (&u8, &Copies)| {
        Some((number, copies.checked.first().filter(|copy| copy.rip == 0)?.clone()))
    };
    let copies = Vec::from_iter(tracks.iter().filter_map(first_copy));
    let mut shifts = BTreeMap::new();
    for group in copies.chunk_by(|one, next| one.0 + 1 == next.0) {
        let (numbers, mut group): (Vec<u8>, Vec<Checked>) = group.iter().cloned().unzip();
        let (run, frames) = match shift {
            Shift::None => break,
            Shift::Automatic => {
                let run = shift::shifted_run(&group);
                (run.clone(), shift::estimate(&group[run])?.unwrap_or(0))
            }
            Shift::Frames(frames) if shift::loses_sound(&group, frames) => {
                let (number, edge) = if frames < 0 {
                    (numbers[0], "start")
                } else {
                    (numbers[group.len() - 1], "end")
                };
                let cause =
                    format!("that shift would move speech off the {edge} of track {number}");
                return Err(Error::unusable(rips[0].path(), cause));
            }
            Shift::Frames(frames) => (0..group.len(), frames),
        };
        shift::apply(&mut group[run.clone()], frames)?;
        for (number, copy) in numbers[run.clone()].iter().zip(group.drain(run)) {
            tracks.entry(*number).or_default().checked[0] = copy;
            shifts.insert(*number, frames);
        }
    }
    Ok(shifts)
}

fn write(folder: &Folder, number: u8, copies: Copies, may_move: bool) -> Result<Repaired, Error> {
    let Some(best) = copies.checked.first() else {
        return Err(copies.unreadable[0].1.clone());
    };
    // A whole copy is better than a patched one: it also lacks any damage too slight to be found.
    let can_stand_in = |copy: &&Checked| {
        let has_same_timing = copy.offset == Some(0) && copy.track.frames() >= best.track.frames();
        let fits = has_same_timing || may_move && copy.offset.is_some();
        fits && !copy.is_damaged()
            && (!copy.has_bad_edge() || best.has_bad_edge() && has_same_timing)
    };
    let base = copies.checked.iter().find(can_stand_in).unwrap_or(best);
    let plan = Plan::new(base, &copies.checked)?;
    folder.write(number, &plan.track, |first, piece| plan.edit(first, piece))?;
    let unlike = copies.checked.iter().filter(|it| it.offset.is_none() && !it.is_silent());
    Ok(Repaired {
        rip: base.rip,
        was_swapped: base.track.is_swapped(),
        shift: 0,
        unlike: unlike.map(|copy| copy.rip).collect(),
        starts_sounding: base.starts_sounding,
        is_cut_short: plan.is_cut_short,
        stray_bytes: plan.track.stray_bytes().len(),
        patches: plan.patches,
        silenced: plan.silences,
    })
}
