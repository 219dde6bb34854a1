//! A grid of points through the level, and which neighbours see each other.
//!
//! One ray along a line of the grid settles every edge as far as the next wall, so the cost grows
//! with the level's area, and not its volume. It needs nothing of the level but rays.

use glam::Vec3;

use super::chunk::{Points, SIDE};
use crate::{AcousticScene, Bounds};

/// In metres. An opening is sure to be found if it is a step wide and high. A small level gets the
/// finest step that [`FEW_LINES`] allow, and any other gets [`DOOR_STEP`] if the limits do.
const FINEST_STEP: f32 = 0.25;
const DOOR_STEP: f32 = 0.7;
const FEW_LINES: f32 = 20_000.0;
const MOST_LINES: f32 = 100_000.0;
const MOST_POINTS: f32 = 6e6;
/// The grid reaches this many steps past the walls, by a fraction that keeps its points off walls
/// that lie at round numbers.
const MARGIN: f32 = 1.383;

#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub origin: Vec3,
    pub step: f32,
    /// How many chunks of points there are along each axis.
    pub chunks: [usize; 3],
}

impl Grid {
    pub fn new(bounds: Bounds, least_step: f32) -> Self {
        let size = Vec3::from(bounds.size());
        let lines = |size: Vec3| size.dot(Vec3::new(size.y, size.z, size.x));
        let mut step =
            (lines(size) / FEW_LINES).sqrt().clamp(FINEST_STEP, DOOR_STEP).max(least_step);
        loop {
            let chunks = ((size / step + 2.0 * MARGIN + 1.0) / SIDE as f32).ceil();
            let points = chunks * SIDE as f32;
            if lines(points) <= MOST_LINES && points.element_product() <= MOST_POINTS {
                let origin = Vec3::from(bounds.min) - MARGIN * step;
                return Self { origin, step, chunks: chunks.to_array().map(|it| it as usize) };
            }
            step *= 1.05;
        }
    }

    pub fn position(&self, point: [usize; 3]) -> Vec3 {
        self.origin + Vec3::from(point.map(|it| it as f32)) * self.step
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.iter().product()
    }

    pub fn chunk_index(&self, point: [usize; 3]) -> usize {
        let [x, y, z] = point.map(|it| it / SIDE);
        (z * self.chunks[1] + y) * self.chunks[0] + x
    }

    /// The lowest point of a chunk.
    pub fn corner(&self, chunk: usize) -> [usize; 3] {
        let [columns, rows, _] = self.chunks;
        [chunk % columns, chunk / columns % rows, chunk / (columns * rows)].map(|it| it * SIDE)
    }

    /// For each chunk and axis, the points that see the next one along that axis.
    pub fn open_edges(&self, scene: &AcousticScene) -> Vec<[Points; 3]> {
        let mut edges = vec![[Points::default(); 3]; self.chunk_count()];
        // Rays go only a short way inside what is solid, so that is found once for all three axes.
        let mut solid = vec![Points::default(); self.chunk_count()];
        let counts = self.chunks.map(|chunks| chunks * SIDE);
        let strides = [1, self.chunks[0], self.chunks[0] * self.chunks[1]];
        for (axis, u, v) in [(2, 0, 1), (0, 1, 2), (1, 0, 2)] {
            for line in 0..counts[u] * counts[v] {
                let mut start = [0; 3];
                (start[u], start[v]) = (line % counts[u], line / counts[u]);
                let (origin, chunk) = (self.position(start), self.chunk_index(start));
                let (bit, last) = (Points::bit(start), counts[axis] - 1);
                let place = |index: usize| {
                    (
                        chunk + index / SIDE * strides[axis],
                        bit + index % SIDE * Points::STRIDES[axis],
                    )
                };
                let mut index = 0;
                while index < last {
                    let (chunk, bit) = place(index);
                    if !solid[chunk].contains(bit) {
                        let from = origin + Vec3::AXES[axis] * index as f32 * self.step;
                        let reach = (last - index) as f32 * self.step;
                        let hit = scene.distance(from, Vec3::AXES[axis], reach);
                        let end = |distance: f32| {
                            last.min(index.saturating_add((distance / self.step) as usize))
                        };
                        let end = if hit == Some(0.0) {
                            let end = end(scene.depth(from, Vec3::AXES[axis]));
                            (index..=end)
                                .map(place)
                                .for_each(|(chunk, bit)| solid[chunk].insert(bit));
                            end
                        } else {
                            let end = hit.map_or(last, end);
                            (index..end)
                                .map(place)
                                .for_each(|(chunk, bit)| edges[chunk][axis].insert(bit));
                            end
                        };
                        index = end;
                    }
                    index += 1;
                }
            }
        }
        edges
    }
}
