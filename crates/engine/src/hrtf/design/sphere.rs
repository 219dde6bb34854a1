//! Turns any grid of measurements into equalised cues that cover the whole sphere.

use std::collections::BTreeMap;
use std::f32::consts::{PI, SQRT_2};
use std::ops::Range;

use glam::{Vec3, vec3};

use super::cues::{Analyser, Cues};
use super::{BINS, Measurement};

/// The sphere is divided into this many equal patches, each about 10° wide.
const PATCHES: usize = 400;

/// A patch with no measurement within this angle, in radians, is a gap.
const REACH: f32 = 12.0 * PI / 180.0;

/// Between these angles from the nearest measurement, in radians, a gap loses that measurement's
/// colour. The gaps in a coarse grid are smaller, and keep it.
const FADE: Range<f32> = 20.0 * PI / 180.0..30.0 * PI / 180.0;

/// The horizon, where most sounds are, counts this much extra...
const HORIZON_WEIGHT: f32 = 4.0;
/// ...in a belt that reaches about this far up and down the unit sphere.
const HORIZON_WIDTH: f32 = 0.15;

/// The cues that the filters should give.
pub(super) struct Sphere {
    /// Their gains have a mean square of about 1 in every bin.
    pub points: Vec<Point>,
    /// Whether the right ear's measurements are a mirrored copy of the left's.
    pub is_symmetric: bool,
}

pub(super) struct Point {
    pub direction: Vec3,
    pub cues: Cues,
    /// How many patches the point stands for.
    area: f32,
}

impl Sphere {
    pub fn new(measurements: &[Measurement], rate: f32) -> Self {
        let mut areas = BTreeMap::new();
        let mut gaps = Vec::new();
        for patch in (0..PATCHES).map(patch_centre) {
            let index = nearest(measurements, patch);
            if measurements[index].direction.dot(patch) >= REACH.cos() {
                *areas.entry(index).or_default() += 1.0;
            } else {
                gaps.push(patch);
            }
        }

        let analyser = Analyser::new(rate);
        let measured = |(&index, &area): (&usize, &f32)| Point {
            direction: measurements[index].direction,
            cues: analyser.cues(&measurements[index]),
            area,
        };
        let mut points: Vec<_> = areas.iter().map(measured).collect();
        equalise(&mut points);
        let filled: Vec<_> = gaps.into_iter().map(|gap| fill(gap, &points)).collect();
        points.extend(filled);
        Self {
            points,
            is_symmetric: areas.keys().all(|&index| has_mirror_image(measurements, index)),
        }
    }
}

impl Point {
    /// How much an error here matters.
    pub fn weight(&self) -> f32 {
        let on_horizon = (-(self.direction.z / HORIZON_WIDTH).powi(2)).exp();
        self.area * (1.0 + HORIZON_WEIGHT * on_horizon)
    }
}

/// A point of a Fibonacci lattice on the sphere.
fn patch_centre(patch: usize) -> Vec3 {
    let height = 1.0 - (2 * patch + 1) as f32 / PATCHES as f32;
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    let (sine, cosine) = (golden_angle * patch as f32).sin_cos();
    let radius = (1.0 - height * height).sqrt();
    vec3(radius * cosine, radius * sine, height)
}

/// The index of the measurement that is nearest in angle and, of those at one angle, farthest off.
fn nearest(measurements: &[Measurement], direction: Vec3) -> usize {
    const SAME_ANGLE: f32 = 1e-5;
    let mut best = (0, f32::MIN);
    for (index, measurement) in measurements.iter().enumerate() {
        let cosine = measurement.direction.dot(direction);
        let is_farther = measurement.distance > measurements[best.0].distance;
        if cosine > best.1 + if is_farther { -SAME_ANGLE } else { SAME_ANGLE } {
            best = (index, cosine);
        }
    }
    best.0
}

fn has_mirror_image(measurements: &[Measurement], index: usize) -> bool {
    let this = &measurements[index];
    let mirrored = &measurements[nearest(measurements, this.direction * vec3(1.0, -1.0, 1.0))];
    this.ears == [mirrored.ears[1], mirrored.ears[0]] && this.itd == -mirrored.itd
}

/// Fills a gap by inverse distance weighting.
///
/// Sideways distance counts triple, which favours those as far to
/// the side as the gap is: they have its interaural differences. Their colour is a poor guide
/// to the gap's, so it fades with distance.
fn fill(direction: Vec3, measured: &[Point]) -> Point {
    let parts = measured.iter().map(|point| {
        let offset = (point.direction - direction) * vec3(1.0, 3.0, 1.0);
        (offset.length_squared().powi(-3), &point.cues)
    });
    let mut cues = Cues::blend(parts);
    let angles = measured.iter().map(|point| point.direction.angle_between(direction));
    let angle = angles.fold(FADE.end, f32::min).max(FADE.start);
    let fade = (angle - FADE.start) / (FADE.end - FADE.start);
    for [left, right] in &mut cues.gains {
        let colour = (left.hypot(*right) / SQRT_2).max(f32::EPSILON).powf(fade);
        (*left, *right) = (*left / colour, *right / colour);
    }
    Point { direction, cues, area: 1.0 }
}

/// Diffuse-field equalisation: divides out the colour that all directions share, which comes from
/// the ear canal, the microphones and the loudspeaker.
fn equalise(points: &mut [Point]) {
    let area: f64 = points.iter().map(|point| f64::from(point.area)).sum();
    for bin in 0..BINS {
        // In `f64`, since a file may be scaled so that its squares leave the range of `f32`.
        let power = |point: &Point| {
            let [left, right] = point.cues.gains[bin].map(f64::from);
            f64::from(point.area) * (left * left + right * right) / 2.0
        };
        let diffuse = (points.iter().map(power).sum::<f64>() / area).sqrt() as f32;
        for gain in points.iter_mut().flat_map(|point| &mut point.cues.gains[bin]) {
            *gain = if diffuse > 0.0 { *gain / diffuse } else { 1.0 };
        }
    }
}
