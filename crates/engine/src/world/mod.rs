//! What sounds by itself as the listener moves about: creatures and places.

mod ambience;
mod areas;
mod beds;
mod calling;
mod emitters;

use std::time::Duration;

use fastrand::Rng;

use crate::console::Time;
use crate::environment::Environment;
use crate::tracked::Tracked;
use crate::voices::Voices;
use crate::{Emitter, Frame};
pub use ambience::Ambience;
use areas::Areas;
use beds::Beds;
pub use calling::{Calling, EmitterKind};
use emitters::Emitters;
pub(crate) use emitters::Motion;

/// Calls are planned no further ahead than this, as each takes up a voice from then on.
const FURTHEST_AHEAD: Duration = Duration::from_secs(2);

pub struct World {
    pub emitters: Tracked<Emitters>,
    pub areas: Tracked<Areas>,
    beds: Beds,
    /// How long before its start a call is decided.
    lookahead: Duration,
    /// The latest time that areas have been planned for.
    planned_to: Time,
    /// As of the last update.
    revision: u64,
}

impl World {
    pub fn new(seeds: Rng, lookahead: Duration) -> Self {
        Self {
            emitters: Tracked::new(Emitters::new(seeds)),
            areas: Tracked::default(),
            beds: Beds::default(),
            lookahead: lookahead.min(FURTHEST_AHEAD),
            planned_to: Time::START,
            revision: 0,
        }
    }

    /// Whether the game has changed any emitter or area since the last update.
    pub fn has_changes(&self) -> bool {
        self.revision != self.emitters.revision() + self.areas.revision()
    }

    pub fn update(&mut self, voices: &mut Voices, environment: &mut Environment) {
        let clock = voices.console.clock();
        self.plan_areas(clock.now, voices, environment);
        self.beds.begin_fades(voices, environment);
        let horizon = clock.after(self.lookahead);
        self.emitters.play_calls(horizon, |_, _, _| {}, voices, environment);
        self.revision = self.emitters.revision() + self.areas.revision();
    }

    /// Decides what is heard up to `frame`. `locate` may first move each emitter that is due.
    pub fn plan(
        &mut self,
        frame: Frame,
        locate: impl FnMut(Emitter, Frame, &mut Motion),
        voices: &mut Voices,
        environment: &mut Environment,
    ) {
        let clock = voices.console.clock();
        let time = clock.time_of(frame).min(clock.after(FURTHEST_AHEAD));
        self.plan_areas(time, voices, environment);
        self.emitters.untracked().play_calls(time, locate, voices, environment);
    }

    /// Plans what areas do at `time`, unless a later one has been planned.
    fn plan_areas(&mut self, time: Time, voices: &mut Voices, environment: &mut Environment) {
        if time >= self.planned_to {
            self.planned_to = time;
            if self.areas.is_empty() && self.beds.is_idle() {
                return;
            }
            let clock = voices.console.clock();
            let requests = self.areas.untracked().follow(&environment.listeners, time, &clock);
            self.beds.plan(&requests, time, voices, environment);
        }
    }
}
