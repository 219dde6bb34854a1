//! Finding the flaws of rips, each alone and against each other.

mod align;
pub(crate) mod survey;

use std::collections::BTreeMap;
use std::ops::Range;

use survey::Survey;

use crate::{Error, RATE, Rip, Track};

/// A track is shifted if it sounds within this many frames of its start: 30 ms.
const LEAD_IN: u64 = RATE as u64 * 30 / 1_000;
/// It is cut short if it sounds within this many of its end: 50 ms.
const LEAD_OUT: u64 = RATE as u64 * 50 / 1_000;

/// One rip's copy of a track, and what is wrong with it.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Which of the rips it is in.
    pub rip: usize,
    /// The track.
    pub track: Track,
    /// Whether speech already sounds at its start.
    pub starts_sounding: bool,
    /// Whether speech still sounds at its end, or goes on for longer in another copy.
    pub is_cut_short: bool,
    /// By how many frames its sound comes later than the best copy's. `None` if the two are not
    /// alike, or one is silent.
    pub offset: Option<i64>,
    pub(crate) survey: Survey,
}

impl Checked {
    pub(crate) fn new(rip: usize, track: Track) -> Result<Self, Error> {
        let survey = Survey::of(&track)?;
        Ok(Self {
            rip,
            starts_sounding: survey.sound.is_some_and(|(first, _)| first <= LEAD_IN),
            is_cut_short: survey.sound.is_some_and(|(_, last)| last + LEAD_OUT >= track.frames()),
            offset: Some(0),
            survey,
            track,
        })
    }

    /// The frames that are digital noise, in order.
    pub fn bursts(&self) -> &[Range<u64>] {
        &self.survey.bursts
    }

    /// Whether it has no sound but its bursts. That is no flaw.
    pub fn is_silent(&self) -> bool {
        self.survey.sound.is_none()
    }

    /// Whether it starts in the middle of speech, or is offset against the best copy.
    pub fn is_shifted(&self) -> bool {
        self.starts_sounding || self.offset.is_some_and(|offset| offset != 0)
    }

    /// Whether anything at all is wrong with it.
    pub fn is_flawed(&self) -> bool {
        self.is_damaged() || self.track.is_swapped() || self.is_shifted() || self.is_cut_short
    }

    pub(crate) fn is_damaged(&self) -> bool {
        !self.bursts().is_empty() || !self.track.stray_bytes().is_empty()
    }

    pub(crate) fn has_bad_edge(&self) -> bool {
        self.starts_sounding || self.is_cut_short
    }
}

/// Every rip's copy of one track.
#[derive(Clone, Debug, Default)]
pub struct Copies {
    /// The best is first: it has the most of the speech in its place. Noise does not count here.
    pub checked: Vec<Checked>,
    /// The rips whose copies could not be read, and why.
    pub unreadable: Vec<(usize, Error)>,
}

/// Checks every track of one or more rips of a disc, and gives the results by track number.
pub fn check(rips: &[Rip]) -> BTreeMap<u8, Copies> {
    let mut tracks = survey_all(rips);
    let bad_edges = count_bad_edges(&tracks, rips.len());
    tracks.values_mut().for_each(|copies| copies.compare(&bad_edges));
    tracks
}

/// Checks each copy alone, and leaves them in the order of the rips.
pub(crate) fn survey_all(rips: &[Rip]) -> BTreeMap<u8, Copies> {
    let mut tracks = BTreeMap::<u8, Copies>::new();
    for (index, rip) in rips.iter().enumerate() {
        for number in rip.numbers() {
            let copies = tracks.entry(number).or_default();
            match rip.track(number).and_then(|track| Checked::new(index, track)) {
                Ok(checked) => copies.checked.push(checked),
                Err(error) => copies.unreadable.push((index, error)),
            }
        }
    }
    tracks
}

/// For each rip, how many of its tracks begin or end in speech. A rip with many is likely to be
/// shifted even where a cut happens to fall between two words.
pub(crate) fn count_bad_edges(tracks: &BTreeMap<u8, Copies>, rips: usize) -> Vec<usize> {
    let mut counts = vec![0; rips];
    for copy in tracks.values().flat_map(|copies| &copies.checked) {
        counts[copy.rip] += usize::from(copy.has_bad_edge());
    }
    counts
}

impl Copies {
    /// Puts the best first, and measures the others against it.
    pub(crate) fn compare(&mut self, bad_edges: &[usize]) {
        let rank = |it: &Checked| {
            let is_lost = it.is_silent() || it.offset.is_none();
            (is_lost, it.starts_sounding, it.is_cut_short, bad_edges[it.rip], it.rip)
        };
        self.checked.sort_by_key(rank);
        let Some((best, others)) = self.checked.split_first_mut() else {
            return;
        };
        for copy in others {
            copy.offset = align::offset(best, copy).unwrap_or_else(|error| {
                self.unreadable.push((copy.rip, error));
                None
            });
        }
        self.find_early_ends();
        self.checked.sort_by_key(rank);
        let origin = self.checked[0].offset.unwrap_or(0);
        for offset in self.checked.iter_mut().filter_map(|copy| copy.offset.as_mut()) {
            *offset -= origin;
        }
    }

    /// A cut that fell between two words, or was padded with silence, shows only beside a copy that
    /// goes on. A shifted copy does not count, as it may go on into the next track's speech.
    fn find_early_ends(&mut self) {
        let end = |copy: &Checked| Some(copy.survey.sound.filter(|_| copy.offset == Some(0))?.1);
        let latest = self.checked.iter().filter_map(end).max().unwrap_or(0);
        for copy in &mut self.checked {
            let hidden_until = copy.bursts().last().map_or(0, |burst| burst.end);
            copy.is_cut_short |=
                end(copy).is_some_and(|it| it.max(hidden_until) + LEAD_OUT < latest);
        }
    }
}
