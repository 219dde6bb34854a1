use zerocopy::IntoBytes;

use super::records::{
    Header, MAGIC, PortalRecord, PortalTuning, VERSION, ZoneExtension, ZoneRecord,
};
use crate::model::{Portal, Zone};

/// The zones must be valid, so that every count and index fits its field.
pub(crate) fn write(zones: &[Zone]) -> Vec<u8> {
    let header =
        Header { magic: MAGIC, version: VERSION.into(), zone_count: (zones.len() as u32).into() };
    let mut file = header.as_bytes().to_vec();
    for zone in zones {
        write_zone(&mut file, zone);
    }
    file
}

fn write_zone(file: &mut Vec<u8>, zone: &Zone) {
    let name = zone.name.as_bytes();
    let record = ZoneRecord {
        bounds: zone.bounds.into(),
        preset: (zone.preset as u32).into(),
        reverb_gain: zone.reverb_gain.into(),
        occlusion: zone.occlusion.into(),
        direct_lf: zone.direct_lf.into(),
        direct_hf: zone.direct_hf.into(),
        wet_lf: zone.wet_lf.into(),
        wet_hf: zone.wet_hf.into(),
        transition_ms: zone.transition_ms.into(),
        priority: zone.priority.into(),
        name_length: name.len() as u8,
    };
    let extension = ZoneExtension {
        material: zone.material as u8,
        flags: zone.flags.bits(),
        portal_count: (zone.portals.len() as u16).into(),
    };
    file.extend(record.as_bytes());
    file.extend(name);
    file.extend(extension.as_bytes());
    for portal in &zone.portals {
        write_portal(file, portal);
    }
}

fn write_portal(file: &mut Vec<u8>, portal: &Portal) {
    let record = PortalRecord {
        target: (portal.target as u32).into(),
        bounds: portal.bounds.into(),
        openness: portal.openness.into(),
    };
    let tuning = PortalTuning {
        blend_distance: portal.blend_distance.into(),
        min_blend: portal.min_blend.into(),
        max_blend: portal.max_blend.into(),
        curve: portal.curve as u8,
    };
    file.extend(record.as_bytes());
    file.extend(tuning.as_bytes());
}
