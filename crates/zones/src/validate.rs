//! What every set of zones obeys, wherever it came from.

use std::ops::RangeInclusive;

use crate::limits::{
    BLEND_DISTANCE, FRACTION, MAX_PORTALS, MAX_TRANSITION_MS, MAX_ZONES, MULTIPLIER,
};
use crate::model::{Bounds, Name, Portal, Zone};

/// Why a list of zones cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidZones {
    /// There are no zones, or too many.
    #[error("there must be 1 to {MAX_ZONES} zones, but there are {0}")]
    Count(usize),
    /// One zone is at fault.
    #[error("zone {index}, {name:?}: {fault}")]
    Zone {
        /// Its place in the list, from 0.
        index: usize,
        /// Its name.
        name: Name,
        /// What is wrong with it.
        fault: ZoneFault,
    },
}

/// What is wrong with a zone, or with one of its portals.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ZoneFault {
    /// The property of this name is infinite or NaN.
    #[error("{0} is not finite")]
    NotFinite(&'static str),
    /// The zone's box has no length along some axis.
    #[error("the zone's box is flat, so it has no volume")]
    Flat,
    /// The zone has this many portals, which is too many.
    #[error("a zone may have {MAX_PORTALS} portals, but this one has {0}")]
    PortalCount(usize),
    /// A portal leads to this index, which is past the last zone.
    #[error("a portal leads to zone {0}, which does not exist")]
    Target(usize),
}

pub(crate) fn check_count(count: usize) -> Result<(), InvalidZones> {
    match count {
        1..=MAX_ZONES => Ok(()),
        _ => Err(InvalidZones::Count(count)),
    }
}

/// Brings into range all that can be, and refuses the rest.
pub(crate) fn mend(zones: &mut [Zone]) -> Result<(), InvalidZones> {
    let count = zones.len();
    check_count(count)?;
    for (index, zone) in zones.iter_mut().enumerate() {
        mend_zone(zone, count).map_err(|fault| InvalidZones::Zone {
            index,
            name: zone.name.clone(),
            fault,
        })?;
    }
    Ok(())
}

fn mend_zone(zone: &mut Zone, zone_count: usize) -> Result<(), ZoneFault> {
    order("a corner", &mut zone.bounds)?;
    if zone.bounds.is_flat() {
        return Err(ZoneFault::Flat);
    }
    clamp("reverbGain", &mut zone.reverb_gain, MULTIPLIER)?;
    clamp("occlusion", &mut zone.occlusion, MULTIPLIER)?;
    clamp("directLF", &mut zone.direct_lf, FRACTION)?;
    clamp("directHF", &mut zone.direct_hf, FRACTION)?;
    clamp("wetLF", &mut zone.wet_lf, FRACTION)?;
    clamp("wetHF", &mut zone.wet_hf, FRACTION)?;
    zone.transition_ms = zone.transition_ms.min(MAX_TRANSITION_MS);
    if zone.portals.len() > MAX_PORTALS {
        return Err(ZoneFault::PortalCount(zone.portals.len()));
    }
    let mut portals = zone.portals.iter_mut();
    portals.try_for_each(|portal| mend_portal(portal, zone_count))
}

fn mend_portal(portal: &mut Portal, zone_count: usize) -> Result<(), ZoneFault> {
    if portal.target >= zone_count {
        return Err(ZoneFault::Target(portal.target));
    }
    order("a portal's corner", &mut portal.bounds)?;
    clamp("openness", &mut portal.openness, FRACTION)?;
    clamp("blendDistance", &mut portal.blend_distance, BLEND_DISTANCE)?;
    clamp("minBlend", &mut portal.min_blend, FRACTION)?;
    clamp("maxBlend", &mut portal.max_blend, FRACTION)?;
    if portal.min_blend > portal.max_blend {
        std::mem::swap(&mut portal.min_blend, &mut portal.max_blend);
    }
    Ok(())
}

fn order(property: &'static str, bounds: &mut Bounds) -> Result<(), ZoneFault> {
    if !bounds.min.iter().chain(&bounds.max).all(|x| x.is_finite()) {
        return Err(ZoneFault::NotFinite(property));
    }
    *bounds = Bounds::new(bounds.min, bounds.max);
    Ok(())
}

fn clamp(
    property: &'static str,
    value: &mut f32,
    range: RangeInclusive<f32>,
) -> Result<(), ZoneFault> {
    if !value.is_finite() {
        return Err(ZoneFault::NotFinite(property));
    }
    *value = value.clamp(*range.start(), *range.end());
    Ok(())
}
