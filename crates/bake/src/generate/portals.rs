//! Joins zones with portals where a listener can pass from one to the other.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use roomtone_level::Level;
use roomtone_zones::limits::MAX_PORTALS;
use roomtone_zones::{Bounds, Curve, Portal, Preset, Zone, Zones};

use crate::floors::{EAR_HEIGHT, Floors, Place};

/// A face is probed at up to this many points along each side, and from this far in and out.
const PROBES: f32 = 6.0;
const PROBE_DEPTH: f32 = 4.0;
/// An opening of this width and height is wholly open.
const WIDE_OPEN: f32 = 256.0;

/// Two zones, the lower index first.
type Pair = [usize; 2];

struct Finder<'a> {
    level: &'a Level,
    zones: &'a Zones,
    generated: usize,
    /// Flat boxes on the faces between each pair.
    openings: BTreeMap<Pair, Vec<Bounds>>,
}

/// Joins generated zones to each other.
pub fn join(level: &Level, floors: &Floors, zones: &Zones) -> Vec<Zone> {
    let openings = find(level, floors, zones, zones.zones().len());
    add(zones.zones().to_vec(), openings)
}

/// Joins each authored zone that has no portal of its own to the first `generated`, which are joined
/// already. Those lose only the portals that an authored zone covers, so no blend changes far from one.
pub fn join_authored(level: &Level, floors: &Floors, zones: &Zones, generated: usize) -> Vec<Zone> {
    let mut openings = find(level, floors, zones, generated);
    openings.retain(|pair, _| pair[1] >= generated);
    let mut zones = zones.zones().to_vec();
    let (own, authored) = zones.split_at_mut(generated);
    let is_covered = |it: Bounds| authored.iter().any(|zone| zone.bounds.union(it) == zone.bounds);
    own.iter_mut().for_each(|zone| zone.portals.retain(|portal| !is_covered(portal.bounds)));
    add(zones, openings)
}

fn find(
    level: &Level,
    floors: &Floors,
    zones: &Zones,
    generated: usize,
) -> BTreeMap<Pair, Vec<Bounds>> {
    let mut finder = Finder { level, zones, generated, openings: BTreeMap::new() };
    finder.follow_steps(floors);
    // Steps find the doorways. They miss a liquid's surface, and zones that have no floor.
    let joined: BTreeSet<usize> = finder.openings.keys().flatten().copied().collect();
    for (index, zone) in zones.zones().iter().enumerate() {
        if !joined.contains(&index) || index >= generated || zone.is_underwater() {
            finder.probe_faces(index);
        }
    }
    finder.openings
}

fn add(mut zones: Vec<Zone>, openings: BTreeMap<Pair, Vec<Bounds>>) -> Vec<Zone> {
    for ([a, b], opening) in by_importance(openings, &zones) {
        if zones[a].portals.len().max(zones[b].portals.len()) < MAX_PORTALS {
            let there = portal(b, opening, [&zones[a], &zones[b]]);
            zones[a].portals.push(there);
            zones[b].portals.push(Portal { target: a, ..there });
        }
    }
    zones
}

impl Finder<'_> {
    fn winner(&self, point: Vec3) -> Option<usize> {
        self.zones.winner(point.into())
    }

    fn follow_steps(&mut self, floors: &Floors) {
        let winners: Vec<_> = floors.places.iter().map(|place| self.winner(place.ear)).collect();
        for link in &floors.links {
            let ends = [link.from, link.to].map(|place| place as usize);
            if let [Some(a), Some(b)] = ends.map(|place| winners[place])
                && a != b
            {
                let mut ends = [(a, floors.places[ends[0]]), (b, floors.places[ends[1]])];
                ends.sort_by(|a, b| a.1.ear.z.total_cmp(&b.1.ear.z));
                self.climb(ends, floors.step);
            }
        }
    }

    /// From the lower of two places, the way goes straight up and then across.
    fn climb(&mut self, [(below, low), (above, high)]: [(usize, Place); 2], step: f32) {
        let corner = low.ear.with_z(high.ear.z);
        let Some(between) = self.winner(corner) else { return };
        let passage = |other: Vec3, floor: f32, ceiling: f32| {
            let (min, max) = (low.ear.min(other) - step / 2.0, low.ear.max(other) + step / 2.0);
            Bounds::new(min.with_z(floor).round().into(), max.with_z(ceiling).round().into())
        };
        self.cross([(below, low.ear), (between, corner)], passage(corner, low.ear.z, corner.z));
        let across = passage(high.ear, high.ear.z - EAR_HEIGHT, low.ceiling.min(high.ceiling));
        self.cross([(between, corner), (above, high.ear)], across);
    }

    fn probe_faces(&mut self, zone: usize) {
        let Some(bounds) = self.zones.zones()[zone].bounds.intersection(&self.level.bounds())
        else {
            return;
        };
        let (min, size) = (Vec3::from(bounds.min), Vec3::from(bounds.size()));
        let counts = (size / 32.0).ceil().clamp(Vec3::ONE, Vec3::splat(PROBES));
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]) {
            let [u, v] = [1, 2].map(|next| (axis + next) % 3);
            let outward = Vec3::AXES[axis] * (2.0 * side - 1.0);
            let inward = -outward * PROBE_DEPTH.min(size[axis] / 2.0);
            for index in 0..(counts[u] * counts[v]) as usize {
                let mut cell = Vec3::ZERO;
                (cell[u], cell[v]) = (index as f32 % counts[u], (index as f32 / counts[u]).floor());
                let [low, high] = [cell, cell + 1.0].map(|it| (min + size * it / counts).round());
                let mut middle = low.midpoint(high);
                middle[axis] = [bounds.min, bounds.max][side as usize][axis];
                let (inside, outside) = (middle + inward, middle + outward * PROBE_DEPTH);
                if self.winner(inside) == Some(zone)
                    && let Some(other) = self.winner(outside).filter(|&other| other != zone)
                    && self.level.is_open(outside)
                    && self.level.is_clear(inside, outside)
                {
                    let passage = Bounds::new(low.min(middle).into(), high.max(middle).into());
                    self.cross([(zone, inside), (other, outside)], passage);
                }
            }
        }
    }

    /// Notes the part of `passage` that lies on the face between two zones, given a point in each.
    fn cross(&mut self, mut ends: [(usize, Vec3); 2], passage: Bounds) {
        let zones = self.zones.zones();
        let pair = [ends[0].0.min(ends[1].0), ends[0].0.max(ends[1].0)];
        if pair[0] == pair[1] || pair[0] >= self.generated || !zones[pair[1]].portals.is_empty() {
            return;
        }
        // The face belongs to a zone that does not hold the other's point.
        if zones[ends[0].0].bounds.contains(ends[1].1.into()) {
            ends.reverse();
        }
        let [(own, inside), (other, outside)] =
            ends.map(|(zone, point)| (zones[zone].bounds, point));
        let border = outside.clamp(own.min.into(), own.max.into());
        let crossed = (0..3).filter(|&axis| border[axis] != outside[axis]);
        let when = |&axis: &usize| (border[axis] - inside[axis]) / (outside[axis] - inside[axis]);
        let Some(axis) = crossed.min_by(|a, b| when(a).total_cmp(&when(b))) else { return };
        let mut face = own;
        (face.min[axis], face.max[axis]) = (border[axis], border[axis]);
        let opening = face.intersection(&other).and_then(|it| it.intersection(&passage));
        if let Some(opening) = opening.filter(|&it| area(it) > 0.0) {
            absorb(self.openings.entry(pair).or_default(), opening);
        }
    }
}

/// Adds an opening, and makes one of all those in its plane that it touches.
fn absorb(openings: &mut Vec<Bounds>, mut new: Bounds) {
    let joins = |a: Bounds, b: Bounds| a.intersection(&b).is_some() && a.union(b).is_flat();
    while let Some(index) = openings.iter().position(|&old| joins(old, new)) {
        new = new.union(openings.swap_remove(index));
    }
    openings.push(new);
}

fn area(flat: Bounds) -> f32 {
    let [x, y, z] = flat.size();
    x * y + y * z + z * x
}

/// A zone has room for only so many portals. Each pair's largest
/// opening comes before any pair's second, then pairs that sound different, then large openings.
fn by_importance(
    openings: BTreeMap<Pair, Vec<Bounds>>,
    zones: &[Zone],
) -> impl Iterator<Item = (Pair, Bounds)> + use<> {
    let mut all = Vec::new();
    for (pair, mut openings) in openings {
        let [a, b]: [Preset; 2] = pair.map(|zone| zones[zone].preset);
        openings.sort_by(|a, b| area(*b).total_cmp(&area(*a)));
        for (rank, opening) in openings.into_iter().enumerate() {
            all.push(((rank > 0, a == b), pair, opening));
        }
    }
    all.sort_by(|a, b| a.0.cmp(&b.0).then(area(b.2).total_cmp(&area(a.2))));
    all.into_iter().map(|(_, pair, opening)| (pair, opening))
}

/// A wide opening lets in more of the next zone, from further away. A liquid's surface lets little
/// through, however wide it is.
fn portal(target: usize, opening: Bounds, [a, b]: [&Zone; 2]) -> Portal {
    let plain = Portal::new(target, opening);
    if a.is_underwater() != b.is_underwater() {
        return Portal { openness: 0.15, blend_distance: 24.0, curve: Curve::EaseIn, ..plain };
    }
    let width = area(opening).sqrt();
    let openness = (20.0 * (width / WIDE_OPEN).clamp(0.2, 1.0)).round() / 20.0;
    // At one half, both sides sound the same in the opening itself. Only the strongest blend is
    // heard, so one that changes little must not hide a doorway's.
    let max_blend = if a.preset == b.preset { 0.15 } else { 0.5 };
    Portal { openness, blend_distance: width.clamp(48.0, 256.0).round(), max_blend, ..plain }
}
