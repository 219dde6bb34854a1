//! The groups of lanes, and which bus has each.

use fearless_simd::prelude::*;

use super::group::{Group, Owner};
use crate::Bus;

pub struct Pool<S: Simd> {
    groups: Box<[Group<S>]>,
    /// The groups of each bus. All but the last are full.
    buses: [Vec<usize>; Bus::ALL.len()],
    spare: Vec<usize>,
    lanes: usize,
    in_use: usize,
}

impl<S: Simd> Pool<S> {
    pub fn new(simd: S, lanes: usize, has_acoustics: bool) -> Self {
        let groups = lanes.div_ceil(S::f32s::LEN) + Bus::ALL.len();
        Self {
            groups: (0..groups).map(|_| Group::new(simd, has_acoustics)).collect(),
            buses: std::array::from_fn(|_| Vec::with_capacity(groups)),
            spare: (0..groups).rev().collect(),
            lanes,
            in_use: 0,
        }
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn room(&self) -> usize {
        self.lanes - self.in_use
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
    pub fn claim(&mut self, bus: Bus, owner: Owner, level: f32) {
        let members = &mut self.buses[bus as usize];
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
    pub fn compact(&mut self, bus: Bus) {
        let members = &mut self.buses[bus as usize];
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
        bus: Bus,
        mut visit: impl FnMut(&mut Group<S>, Option<&Group<S>>),
    ) {
        let members = &self.buses[bus as usize];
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

    pub fn is_empty(&self, bus: Bus) -> bool {
        self.buses[bus as usize].is_empty()
    }
}
