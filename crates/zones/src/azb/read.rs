use zerocopy::FromBytes;

use super::records::{
    Header, MAGIC, PortalRecord, PortalTuning, VERSION, ZoneExtension, ZoneRecord,
};
use crate::limits::{MAX_FILE_BYTES, MAX_PORTALS, TOO_LARGE};
use crate::model::{Curve, Flags, Material, Name, Portal, Preset, Zone};
use crate::validate::{InvalidZones, check_count};

/// Why some bytes are not a valid `.azb` file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AzbError {
    /// It is over the size limit.
    #[error("{TOO_LARGE}")]
    TooLarge,
    /// It is some other kind of file.
    #[error("not an .azb file: it does not begin with `FQAZ`")]
    Magic,
    /// It has this version, which is unknown.
    #[error("the file is .azb version {0}, and only 1 to {VERSION} can be read")]
    Version(u32),
    /// It ends too soon.
    #[error("the file is truncated")]
    Truncated,
    /// It has this many bytes after its last zone.
    #[error("the file has trailing bytes after its last zone ({0})")]
    TrailingBytes(usize),
    /// A length, count or enum is out of range.
    #[error("zone {zone}: {field} {value} is out of range")]
    OutOfRange {
        /// The index of the zone, from 0.
        zone: usize,
        /// What the number stands for.
        field: &'static str,
        /// The number in the file.
        value: usize,
    },
    /// It is well formed, but its zones cannot be used.
    #[error(transparent)]
    Invalid(#[from] InvalidZones),
}

/// Returns the file's version and its zones, which have yet to be validated.
pub(crate) fn read(mut file: &[u8]) -> Result<(u32, Vec<Zone>), AzbError> {
    if file.len() > MAX_FILE_BYTES {
        return Err(AzbError::TooLarge);
    }
    if file.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(AzbError::Magic);
    }
    let header: Header = take(&mut file)?;
    let version = header.version.get();
    if !(1..=VERSION).contains(&version) {
        return Err(AzbError::Version(version));
    }
    let count = header.zone_count.get() as usize;
    check_count(count)?;

    let mut zones = Vec::with_capacity(count);
    for index in 0..count {
        zones.push(ZoneReader { version, index }.zone(&mut file)?);
    }
    match file.len() {
        0 => Ok((version, zones)),
        extra => Err(AzbError::TrailingBytes(extra)),
    }
}

fn take<Record: FromBytes>(file: &mut &[u8]) -> Result<Record, AzbError> {
    let (record, rest) = Record::read_from_prefix(file).map_err(|_| AzbError::Truncated)?;
    *file = rest;
    Ok(record)
}

struct ZoneReader {
    version: u32,
    index: usize,
}

impl ZoneReader {
    fn zone(&self, file: &mut &[u8]) -> Result<Zone, AzbError> {
        let record: ZoneRecord = take(file)?;
        let length = record.name_length.into();
        let name = file.split_off(..length).ok_or(AzbError::Truncated)?;
        let name = Name::new(name).map_err(|_| self.out_of_range("name length", length))?;
        let mut zone = Zone {
            preset: self.choose("preset", Preset::ALL, record.preset.get() as usize)?,
            reverb_gain: record.reverb_gain.get(),
            occlusion: record.occlusion.get(),
            direct_lf: record.direct_lf.get(),
            direct_hf: record.direct_hf.get(),
            wet_lf: record.wet_lf.get(),
            wet_hf: record.wet_hf.get(),
            transition_ms: record.transition_ms.get(),
            priority: record.priority.get(),
            ..Zone::new(name, record.bounds.into())
        };
        if self.version >= 2 {
            let extension: ZoneExtension = take(file)?;
            zone.material = self.choose("material", Material::ALL, extension.material.into())?;
            zone.flags = Flags::from_bits(extension.flags);
            let count = extension.portal_count.into();
            if count > MAX_PORTALS {
                return Err(self.out_of_range("portal count", count));
            }
            for _ in 0..count {
                zone.portals.push(self.portal(file)?);
            }
        }
        Ok(zone)
    }

    fn portal(&self, file: &mut &[u8]) -> Result<Portal, AzbError> {
        let record: PortalRecord = take(file)?;
        let mut portal = Portal::new(record.target.get() as usize, record.bounds.into());
        portal.openness = record.openness.get();
        if self.version >= 3 {
            let tuning: PortalTuning = take(file)?;
            portal.blend_distance = tuning.blend_distance.get();
            portal.min_blend = tuning.min_blend.get();
            portal.max_blend = tuning.max_blend.get();
            portal.curve = self.choose("curve", Curve::ALL, tuning.curve.into())?;
        }
        Ok(portal)
    }

    fn choose<T: Copy>(&self, field: &'static str, all: &[T], code: usize) -> Result<T, AzbError> {
        let chosen = all.get(code).copied();
        chosen.ok_or_else(|| self.out_of_range(field, code))
    }

    fn out_of_range(&self, field: &'static str, value: usize) -> AzbError {
        let zone = self.index;
        AzbError::OutOfRange { zone, field, value }
    }
}
