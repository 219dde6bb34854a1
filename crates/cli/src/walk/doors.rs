//! Opens each door as the walker comes near, and shuts it behind them.

use roomtone::Door;
use roomtone::zones::Bounds;
use roomtone_bake::Route;
use roomtone_level::Vec3;

use super::when;
use crate::scene::{Blocker, Body, Scene, Time, Track, time};

/// A door opens for someone this near to either of its faces, as in the game, or to its edges.
const FROM_A_FACE: f32 = 120.0;
const FROM_AN_EDGE: f32 = 64.0;
/// Seconds that it takes to move, and that it stays open once nobody is near.
const TRAVEL: f64 = 0.25;
const WAIT: f64 = 2.0;

/// Doors that need a button in the game open too, as the route leads through them.
/// So does one that starts open, where the game has put it. One that may not be there stays open.
pub fn open_on_the_way(scene: &mut Scene, route: &Route) {
    let from_level = scene.to_level.inverse();
    let open = |door: &Door| {
        let moved = |corner| {
            from_level.transform_point3(Vec3::from(corner) + Vec3::from(door.start_offset)).into()
        };
        let trigger = trigger(Bounds::new(moved(door.bounds.min), moved(door.bounds.max)));
        let near = route.points.iter().filter(|point| trigger.contains(point.ear.into()));
        let openness = Some(openness(near.map(when))?);
        let offset = Some(Track::new(vec![(0, door.start_offset.map(f64::from))]));
        Some(Blocker { body: Body::Door(door.model), openness, offset })
    };
    let is_open = |it: &Door| it.is_conditional || it.starts_open && it.start_offset == [0.0; 3];
    let doors = Vec::from_iter(scene.doors().iter().filter(|it| !is_open(it)).filter_map(open));
    scene.blockers.extend(doors);
}

fn trigger(door: Bounds) -> Bounds {
    let size = door.size();
    let thinnest = (0..3).min_by(|&a, &b| size[a].total_cmp(&size[b])).unwrap_or(0);
    let mut trigger = door.grown(FROM_AN_EDGE);
    trigger.min[thinnest] = door.min[thinnest] - FROM_A_FACE;
    trigger.max[thinnest] = door.max[thinnest] + FROM_A_FACE;
    trigger
}

/// From the times at which someone is near, in order.
fn openness(near: impl Iterator<Item = Time>) -> Option<Track<1>> {
    let (travel, wait) = (time(TRAVEL), time(WAIT));
    let mut points: Vec<(Time, [f64; 1])> = Vec::new();
    for now in near {
        match points.last() {
            // It has yet to shut, so that is put off.
            Some(&(shut, _)) if now < shut => points.truncate(points.len() - 2),
            _ => points.extend([(now, [0.0]), (now + travel, [1.0])]),
        }
        points.extend([(now + wait, [1.0]), (now + wait + travel, [0.0])]);
    }
    (!points.is_empty()).then(|| Track::new(points))
}
