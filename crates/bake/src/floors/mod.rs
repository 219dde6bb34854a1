//! Where a player can stand, and step.

mod seeds;
mod walker;

use glam::{IVec2, Vec2, Vec3};
use roomtone_level::{Hit, Level};
use walker::Walker;

pub const EAR_HEIGHT: f32 = 50.0;
const PLAYER_HEIGHT: f32 = 55.0;
pub const PLAYER_RADIUS: f32 = 15.0;
/// A longer fall is taken for a pit, which is no part of the level's walk.
const LONGEST_DROP: f32 = 512.0;
/// The least upward part of a normal that a player does not slide off.
pub const STEEPEST: f32 = 0.7;
/// Places are kept in squares of this many steps.
const TILE: i32 = 16;

/// Somewhere to stand.
#[derive(Clone, Copy)]
pub struct Place {
    pub ear: Vec3,
    pub cell: IVec2,
    /// The height of whatever is overhead.
    pub ceiling: f32,
    /// If the ear is in a liquid, the height of its surface.
    pub surface: Option<f32>,
    /// A bit for each of the four directions that is linked already.
    linked: u8,
}

/// A step from one place to the next.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    /// Whether it stands for the step back too, as it does on a floor or a stair.
    pub is_level: bool,
}

pub struct Floors {
    /// The distance between neighbouring places.
    pub step: f32,
    pub places: Vec<Place>,
    /// The places up to here are reached on foot from a spawn, an item or a teleporter, or are all
    /// that there are. The rest are remote: ledges, roofs, pits and the ends of jump pads.
    pub walked: usize,
    pub links: Vec<Link>,
}

impl Floors {
    /// The places that players walk to. `phase` shifts the grid by a part of a step.
    pub fn walked(level: &Level, phase: Vec2) -> Self {
        Walker::walk(level, phase).floors
    }

    /// Those, on the grid that plans are drawn from, unless there is nowhere to stand.
    pub fn to_draw(level: &Level) -> Option<Self> {
        // No wall stands on this part of a step.
        Some(Self::walked(level, Vec2::new(0.41, 0.59))).filter(|it| !it.places.is_empty())
    }

    /// The walked places and the remote ones, each with neighbours together.
    pub fn all(level: &Level, phase: Vec2) -> Self {
        Walker::walk(level, phase).with_remote_places().tiled()
    }

    /// A walk spreads from all over the level at once. In that order, what one place needs would
    /// have left the cache before its neighbour's turn.
    fn tiled(mut self) -> Self {
        let mut order = Vec::from_iter(0..self.places.len() as u32);
        order.sort_by_cached_key(|&index| {
            let IVec2 { x, y } = self.places[index as usize].cell;
            (index as usize >= self.walked, y.div_euclid(TILE), x.div_euclid(TILE), y, x)
        });
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &index)| ranks[index as usize] = rank);
        for link in &mut self.links {
            (link.from, link.to) = (ranks[link.from as usize], ranks[link.to as usize]);
        }
        self.links.sort_unstable_by_key(|link| (link.from, link.to));
        Self { places: order.iter().map(|&index| self.places[index as usize]).collect(), ..self }
    }
}

/// The first thing within `reach` that stops a player.
pub fn obstacle(level: &Level, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
    let wall = level.cast(from, direction, reach);
    let reach = wall.map_or(reach, |wall| wall.distance);
    level.cast_at_clips(from, direction, reach).or(wall)
}

/// Whether nothing stops a player on the line between two points.
pub fn is_passable(level: &Level, from: Vec3, to: Vec3) -> bool {
    let (direction, length) = (to - from).normalize_and_length();
    obstacle(level, from, direction, length).is_none()
}
