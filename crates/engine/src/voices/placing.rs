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
    /// How many there have been, and how many there had been when the simulator was last told.
    pub count: u64,
    pub simulated: u64,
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

    /// Sends the mixer all that has changed, some `seconds` after the last time.
    pub fn send(&mut self, environment: &mut Environment, seconds: f32) {
        self.follow_level(environment, seconds);
        self.delay_starts(environment);
        self.expendable.forget();

        // A filter's sweep changes the tone of a level's reverb.
        let has_tones = || environment.level.frames().is_some() && self.console.has_effects();
        let is_shifting = self.review.shifting_until.is_some()
            && (!self.budget.covers(self.len()) || has_tones());
        if !(self.needs_review(environment) || self.review.has_vacancy || is_shifting) {
            return self.console.remote().send(|_| 0);
        }
        let (judge, is_behind) = (Judge::new(&self.console), self.review.is_behind(environment));
        let records = self.records.values_as_mut_slice();
        for record in records.iter_mut().filter(|record| is_behind || record.has_moved) {
            record.place(environment.place(&record.spatial, &record.heard, record.placed.listener));
            if let Some(aux) = &mut record.aux {
                environment.place_aux_sends(aux, &record.spatial, &record.heard, &record.placed);
            }
        }
        self.budget.choose(records, &judge);
        self.streams.get().review(&self.records);
        self.send_reflections(environment);
        if self.has_aux_sends {
            self.send_aux_sends();
        }

        let Self { console, records, budget, review, .. } = self;
        let shifting_until = review.shifting_until.max(Some(console.buses_settle()));
        *review = Review {
            // While the audio thread is stalled nothing is sent, and so another review is due.
            is_requested: console.remote().is_stalled(),
            has_vacancy: false,
            shifting_until: shifting_until.filter(|&time| time > judge.now),
            environment: environment.revision(),
            buses: console.bus_revision(),
            count: review.count + 1,
            simulated: review.simulated,
        };
        console
            .remote()
            .send(|placements| budget.dispatch(records.values_as_mut_slice(), placements));
    }
}
