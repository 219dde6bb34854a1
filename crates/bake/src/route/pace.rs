//! Gives each point of a walk its time and heading.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec3Swizzles};

use super::ground::Ground;
use super::{Gait, Waypoint};

/// Radians a second. The walker slows down for a bend that would need more.
const FASTEST_TURN: f32 = 1.5 * PI;
/// The most that the head turns during a step. Any more, it turns on the spot first.
const SHARPEST_STEP: f32 = PI / 8.0;
/// Seconds of standing still, at the start and after a jump.
const PAUSE: f32 = 0.5;
/// A fall or a climb goes this many times as fast as a walk.
const PLUNGE: f32 = 2.0;

pub fn timed(ground: &Ground, legs: impl Iterator<Item = Vec<Vec3>>, speed: f32) -> Vec<Waypoint> {
    let mut points: Vec<Waypoint> = Vec::new();
    for leg in legs {
        let heading = leg.windows(2).find_map(|it| heading_of(it[1] - it[0])).unwrap_or(0.0);
        let (seconds, gait) =
            points.last().map_or((0.0, Gait::Drift), |it| (it.seconds, Gait::Jump));
        let mut last = Waypoint { seconds, ear: leg[0], heading, gait };
        points.push(last);
        let mut add = |seconds: f32, ear, turn: f32, gait| {
            last = Waypoint {
                seconds: last.seconds + seconds,
                ear,
                heading: last.heading + turn,
                gait,
            };
            points.push(last);
            last.heading
        };
        let mut facing = add(PAUSE, leg[0], 0.0, Gait::Drift);
        for pair in leg.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let heading = heading_of(to - from);
            let turn = heading.map_or(0.0, |it| (it - facing + PI).rem_euclid(TAU) - PI);
            let parts = (turn.abs() / SHARPEST_STEP).ceil().max(1.0);
            let (turn, turning) = (turn / parts, turn.abs() / parts / FASTEST_TURN);
            for _ in 1..parts as usize {
                add(turning, from, turn, Gait::Drift);
            }
            let is_afoot =
                heading.is_some() && ground.is_over_floor(to) && !ground.level.is_liquid(to);
            let seconds = from.distance(to) / speed / heading.map_or(PLUNGE, |_| 1.0);
            let gait = if is_afoot { Gait::Walk } else { Gait::Drift };
            facing = add(seconds.max(turning), to, turn, gait);
        }
    }
    points
}

/// A step that is nearly straight up or down has none.
fn heading_of(step: Vec3) -> Option<f32> {
    (step.xy().length() > 0.25 * step.z.abs() + 0.01).then(|| step.xy().to_angle())
}
