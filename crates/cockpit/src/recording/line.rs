//! One snapshot, as JSON. Unknown keys are ignored: a game has more state than its sound needs.

use serde_json::{Map, Value};

use crate::{Arrival, Snapshot, State, Warp};

type Result<T> = std::result::Result<T, String>;

pub fn parse(text: &str) -> Result<Snapshot> {
    if !text.trim_start().starts_with('{') {
        return Err("each line must be one JSON object".to_owned());
    }
    let values = serde_json::from_str(text).map_err(|error| {
        // The parser has seen one line alone, so its own number for that would mislead.
        format!("invalid JSON: {}", error.to_string().replace(" line 1 column ", " column "))
    })?;
    let line = Object { values: &values, name: "" };
    let at = line.need("at", NUMBER)?;
    let is_connected = line.get("connected", FLAG)?.unwrap_or(true);
    Ok(Snapshot { at, state: is_connected.then(|| state(&line)).transpose()? })
}

fn state(line: &Object) -> Result<State> {
    let arrivals = line.or_default("arrivals", Kind("a list", |it| it.as_array().cloned()))?;
    Ok(State {
        time: line.need("time", NUMBER)?,
        ship: line.need("ship", TEXT)?,
        system: line.or_default("system", TEXT)?,
        position_km: line.or_default("position_km", POINT)?,
        acceleration: line.or_default("acceleration", MAGNITUDE)?,
        max_acceleration: line.or_default("max_acceleration", MAGNITUDE)?,
        docked: line.or_default("docked", FLAG)?,
        mining: line.or_default("mining", WHOLE)?,
        drones: line.or_default("drones", WHOLE)?,
        drones_mining: line.or_default("drones_mining", WHOLE)?,
        extracted: line.or_default("extracted", WHOLE)?,
        lock: line.get("lock", TEXT)?,
        capacitor: line.get("capacitor", SHARE)?.unwrap_or(1.0),
        cargo: line.or_default("cargo", SHARE)?,
        warp: line.value("warp").map(warp).transpose()?,
        arrivals: arrivals.iter().map(arrival).collect::<Result<_>>()?,
    })
}

fn warp(value: &Value) -> Result<Warp> {
    let warp = Object::new(value, "warp")?;
    Ok(Warp {
        id: warp.need("id", WHOLE)?,
        start: warp.need("start", NUMBER)?,
        warmup: warp.or_default("warmup", MAGNITUDE)?,
        end: warp.need("end", NUMBER)?,
    })
}

fn arrival(value: &Value) -> Result<Arrival> {
    let arrival = Object::new(value, "arrivals[]")?;
    Ok(Arrival {
        id: arrival.need("id", TEXT)?,
        system: arrival.or_default("system", TEXT)?,
        position_km: arrival.or_default("position_km", POINT)?,
        time: arrival.need("time", NUMBER)?,
    })
}

/// What a value must be, in words and as a conversion.
struct Kind<T>(&'static str, fn(&Value) -> Option<T>);

const FLAG: Kind<bool> = Kind("true or false", Value::as_bool);
const TEXT: Kind<String> = Kind("a string", |value| value.as_str().map(str::to_owned));
const NUMBER: Kind<f64> = Kind("a number", Value::as_f64);
const MAGNITUDE: Kind<f64> = Kind("a number from 0 up", |it| it.as_f64().filter(|&it| it >= 0.0));
const SHARE: Kind<f64> =
    Kind("a number from 0 to 1", |value| value.as_f64().filter(|it| (0.0..=1.0).contains(it)));
const POINT: Kind<[f64; 3]> = Kind("a list of three numbers", |value| {
    let [x, y, z] = value.as_array()?.as_slice() else { return None };
    Some([x.as_f64()?, y.as_f64()?, z.as_f64()?])
});
/// Some languages write 2 as 2.0.
const WHOLE: Kind<u64> = Kind("a whole number from 0 up", |value| {
    value.as_u64().or(value.as_f64().filter(|&it| it as u64 as f64 == it).map(|it| it as u64))
});

struct Object<'a> {
    values: &'a Map<String, Value>,
    /// The key that it stands under; empty for the line itself.
    name: &'static str,
}

impl<'a> Object<'a> {
    fn new(value: &'a Value, name: &'static str) -> Result<Self> {
        let values = value.as_object().ok_or_else(|| format!("`{name}` must be an object"))?;
        Ok(Self { values, name })
    }

    /// `null` counts as absent. Other languages' serialisers write `max_acceleration` as
    /// `maxAcceleration` or `MaxAcceleration`, which must not pass for unknown keys.
    fn value(&self, key: &str) -> Option<&'a Value> {
        let respelt = || self.values.iter().find(|it| letters(it.0).eq(letters(key)));
        self.values.get(key).or_else(|| Some(respelt()?.1)).filter(|value| !value.is_null())
    }

    fn get<T>(&self, key: &str, Kind(wanted, convert): Kind<T>) -> Result<Option<T>> {
        let wrong = |value: &Value| {
            format!("`{}` must be {wanted}, not {:.60}", self.path(key), value.to_string())
        };
        self.value(key).map(|value| convert(value).ok_or_else(|| wrong(value))).transpose()
    }

    fn need<T>(&self, key: &str, kind: Kind<T>) -> Result<T> {
        self.get(key, kind)?.ok_or_else(|| format!("`{}` is missing", self.path(key)))
    }

    fn or_default<T: Default>(&self, key: &str, kind: Kind<T>) -> Result<T> {
        Ok(self.get(key, kind)?.unwrap_or_default())
    }

    fn path(&self, key: &str) -> String {
        if self.name.is_empty() { key.to_owned() } else { format!("{}.{key}", self.name) }
    }
}

/// What all spellings of a key share.
fn letters(key: &str) -> impl Iterator<Item = u8> {
    key.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}
