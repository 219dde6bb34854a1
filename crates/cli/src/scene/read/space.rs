//! Positions, directions, and what distance does to sound.

use std::ops::RangeInclusive;

use roomtone::bank::keys::{FACTOR, GAIN, attenuation};
use roomtone::{Cone, Filter};
use roomtone_files::document::{Result, Table, Value};

use super::read_time;
use crate::scene::{Scene, Track, seconds};

const COORDINATE: RangeInclusive<f64> = -1e9..=1e9;
const SCALE: RangeInclusive<f64> = 1e-6..=1e6;
const UNIT: RangeInclusive<f64> = 0.0..=1.0;
const DEGREES: RangeInclusive<f64> = 0.0..=360.0;

impl Scene {
    pub(super) fn read_space(&mut self, top: &Table) -> Result<()> {
        let config = &mut self.config;
        top.set(&mut config.units_per_metre, "units_per_metre", SCALE)?;
        if let Some(value) = top.get("attenuation") {
            config.attenuation = attenuation(value, config.attenuation)?;
        }
        if let Some(table) = top.read("doppler", |it| it.table(&["factor", "speed_of_sound"]))? {
            table.set(&mut self.doppler.factor, "factor", FACTOR)?;
            table.set(&mut self.doppler.speed_of_sound, "speed_of_sound", SCALE)?;
        }
        const KEYS: &[&str] = &["position", "path", "facing", "up"];
        if let Some(table) = top.read("listener", |it| it.table(KEYS))? {
            let listener = &mut self.listener;
            for (track, given) in [
                (&mut listener.position, position(&table)?),
                (&mut listener.facing, table.read("facing", direction)?),
                (&mut listener.up, table.read("up", direction)?),
            ] {
                if let Some(given) = given {
                    *track = given;
                }
            }
        }
        Ok(())
    }
}

/// A table's `position` or `path`.
pub fn position(table: &Table) -> Result<Option<Track>> {
    match (table.get("position"), table.get("path")) {
        (Some(_), Some(both)) => Err(both.error("give `position` or `path`, not both")),
        (Some(point), None) => Ok(Some(Track::still(vector(point.tuple("[x, y, z]")?)?))),
        (None, points) => points.map(|points| path(points, vector)).transpose(),
    }
}

/// One direction, or a path of them.
pub fn direction(value: Value) -> Result<Track> {
    let pointing = |items: [Value; 3]| match vector(items)? {
        [0.0, 0.0, 0.0] => Err(items[0].error("a direction cannot be all zeros")),
        direction => Ok(direction),
    };
    one_or_path(value, pointing)
}

/// How far something has been moved, or a path of that.
pub fn offset(value: Value) -> Result<Track> {
    one_or_path(value, vector)
}

fn one_or_path(value: Value, read: impl Fn([Value; 3]) -> Result<[f64; 3]>) -> Result<Track> {
    let first = value.items().and_then(|mut items| items.next());
    if first.and_then(Value::items).is_some() {
        path(value, read)
    } else {
        let items = value.tuple("[x, y, z], or [[seconds, x, y, z], ...]")?;
        read(items).map(Track::still)
    }
}

pub fn point(value: Value) -> Result<[f32; 3]> {
    Ok(vector(value.tuple("[x, y, z]")?)?.map(|axis| axis as f32))
}

/// Two opposite corners of a box.
pub fn corners(value: Value) -> Result<[[f32; 3]; 2]> {
    let [x, y, z, far_x, far_y, far_z] = value.tuple("[x, y, z, x, y, z], two opposite corners")?;
    Ok([vector([x, y, z])?, vector([far_x, far_y, far_z])?].map(|it| it.map(|axis| axis as f32)))
}

fn vector([x, y, z]: [Value; 3]) -> Result<[f64; 3]> {
    let coordinate = |value: Value| value.number(COORDINATE);
    Ok([coordinate(x)?, coordinate(y)?, coordinate(z)?])
}

fn path(value: Value, read: impl Fn([Value; 3]) -> Result<[f64; 3]>) -> Result<Track> {
    track(value, "[seconds, x, y, z]", |[_, x, y, z]| read([x, y, z]))
}

/// A number from 0 to 1, or its way through time.
pub fn level(value: Value) -> Result<Track<1>> {
    match value.items() {
        Some(_) => track(value, "[seconds, value]", |[_, level]| Ok([level.number(UNIT)?])),
        None => Ok(Track::still([value.number(UNIT)?])),
    }
}

/// A list of points of one `shape`, each of which starts with its time.
fn track<const ITEMS: usize, const N: usize>(
    value: Value,
    shape: &str,
    read: impl Fn([Value; ITEMS]) -> Result<[f64; N]>,
) -> Result<Track<N>> {
    let mut points = Vec::new();
    for point in value.items().into_iter().flatten() {
        let items: [_; ITEMS] = point.tuple(shape)?;
        let time = read_time(items[0])?;
        if let Some(&(last, _)) = points.last().filter(|&&(last, _)| last > time) {
            let last = seconds(last);
            let cause = format!("times are out of order: this point follows one at {last} s");
            return Err(items[0].error(cause));
        }
        points.push((time, read(items)?));
    }
    if points.is_empty() {
        return Err(value.must_be(format_args!("[{shape}, ...]")));
    }
    Ok(Track::new(points))
}

/// A cone, and where it points.
pub fn cone(value: Value) -> Result<(Cone, Track)> {
    let table =
        value.table(&["facing", "inner_degrees", "outer_degrees", "outer_gain", "outer_high"])?;
    let mut cone = Cone::NONE;
    table.set(&mut cone.outer_degrees, "outer_degrees", DEGREES)?;
    cone.inner_degrees = 0.0;
    let within = 0.0..=cone.outer_degrees.into();
    table.set(&mut cone.inner_degrees, "inner_degrees", within)?;
    table.set(&mut cone.outer_gain, "outer_gain", UNIT)?;
    table.set(&mut cone.outer_high, "outer_high", UNIT)?;
    Ok((cone, direction(table.require("facing")?)?))
}

pub fn filter(value: Value) -> Result<Filter> {
    let table = value.table(&["gain", "high", "low"])?;
    let mut filter = Filter::OPEN;
    table.set(&mut filter.gain, "gain", GAIN)?;
    table.set(&mut filter.high, "high", UNIT)?;
    table.set(&mut filter.low, "low", UNIT)?;
    Ok(filter)
}
