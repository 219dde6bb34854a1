//! Our keys in `extras`, which are Blender's custom properties.

use serde_json::Value;

use super::Result;
use crate::mesh::names::quote;

const PREFIX: &str = "roomtone_";
const KEYS: [&str; 6] =
    ["material", "absorption", "scattering", "transmission_loss", "door", "ignore"];

#[derive(Default)]
pub struct Extras<'a> {
    /// If it has any key that gives a material.
    pub material: Option<GivenMaterial<'a>>,
    pub is_door: Option<bool>,
    pub is_ignored: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GivenMaterial<'a> {
    pub name: Option<&'a str>,
    pub absorption: Option<[f32; 3]>,
    pub scattering: Option<f32>,
    pub transmission_loss: Option<[f32; 3]>,
}

impl<'a> Extras<'a> {
    pub fn new(extras: &'a Value) -> Result<Self> {
        let (mut own, mut material) = (Self::default(), GivenMaterial::default());
        for (key, value) in extras.as_object().into_iter().flatten() {
            let must_be = |what| format!("{} must be {what}", quote(key));
            let by_band = |most: f64| {
                let forms =
                    "one number, three for 250 Hz, 1 kHz and 4 kHz, or six octaves from 125 Hz";
                bands(value, most).ok_or_else(|| must_be(format!("from 0 to {most}: {forms}")))
            };
            let switch = || switch(value).ok_or_else(|| must_be("true or false".into()));
            match key.to_ascii_lowercase().trim().strip_prefix(PREFIX) {
                None => {}
                Some("material") => {
                    let name = value.as_str().ok_or_else(|| must_be("a name".into()))?;
                    material.name = Some(name.trim()).filter(|it| !it.is_empty());
                }
                Some("absorption") => material.absorption = Some(by_band(1.3)?),
                Some("scattering") => {
                    let share = number(value, 1.0).ok_or_else(|| must_be("from 0 to 1".into()))?;
                    material.scattering = Some(share);
                }
                Some("transmission_loss") => material.transmission_loss = Some(by_band(200.0)?),
                Some("door") => own.is_door = Some(switch()?),
                Some("ignore") => own.is_ignored = Some(switch()?),
                Some(_) => {
                    let keys = KEYS.map(|it| format!("{PREFIX}{it}")).join(", ");
                    return Err(format!("{} is not a key; the keys are {keys}", quote(key)));
                }
            }
        }
        own.material = Some(material).filter(|it| *it != GivenMaterial::default());
        Ok(own)
    }
}

/// A new property in Blender is the number 1, and some editors have only text.
fn switch(value: &Value) -> Option<bool> {
    let parsed = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
    value.as_bool().or_else(parsed).or_else(|| Some(number(value, f64::MAX)? != 0.0))
}

fn number(value: &Value, most: f64) -> Option<f32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (0.0..=most).contains(&number).then_some(number as f32)
}

fn bands(value: &Value, most: f64) -> Option<[f32; 3]> {
    let [low, middle, high] = match value.as_array().map(Vec::as_slice) {
        Some([low, middle, high] | [_, low, _, middle, _, high]) => [low, middle, high],
        _ => [value; 3],
    };
    Some([number(low, most)?, number(middle, most)?, number(high, most)?])
}
