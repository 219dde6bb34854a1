//! The limits that the `.azb`, `.audiozones` and material map formats share.

use std::ops::RangeInclusive;

/// The size of the largest file of either form. The largest valid set of zones fits in an `.azb`.
pub const MAX_FILE_BYTES: usize = 1 << 20;
pub(crate) const TOO_LARGE: &str = "the file is larger than the limit of 1 MiB";
/// The most zones in a file.
pub const MAX_ZONES: usize = 1024;
/// The most portals that lead out of one zone.
pub const MAX_PORTALS: usize = 16;
/// The length of the longest zone name.
pub const MAX_NAME_BYTES: usize = 63;
/// The longest transition into a zone.
pub(crate) const MAX_TRANSITION_MS: u32 = 10_000;

/// The range of a zone's reverb gain and occlusion.
pub(crate) const MULTIPLIER: RangeInclusive<f32> = 0.0..=4.0;
/// The range of a zone's shelf gains, and of a portal's openness and blend limits.
pub(crate) const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
/// The range of a portal's blend distance.
pub(crate) const BLEND_DISTANCE: RangeInclusive<f32> = 1.0..=4096.0;
/// The range of the weight of a material map's rule.
#[cfg(feature = "text")]
pub(crate) const RULE_WEIGHT: RangeInclusive<f32> = 0.1..=64.0;
