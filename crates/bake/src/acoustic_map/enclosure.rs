//! What a probe's rays meet first: unknown materials, and the way out.

use glam::{Quat, Vec3};
use roomtone_acoustics::{Bvh, BvhBuilder, Plane, Scatter};
use roomtone_level::{FAR, Level};

use crate::rays::CLEARANCE;

const RAYS: usize = 1024;
/// A crack under the ceiling cannot be seen through from the height of an ear, but can from a wall.
const BOUNCES: usize = 2;
/// A point under a ceiling is in a room if no more than this share of its rays escape. Beside a wall
/// and over the ground, a quarter do.
const INDOORS: f32 = 0.15;
const OUTDOORS: f32 = 0.2;
/// So many of a probe's escaping rays are followed to their exits, each in so many halvings, with so
/// many rays at each.
const EXITS: usize = 6;
const HALVINGS: usize = 12;
const RAYS_ON_THE_WAY: usize = 48;

/// A level, with its closed doors.
pub struct Enclosure<'a> {
    level: &'a Level,
    /// Their boxes.
    doors: Bvh,
}

/// What one probe's rays found.
#[derive(Default)]
pub struct Sight {
    /// How many met a wall.
    pub hits: usize,
    /// The shader and the point of each hit on an unknown material.
    pub unknown: Vec<(u32, Vec3)>,
    /// If the probe is in a room: where rays leave it, each with the share of all rays that it stands for.
    pub exits: Vec<(Vec3, f32)>,
}

impl<'a> Enclosure<'a> {
    pub fn new(level: &'a Level, are_doors_open: bool) -> Self {
        let mut builder = BvhBuilder::default();
        let fixtures = level.map().fixtures(None);
        for door in fixtures.iter().filter(|it| it.is_door && !it.starts_open && !are_doors_open) {
            let bounds = door.bounds.grown(1.0);
            let planes = [0, 1, 2].map(|axis| {
                let faces = [(-1.0, bounds.min[axis]), (1.0, bounds.max[axis])];
                faces.map(|(sign, at)| Plane {
                    normal: Vec3::AXES[axis] * sign,
                    distance: at * sign,
                    surface: 0,
                })
            });
            builder.convex(bounds, planes.as_flattened());
        }
        Self { level, doors: builder.finish() }
    }

    pub fn has_door_between(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.doors.blocks(from, direction, length)
    }

    /// Each probe's `index` turns its rays another way, so that together they find narrow cracks.
    pub fn look(&self, ear: Vec3, index: usize, is_unknown: &[bool]) -> Sight {
        let (mut sight, mut seen, mut hidden) = (Sight::default(), Vec::new(), Vec::new());
        let (mut scatter, turn) = (Scatter::new(index as u64), Quat::from_rotation_z(index as f32));
        for _ in 0..RAYS {
            let (mut from, mut direction) = (ear, turn * scatter.direction());
            for bounce in 0..=BOUNCES {
                let hit = self.level.cast(from, direction, FAR);
                if self.doors.blocks(from, direction, hit.map_or(FAR, |it| it.distance)) {
                    break;
                }
                let Some(hit) = hit else {
                    if bounce == 0 { &mut seen } else { &mut hidden }.push((from, direction));
                    break;
                };
                if self.level.map().shader(hit.surface).is_sky() {
                    break;
                }
                sight.hits += usize::from(bounce == 0);
                if bounce == 0 && is_unknown[hit.surface as usize] {
                    sight.unknown.push((hit.surface, ear + direction * hit.distance));
                }
                // A sealed map can leak only where it is damaged, which the first flights show.
                if !self.level.map().is_mesh() {
                    break;
                }
                (from, direction) = scatter.bounce(from, direction, &hit, CLEARANCE);
            }
        }
        let share = seen.len() as f32 / RAYS as f32;
        if share <= INDOORS && self.level.wall(ear, Vec3::Z).is_some() {
            let each = share / seen.len().min(EXITS) as f32;
            sight
                .exits
                .extend(seen.iter().take(EXITS).map(|&(_, way)| (self.exit(ear, way), each)));
            // A ray may have left by a window, and bounced off the ground.
            let hidden = hidden.iter().take(EXITS).filter(|it| self.escaping(it.0) < INDOORS / 2.0);
            sight.exits.extend(hidden.map(|&(from, way)| (self.exit(from, way), 0.0)));
        }
        sight
    }

    /// Where a ray that escapes passes from indoors to outdoors, by bisection.
    fn exit(&self, from: Vec3, direction: Vec3) -> Vec3 {
        let (mut inside, mut outside) = (0.0, 32.0);
        while outside < FAR && !self.is_outdoors(from + direction * outside) {
            (inside, outside) = (outside, 2.0 * outside);
        }
        for _ in 0..HALVINGS.min((outside - inside).log2() as usize) {
            let middle = inside.midpoint(outside);
            *if self.is_outdoors(from + direction * middle) { &mut outside } else { &mut inside } =
                middle;
        }
        from + direction * inside
    }

    fn is_outdoors(&self, point: Vec3) -> bool {
        self.escaping(point) > OUTDOORS
    }

    /// The share of rays that escape from a point.
    fn escaping(&self, point: Vec3) -> f32 {
        let mut scatter = Scatter::new(0);
        let escapes = |way: &Vec3| {
            self.level.cast(point, *way, FAR).is_none() && !self.doors.blocks(point, *way, FAR)
        };
        let escaped = (0..RAYS_ON_THE_WAY).map(|_| scatter.direction()).filter(escapes).count();
        escaped as f32 / RAYS_ON_THE_WAY as f32
    }
}
