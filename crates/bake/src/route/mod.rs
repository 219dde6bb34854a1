//! A walk round a level, for hearing it.
//!
//! ```text
//! pace    gives each point its time and heading
//! smooth  rounds the grid's corners off
//! tour    chooses where to go, and in what order
//! paths   the steps between places, and the shortest paths along them
//! ground  what a walker can stand on, and walk into
//! ```

mod ground;
mod pace;
mod paths;
mod smooth;
mod tour;

use glam::{Vec2, Vec3};
use ground::Ground;
use paths::Paths;
use roomtone_level::Level;

use crate::floors::Floors;

/// A walk that follows a level's floors, from a spawn to its items and far corners. It takes doors
/// to be open.
#[derive(Clone, Debug)]
pub struct Route {
    /// In order of time, from 0. The path from each to the next is straight, and meets no wall
    /// unless it is a [jump](Gait::Jump).
    pub points: Vec<Waypoint>,
}

/// A point in time on a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// Since the start.
    pub seconds: f32,
    /// Where the walker's head is.
    pub ear: Vec3,
    /// The direction that it faces, in radians from +X toward +Y.
    pub heading: f32,
    /// How the walker came here from the last point.
    pub gait: Gait,
}

/// A way of getting from one [`Waypoint`] to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// On a floor.
    Walk,
    /// With no footfall: standing, turning, falling or swimming.
    Drift,
    /// In no time, since no floor leads there.
    Jump,
}

impl Route {
    /// Plans a walk of `seconds` at `speed` units a second. With less time it goes into fewer
    /// corners, and still spans the level; with more than it needs, it ends early. There is none if
    /// the level has no floor.
    pub fn plan(level: &Level, speed: f32, seconds: f32) -> Option<Self> {
        // Maps are drawn on a grid too, and their walls would run through the places of this one.
        let floors = Floors::walked(level, Vec2::splat(0.5));
        let ground = &Ground::new(level);
        let legs = tour::legs(ground, &Paths::new(ground, &floors), speed * seconds)?;
        let legs = legs.into_iter().map(|leg| smooth::rounded(ground, leg));
        let mut points = pace::timed(ground, legs, speed);
        points.truncate(points.partition_point(|point| point.seconds < seconds) + 1);
        Some(Self { points })
    }
}
