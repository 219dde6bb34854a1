//! The file's fixed-size pieces, which are little-endian and packed.
//!
//! ```text
//! file   = Header zone*
//! zone   = ZoneRecord name [ZoneExtension portal*]    the brackets since version 2
//! portal = PortalRecord [PortalTuning]                the brackets since version 3
//! ```

use zerocopy::little_endian::{F32, I32, U16, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use crate::model::{Bounds, Zone};

pub const MAGIC: [u8; 4] = *b"FQAZ";
/// The newest version, and the only one that is written.
pub const VERSION: u32 = 3;

/// The size of the file that holds these zones in this version.
pub fn file_size(version: u32, zones: &[Zone]) -> usize {
    let since = |first: u32, size: usize| if version >= first { size } else { 0 };
    let zone_size = size_of::<ZoneRecord>() + since(2, size_of::<ZoneExtension>());
    let portal_size = size_of::<PortalRecord>() + since(3, size_of::<PortalTuning>());
    let size =
        |zone: &Zone| zone_size + zone.name.as_bytes().len() + zone.portals.len() * portal_size;
    size_of::<Header>() + zones.iter().map(size).sum::<usize>()
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 4],
    pub version: U32,
    pub zone_count: U32,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ZoneRecord {
    pub bounds: Corners,
    pub preset: U32,
    pub reverb_gain: F32,
    pub occlusion: F32,
    pub direct_lf: F32,
    pub direct_hf: F32,
    pub wet_lf: F32,
    pub wet_hf: F32,
    pub transition_ms: U32,
    pub priority: I32,
    pub name_length: u8,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct ZoneExtension {
    pub material: u8,
    pub flags: u8,
    pub portal_count: U16,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct PortalRecord {
    pub target: U32,
    pub bounds: Corners,
    pub openness: F32,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct PortalTuning {
    pub blend_distance: F32,
    pub min_blend: F32,
    pub max_blend: F32,
    pub curve: u8,
}

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Corners {
    min: [F32; 3],
    max: [F32; 3],
}

impl From<Bounds> for Corners {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.map(F32::new), max: bounds.max.map(F32::new) }
    }
}

impl From<Corners> for Bounds {
    fn from(corners: Corners) -> Self {
        Self { min: corners.min.map(F32::get), max: corners.max.map(F32::get) }
    }
}
