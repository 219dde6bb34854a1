//! The groups of lanes, and which bus has each.

use fearless_simd::prelude::*;

use super::Capacity;
use super::group::{Group, Owner};

pub struct Pool<S: Simd> {
    groups: Box<[Group<S>]>,
    /// The groups of each bus, by its index. All but the last are full.
    buses: Box<[Vec<usize>]>,
    spare: Vec<usize>,
    pub capacity: Capacity,
    in_use: usize,
}

impl<S: Simd> Pool<S> {
    pub fn new(simd: S, capacity: Capacity) -> Self {
        let Capacity { lanes, buses, has_acoustics } = capacity;
        let groups = lanes.div_ceil(S::f32s::LEN) + buses;
        Self {
            groups: (0..groups).map(|_| Group::new(simd, has_acoustics)).collect(),
            buses: (0..buses).map(|_| Vec::with_capacity(groups)).collect(),
            spare: (0..groups).rev().collect(),
            capacity,
            in_use: 0,
        }
    }

    pub fn room(&self) -> usize {
        self.capacity.lanes - self.in_use
    }

    /// Moves into `larger`, which is new and may bring acoustics, and leaves the old memory in its place.
    pub fn move_into(&mut self, larger: &mut Self) {
        let Some(groups) = larger.groups.get_mut(..self.groups.len()) else {
            return;
        };
        groups.swap_with_slice(&mut self.groups);
        for (kept, new) in groups.iter_mut().zip(&mut self.groups) {
            if kept.acoustic.is_none() {
                kept.acoustic = new.acoustic.take();
            }
        }
        for (new, old) in larger.buses.iter_mut().zip(&self.buses) {
            new.extend(old);
        }
        larger.spare.retain(|&group| group >= self.groups.len());
        larger.spare.extend(&self.spare);
        larger.in_use = self.in_use;
        std::mem::swap(self, larger);
    }

    /// Gives `owner` a lane, starting at `level`. There must be [room](Self::room).
    pub fn claim(&mut self, bus: usize, owner: Owner, level: f32) {
        let members = &mut self.buses[bus];
        if members.last().is_none_or(|&last| self.groups[last].len == S::f32s::LEN) {
            members.extend(self.spare.pop());
        }
        if let Some(&last) = members.last() {
            self.groups[last].push(owner, level);
            self.in_use += 1;
        }
    }

    /// Frees the lanes that have drained, and fills each gap with the bus's last lane.
    #[inline(always)]
    pub fn compact(&mut self, bus: usize) {
        let members = &mut self.buses[bus];
        let mut index = 0;
        while let (Some(&group), Some(&last)) = (members.get(index), members.last()) {
            let Some(lane) = self.groups[group].spent_lane() else {
                index += 1;
                continue;
            };
            let moved = self.groups[last].pop();
            if lane < self.groups[group].len {
                self.groups[group].replace(lane, moved);
            }
            if self.groups[last].len == 0 {
                self.spare.extend(members.pop());
            }
            self.in_use -= 1;
        }
    }

    /// Visits each group of `bus`, with the one that comes after it.
    #[inline(always)]
    pub fn for_each_group(
        &mut self,
        bus: usize,
        mut visit: impl FnMut(&mut Group<S>, Option<&Group<S>>),
    ) {
        let members = &self.buses[bus];
        for (index, &group) in members.iter().enumerate() {
            let (before, rest) = self.groups.split_at_mut(group);
            let Some((own, after)) = rest.split_first_mut() else { continue };
            let next = members.get(index + 1).map(|&next| match next.checked_sub(group + 1) {
                Some(distance) => &after[distance],
                None => &before[next],
            });
            visit(own, next);
        }
    }

    pub fn is_empty(&self, bus: usize) -> bool {
        self.buses[bus].is_empty()
    }
}
