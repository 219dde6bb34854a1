//! Smooths a voice's main path between the simulator's updates.

use glam::{Vec3, Vec3A};

use super::Frames;
use crate::space::Bend;

/// Seconds for the main path to go 63% of the way to what was found. That hides the steps between
/// one update of the simulator and the next.
const EASING: f32 = 0.06;
/// While the listener or the source moves, the main path changes by at most 14 dB a metre, or 12 dB a
/// second if that is more. So walking into an edge's shadow makes no step. It may lag by some 12 dB
/// for that, or by 3 dB just after a door has moved. All are shares of the fourth root of a gain.
const SLEW_A_METRE: f32 = 0.4;
const LEAST_SLEW_A_SECOND: f32 = 0.35;
const LAGS: [f32; 2] = [0.33, 0.09];
/// In metres a second.
const AT_REST: f32 = 0.05;
/// It has arrived once no level is further off than this share, and no corner than this distance.
const ARRIVED: f32 = 2e-3;
const ARRIVED_METRES: f32 = 0.005;

/// The main path, with those that are merged into it.
#[derive(Clone, Copy, PartialEq)]
pub struct Main {
    /// Amplitudes by band, where the free field is 1.
    pub gains: Vec3A,
    /// The same for a send into one of the engine's or the game's reverbs.
    pub send: Vec3A,
    pub bend: Bend,
}

/// A main path on its way to what was last found.
pub struct Eased {
    pub target: Main,
    pub now: Main,
    /// The listener and the source, at the last update.
    ends: [Vec3; 2],
    /// How far they have moved, in metres, forgotten over [`EASING`].
    travel: f32,
}

impl Eased {
    /// A free field between two ends.
    pub fn new(ends: [Vec3; 2]) -> Self {
        let main = Main { gains: Vec3A::ONE, send: Vec3A::ONE, bend: Bend::NONE };
        Self { target: main, now: main, ends, travel: 0.0 }
    }

    /// Eases the main path for one update, with the listener and the source at `ends`. Says whether that changed anything.
    #[inline]
    pub fn ease(&mut self, easing: Easing, ends: [Vec3; 2]) -> bool {
        let last = std::mem::replace(&mut self.ends, ends);
        let moved = last[0].distance(ends[0]) + last[1].distance(ends[1]);
        let travel = (self.travel + moved * easing.metres_per_unit) * (1.0 - easing.amount);
        // It would otherwise fade into denormals, or stay infinite.
        self.travel = if travel > 1e-6 { travel.min(1e3) } else { 0.0 };
        if self.now == self.target {
            return false;
        }
        let (Main { gains, send, bend }, to) = (self.now, self.target);
        let is_far = (to.gains - gains).abs().cmpgt(to.gains.max(gains) * ARRIVED).any()
            || (to.send - send).abs().cmpgt(to.send.max(send) * ARRIVED).any()
            || (to.bend.share - bend.share).abs() > ARRIVED
            || to.bend.corners[0].distance(bend.corners[0]) * easing.metres_per_unit
                > ARRIVED_METRES;
        self.now = if is_far {
            let corners =
                [0, 1].map(|end| bend.corners[end].lerp(to.bend.corners[end], easing.amount));
            let share = bend.share + (to.bend.share - bend.share) * easing.amount;
            let speed = self.travel / EASING;
            let slew = (SLEW_A_METRE * speed).max(LEAST_SLEW_A_SECOND) * easing.seconds;
            let lag = if speed > AT_REST { easing.lag } else { 0.0 };
            // On a scale of loudness, so that a fall by 40 dB takes little longer than a rise.
            let eased = |from: Vec3A, to: Vec3A| {
                let [from, to] = [from, to].map(|it| it.sqrt().sqrt());
                let near = (to - from).clamp(-lag * from, lag * from);
                let slewed = (near * easing.amount).clamp(-slew * from, slew * from);
                let root = from + slewed + (to - from - near) * easing.amount;
                (root * root) * (root * root)
            };
            Main {
                gains: eased(gains, to.gains),
                send: eased(send, to.send),
                bend: Bend { corners, share },
            }
        } else {
            to
        };
        true
    }
}

/// One update's share of the way to a target.
#[derive(Clone, Copy)]
pub struct Easing {
    amount: f32,
    seconds: f32,
    lag: f32,
    metres_per_unit: f32,
}

impl Easing {
    pub fn new(seconds: f32, frames: &Frames, has_level_changed: bool) -> Self {
        Self {
            amount: 1.0 - (-seconds / EASING).exp(),
            seconds,
            lag: LAGS[usize::from(has_level_changed)],
            metres_per_unit: frames.metres_per_unit(),
        }
    }
}
