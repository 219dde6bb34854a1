//! Narrows a list of boxes down to the few that might hold a point.
//!
//! Each axis is cut into slabs, and each slab has a row of bits that marks the boxes which reach
//! into it. A box can hold a point only if it is marked in all three of the point's slabs. Unlike
//! a tree's or a grid's, the size of this does not depend on how the boxes overlap.

use std::array;

use crate::model::Bounds;

const SLABS: usize = 512;
const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub struct Sieve {
    axes: [Axis; 3],
    /// The length of a row.
    words: usize,
}

impl Sieve {
    /// There must be at least one box, and all must be finite.
    pub fn new(boxes: &[Bounds]) -> Self {
        let words = boxes.len().div_ceil(WORD_BITS);
        let axes = array::from_fn(|axis| {
            let spans: Vec<_> = boxes.iter().map(|b| [b.min[axis], b.max[axis]]).collect();
            Axis::new(&spans, words)
        });
        Self { axes, words }
    }

    /// The index of the first box that might hold the point and that `accept`s it.
    #[inline]
    pub fn find(&self, point: [f32; 3], accept: impl Fn(usize) -> bool) -> Option<usize> {
        let [x, y, z] = array::from_fn(|axis| self.axes[axis].row(point[axis], self.words));
        for word in 0..self.words {
            let mut candidates = x[word] & y[word] & z[word];
            while candidates != 0 {
                let index = word * WORD_BITS + candidates.trailing_zeros() as usize;
                if accept(index) {
                    return Some(index);
                }
                candidates &= candidates - 1;
            }
        }
        None
    }
}

#[derive(Clone)]
struct Axis {
    origin: f32,
    slabs_per_unit: f32,
    rows: Vec<u64>,
}

impl Axis {
    fn new(spans: &[[f32; 2]], words: usize) -> Self {
        let mut borders = spans.as_flattened().to_vec();
        borders.sort_by(f32::total_cmp);
        let outliers = borders.len() / 64;
        let (low, high) = (borders[outliers], borders[borders.len() - 1 - outliers]);
        let mut axis = Self {
            origin: low,
            slabs_per_unit: (SLABS as f32 / (high - low)).clamp(f32::MIN_POSITIVE, f32::MAX),
            rows: vec![0; SLABS * words],
        };
        for (index, &[min, max]) in spans.iter().enumerate() {
            for slab in axis.slab(min)..=axis.slab(max) {
                axis.rows[slab * words + index / WORD_BITS] |= 1 << (index % WORD_BITS);
            }
        }
        axis
    }

    /// However it rounds, this never falls as the coordinate rises. So a point between two
    /// borders is always in a slab between theirs, and no box is missed.
    #[inline]
    fn slab(&self, coordinate: f32) -> usize {
        let slab = (coordinate - self.origin) * self.slabs_per_unit;
        (slab as u32 as usize).min(SLABS - 1)
    }

    #[inline]
    fn row(&self, coordinate: f32, words: usize) -> &[u64] {
        &self.rows[self.slab(coordinate) * words..][..words]
    }
}
