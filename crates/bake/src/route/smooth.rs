//! Rounds off the corners of a walk, as far as walls and floors allow.

use glam::Vec3;

use super::ground::Ground;

/// The weights of a point, of its neighbours and of theirs. The first pulls the walk taut, which
/// leaves a kink wherever a wall holds it. The second spreads a kink into a curve.
const TIGHTEN: [f32; 3] = [0.5, 0.25, 0.0];
const BEND: [f32; 3] = [0.0, 2.0 / 3.0, -1.0 / 6.0];
/// How often each is applied: the first on the grid, and the second at half its step.
const ROUNDS: [usize; 2] = [6, 8];
/// The room that a point must have on each side to be moved there.
const ELBOW: f32 = 12.0;
/// A smaller move is not worth its rays.
const SETTLED: f32 = 0.25;

/// The ends stay. If the line between each two points was free, it still is.
pub fn rounded(ground: &Ground, mut points: Vec<Vec3>) -> Vec<Vec3> {
    (0..ROUNDS[0]).for_each(|_| relax(ground, &mut points, TIGHTEN));
    let halves = points.windows(2).flat_map(|pair| [pair[0].midpoint(pair[1]), pair[1]]);
    let mut points = Vec::from_iter(points.first().copied().into_iter().chain(halves));
    (0..ROUNDS[1]).for_each(|_| relax(ground, &mut points, BEND));
    points
}

fn relax(ground: &Ground, points: &mut [Vec3], [own, near, far]: [f32; 3]) {
    let last = points.len().saturating_sub(1);
    for index in 1..last {
        let [before, point, after] = [index - 1, index, index + 1].map(|it| points[it]);
        let beyond = points[index.saturating_sub(2)] + points[last.min(index + 2)];
        let moved = own * point + near * (before + after) + far * beyond;
        if moved.distance(point) > SETTLED
            && ground.is_over_floor(moved)
            && is_wide(ground, before, moved)
            && is_wide(ground, moved, after)
        {
            points[index] = moved;
        }
    }
}

fn is_wide(ground: &Ground, from: Vec3, to: Vec3) -> bool {
    let side = (to - from).cross(Vec3::Z).normalize_or_zero() * ELBOW;
    [side, -side, Vec3::ZERO].iter().all(|&side| ground.is_passable(from + side, to + side))
}
