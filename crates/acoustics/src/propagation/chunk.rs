//! Sets of the points in a cube of 8 × 8 × 8.

use std::array::from_fn;
use std::ops::{BitAnd, Sub};

pub const SIDE: usize = 8;

/// A word for each layer of Z, with a byte for each row of Y.
#[derive(Clone, Copy, Default)]
pub struct Points([u64; SIDE]);

/// The points from one corner to the other, both included.
#[derive(Clone, Copy)]
pub struct Block {
    pub min: [u8; 3],
    pub max: [u8; 3],
}

impl Block {
    pub fn points(self) -> Points {
        let run = |axis: usize, bits: u8| {
            (u64::MAX >> (64 - bits * (self.max[axis] - self.min[axis] + 1)))
                << (bits * self.min[axis])
        };
        let layer = (run(0, 1) * 0x0101_0101_0101_0101) & run(1, 8);
        Points(from_fn(
            |z| if (self.min[2]..=self.max[2]).contains(&(z as u8)) { layer } else { 0 },
        ))
    }

    pub fn contains(self, point: [u8; 3]) -> bool {
        (0..3).all(|axis| self.min[axis] <= point[axis] && point[axis] <= self.max[axis])
    }

    /// Its part between two places along an axis, both included.
    pub fn slice(mut self, axis: usize, min: u8, max: u8) -> Self {
        (self.min[axis], self.max[axis]) = (min, max);
        self
    }
}

impl Points {
    /// How far apart the bits of neighbours are, along each axis.
    pub const STRIDES: [usize; 3] = [1, SIDE, SIDE * SIDE];

    /// The bit of a point of the lattice, in whichever chunk contains it.
    pub fn bit(point: [usize; 3]) -> usize {
        (0..3).map(|axis| point[axis] % SIDE * Self::STRIDES[axis]).sum()
    }

    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64 % SIDE] |= 1 << (bit % 64);
    }

    pub fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64 % SIDE] & 1 << (bit % 64) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, layer| all | layer) == 0
    }

    /// The points at either end of some edges, each given by its lower end, along each axis.
    pub fn ends([x, y, z]: [Self; 3]) -> Self {
        Self(from_fn(|layer| {
            let (x, y, below) =
                (x.0[layer], y.0[layer], layer.checked_sub(1).map_or(0, |it| z.0[it]));
            x | (x & 0x7f7f_7f7f_7f7f_7f7f) << 1 | y | y << SIDE | z.0[layer] | below
        }))
    }

    /// Takes out a block, grown from the first point for as long as it `is_whole`.
    pub fn take_block(&mut self, is_whole: impl Fn(Block) -> bool) -> Option<Block> {
        let z = self.0.iter().position(|&layer| layer != 0)?;
        let bit = self.0[z].trailing_zeros() as u8;
        let corner = [bit % SIDE as u8, bit / SIDE as u8, z as u8];
        let fits = |block: Block| (block.points() - *self).is_empty() && is_whole(block);
        let mut block = Block { min: corner, max: [SIDE as u8 - 1; 3] };
        if !fits(block) {
            block.max = corner;
            let mut growing = [true; 3];
            while growing != [false; 3] {
                for (axis, growing) in growing.iter_mut().enumerate().filter(|it| *it.1) {
                    let larger = block.slice(axis, corner[axis], block.max[axis] + 1);
                    *growing = usize::from(larger.max[axis]) < SIDE && fits(larger);
                    block = if *growing { larger } else { block };
                }
            }
        }
        *self = *self - block.points();
        Some(block)
    }
}

impl BitAnd for Points {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|z| self.0[z] & other.0[z]))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|z| self.0[z] & !other.0[z]))
    }
}
