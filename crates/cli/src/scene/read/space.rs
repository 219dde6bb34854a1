//! Positions, directions and other values that follow time, and the `[listener]` table.

use roomtone::MAX_LISTENERS;
use roomtone_files::document::{Blame, Result, Setting, Spanned, number};
use serde::Deserialize;

use super::Seconds;
use crate::scene::{Listener, Origin, Scene, Track, seconds, time};

number! {
    Coordinate(f64) = -1e9..=1e9;
    pub Unit(f64) = 0.0..=1.0;
}

/// `[listener]`, or a `[[listener]]` for each of a split screen.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
pub enum Listeners {
    Table(Box<ListenerTable>),
    List(Vec<ListenerTable>),
}

#[derive(Deserialize)]
pub struct ListenerTable {
    position: Option<Point>,
    path: Option<Spanned<Path>>,
    facing: Option<Spanned<Vector>>,
    up: Option<Spanned<Vector>>,
    attenuation_point: Option<Spanned<Vector>>,
}

#[derive(Deserialize)]
#[serde(expecting = "[x, y, z]")]
pub struct Point(Coordinate, Coordinate, Coordinate);

#[derive(Deserialize)]
#[serde(expecting = "[x, y, z, x, y, z], two opposite corners")]
pub struct Bounds(Coordinate, Coordinate, Coordinate, Coordinate, Coordinate, Coordinate);

pub type Path = Vec<Waypoint>;

#[derive(Deserialize)]
#[serde(expecting = "[seconds, x, y, z]")]
pub struct Waypoint(Spanned<Seconds>, Coordinate, Coordinate, Coordinate);

/// A direction or an offset, or a path of them.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
pub enum Vector {
    Still(StillVector),
    Nested(Path),
}

#[derive(Deserialize)]
#[serde(expecting = "[x, y, z], or [[seconds, x, y, z], ...]")]
pub struct StillVector(Coordinate, Coordinate, Coordinate);

/// A number from 0 to 1, or its breakpoints in time.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
pub enum Automation {
    Number(Unit),
    List(Vec<Breakpoint>),
}

#[derive(Deserialize)]
#[serde(expecting = "[seconds, value]")]
pub struct Breakpoint(Spanned<Seconds>, Unit);

impl Scene {
    /// Reads the listeners. The first decides the scene's origin.
    pub(super) fn read_listeners(&mut self, key: &Option<Spanned<Listeners>>) -> Result<()> {
        let tables = match key.as_ref().map(|it| (it, it.get_ref())) {
            None => &[],
            Some((_, Listeners::Table(table))) => std::slice::from_ref(&**table),
            Some((_, Listeners::List(tables))) if tables.len() <= MAX_LISTENERS => &tables[..],
            Some((key, _)) => {
                return Err(key.error(format_args!("past the limit of {MAX_LISTENERS} listeners")));
            }
        };
        let usual = self.listener.clone();
        for (index, table) in tables.iter().enumerate() {
            let track = position(table.position.as_ref(), &table.path)?;
            if let Some(track) = track.as_ref().filter(|_| index == 0) {
                self.origin = Origin::near(track);
            }
            let turned = |key: &Option<_>, usual: &Track| {
                key.as_ref().map_or_else(|| Ok(usual.clone()), direction)
            };
            let listener = Listener {
                position: self.origin.track(track.unwrap_or_else(|| usual.position.clone())),
                facing: turned(&table.facing, &usual.facing)?,
                up: turned(&table.up, &usual.up)?,
                attenuation_point: table
                    .attenuation_point
                    .as_ref()
                    .map(vector)
                    .transpose()?
                    .map(|it| self.origin.track(it)),
            };
            if index == 0 { self.listener = listener } else { self.other_listeners.push(listener) }
        }
        Ok(())
    }
}

impl Point {
    pub fn axes(&self) -> [f64; 3] {
        [self.0.0, self.1.0, self.2.0]
    }
}

impl Bounds {
    pub fn corners(&self) -> [[f64; 3]; 2] {
        [[self.0.0, self.1.0, self.2.0], [self.3.0, self.4.0, self.5.0]]
    }
}

/// A table's `position` or `path`, in the file's coordinates.
pub fn position(point: Option<&Point>, path: &Option<Spanned<Path>>) -> Result<Option<Track>> {
    match (point, path) {
        (Some(_), Some(both)) => Err(both.error(NOT_BOTH)),
        (None, Some(path)) => waypoints(path, path.get_ref()).map(Some),
        (point, None) => Ok(point.map(|point| Track::still(point.axes()))),
    }
}

pub const NOT_BOTH: &str = "give `position` or `path`, not both";

pub fn vector(value: &Spanned<Vector>) -> Result<Track> {
    match value.get_ref() {
        Vector::Still(StillVector(x, y, z)) => Ok(Track::still([x.0, y.0, z.0])),
        Vector::Nested(path) => waypoints(value, path),
    }
}

pub fn direction(value: &Spanned<Vector>) -> Result<Track> {
    const ZERO: &str = "a direction cannot be all zeros";
    let track = vector(value)?;
    let zero = track.values().position(|vector| vector == [0.0; 3]);
    match (zero, value.get_ref()) {
        (Some(index), Vector::Nested(path)) => Err(path[index].0.error(ZERO)),
        (Some(_), _) => Err(value.error(ZERO)),
        (None, _) => Ok(track),
    }
}

pub fn automation(value: &Spanned<Automation>) -> Result<Track<1>> {
    match value.get_ref() {
        Automation::Number(number) => Ok(Track::still([number.0])),
        Automation::List(points) => {
            track(value, "[[seconds, value], ...]", points.iter().map(|it| (&it.0, [it.1.0])))
        }
    }
}

fn waypoints(list: &impl Blame, path: &Path) -> Result<Track> {
    let points = path.iter().map(|Waypoint(time, x, y, z)| (time, [x.0, y.0, z.0]));
    track(list, "[[seconds, x, y, z], ...]", points)
}

/// The `points` of a `list`, whose `shape` is shown if it is empty.
fn track<'a, const N: usize>(
    list: &impl Blame,
    shape: &str,
    points: impl Iterator<Item = (&'a Spanned<Seconds>, [f64; N])>,
) -> Result<Track<N>> {
    let mut track = Vec::new();
    for (when, value) in points {
        let at = time(when.value());
        if let Some(&(last, _)) = track.last().filter(|&&(last, _)| last > at) {
            let last = seconds(last);
            let cause = format!("times are out of order: this point follows one at {last} s");
            return Err(when.error(cause));
        }
        track.push((at, value));
    }
    if track.is_empty() { Err(list.must_be(shape)) } else { Ok(Track::new(track)) }
}
