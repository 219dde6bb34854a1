use std::sync::OnceLock;

use glam::Vec3;
use roomtone_acoustics::{Bounds, Bvh, BvhBuilder, Plane, RayCaster};

use crate::map::WORLD_MODEL;
use crate::{Hit, Map, Shader, Side};

/// A ray that goes this far has left the level.
pub const FAR: f32 = 131_072.0;

/// A map's world, prepared for rays. Doors and other movers are not part of it.
///
/// Every `direction` is a unit vector.
#[derive(Clone)]
pub struct Level {
    map: Map,
    solids: Bvh,
    liquids: Bvh,
    /// Only a walk needs them.
    clips: OnceLock<Bvh>,
    bounds: Bounds,
    has_open_leaves: bool,
}

impl Level {
    /// Prepares a map.
    pub fn new(map: Map) -> Self {
        let open = map.leaves().iter().filter(|leaf| leaf.is_open).map(|leaf| leaf.bounds);
        let open = open.reduce(Bounds::union);
        let brushes = map.brushes().iter().map(|brush| brush.bounds).filter(|it| !it.is_flat());
        let of_mesh = map.provenance.as_ref().map(|it| it.bounds);
        Self {
            solids: bvh(&map, WORLD_MODEL, Shader::is_solid),
            liquids: bvh(&map, WORLD_MODEL, Shader::is_liquid),
            clips: OnceLock::new(),
            bounds: of_mesh.or(open).or_else(|| brushes.reduce(Bounds::union)).unwrap_or_default(),
            has_open_leaves: open.is_some(),
            map,
        }
    }

    /// The map that it was made from.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The box round its open space. It is flat if there is none.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Boxes that together hold all its open space: its open leaves, or else its bounds.
    pub fn open_boxes(&self) -> impl Iterator<Item = Bounds> {
        let leaves = self.map.leaves().iter().filter(|leaf| leaf.is_open).map(|leaf| leaf.bounds);
        leaves.chain((!self.has_open_leaves).then_some(self.bounds))
    }

    /// The first thing within `reach` that stops sound, which may be the sky. Its surface is one of
    /// the map's shaders.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.solids.cast(from, direction, reach)
    }

    /// The wall that sound going this way comes back from, unless it escapes to the sky.
    pub fn wall(&self, from: Vec3, direction: Vec3) -> Option<Hit> {
        self.cast(from, direction, FAR).filter(|hit| !self.map.shader(hit.surface).is_sky())
    }

    /// Whether nothing stops sound between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        !self.solids.blocks(from, direction, length)
    }

    /// The first clip within `reach`: what stops a player, and lets sound through.
    pub fn cast_at_clips(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let clips = self.clips.get_or_init(|| bvh(&self.map, WORLD_MODEL, Shader::is_player_clip));
        clips.cast(from, direction, reach)
    }

    /// The first liquid within `reach`.
    pub fn cast_at_liquids(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.liquids.cast(from, direction, reach)
    }

    /// Whether the point is in water, slime or lava.
    pub fn is_liquid(&self, point: Vec3) -> bool {
        if !self.map.is_mesh() {
            return self.liquids.contains(point);
        }
        // A mesh has only the surface.
        let surface = self.liquids.cast(point, Vec3::Z, FAR);
        surface.is_some_and(|it| !self.solids.blocks(point, Vec3::Z, it.distance))
    }

    /// Whether the point is inside the level, and not in a wall.
    pub fn is_open(&self, point: Vec3) -> bool {
        let is_inside = || match self.map.leaf_at(point).filter(|_| self.has_open_leaves) {
            Some(leaf) => leaf.is_open,
            None if self.map.is_mesh() => self.solids.blocks(point, -Vec3::Z, FAR),
            // With no tree to say, the inside is what has both a floor and a roof.
            None => [Vec3::Z, -Vec3::Z].iter().all(|&way| self.solids.blocks(point, way, FAR)),
        };
        self.bounds.contains(point.into()) && is_inside() && !self.solids.contains(point)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Level").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

impl RayCaster for Level {
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.cast(from, direction, reach)
    }

    fn bounds(&self) -> Option<Bounds> {
        Some(self.solids.bounds())
    }

    fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.solids.blocks(from, direction, reach)
    }

    fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        self.solids.depth(from, direction)
    }

    fn is_liquid(&self, point: Vec3) -> bool {
        self.is_liquid(point)
    }

    fn is_void(&self, point: Vec3) -> bool {
        !self.is_open(point)
    }
}

/// The parts of one of a map's models whose shaders are wanted.
pub(crate) fn bvh(map: &Map, model: usize, is_wanted: fn(&Shader) -> bool) -> Bvh {
    let (mut builder, mut planes) = (BvhBuilder::default(), Vec::new());
    for brush in map.brushes_of(model) {
        let shader = map.shader(brush.shader);
        if !is_wanted(shader) || brush.bounds.is_flat() {
            continue;
        }
        let plane = |&Side { normal, distance, shader: own }: &Side| Plane {
            normal,
            distance,
            surface: if shader.is_sky() { brush.shader } else { own },
        };
        planes.clear();
        planes.extend(map.sides(brush).iter().map(plane));
        builder.convex(brush.bounds, &planes);
    }
    for surface in map.surfaces_of(model) {
        if surface.collides && is_wanted(map.shader(surface.shader)) {
            let count = map.triangles(surface).count() as u32;
            let triangles =
                (0..count).map(|it| ([0, 1, 2].map(|corner| 3 * it + corner), surface.shader));
            builder.mesh(map.triangles(surface).flatten(), triangles);
        }
    }
    builder.finish()
}
