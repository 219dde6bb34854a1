//! The flights of rays from wall to wall, indexed so that those near a point are found quickly.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use glam::Vec3A;

use crate::bands::Bands;
use crate::bvh::{Aabb, in_morton_order};

const LANES: usize = 16;

/// One straight stretch of a ray, after one reflection at least.
#[derive(Clone, Copy)]
pub struct Flight {
    pub from: Vec3A,
    pub direction: Vec3A,
    /// What the ray carries at `from`, where it left the listener with 1.
    pub energy: Bands,
    /// The way that the ray left the listener, which is where the sound arrives from.
    pub arrival: Vec3A,
    pub length: f32,
    /// Metres from the listener to `from`, along the ray.
    pub travelled: f32,
    /// The flight before it, unless this is its ray's first.
    pub parent: Option<u16>,
    pub history: History,
    /// If not, it escapes to the sky.
    pub ends_on_a_wall: bool,
}

/// What a ray has been through. Each kind is further from an image source than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum History {
    /// One specular reflection, and nothing else.
    Mirrored,
    Reflected,
    /// It has passed through a door or a blocker.
    ThroughBlocker,
    ThroughWall,
}

/// Sixteen neighbouring flights, one in each lane.
#[repr(C, align(64))]
#[derive(Default)]
struct Packet {
    from: [[f32; LANES]; 3],
    direction: [[f32; LANES]; 3],
    length: [f32; LANES],
    flights: [u16; LANES],
}

/// The bounding boxes of sixteen packets.
#[repr(C, align(64))]
struct Boxes {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
}

pub struct Flights {
    /// In the order that they were traced.
    pub all: Vec<Flight>,
    packets: Vec<Packet>,
    boxes: Vec<Boxes>,
    simd: Level,
}

impl Flights {
    /// The most that one index can have.
    pub const MOST: usize = u16::MAX as usize;

    pub fn new(all: Vec<Flight>) -> Self {
        let extent = |&index: &u16| {
            let Flight { from, direction, length, .. } = all[usize::from(index)];
            Aabb::between(from, from + direction * length)
        };
        let ordered = in_morton_order(&Vec::from_iter(0..all.len() as u16), extent);
        let (mut packets, mut boxes) = (Vec::with_capacity(all.len().div_ceil(LANES)), Vec::new());
        for group in ordered.chunks(LANES * LANES) {
            let mut group_boxes = Boxes { min: [[f32::MAX; _]; _], max: [[f32::MIN; _]; _] };
            for (slot, flights) in group.chunks(LANES).enumerate() {
                // A lane that is not used has no length, and so passes through nothing.
                let mut packet = Packet::default();
                for (lane, &index) in flights.iter().enumerate() {
                    let flight = &all[usize::from(index)];
                    for axis in 0..3 {
                        packet.from[axis][lane] = flight.from[axis];
                        packet.direction[axis][lane] = flight.direction[axis];
                    }
                    (packet.length[lane], packet.flights[lane]) = (flight.length, index);
                }
                let Aabb { min, max } = flights.iter().map(extent).fold(Aabb::EMPTY, Aabb::union);
                for axis in 0..3 {
                    (group_boxes.min[axis][slot], group_boxes.max[axis][slot]) =
                        (min[axis], max[axis]);
                }
                packets.push(packet);
            }
            boxes.push(group_boxes);
        }
        Self { all, packets, boxes, simd: Level::new() }
    }

    /// Gives `visit` the index of each flight that passes through a sphere, and how far along it
    /// the chord begins and ends.
    #[inline]
    pub fn through_sphere(&self, centre: Vec3A, radius: f32, mut visit: impl FnMut(u16, [f32; 2])) {
        dispatch!(self.simd, simd => self.search(simd, centre.into(), radius, &mut visit));
    }

    #[inline(always)]
    fn search<S: Simd>(
        &self,
        simd: S,
        centre: [f32; 3],
        radius: f32,
        visit: &mut impl FnMut(u16, [f32; 2]),
    ) {
        let zero = f32x16::splat(simd, 0.0);
        for (boxes, packets) in self.boxes.iter().zip(self.packets.chunks(LANES)) {
            let mut gap_squared = zero;
            for (axis, centre) in centre.into_iter().enumerate() {
                let below = f32x16::from_slice(simd, &boxes.min[axis]) - centre;
                let above = -(f32x16::from_slice(simd, &boxes.max[axis]) - centre);
                let gap = below.max(above).max(zero);
                gap_squared += gap * gap;
            }
            for slot in lanes(gap_squared.simd_le(radius * radius).to_bitmask()) {
                let packet = &packets[slot];
                let (mut nearest, mut distance_squared) = (zero, zero);
                for (axis, centre) in centre.into_iter().enumerate() {
                    let offset = f32x16::from_slice(simd, &packet.from[axis]) - centre;
                    nearest -= offset * f32x16::from_slice(simd, &packet.direction[axis]);
                    distance_squared += offset * offset;
                }
                let half =
                    (nearest * nearest - distance_squared + radius * radius).max(zero).sqrt();
                let enters = (nearest - half).max(zero);
                let leaves = (nearest + half).min(f32x16::from_slice(simd, &packet.length));
                let crossing = enters.simd_lt(leaves).to_bitmask();
                let (enters, leaves) = (enters.to_array(), leaves.to_array());
                for lane in lanes(crossing) {
                    visit(packet.flights[lane], [enters[lane], leaves[lane]]);
                }
            }
        }
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = std::num::NonZero::new(mask)?.trailing_zeros() as usize % LANES;
        mask &= mask - 1;
        Some(lane)
    })
}
