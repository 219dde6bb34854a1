//! Early reflections and echoes, by the image-source method on the planes that rays have found.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3A;

use super::batch::REACH;
use super::sampling::low_discrepancy;
use crate::bands::{Bands, SPEED_OF_SOUND, WAVELENGTHS, through_air};
use crate::scene::{Contact, Scene};

const MOST_PLANES: usize = 32;

/// Two hits are on one plane if the cosine between their normals is over this (6°), and the second
/// is this near the first's plane: so many metres, and such a share of its distance.
const PARALLEL: f32 = 0.995;
const COPLANAR: (f32, f32) = (0.1, 0.01);

/// Far facades and cliffs are small targets, but stand on the horizon. Rays that look for them stay
/// under this slope (4°).
const HORIZON: f32 = 0.07;

/// The share of energy that a surface mirrors if, along one axis, it reaches neither side of the
/// Fresnel zone, one side or both.
const SPANNED: [f32; 3] = [0.05, 0.6, 1.0];

/// A specular reflection of the first order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reflection {
    /// It stays the same for as long as the same surface reflects.
    pub id: u32,
    /// The image source, which the sound seems to come from.
    pub image: [f32; 3],
    /// Seconds after sound along the straight line would arrive.
    pub delay: f32,
    /// By band, where direct sound from 1 m is 1.
    pub energy: [f32; 3],
}

#[derive(Clone, Copy)]
struct Plane {
    id: u32,
    point: Vec3A,
    /// Toward the listener's side.
    normal: Vec3A,
    /// Its hits, which fade as the listener moves on.
    hits: f32,
}

impl Plane {
    fn height_of(&self, point: Vec3A) -> f32 {
        (point - self.point).dot(self.normal)
    }

    /// Whether a ray has met this plane, at `point`.
    fn has(&self, point: Vec3A, contact: &Contact) -> bool {
        contact.normal.dot(self.normal) > PARALLEL
            && self.height_of(point).abs() < COPLANAR.0 + COPLANAR.1 * contact.distance
    }
}

/// The planes that are, or have lately been, in the listener's sight.
#[derive(Clone, Default)]
pub struct Reflectors {
    planes: ArrayVec<Plane, MOST_PLANES>,
    found: u32,
    scanned: u32,
}

impl Reflectors {
    /// Takes note of what a ray from the listener met.
    pub fn note(&mut self, from: Vec3A, direction: Vec3A, wall: Option<&Contact>) {
        let Some(wall) = wall.filter(|it| it.surface.reflection.max_element() > 0.05) else {
            return;
        };
        let point = from + direction * wall.distance;
        // A far plane has few hits for its area, and is the more distinct as an echo.
        let hits = 1.0 + wall.distance / 4.0;
        if let Some(plane) = self.planes.iter_mut().find(|plane| plane.has(point, wall)) {
            plane.hits += hits;
            return;
        }
        self.found = self.found.wrapping_add(1);
        let plane = Plane { id: self.found, point, normal: wall.normal, hits };
        if self.planes.try_push(plane).is_err()
            && let Some(least) = self.planes.iter_mut().min_by(|a, b| a.hits.total_cmp(&b.hits))
        {
            *least = plane;
        }
    }

    /// Casts so many rays round the horizon.
    pub fn scan_horizon(&mut self, scene: &Scene, from: Vec3A, rays: u32) {
        let (east, north) = scene.up().any_orthonormal_pair();
        for _ in 0..rays {
            self.scanned = self.scanned.wrapping_add(1);
            let [azimuth, slope] = low_discrepancy(self.scanned);
            let (sine, cosine) = (TAU * azimuth).sin_cos();
            let rise = scene.up() * (HORIZON * slope * slope);
            let direction = (east * cosine + north * sine + rise).normalize();
            self.note(from, direction, scene.cast(from, direction, REACH).as_ref());
        }
    }

    /// Keeps only a share of what has been counted.
    pub fn fade(&mut self, share: f32) {
        self.planes.iter_mut().for_each(|plane| plane.hits *= share);
    }

    /// The reflections from `source` to `listener` that stand out most. `masking` gives the energy
    /// at 1 kHz that one must have to be heard at some delay.
    pub fn reflections<const MOST: usize>(
        &self,
        scene: &Scene,
        [listener, source]: [Vec3A; 2],
        masking: impl Fn(f32) -> f32,
    ) -> ArrayVec<Reflection, MOST> {
        let direct = listener.distance(source);
        let mut candidates = ArrayVec::<_, MOST_PLANES>::new();
        for plane in
            self.planes.iter().filter(|it| it.height_of(listener).min(it.height_of(source)) > 0.0)
        {
            let image = source - plane.normal * (2.0 * plane.height_of(source));
            let length = listener.distance(image);
            let least = masking((length - direct) / SPEED_OF_SOUND);
            candidates.push((least * length.max(1.0).powi(2), least, plane));
        }
        candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut reflections = ArrayVec::<Reflection, MOST>::new();
        for (_, least, plane) in candidates.into_iter().take_while(|it| it.0 < 1.0) {
            let is_new = |new: &Reflection| {
                reflections.iter().all(|it| Vec3A::from(it.image).distance(new.image.into()) > 0.5)
            };
            let reflection = reflect(scene, plane, listener, source);
            reflections.extend(reflection.filter(|it| it.energy[1] > least && is_new(it)));
            if reflections.is_full() {
                break;
            }
        }
        reflections
    }
}

/// The reflection in a plane, if a wall is really there and both legs of its path are clear.
fn reflect(scene: &Scene, plane: &Plane, listener: Vec3A, source: Vec3A) -> Option<Reflection> {
    let image = source - plane.normal * (2.0 * plane.height_of(source));
    let meets = |target: Vec3A| {
        let (direction, length) = (target - listener).normalize_and_length();
        let wall = scene.cast(listener, direction, 1.05 * length + 0.2)?;
        let point = listener + direction * wall.distance;
        plane.has(point, &wall).then_some((point, wall))
    };
    let (point, wall) = meets(image)?;
    if !scene.is_clear(wall.off(point), source, [listener, source]) {
        return None;
    }
    let (near, far) = (wall.distance, point.distance(source));
    let length = near + far;

    // A surface mirrors a sound in full only if it spans the first Fresnel zone.
    let fresnel_radius = (WAVELENGTHS.y * near * far / length).sqrt();
    let (u, v) = plane.normal.any_orthonormal_pair();
    let spans = |axis: Vec3A| {
        let rim = [axis, -axis].map(|it| meets(point + it * 0.7 * fresnel_radius).is_some());
        SPANNED[usize::from(rim[0]) + usize::from(rim[1])]
    };
    let covered = spans(u) * spans(v);

    // What an echo scatters arrives just after it and from nearby, so half of that counts too.
    let delay = (length - listener.distance(source)).max(0.0) / SPEED_OF_SOUND;
    let scattered = wall.surface.scattering * (1.0 - 5.0 * delay).max(0.5);
    let share = (1.0 - wall.piece.openness) * (1.0 - scattered) * covered / length.max(1.0).powi(2);
    let energy: Bands = wall.surface.reflection * through_air(length) * share;
    let image = listener + (point - listener) * (length / near);
    Some(Reflection { id: plane.id, image: image.into(), delay, energy: energy.into() })
}
