//! A `zone` block.

use super::block::{self, Corners};
use super::error::Mistake;
use super::portal::{self, Target};
use super::values::{self, Setting};
use crate::keyword::keywords;
use crate::limits::{FRACTION, MAX_PORTALS, MAX_TRANSITION_MS, MULTIPLIER};
use crate::model::{Bounds, Flag, Zone};
use crate::validate::ZoneFault;

keywords! {
    enum Property as "zone property" {
        Bounds = "bounds",
        Mins = "mins" | "min",
        Maxs = "maxs" | "max",
        Preset = "environment" | "preset",
        Material = "material" | "materialClass",
        Flag = "flag" | "flags",
        Outdoor = "outdoor" | "outdoors",
        Underwater = "underwater",
        ReverbGain = "reverbGain" | "wetGain",
        Occlusion = "occlusion" | "occlusionMultiplier",
        DirectLf = "directLF",
        DirectHf = "directHF",
        WetLf = "wetLF",
        WetHf = "wetHF",
        LpfBias = "lpfBias",
        HpfBias = "hpfBias",
        Transition = "transition" | "transitionMs",
        Priority = "priority",
        Portal = "portal",
    }
}

/// Reads what follows the keyword `zone`. Each portal's target is returned beside the zone,
/// since it may be a zone that is yet to come.
pub fn read<'a>(opening: &mut Setting<'_, 'a>) -> Result<(Zone, Vec<Target<'a>>), Mistake> {
    let name = opening.value("a name")?;
    let mut zone = Zone::new(values::name(&name)?, Bounds::default());
    let mut corners = Corners::default();
    let mut targets = Vec::new();

    block::read(opening, Some(&name), |property, setting| {
        match property {
            Property::Bounds => corners.read_both(setting)?,
            Property::Mins => corners.read_min(setting)?,
            Property::Maxs => corners.read_max(setting)?,
            Property::Preset => zone.preset = setting.choice()?,
            Property::Material => zone.material = setting.choice()?,
            Property::Flag => zone.flags.set(setting.choice()?, true),
            Property::Outdoor => zone.flags.set(Flag::Outdoor, setting.switch()?),
            Property::Underwater => zone.flags.set(Flag::Underwater, setting.switch()?),
            Property::ReverbGain => zone.reverb_gain = setting.number(MULTIPLIER)?,
            Property::Occlusion => zone.occlusion = setting.number(MULTIPLIER)?,
            Property::DirectLf => zone.direct_lf = setting.number(FRACTION)?,
            Property::DirectHf => zone.direct_hf = setting.number(FRACTION)?,
            Property::WetLf => zone.wet_lf = setting.number(FRACTION)?,
            Property::WetHf => zone.wet_hf = setting.number(FRACTION)?,
            Property::LpfBias => [zone.direct_hf, zone.wet_hf] = [setting.number(FRACTION)?; 2],
            Property::HpfBias => [zone.direct_lf, zone.wet_lf] = [setting.number(FRACTION)?; 2],
            Property::Transition => {
                zone.transition_ms = setting.whole_number(0..=MAX_TRANSITION_MS as i32)? as u32;
            }
            Property::Priority => zone.priority = setting.whole_number(i32::MIN..=i32::MAX)?,
            Property::Portal if zone.portals.len() == MAX_PORTALS => {
                let message = format!("a zone may have at most {MAX_PORTALS} portals");
                return Err(setting.keyword.mistake(message));
            }
            Property::Portal => {
                let (portal, target) = portal::read(setting)?;
                zone.portals.push(portal);
                targets.push(target);
            }
        }
        Ok(())
    })?;

    let (bounds, last_keyword) = corners.finish(&opening.keyword)?;
    if bounds.is_flat() {
        return Err(last_keyword.mistake(ZoneFault::Flat));
    }
    Ok((Zone { bounds, ..zone }, targets))
}
