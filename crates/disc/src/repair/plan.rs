//! What to take from which copy of a track.

use std::ops::Range;

use crate::noise::{FADE, join, silence};
use crate::{Checked, Error, Frame, RATE, Track};

/// How far past a burst its damage is followed, by where two copies differ.
const FOLLOWED: usize = RATE as usize / 2;
/// Copies have come together again once this many frames in a row agree.
const AGREEING: usize = 64;

/// Frames of a track that were taken from another rip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Where they lie in the track that was written.
    pub frames: Range<u64>,
    /// Which of the rips they came from.
    pub rip: usize,
}

pub struct Plan<'a> {
    base: &'a Checked,
    /// The base, made longer if another copy has its lost end.
    pub track: Track,
    pub is_cut_short: bool,
    pub patches: Vec<Patch>,
    pub silences: Vec<Range<u64>>,
    /// The other copies, each moved into line with the base.
    donors: Vec<Donor>,
}

struct Donor {
    rip: usize,
    track: Track,
    /// In the base's frames, as are the rest.
    end: u64,
    /// What it has that is clean, in order.
    clean: Vec<Range<u64>>,
    is_cut_short: bool,
}

impl Donor {
    fn new(copy: &Checked, base: &Checked) -> Option<Self> {
        let lag = copy.offset? - base.offset?;
        let moved = |frame: u64| frame.saturating_add_signed(-lag);
        let end = moved(copy.track.frames());
        // A copy that was cut short may have been padded with silence.
        let last_sound = copy.survey.sound.filter(|_| copy.is_cut_short).map(|it| moved(it.1));
        let guarded = |burst: &Range<u64>| {
            moved(burst.start.saturating_sub(FADE as u64))..moved(burst.end + FADE as u64)
        };
        let clean = without(moved(0)..last_sound.unwrap_or(end), copy.bursts().iter().map(guarded));
        let track = copy.track.part(lag, end);
        Some(Self { rip: copy.rip, track, end, clean, is_cut_short: copy.is_cut_short })
    }
}

impl<'a> Plan<'a> {
    pub fn new(base: &'a Checked, copies: &[Checked]) -> Result<Self, Error> {
        let others = copies.iter().filter(|copy| copy.rip != base.rip);
        let mut plan = Self {
            base,
            track: base.track.clone(),
            is_cut_short: base.is_cut_short,
            patches: Vec::new(),
            silences: base.bursts().to_vec(),
            donors: others.filter_map(|copy| Donor::new(copy, base)).collect(),
        };
        plan.add_lost_end();
        for donor in &plan.donors {
            let mut left = Vec::new();
            for gap in &plan.silences {
                let meets = |clean: &&Range<u64>| clean.start < gap.end && gap.start < clean.end;
                let mut taken = Vec::new();
                for clean in donor.clean.iter().filter(meets) {
                    let damage = widened(gap, &plan.track, &donor.track)?;
                    taken.push(damage.start.max(clean.start)..damage.end.min(clean.end));
                }
                left.extend(without(gap.clone(), taken.iter().cloned()));
                plan.patches
                    .extend(taken.into_iter().map(|frames| Patch { frames, rip: donor.rip }));
            }
            plan.silences = left;
        }
        plan.patches.sort_by_key(|patch| patch.frames.start);
        Ok(plan)
    }

    /// Marks the end of a track that was cut short as damage, if another copy can supply it.
    fn add_lost_end(&mut self) {
        let Some((_, last_sound)) = self.base.survey.sound.filter(|_| self.is_cut_short) else {
            return;
        };
        if let Some(donor) = self.donors.iter().find(|it| !it.is_cut_short && it.end > last_sound) {
            self.track = self.track.part(0, donor.end.max(self.track.frames()));
            self.silences.push(last_sound..donor.end);
            self.silences.sort_by_key(|gap| gap.start);
            for gap in std::mem::take(&mut self.silences) {
                join(&mut self.silences, gap, 0);
            }
            self.is_cut_short = false;
        }
    }

    /// Mends the piece of the track that begins on frame `first`.
    pub fn edit(&self, first: u64, piece: &mut [Frame]) -> Result<(), Error> {
        let length = piece.len() as u64;
        let clamp = |frame: u64| frame.saturating_sub(first).min(length) as usize;
        for donor in &self.donors {
            for Patch { frames, .. } in self.patches.iter().filter(|it| it.rip == donor.rip) {
                let part = &mut piece[clamp(frames.start)..clamp(frames.end)];
                donor.track.read(frames.start.max(first) as i64, part)?;
            }
        }
        for gap in &self.silences {
            silence(piece, gap.start as i64 - first as i64..gap.end as i64 - first as i64);
        }
        Ok(())
    }
}

/// `gap`, and all that adjoins it in which the copies differ. Data can be too quiet to be noticed.
fn widened(gap: &Range<u64>, base: &Track, donor: &Track) -> Result<Range<u64>, Error> {
    let differences = |first: i64| -> Result<Vec<bool>, Error> {
        let [mut one, mut other] = [(); 2].map(|()| vec![[0; 2]; FOLLOWED]);
        base.read(first, &mut one)?;
        donor.read(first, &mut other)?;
        Ok(one.iter().zip(other).map(|(one, other)| *one != other).collect())
    };
    // Copies that never agree were not made bit for bit, so a difference means nothing.
    let reach = |differs: &[bool]| {
        differs.windows(AGREEING).position(|run| !run.contains(&true)).unwrap_or(0) as u64
    };
    let mut before = differences(gap.start as i64 - FOLLOWED as i64)?;
    before.reverse();
    let end = (gap.end + reach(&differences(gap.end as i64)?)).min(base.frames());
    Ok(gap.start.saturating_sub(reach(&before))..end)
}

/// What is left of `whole` between `holes`, which are in order.
fn without(whole: Range<u64>, holes: impl Iterator<Item = Range<u64>>) -> Vec<Range<u64>> {
    let (mut parts, mut start) = (Vec::new(), whole.start);
    for hole in holes.chain(std::iter::once(whole.end..whole.end)) {
        parts.extend(Some(start..hole.start.min(whole.end)).filter(|part| !part.is_empty()));
        start = start.max(hole.end);
    }
    parts
}
