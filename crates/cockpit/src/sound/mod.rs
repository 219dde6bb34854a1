//! From the planner's cues and levels to voices.

mod layer;
mod patches;

use std::time::Duration;

use layer::Layer;
pub use patches::PATCHES;
use roomtone::{Engine, InstanceCap, Play, Sound, WhenFull};

use crate::{Cue, Planner, Snapshot, WarpPhase};

/// The cues of one snapshot start this far apart, so that each one's attack is heard, in order.
const SPACING: Duration = Duration::from_millis(80);

/// The most voices of one cue, waiting or sounding. More would be only louder.
const COPIES: usize = 3;

/// A ship's sound: a [`Planner`], and the voices that follow it. Cues play on the effects bus, and
/// layers on the ambience bus.
///
/// ```
/// use roomtone::{Config, Engine};
/// use roomtone_cockpit::{Cockpit, Snapshot, State};
///
/// let mut audio = Engine::offline(Config::default());
/// let mut cockpit = Cockpit::new(&mut audio);
///
/// // Whenever the server's state comes:
/// let state = State { time: 500.0, acceleration: 4.0, max_acceleration: 9.0, ..State::default() };
/// cockpit.receive(&mut audio, &Snapshot { at: 0.0, state: Some(state) });
///
/// // Each frame, with the client's clock:
/// cockpit.update(&mut audio, 0.016);
/// audio.update();
/// ```
#[derive(Debug)]
pub struct Cockpit {
    planner: Planner,
    cues: [Sound; Cue::ALL.len()],
    reactor: Layer,
    engine: Layer,
    mining: Layer,
    warp: Layer,
}

impl Cockpit {
    /// Adds the cockpit's sounds to an engine, which every later call must be given.
    pub fn new(audio: &mut Engine) -> Self {
        let mut add = |name| audio.add_patch(&patches::patch(name)).expect("it has been parsed");
        let cues = Cue::ALL.map(|cue| add(cue.name()));
        let [reactor, engine, mining, warp] =
            ["reactor", "engine", "mining", "warp"].map(|name| Layer::new(add(name)));
        for sound in cues {
            let cap = InstanceCap { max: COPIES, when_full: WhenFull::Refuse };
            audio.set_instance_cap(sound, Some(cap));
        }
        Self { planner: Planner::new(), cues, reactor, engine, mining, warp }
    }

    /// Takes the next snapshot, plays its cues, and gives them in order.
    pub fn receive(&mut self, audio: &mut Engine, snapshot: &Snapshot) -> Vec<Cue> {
        let cues = self.planner.receive(snapshot);
        let played = cues.chunk_by(PartialEq::eq).flat_map(|copies| copies.iter().take(COPIES));
        for (&cue, place) in played.zip(0..) {
            let start = audio.after(SPACING * place);
            audio.play(self.cues[cue as usize], Play::flat().start_at(start));
        }
        cues
    }

    /// Moves the layers to their levels at `at`, on the client's clock. Call it on every frame,
    /// since this is what fades them out when no snapshots come.
    pub fn update(&mut self, audio: &mut Engine, at: f64) {
        let levels = self.planner.levels(at);
        self.reactor.follow(audio, levels.map(|_| []));
        self.engine.follow(audio, levels.map(|levels| [("thrust", levels.thrust)]));
        // Each further miner adds less than the one before.
        let miners = levels.map(|levels| levels.miners).filter(|&miners| miners > 0);
        self.mining.follow(audio, miners.map(|miners| [("effort", 1.0 - 1.0 / miners as f32)]));
        let drive = levels.and_then(|levels| match levels.warp {
            WarpPhase::Idle => None,
            WarpPhase::Charging(charge) => Some([("charge", charge), ("travel", 0.0)]),
            WarpPhase::Travelling => Some([("charge", 1.0), ("travel", 1.0)]),
        });
        self.warp.follow(audio, drive);
    }

    /// Stops its voices and removes its sounds. A cockpit that is only dropped hums on.
    pub fn unload(self, audio: &mut Engine) {
        let layers = [self.reactor, self.engine, self.mining, self.warp].map(|layer| layer.sound);
        for sound in self.cues.into_iter().chain(layers) {
            audio.unload(sound);
        }
    }
}
