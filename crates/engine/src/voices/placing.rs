//! The voices' share of an update: placing them, choosing the real ones, and sending the batch.

use super::Voices;
use super::choice::Judge;
use crate::console::Time;
use crate::environment::Environment;

/// Whether the next update must go over the voices. In a frame with no change, it does not.
#[derive(Default)]
pub struct Review {
    /// Some voice has changed.
    is_requested: bool,
    /// A voice has ended while others were virtual.
    has_vacancy: bool,
    /// Ranks shift by themselves until then, with tweens and starts that are to come.
    shifting_until: Option<Time>,
    /// The revisions of the environment and of the buses at the last review.
    environment: u64,
    buses: u64,
    /// How many there have been.
    pub count: u64,
}

impl Review {
    #[inline]
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// Asks for one now, and for one in each update until `time` if there are virtual voices.
    pub fn request_until(&mut self, time: Time) {
        self.request();
        self.shifting_until = self.shifting_until.max(Some(time));
    }

    /// This is no reason for an offline render to update early, since when it is noticed depends
    /// on how the rendering is divided.
    pub fn note_vacancy(&mut self) {
        self.has_vacancy = true;
    }

    /// Whether every voice's mix is out of date.
    pub fn is_behind(&self, environment: &Environment) -> bool {
        self.environment != environment.revision()
    }
}

impl Voices {
    /// Whether the game has changed any voice or bus, or anything that they depend on.
    pub fn has_changes(&mut self, environment: &Environment) -> bool {
        self.needs_review(environment) || self.console.remote().has_commands()
    }

    fn needs_review(&self, environment: &Environment) -> bool {
        self.review.is_requested
            || self.review.is_behind(environment)
            || self.review.buses != self.console.bus_revision()
    }

    /// Drops what the last level did to each voice.
    pub fn leave_level(&mut self) {
        self.records.values_mut().for_each(|record| record.paths = None);
    }

    /// Sends the mixer all that has changed, some `seconds` after the last time.
    pub fn send(&mut self, environment: &mut Environment, seconds: f32) {
        let has_changed = self.review.is_behind(environment);
        let records = self.records.values_as_mut_slice();
        if environment.propagate(records, seconds, has_changed, &mut self.console) {
            self.review.request();
        }
        self.expendable.forget();

        let is_shifting = self.review.shifting_until.is_some() && !self.budget.covers(self.len());
        if !(self.needs_review(environment) || self.review.has_vacancy || is_shifting) {
            return self.console.remote().send(|_| 0);
        }
        let Self { console, records, budget, review, streams, .. } = self;
        let (judge, is_behind) = (Judge::new(console), review.is_behind(environment));
        let shifting_until = review.shifting_until.max(Some(console.buses_settle()));
        let next = Review {
            shifting_until: shifting_until.filter(|&time| time > judge.now),
            environment: environment.revision(),
            buses: console.bus_revision(),
            count: review.count + 1,
            ..Review::default()
        };
        // This is not called while the audio thread is stalled, and the review then stays due.
        console.remote().send(|placements| {
            for record in records.values_mut().filter(|record| is_behind || record.has_moved) {
                record.place(environment.place(&record.spatial, record.occlusion()));
            }
            budget.choose(records.values_as_mut_slice(), &judge);
            streams.get().review(records);
            *review = next;
            budget.dispatch(records.values_as_mut_slice(), placements)
        });
    }
}
