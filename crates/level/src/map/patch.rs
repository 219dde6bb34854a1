//! Turns a curved patch into triangles.

use glam::Vec3;

/// How far a triangle may stray from the curve. It is well under a wavelength at 1 kHz.
const TOLERANCE: f32 = 3.0;
const MOST_STEPS: usize = 4;

/// A grid of points on a patch.
pub struct Sheet {
    pub points: Vec<Vec3>,
    width: usize,
}

impl Sheet {
    /// `controls` are rows of `width`. Each 3 × 3 of them, sharing their edges, is one biquadratic
    /// Bézier piece. There are at most four points for each control.
    pub fn new(controls: &[Vec3], width: usize) -> Self {
        let rows: Vec<&[Vec3]> = controls.chunks_exact(width).collect();
        let across = samples(width, |x| rows.iter().map(move |row| [0, 1, 2].map(|i| row[x + i])));
        let rows = &rows;
        let down =
            samples(rows.len(), |y| (0..width).map(move |x| [0, 1, 2].map(|i| rows[y + i][x])));
        let point = |(x, u): (usize, f32), (y, v): (usize, f32)| {
            curve([0, 1, 2].map(|j| curve([0, 1, 2].map(|i| rows[y + j][x + i]), u)), v)
        };
        let points = down.iter().flat_map(|&y| across.iter().map(move |&x| point(x, y)));
        Self { points: points.collect(), width: across.len() }
    }

    /// Indices into the points, wound as the map's own triangles are.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let (width, count) = (self.width as u32, self.points.len() as u32);
        let corners = (0..count - width).filter(move |corner| (corner + 1) % width != 0);
        corners.flat_map(move |at| [[at, at + width, at + 1], [at + 1, at + width, at + width + 1]])
    }
}

/// Where to sample one direction: each piece's first control, and a fraction of the piece. All the
/// `curves` of a piece are cut alike, so no crack opens between them.
fn samples<Curves: Iterator<Item = [Vec3; 3]>>(
    controls: usize,
    curves: impl Fn(usize) -> Curves,
) -> Vec<(usize, f32)> {
    let mut samples = vec![(0, 0.0)];
    for first in (0..controls - 2).step_by(2) {
        let sag = curves(first).map(sag).fold(0.0, f32::max);
        let steps = ((sag / TOLERANCE).sqrt().ceil() as usize).clamp(1, MOST_STEPS);
        samples.extend((1..=steps).map(|step| (first, step as f32 / steps as f32)));
    }
    samples
}

/// How far the curve's middle is from its chord's. It falls with the square of the steps.
fn sag([start, control, end]: [Vec3; 3]) -> f32 {
    control.distance(start.midpoint(end)) / 2.0
}

fn curve([start, control, end]: [Vec3; 3], fraction: f32) -> Vec3 {
    start.lerp(control, fraction).lerp(control.lerp(end, fraction), fraction)
}
