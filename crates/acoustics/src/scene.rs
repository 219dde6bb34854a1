//! The pieces of a world at one moment, under one BVH.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use glam::Vec3A;

use crate::Piece;
use crate::bands::Bands;
use crate::bvh::{Aabb, Ray, Tree, build, gather};
pub(crate) use crate::piece::Contact;

/// Two faces that are up to this many metres apart are the sides of one wall.
pub(crate) const ONE_WALL: f32 = 0.6;
/// No ray is sent through more solid than this.
const THICKEST: f32 = 1.5;

/// The pieces of a world at one moment, in metres. It never changes, so any number of listeners on
/// any threads can share it. To change the world, make another: that copies no geometry.
pub struct Scene {
    /// The first is the ground on which the rest stand, and is tried by every ray.
    pieces: Vec<Piece>,
    index: OnceLock<Index>,
    up: Vec3A,
    revision: u64,
}

/// A BVH over the pieces. It is built by whichever thread first casts a ray.
struct Index {
    tree: Tree,
    /// The pieces that are in the tree, with their boxes, and those that have no box.
    bounded: Vec<(usize, Aabb)>,
    unbounded: Vec<usize>,
    simd: Level,
}

/// A line of sight goes so many metres past its end. Otherwise a point in the plane of a wall with no
/// thickness would be in sight from both sides, and a route could pass through there.
#[inline]
fn overshoot(end: Vec3A) -> f32 {
    3e-4 + 2e-7 * end.abs().max_element()
}

impl Scene {
    /// `up` points at the sky. `revision` must differ from that of any other scene that a
    /// [`Listener`](crate::Listener) has been in, for it tells that its rays may be out of date.
    pub fn new(pieces: impl IntoIterator<Item = Piece>, up: [f32; 3], revision: u64) -> Self {
        let pieces = pieces.into_iter().filter(Piece::is_present).collect();
        Self {
            pieces,
            index: OnceLock::new(),
            up: Vec3A::from(up).normalize_or(Vec3A::Y),
            revision,
        }
    }

    /// As it was given.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn up(&self) -> Vec3A {
        self.up
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let (mut bounded, mut unbounded) = (Vec::new(), Vec::new());
            for (index, piece) in self.pieces.iter().enumerate() {
                match piece.bounds().filter(|it| index > 0 && it.centre().is_finite()) {
                    Some(bounds) => bounded.push((index, bounds)),
                    None => unbounded.push(index),
                }
            }
            let tree = build(gather(&mut bounded, |it| it.1));
            Index { tree, bounded, unbounded, simd: Level::new() }
        })
    }

    /// Offers `meet` each piece that a ray may reach. It may shorten the reach, and ends the search
    /// by making it negative.
    #[inline(always)]
    fn trace<'a>(
        &'a self,
        from: Vec3A,
        direction: Vec3A,
        mut reach: f32,
        mut meet: impl FnMut(&'a Piece, &mut f32),
    ) {
        let Index { tree, bounded, unbounded, simd } = self.index();
        for &index in unbounded {
            if reach >= 0.0 {
                meet(&self.pieces[index], &mut reach);
            }
        }
        if !bounded.is_empty() && reach >= 0.0 {
            let ray = Ray { from: from.into(), direction: direction.into() };
            dispatch!(*simd, simd => tree.trace(simd, ray, reach, |it, reach| meet(&self.pieces[bounded[it].0], reach)));
        }
    }

    #[inline(always)]
    fn cast_at(
        &self,
        from: Vec3A,
        direction: Vec3A,
        reach: f32,
        is_wanted: impl Fn(&Piece) -> bool,
    ) -> Option<Contact<'_>> {
        let mut nearest = None;
        self.trace(from, direction, reach, |piece, reach| {
            if is_wanted(piece)
                && let Some(contact) = piece.cast(from, direction, *reach)
            {
                (*reach, nearest) = (contact.distance, Some(contact));
            }
        });
        nearest
    }

    /// The first surface within `reach` along a unit vector.
    pub(crate) fn cast(&self, from: Vec3A, direction: Vec3A, reach: f32) -> Option<Contact<'_>> {
        self.cast_at(from, direction, reach, |_| true)
    }

    /// The same, through any doors and blockers.
    pub(crate) fn cast_at_walls(
        &self,
        from: Vec3A,
        direction: Vec3A,
        reach: f32,
    ) -> Option<Contact<'_>> {
        self.cast_at(from, direction, reach, |piece| !piece.is_door())
    }

    /// Whether any piece on a line is one that `is_found` picks, given the line's direction and length.
    #[inline(always)]
    fn any_between(
        &self,
        from: Vec3A,
        to: Vec3A,
        mut is_found: impl FnMut(&Piece, Vec3A, f32) -> bool,
    ) -> bool {
        let ((direction, length), mut has_found) = ((to - from).normalize_and_length(), false);
        self.trace(from, direction, length, |piece, reach| {
            if *reach >= 0.0 && is_found(piece, direction, length) {
                (*reach, has_found) = (-1.0, true);
            }
        });
        has_found
    }

    /// Whether nothing is between two points, on a path between two `ends`. A blocker that contains
    /// one of those is not in its way.
    pub(crate) fn is_clear(&self, from: Vec3A, to: Vec3A, ends: [Vec3A; 2]) -> bool {
        !self.any_between(from, to, |piece, direction, length| {
            piece.blocks(from, direction, length + overshoot(to))
                && !(piece.is_blocker && ends.iter().any(|&end| piece.contains(end)))
        })
    }

    /// Whether nothing is on the straight line between two points.
    pub fn is_in_sight(&self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.is_clear(from.into(), to.into(), [from.into(), to.into()])
    }

    /// Whether nothing but doors and blockers is between two points.
    pub(crate) fn is_clear_of_walls(&self, from: Vec3A, to: Vec3A) -> bool {
        !self.any_between(from, to, |piece, direction, length| {
            !piece.is_door() && piece.blocks(from, direction, length + overshoot(to))
        })
    }

    /// The share of energy that passes the doors and blockers on some legs, if there are any. Each
    /// counts once.
    pub(crate) fn through_blockers(&self, points: &[Vec3A]) -> Option<Bands> {
        let mut met = ArrayVec::<(*const Piece, Bands), 8>::new();
        for &[from, to] in points.array_windows() {
            self.any_between(from, to, |piece, direction, length| {
                let is_new = piece.is_door() && met.iter().all(|it| !std::ptr::eq(it.0, piece));
                let contact = is_new.then(|| piece.cast(from, direction, length)).flatten();
                let contact = contact.filter(|_| !piece.contains(points[points.len() - 1]));
                contact.is_some_and(|it| met.try_push((piece, it.transmission())).is_err())
            });
        }
        met.into_iter().map(|it| it.1).reduce(|a, b| a * b)
    }

    /// Where a ray that goes through a surface at `point` comes out on the wall's far side, if it does.
    pub(crate) fn beyond(&self, point: Vec3A, direction: Vec3A, entry: &Contact) -> Option<Vec3A> {
        let inside = 2.0 * point - entry.off(point);
        let exit = match entry.piece.depth(inside, direction) {
            depth if depth > THICKEST && !entry.piece.is_blocker => return None,
            depth if depth > 0.0 => inside + direction * (depth + 2e-3),
            _ => {
                let climb = direction.dot(entry.normal).abs().max(0.2);
                let face = entry.piece.cast(inside, direction, ONE_WALL / climb);
                face.filter(|it| it.normal.dot(entry.normal) > 0.9).map_or(inside, |back| {
                    let point = inside + direction * back.distance;
                    2.0 * point - back.off(point)
                })
            }
        };
        (!self.is_void(exit)).then_some(exit)
    }

    /// Whether a point is inside a wall.
    pub(crate) fn is_solid(&self, point: Vec3A) -> bool {
        self.any_between(point, point, |piece, _, _| !piece.is_door() && piece.contains(point))
    }

    pub(crate) fn is_liquid(&self, point: Vec3A) -> bool {
        self.any_between(point, point, |piece, _, _| piece.is_liquid(point))
    }

    /// Whether a point is outside every piece whose box contains it.
    pub(crate) fn is_void(&self, point: Vec3A) -> bool {
        !self.any_between(point, point, |piece, _, _| !piece.is_door() && !piece.is_void(point))
    }
}
