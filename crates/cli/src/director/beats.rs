//! The cues that start on a beat, whose time is known only as it comes.

use std::collections::{BTreeMap, VecDeque};

use roomtone::{Beat, Engine};

use crate::scene::{self, Cue, OnBeats, Time};

/// The indices of the cues that are waiting on each clock, soonest first.
pub struct Waiting<'a>(BTreeMap<&'a str, VecDeque<(f64, usize)>>);

impl<'a> Waiting<'a> {
    pub fn new(cues: impl Iterator<Item = &'a Cue>) -> Self {
        let mut clocks = BTreeMap::<_, VecDeque<_>>::new();
        for (index, beats) in
            cues.enumerate().filter_map(|(index, cue)| Some((index, cue.beats.as_ref()?)))
        {
            clocks
                .entry(&*beats.clock)
                .or_default()
                .extend(beats.start.map(|(count, _)| (count, index)));
        }
        clocks.values_mut().for_each(|it| it.make_contiguous().sort_by(|a, b| a.0.total_cmp(&b.0)));
        Self(clocks)
    }

    /// Takes a cue that is due within `lead`, and says how soon.
    pub fn next(&mut self, engine: &Engine, lead: Time) -> Option<(usize, Time)> {
        self.0.iter_mut().find_map(|(clock, cues)| {
            let beat = Beat { bus: engine.bus_named(clock)?, count: cues.front()?.0 };
            let wait = Some(scene::time(engine.time_until(beat)?.as_secs_f64()))
                .filter(|&it| it <= lead)?;
            Some((cues.pop_front()?.1, wait))
        })
    }
}

impl OnBeats {
    /// A count and a length in beats, with the count on its clock.
    pub fn on_clock(&self, engine: &Engine, fade: Option<(f64, f64)>) -> Option<(Beat, f64)> {
        let (count, beats) = fade?;
        Some((Beat { bus: engine.bus_named(&self.clock)?, count }, beats))
    }
}
