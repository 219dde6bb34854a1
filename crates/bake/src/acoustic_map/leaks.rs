//! Gathers the points at which rays leave rooms into the openings that they pass.

use std::collections::BTreeMap;

use glam::Vec3;
use roomtone_acoustics::Bounds;

/// An exit joins a leak whose box is within this distance.
const NEARBY: f32 = 40.0;

/// An opening from a room to the outside: a window, a doorway, a missing face or a crack.
pub struct Leak {
    /// The exit that is nearest to its middle.
    pub position: Vec3,
    pub bounds: Bounds,
    /// The greatest share of any probe's rays that leave by it.
    pub share: f32,
}

/// Where it is, the share of a probe's rays that it stands for, and that probe.
type Exit = (Vec3, f32, usize);

/// Takes each probe's exits, with their shares. The largest leak comes first.
pub fn gather<'a>(probes: impl Iterator<Item = &'a [(Vec3, f32)]>) -> Vec<Leak> {
    let mut groups: Vec<(Bounds, Vec<Exit>)> = Vec::new();
    for (probe, exits) in probes.enumerate() {
        for &(point, share) in exits {
            let mut own = (Bounds::new(point.into(), point.into()), vec![(point, share, probe)]);
            for (bounds, mut exits) in
                groups.extract_if(.., |it| it.0.grown(NEARBY).contains(point.into()))
            {
                exits.append(&mut own.1);
                own = (own.0.union(bounds), exits);
            }
            groups.push(own);
        }
    }
    let mut leaks = Vec::from_iter(groups.into_iter().map(|(bounds, exits)| {
        let mut shares = BTreeMap::<usize, f32>::new();
        exits.iter().for_each(|&(_, share, probe)| *shares.entry(probe).or_default() += share);
        let distance = |point: &Vec3| point.distance_squared(bounds.centre().into());
        let position =
            exits.iter().map(|it| it.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let share = shares.into_values().fold(0.0, f32::max);
        Leak { position: position.unwrap_or_default(), bounds, share }
    }));
    leaks.sort_by(|a, b| b.share.total_cmp(&a.share));
    leaks
}
