//! The nodes of an eight-wide BVH, and its traversal. One SIMD slab test covers a whole node.
//!
//! Nothing here fuses a multiply with an add, so every processor finds the same hits.

use std::ops::Range;

use arrayvec::ArrayVec;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::Ray;

pub const WIDTH: usize = 8;
/// No tree is built deeper.
pub const MAX_DEPTH: usize = 48;

#[derive(Clone, Default)]
pub struct Tree {
    /// The first is the root.
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node {
    /// By axis, the low and then the high faces. A slot that is not used is inside out.
    pub faces: [[[f32; WIDTH]; 2]; 3],
    pub children: [Child; WIDTH],
}

/// Another node, or up to [`Self::MAX_PRIMITIVES`] consecutive primitives.
#[derive(Clone, Copy, Default)]
pub struct Child(u32);

impl Child {
    pub const MAX_PRIMITIVES: usize = 7;

    pub fn node(index: usize) -> Self {
        Self((index as u32) << 3)
    }

    pub fn leaf(primitives: Range<usize>) -> Self {
        Self((primitives.start as u32) << 3 | primitives.len() as u32)
    }

    fn index(self) -> usize {
        self.0 as usize >> 3
    }

    fn primitives(self) -> usize {
        self.0 as usize & 7
    }
}

/// A ray, ready for slab tests.
struct Slabs {
    from: [f32; 3],
    inverse: [f32; 3],
    /// By axis, which of a box's two faces it meets first.
    near: [usize; 3],
}

impl Slabs {
    /// There are none for a ray that is not finite.
    #[inline(always)]
    fn new(ray: Ray) -> Option<Self> {
        let (from, direction) = (Vec3A::from(ray.from), Vec3A::from(ray.direction));
        // An infinite inverse would make NaN of a ray that lies in a face.
        let inverse = direction.recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20)).to_array();
        let near = inverse.map(|inverse| usize::from(inverse < 0.0));
        (from + direction).is_finite().then_some(Self { from: from.into(), inverse, near })
    }

    /// Where it enters each of a node's boxes, and a bit for each that it does within `reach`.
    #[inline(always)]
    fn enter<S: Simd>(&self, simd: S, node: &Node, reach: f32) -> (f32x8<S>, u8) {
        let Self { from, inverse, near } = self;
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, reach));
        for axis in 0..3 {
            let faces = &node.faces[axis];
            let first = f32x8::from_slice(simd, &faces[near[axis]]);
            let last = f32x8::from_slice(simd, &faces[1 - near[axis]]);
            entry = entry.max((first - from[axis]) * inverse[axis]);
            exit = exit.min((last - from[axis]) * inverse[axis]);
        }
        (entry, entry.simd_le(exit).to_bitmask() as u8)
    }
}

impl Tree {
    /// Whether `is_hit` picks any primitive whose box the ray enters within its reach. Occlusion
    /// needs no order, which saves the branches that [`Self::trace`] mispredicts most.
    #[inline(always)]
    pub fn any<S: Simd>(
        &self,
        simd: S,
        ray: Ray,
        reach: f32,
        mut is_hit: impl FnMut(usize) -> bool,
    ) -> bool {
        let Some(slabs) = Slabs::new(ray) else { return false };
        let mut stack = ArrayVec::<Child, { MAX_DEPTH * WIDTH }>::new();
        stack.push(Child::node(0));
        while let Some(next) = stack.pop() {
            if next.primitives() > 0 {
                for primitive in next.index()..next.index() + next.primitives() {
                    if is_hit(primitive) {
                        return true;
                    }
                }
            } else if let Some(node) = self.nodes.get(next.index()) {
                let (_, mut entered) = slabs.enter(simd, node, reach);
                while entered != 0 {
                    stack.push(node.children[entered.trailing_zeros() as usize % WIDTH]);
                    entered &= entered - 1;
                }
            }
        }
        false
    }

    /// Calls `intersect` for each primitive whose box the ray enters within its reach, roughly from
    /// near to far. `intersect` may shorten the reach, and ends the traversal by making it
    /// negative. A ray that is not finite enters no box.
    #[inline(always)]
    pub fn trace<S: Simd>(
        &self,
        simd: S,
        ray: Ray,
        mut reach: f32,
        mut intersect: impl FnMut(usize, &mut f32),
    ) {
        let Some(slabs) = Slabs::new(ray) else { return };
        let mut stack = ArrayVec::<(f32, Child), { MAX_DEPTH * WIDTH }>::new();
        let mut next = Child::node(0);
        loop {
            if next.primitives() > 0 {
                for primitive in next.index()..next.index() + next.primitives() {
                    intersect(primitive, &mut reach);
                }
            } else if let Some(node) = self.nodes.get(next.index()) {
                let (entry, mut entered) = slabs.enter(simd, node, reach);
                if entered != 0 {
                    let entries = entry.to_array();
                    let mut take = || {
                        let slot = entered.trailing_zeros() as usize % WIDTH;
                        entered &= entered - 1;
                        ((entries[slot], node.children[slot]), entered != 0)
                    };
                    let (mut nearest, mut has_more) = take();
                    while has_more {
                        let other;
                        (other, has_more) = take();
                        let pair = [nearest, other];
                        let is_nearer = usize::from(other.0 < nearest.0);
                        nearest = pair[is_nearer];
                        stack.push(pair[1 - is_nearer]);
                    }
                    next = nearest.1;
                    continue;
                }
            }
            next = loop {
                match stack.pop() {
                    Some((entry, child)) if entry <= reach => break child,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}
