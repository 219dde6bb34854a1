//! Sorts primitives along a Morton curve, and gathers runs of them into leaves.

use std::ops::Range;

use glam::Vec3A;

use super::aabb::Aabb;
use super::tree::Child;

/// Up to this many primitives get a leaf each. More share, about four to a leaf, to save memory.
const FEW: usize = 100_000;
/// A run is one leaf while its box has at most this times the area of its primitives' boxes. The
/// factor is doubled for a mesh that would be left with too many leaves.
const LOOSENESS: f32 = 1.25;
/// A cell of the curve that has more primitives than this gets a curve of its own.
const CROWD: usize = 16;
/// A key has this many bits of each coordinate, over those of a primitive's index.
const PLACE_BITS: u32 = 12;
const INDEX_BITS: u32 = 64 - 3 * PLACE_BITS;
const INDEX: u64 = (1 << INDEX_BITS) - 1;

/// Some consecutive primitives and their box, packed tightly because a mesh may have a million.
#[derive(Clone, Copy)]
pub struct Leaf {
    corners: [[f32; 3]; 2],
    pub child: Child,
}

impl Leaf {
    fn new(Aabb { min, max }: Aabb, primitives: Range<usize>) -> Self {
        Self { corners: [min.into(), max.into()], child: Child::leaf(primitives) }
    }

    pub fn aabb(&self) -> Aabb {
        Aabb { min: self.corners[0].into(), max: self.corners[1].into() }
    }
}

/// The primitives along a Morton curve, which keeps neighbours together.
pub fn in_morton_order<T: Copy>(primitives: &[T], aabb: impl Fn(&T) -> Aabb) -> Vec<T> {
    let primitive = |key: u64| primitives[(key & INDEX) as usize];
    let mut keys = Vec::from_iter(0..primitives.len() as u64);
    sort(&mut keys, &|key| aabb(&primitive(key)).centre());
    keys.iter().map(|&key| primitive(key)).collect()
}

fn sort(keys: &mut [u64], centre: &impl Fn(u64) -> Vec3A) {
    let centres = keys.iter().map(|&key| Aabb::of_point(centre(key)));
    let Aabb { min, max } = centres.fold(Aabb::EMPTY, Aabb::union);
    let scale = ((1 << PLACE_BITS) - 1) as f32 / (max - min).max_element().max(1e-12);
    keys.iter_mut().for_each(|key| *key = morton((centre(*key) - min) * scale) | *key & INDEX);
    keys.sort_unstable();
    // A sky box may be so large that the whole level is in a few cells.
    let crowds = CROWD..keys.len();
    for cell in keys.chunk_by_mut(|a, b| a ^ b <= INDEX).filter(|it| crowds.contains(&it.len())) {
        sort(cell, centre);
    }
}

/// Interleaves the bits of the three coordinates.
fn morton(place: Vec3A) -> u64 {
    let steps = [(16, 0x0f00_00ff), (8, 0x0f00_f00f), (4, 0xc30c_30c3), (2, 0x2_4924_9249)];
    let spread = |it: f32| {
        steps.iter().fold(u64::from(it as u16), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    (spread(place.x) | spread(place.y) << 1 | spread(place.z) << 2) << INDEX_BITS
}

/// Leaves that hold every primitive once. The primitives may be put in another order for that.
pub fn gather<T: Copy>(primitives: &mut Vec<T>, aabb: impl Fn(&T) -> Aabb) -> Vec<Leaf> {
    if primitives.len() <= FEW {
        let own = |(index, primitive)| Leaf::new(aabb(primitive), index..index + 1);
        return primitives.iter().enumerate().map(own).collect();
    }
    *primitives = in_morton_order(primitives, &aabb);
    let mut looseness = LOOSENESS;
    loop {
        if let Some(leaves) = runs(primitives.iter().map(&aabb), looseness, primitives.len() / 3) {
            return leaves;
        }
        looseness *= 2.0;
    }
}

/// There are none if there would be more than `most`.
fn runs(aabbs: impl Iterator<Item = Aabb>, looseness: f32, most: usize) -> Option<Vec<Leaf>> {
    let mut leaves = Vec::with_capacity(most + 1);
    let (mut first, mut all, mut area) = (0, Aabb::EMPTY, 0.0);
    for (index, next) in aabbs.enumerate() {
        (all, area) = (all.union(next), area + next.area());
        if index - first == Child::MAX_PRIMITIVES || all.area() > looseness * area {
            (first, all, area) = (index, next, next.area());
        }
        leaves.truncate(leaves.len() - usize::from(index > first));
        leaves.push(Leaf::new(all, first..index + 1));
        if leaves.len() > most {
            return None;
        }
    }
    Some(leaves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_come_together_however_far_off_another_body_is() {
        let mut places = Vec::from_iter((0..1000).map(|it| it as f32).chain([1e8]));
        fastrand::Rng::with_seed(1).shuffle(&mut places);
        let ordered = in_morton_order(&places, |&x| Aabb::of_point(Vec3A::X * x));
        assert!(ordered.is_sorted());
    }

    #[test]
    fn each_bit_of_each_coordinate_has_its_own_place_in_a_key() {
        for (bit, axis) in (0..PLACE_BITS).flat_map(|bit| (0..3).map(move |axis| (bit, axis))) {
            let place = Vec3A::AXES[axis as usize] * (1 << bit) as f32;
            assert_eq!(morton(place), 1 << (INDEX_BITS + 3 * bit + axis));
        }
    }
}
