//! A bitmap index, which narrows a list of boxes down to the few that might contain a point.
//!
//! Each axis is cut into slabs, and each slab has a row of bits that marks the boxes which reach
//! into it. A box can hold a point only if it is marked in all three of the point's slabs. Unlike
//! a tree or a grid, this takes the same memory however the boxes overlap, and has no descent to
//! mispredict.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::model::Bounds;

/// The most boxes in a sieve. A row of this many bits is one cache line.
pub const CAPACITY: usize = 512;
/// More slabs let fewer wrong boxes through, but lose as much again to cache misses.
const SLABS: usize = 512;

#[derive(Clone)]
pub struct Sieve([Axis; 3]);

impl Sieve {
    /// There must be 1 to [`CAPACITY`] boxes, all finite and none flat.
    pub fn new(boxes: &[Bounds]) -> Self {
        Self(std::array::from_fn(|axis| {
            let spans: Vec<_> = boxes.iter().map(|b| [b.min[axis], b.max[axis]]).collect();
            Axis::new(&spans)
        }))
    }

    /// Offers `accept` the index of each box that might hold the point, in order, until it
    /// returns something.
    #[inline(always)]
    pub fn find_map<S: Simd, T>(
        &self,
        simd: S,
        point: [f32; 3],
        accept: impl Fn(usize) -> Option<T>,
    ) -> Option<T> {
        let [x, y, z] = &self.0;
        let row = x.row(simd, point[0]) & y.row(simd, point[1]) & z.row(simd, point[2]);
        let mut occupied = row.simd_ne(0).to_bitmask();
        while occupied != 0 {
            let byte = occupied.trailing_zeros() as usize;
            let mut marked = u32::from(row[byte]);
            while marked != 0 {
                if let Some(found) = accept(byte * 8 + marked.trailing_zeros() as usize) {
                    return Some(found);
                }
                marked &= marked - 1;
            }
            occupied &= occupied - 1;
        }
        None
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; CAPACITY / 8]);

/// Equal slabs over most of an axis. The last one stands for all that lies beyond, on both sides.
#[derive(Clone)]
struct Axis {
    slabs_per_unit: f32,
    offset: f32,
    rows: Box<[Row; SLABS]>,
}

impl Axis {
    /// From 2²³ up, the floats are the whole numbers and their bits count in ones. So adding this
    /// rounds a coordinate to its slab, in fewer steps than a saturating cast.
    const FIRST: f32 = (1 << 23) as f32;
    const FIRST_BITS: i32 = Self::FIRST.to_bits() as i32;

    fn new(spans: &[[f32; 2]]) -> Self {
        let [low, high] = busy_range(spans);
        // Rounding needs a slab to spare at each end, and the cap keeps the scale finite.
        let slabs_per_unit = ((SLABS - 4) as f32 / (high - low)).min(1024.0);
        let mut axis = Self {
            slabs_per_unit,
            offset: Self::FIRST + 1.0 - low * slabs_per_unit,
            rows: Box::new([Row([0; _]); SLABS]),
        };
        let (below, above) = (Self::FIRST_BITS - 1, Self::FIRST_BITS + SLABS as i32);
        for (index, span) in spans.iter().enumerate() {
            let [first, last] = span.map(|border| axis.position(border).clamp(below, above));
            for position in first..=last {
                axis.rows[Self::slab(position)].0[index / 8] |= 1 << (index % 8);
            }
        }
        axis
    }

    /// However it rounds, this never falls as the coordinate rises through the slabs. So a point
    /// between two borders has a position between theirs, and no box is missed.
    #[inline(always)]
    fn position(&self, coordinate: f32) -> i32 {
        (coordinate * self.slabs_per_unit + self.offset).to_bits() as i32
    }

    #[inline(always)]
    fn slab(position: i32) -> usize {
        (position.wrapping_sub(Self::FIRST_BITS) as u32 as usize).min(SLABS - 1)
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, coordinate: f32) -> u8x64<S> {
        u8x64::from_slice(simd, &self.rows[Self::slab(self.position(coordinate))].0)
    }
}

/// The range of the borders, less any that lie far from the rest. Otherwise one zone round the
/// whole world would squeeze the level into a single slab.
fn busy_range(spans: &[[f32; 2]]) -> [f32; 2] {
    let mut borders = spans.as_flattened().to_vec();
    borders.sort_by(f32::total_cmp);
    let (last, outer) = (borders.len() - 1, borders.len() / 16);
    let (low, high) = (borders[outer], borders[last - outer]);
    let margin = high - low;
    [borders[0].max(low - margin), borders[last].min(high + margin)]
}
