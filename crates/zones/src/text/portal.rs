//! A `portal` block, and the zone that it leads to.

use std::collections::HashMap;

use super::block::{self, Corners};
use super::error::Mistake;
use super::lexer::{Kind, Token};
use super::values::{self, Setting};
use crate::keyword::keywords;
use crate::limits::{BLEND_DISTANCE, FRACTION, MAX_ZONES};
use crate::model::{Bounds, Name, Portal};

keywords! {
    enum Property as "portal property" {
        Target = "target" | "zone",
        TargetIndex = "targetIndex" | "targetZone",
        Bounds = "bounds",
        Mins = "mins" | "min",
        Maxs = "maxs" | "max",
        Openness = "openness" | "open" | "blend",
        BlendDistance = "blendDistance" | "blend-distance" | "distance"
            | "blendRadius" | "blend-radius" | "radius",
        MinBlend = "minBlend" | "min-blend" | "minimumBlend" | "minimum-blend",
        MaxBlend = "maxBlend" | "max-blend" | "maximumBlend" | "maximum-blend",
        Curve = "curve" | "blendCurve" | "blend-curve",
    }
}

/// Reads what follows the keyword `portal`. The portal's `target` field is left for the caller.
pub fn read<'a>(opening: &mut Setting<'_, 'a>) -> Result<(Portal, Target<'a>), Mistake> {
    let name = opening.lexer.clone().token()?.filter(Token::is_value);
    let mut target = name.is_some().then(|| Target::read(opening)).transpose()?;
    let mut portal = Portal::new(0, Bounds::default());
    let mut corners = Corners::default();
    let mut last_limit = opening.keyword.clone();

    block::read(opening, name.as_ref(), |property, setting| {
        match property {
            Property::Target => target = Some(Target::read(setting)?),
            Property::TargetIndex => {
                let value = setting.value("a zone's index")?;
                target = Some(Target::index(setting, value)?);
            }
            Property::Bounds => corners.read_both(setting)?,
            Property::Mins => corners.read_min(setting)?,
            Property::Maxs => corners.read_max(setting)?,
            Property::Openness => portal.openness = setting.number(FRACTION)?,
            Property::BlendDistance => portal.blend_distance = setting.number(BLEND_DISTANCE)?,
            Property::MinBlend => portal.min_blend = setting.number(FRACTION)?,
            Property::MaxBlend => portal.max_blend = setting.number(FRACTION)?,
            Property::Curve => portal.curve = setting.choice()?,
        }
        if matches!(property, Property::MinBlend | Property::MaxBlend) {
            last_limit = setting.keyword.clone();
        }
        Ok(())
    })?;

    let no_target = "this portal needs a target: the name or index of the zone that it leads to";
    let target = target.ok_or_else(|| opening.keyword.mistake(no_target))?;
    (portal.bounds, _) = corners.finish(&opening.keyword)?;
    let (min, max) = (portal.min_blend, portal.max_blend);
    if min > max {
        return Err(last_limit.mistake(format!("minBlend, {min}, is above maxBlend, {max}")));
    }
    Ok((portal, target))
}

/// Whether a word, as a target, is an index.
pub fn is_whole_number(word: &[u8]) -> bool {
    let ([b'+' | b'-', digits @ ..] | digits) = word;
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// A portal's target as it was written.
pub enum Target<'a> {
    Index(usize, Token<'a>),
    Name(Name, Token<'a>),
}

impl<'a> Target<'a> {
    fn read(setting: &mut Setting<'_, 'a>) -> Result<Self, Mistake> {
        let value = setting.value("a zone's name or index")?;
        if value.kind == Kind::Word && is_whole_number(&value.bytes) {
            Self::index(setting, value)
        } else {
            Ok(Self::Name(values::name(&value)?, value))
        }
    }

    fn index(setting: &Setting, value: Token<'a>) -> Result<Self, Mistake> {
        let index =
            values::in_range(&setting.keyword, &value, "a zone's index", 0..=MAX_ZONES as i32 - 1)?;
        Ok(Self::Index(index as usize, value))
    }

    /// The index of the zone, given how many zones there are and which bear each name.
    pub fn resolve(
        &self,
        zone_count: usize,
        by_name: &HashMap<Name, Vec<usize>>,
    ) -> Result<usize, Mistake> {
        match self {
            Self::Index(index, _) if *index < zone_count => Ok(*index),
            Self::Index(index, token) => Err(token
                .mistake(format!(
                    "there is no zone {index}: indices run from 0 to {}",
                    zone_count - 1
                ))
                .or_hint(Some("a name made of digits needs double quotes"))),
            Self::Name(name, token) => match by_name.get(name).map_or(&[][..], Vec::as_slice) {
                [index] => Ok(*index),
                [] => Err(token
                    .mistake(format!("no zone is named {name:?}"))
                    .or_hint(Some("names must match exactly, even in case"))),
                several => Err(token.mistake(format!(
                    "{} zones are named {name:?}: rename one, or give an index",
                    several.len()
                ))),
            },
        }
    }
}
