//! The open space as a cell-and-portal graph. A cell is a block of the lattice with no wall in it.

use std::ops::{Deref, Range};

use glam::{Vec3, Vec3A};

use super::chunk::{Block, Points, SIDE};
use super::lattice::Grid;
use crate::AcousticScene;

/// A level that breaks into more cells than this, as foliage might, is mapped more coarsely.
const MOST_CELLS: usize = 120_000;

/// A rectangle between two cells, halfway between their points. The wall that it is an opening in
/// may be up to half a step to either side.
#[derive(Clone, Copy)]
pub struct Portal {
    min: [f32; 3],
    max: [f32; 3],
    /// Below it along its axis, and then above.
    pub cells: [u32; 2],
    axis: u8,
}

impl Portal {
    pub fn other(&self, cell: u32) -> u32 {
        self.cells[0] ^ self.cells[1] ^ cell
    }

    /// From its first cell into its second.
    pub fn normal(&self) -> Vec3A {
        Vec3A::AXES[usize::from(self.axis)]
    }

    pub fn nearest(&self, point: Vec3A) -> Vec3A {
        point.max(self.min.into()).min(self.max.into())
    }

    /// Roughly the point on it that makes the shortest path between two others.
    pub fn between(&self, from: Vec3A, to: Vec3A) -> Vec3A {
        let (normal, corner) = (self.normal(), Vec3A::from(self.min));
        let [before, after] = [from, to].map(|it| (it - corner).dot(normal).abs() + 2.54e-4);
        self.nearest(from.lerp(to, before / (before + after)))
    }
}

#[derive(Default)]
pub struct Graph {
    grid: Grid,
    /// Where each chunk's cells begin, and where the last one's end.
    chunk_starts: Vec<u32>,
    blocks: Vec<Block>,
    pub portals: Vec<Portal>,
    /// Where each cell's part of `cell_portals` begins.
    portal_starts: Vec<u32>,
    /// A portal, and the cell beyond it.
    cell_portals: Vec<(u32, u32)>,
}

impl Deref for Graph {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl Graph {
    pub fn new(scene: &AcousticScene) -> Self {
        let mut least_step = 0.0;
        loop {
            let mut graph = Self { grid: Grid::new(scene.bounds(), least_step), ..Self::default() };
            let edges = graph.open_edges(scene);
            graph.find_cells(scene, &edges);
            if graph.cells() <= MOST_CELLS {
                graph.find_portals(&edges);
                graph.list_portals();
                return graph;
            }
            least_step = graph.step * (1.2 * graph.cells() as f32 / MOST_CELLS as f32).sqrt();
        }
    }

    pub fn cells(&self) -> usize {
        self.blocks.len()
    }

    /// No two points of a cell or its portals are further apart than this along an axis.
    pub fn cell_span(&self) -> f32 {
        (SIDE + 1) as f32 * self.step
    }

    /// Each portal of a cell, with the cell beyond it.
    pub fn portals_of(&self, cell: u32) -> &[(u32, u32)] {
        &self.cell_portals[range(&self.portal_starts, cell as usize)]
    }

    /// The eight points of the lattice round a position, or those at its edge, nearest first. Each
    /// comes with its cell, and one that is in none is left out.
    pub fn points_round(&self, position: Vec3) -> impl Iterator<Item = (Vec3, u32)> {
        let last = Vec3::from(self.chunks.map(|chunks| (chunks * SIDE - 1) as f32));
        let place = ((position - self.origin) / self.step).clamp(Vec3::splat(0.01), last - 0.01);
        let nearest = (place + 0.5).to_array().map(|it| it as usize);
        let others = [0, 1, 2].map(|axis| (place[axis] as usize * 2 + 1) - nearest[axis]);
        [0, 1, 2, 4, 3, 5, 6, 7].into_iter().filter_map(move |flips: u8| {
            let point =
                [0, 1, 2].map(|axis| [nearest, others][usize::from(flips >> axis & 1)][axis]);
            let within = point.map(|it| (it % SIDE) as u8);
            let mut cells = range(&self.chunk_starts, self.chunk_index(point));
            Some((self.position(point), cells.find(|&it| self.blocks[it].contains(within))? as u32))
        })
    }

    fn at(&self, chunk: usize, within: [u8; 3]) -> Vec3 {
        let corner = self.corner(chunk);
        self.position([0, 1, 2].map(|axis| corner[axis] + usize::from(within[axis])))
    }

    fn find_cells(&mut self, scene: &AcousticScene, edges: &[[Points; 3]]) {
        self.chunk_starts.push(0);
        for (chunk, edges) in edges.iter().enumerate() {
            let has_no_wall = |block: Block| {
                (0..3).filter(|&axis| block.min[axis] < block.max[axis]).all(|axis| {
                    let lower_ends = block.slice(axis, block.min[axis], block.max[axis] - 1);
                    (lower_ends.points() - edges[axis]).is_empty()
                })
            };
            let mut open = Points::ends(*edges);
            while let Some(block) = open.take_block(has_no_wall) {
                if !scene.is_void(self.at(chunk, block.min)) {
                    self.blocks.push(block);
                }
            }
            self.chunk_starts.push(self.blocks.len() as u32);
        }
    }

    fn find_portals(&mut self, edges: &[[Points; 3]]) {
        for (chunk, edges) in edges.iter().enumerate() {
            for cell in range(&self.chunk_starts, chunk) {
                (0..3).for_each(|axis| self.find_portals_above(chunk, cell, axis, edges[axis]));
            }
        }
    }

    fn find_portals_above(&mut self, chunk: usize, cell: usize, axis: usize, edges: Points) {
        let layer = self.blocks[cell].max[axis];
        let mut open = self.blocks[cell].slice(axis, layer, layer).points() & edges;
        let mut beyond = self.corner(chunk);
        beyond[axis] += usize::from(layer) + 1;
        if open.is_empty() {
            return;
        }
        for other in range(&self.chunk_starts, self.chunk_index(beyond)) {
            if usize::from(self.blocks[other].min[axis]) != beyond[axis] % SIDE {
                continue;
            }
            let mut shared = open & self.blocks[other].slice(axis, layer, layer).points();
            open = open - shared;
            while let Some(Block { min, max }) = shared.take_block(|_| true) {
                let halfway = Vec3::AXES[axis] * self.step / 2.0;
                let [min, max] = [min, max].map(|it| (self.at(chunk, it) + halfway).into());
                self.portals.push(Portal {
                    min,
                    max,
                    cells: [cell as u32, other as u32],
                    axis: axis as u8,
                });
            }
        }
    }

    fn list_portals(&mut self) {
        self.portals.shrink_to_fit();
        self.portal_starts = vec![0; self.cells() + 1];
        for cell in self.portals.iter().flat_map(|portal| portal.cells) {
            self.portal_starts[cell as usize] += 1;
        }
        for cell in 0..self.cells() {
            self.portal_starts[cell + 1] += self.portal_starts[cell];
        }
        self.cell_portals = vec![(0, 0); 2 * self.portals.len()];
        for (index, portal) in (0..).zip(&self.portals) {
            for cell in portal.cells {
                let start = &mut self.portal_starts[cell as usize];
                *start -= 1;
                self.cell_portals[*start as usize] = (index, portal.other(cell));
            }
        }
    }
}

fn range(starts: &[u32], index: usize) -> Range<usize> {
    starts[index] as usize..starts[index + 1] as usize
}
