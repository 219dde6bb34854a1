//! Transmission loss along a straight line.

use glam::Vec3A;

use crate::bands::{Bands, after_loss};
use crate::scene::{ONE_WALL, Scene};

/// Two faces that are this many metres apart, or more, count as two walls.
const TWO_WALLS: f32 = 3.0;
/// In decibels, for each metre from the first face to the last: rock, or more walls.
const LOSS_PER_METRE: f32 = 1.0;
const MOST_METRES: f32 = 20.0;

/// The share of energy that is heard across the surface of water: 6, 12 and 20 dB down. The real
/// loss is 30 dB, which would leave a swimmer deaf.
pub const LIQUID_SURFACE: Bands = Bands::new(0.25, 0.063, 0.01);

/// The share of energy that passes the walls and blockers between two points, if there are any.
pub fn transmission(scene: &Scene, from: Vec3A, to: Vec3A) -> Option<Bands> {
    let blockers = scene.through_blockers(&[from, to]);
    let (direction, length) = (to - from).normalize_and_length();
    let Some(first) = scene.cast_at_walls(from, direction, length) else { return blockers };
    let last = scene.cast_at_walls(to, -direction, length);
    let thickness = last.map_or(0.0, |last| length - first.distance - last.distance);
    let beyond_one = (thickness - ONE_WALL).clamp(0.0, MOST_METRES);
    let walls = 1.0 + (beyond_one / (TWO_WALLS - ONE_WALL)).min(1.0);

    // A face that says nothing of itself is most often the hidden back of the other.
    let [first, last] = [first.surface, last.map_or(first.surface, |it| it.surface)];
    let known =
        [(first, last), (last, first)].map(|(own, other)| if own.is_vague { other } else { own });
    let loss = known[0].transmission_loss.midpoint(known[1].transmission_loss) * walls;
    Some(after_loss(loss + LOSS_PER_METRE * beyond_one) * blockers.unwrap_or(Bands::ONE))
}
