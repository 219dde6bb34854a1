//! Lookups on a grid of points that fills the zones' bounds.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::{Scale, share};
use crate::model::Bounds;
use crate::zones::Zones;

/// FNV-1a's constants as FnQuake3 has them. The seed lacks the standard one's last digit.
const CHECKSUM_SEED: u64 = 1_469_598_103_934_665_603;
const CHECKSUM_PRIME: u64 = 1_099_511_628_211;

/// How many points the audit looks up: 1 to 1,000,000, and 4,096 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Samples(usize);

/// A number of [`Samples`] that is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of samples must be a whole number from 1 to {}", Samples::MAX)]
pub struct SamplesError;

impl Samples {
    const MAX: usize = 1_000_000;

    /// Checks the range.
    pub const fn new(count: usize) -> Result<Self, SamplesError> {
        match count {
            1..=Self::MAX => Ok(Self(count)),
            _ => Err(SamplesError),
        }
    }

    /// The number of points.
    pub const fn get(self) -> usize {
        self.0
    }
}

impl Default for Samples {
    fn default() -> Self {
        Self(4096)
    }
}

impl FromStr for Samples {
    type Err = SamplesError;

    fn from_str(text: &str) -> Result<Self, SamplesError> {
        Self::new(text.parse().map_err(|_| SamplesError)?)
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the lookups found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// How many points were looked up.
    pub samples: usize,
    /// How many were in a zone.
    pub hits: usize,
    /// How many were won by a zone no larger than [`Scale::specific_fraction`].
    pub specific_hits: usize,
    /// How many had a blend.
    pub portal_blends: usize,
    /// The mean of those blends, or 0.
    pub mean_blend: f64,
    /// How long it took to make the points, look them up and count the results.
    pub elapsed: Duration,
    /// A hash of which zone won at which point.
    pub checksum: u64,
}

impl Profile {
    pub(super) fn new(zones: &Zones, scale: &Scale, Samples(samples): Samples) -> Self {
        let specific: Vec<bool> = zones.zones().iter().map(|z| scale.is_specific(z)).collect();
        let mut profile = Self { samples, checksum: CHECKSUM_SEED, ..Self::default() };
        let mut blend_sum = 0.0;
        let start = Instant::now();
        for (sample, point) in (1_u64..).zip(grid(scale.bounds, samples)) {
            let Some(location) = zones.locate(point) else {
                continue;
            };
            profile.hits += 1;
            profile.specific_hits += usize::from(specific[location.zone]);
            let hit = location.zone as u64 + 1 + (sample << 32);
            profile.checksum = (profile.checksum ^ hit).wrapping_mul(CHECKSUM_PRIME);
            if let Some(blend) = location.blend {
                profile.portal_blends += 1;
                blend_sum += f64::from(blend.amount);
            }
        }
        profile.elapsed = start.elapsed();
        profile.mean_blend = blend_sum / profile.portal_blends.max(1) as f64;
        profile
    }

    /// The share of the points that were in a zone.
    pub fn coverage(&self) -> f64 {
        share(self.hits, self.samples)
    }

    /// The mean time that a point took.
    pub fn nanoseconds_per_sample(&self) -> f64 {
        self.elapsed.as_nanos() as f64 / self.samples as f64
    }
}

/// The first cell centres of the smallest cubic grid that has enough, with X varying fastest.
fn grid(bounds: Bounds, count: usize) -> impl Iterator<Item = [f32; 3]> {
    let side = (1..count).find(|side| side.pow(3) >= count).unwrap_or(count);
    let size = bounds.size();
    (0..count).map(move |sample| {
        let cell = [sample % side, sample / side % side, sample / (side * side)];
        std::array::from_fn(|axis| {
            bounds.min[axis] + size[axis] * (cell[axis] as f32 + 0.5) / side as f32
        })
    })
}
