//! The `[bus.NAME]` tables.

use std::path::PathBuf;
use std::time::Duration;

use roomtone_files::document::{Blame, Document, Entries, Needs, Result, Setting, Spanned};
use roomtone_files::document::{number, whole};
use serde::Deserialize;

use super::curve::{Automated, Curve, Seconds, Span};
use super::effect_table::{EffectPlan, EffectTable};
use super::schema::GAIN_DB;
use crate::console::{BUILT_IN_NAMES, closes_cycle};
use crate::limits::{BUS_SPEED, GAIN};
use crate::{Bus, BusError, Decibels, Duck, MAX_BUS_LINKS, MAX_BUSES, MAX_EFFECTS, Tempo};

number! {
    Bpm(f64) = 1.0..=6_000.0;
    Depth(f32) = 0.0..=120.0;
    Threshold(f32) = -120.0..=0.0;
}

whole!(BeatsPerBar(u32) = 1..=1_000);

/// The `[bus.NAME]` tables, for [`BankData::add_buses`](super::BankData::add_buses).
pub type BusTables = Entries<BusTable, MAX_BUSES>;

/// One `[bus.NAME]` table.
#[derive(Clone, Debug, Deserialize)]
pub struct BusTable {
    parent: Option<Spanned<String>>,
    gain: Option<Spanned<Automated>>,
    gain_db: Option<Spanned<Automated>>,
    speed: Option<Spanned<Automated>>,
    paused: Option<Spanned<Vec<Interval>>>,
    tempo: Option<Bpm>,
    beats_per_bar: Option<Spanned<BeatsPerBar>>,
    #[serde(default)]
    effects: Vec<Spanned<EffectTable>>,
    #[serde(default)]
    sends: Entries<Automated, MAX_BUS_LINKS>,
    #[serde(default)]
    ducked_by: Entries<DuckTable, MAX_BUS_LINKS>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "[from, to], in seconds")]
struct Interval(Spanned<Seconds>, Spanned<Seconds>);

#[derive(Clone, Debug, Deserialize)]
struct DuckTable {
    depth: Option<Depth>,
    threshold: Option<Threshold>,
    attack: Option<Seconds>,
    hold: Option<Seconds>,
    release: Option<Seconds>,
}

/// What a table asks of a bus. Other buses are named, each with where that was written.
#[derive(Clone, Debug, Default)]
pub struct BusPlan {
    pub name: String,
    pub parent: Option<Spanned<String>>,
    pub gain: Option<Curve>,
    pub speed: Option<Curve>,
    /// 1 while it is paused.
    pub paused: Option<Curve>,
    pub tempo: Option<Tempo>,
    pub effects: Vec<EffectPlan>,
    pub sends: Vec<(Spanned<String>, Curve)>,
    pub ducked_by: Vec<(Spanned<String>, Duck)>,
}

impl BusTable {
    fn plan(
        &self,
        name: &str,
        span: Span,
        document: &Document,
        files: &mut Vec<PathBuf>,
    ) -> Result<BusPlan> {
        let is_built_in = BUILT_IN_NAMES.iter().any(|it| it.eq_ignore_ascii_case(name));
        self.parent
            .needs(!is_built_in, "a bus of your own: the five that are built in cannot be moved")?;
        self.beats_per_bar.needs(self.tempo.is_some(), "a `tempo`")?;
        self.paused.needs(span == Span::Timed, "a scene")?;
        self.gain_db.needs(self.gain.is_none(), "there to be no `gain`")?;
        let curve = |key: &Option<_>, range| {
            key.as_ref().map(|it| Curve::read(it, range, span)).transpose()
        };
        let linear =
            |it: Curve| Curve(it.0.into_iter().map(|(at, it)| (at, Decibels(it).gain())).collect());
        let send = |(to, gain): &(String, Spanned<_>)| {
            Ok((Spanned::new(gain.span(), to.clone()), Curve::read(gain, GAIN, span)?))
        };
        let duck = |(by, it): &(String, Spanned<DuckTable>)| {
            (Spanned::new(it.span(), by.clone()), it.get_ref().duck())
        };
        let links = [
            self.sends.get(MAX_BUS_LINKS).map(|it| it.1.span()),
            self.ducked_by.get(MAX_BUS_LINKS).map(|it| it.1.span()),
        ];
        if let Some(extra) = links.into_iter().flatten().next() {
            return Err(Spanned::new(extra, ()).error(BusError::TooManyLinks));
        }
        Ok(BusPlan {
            name: name.to_owned(),
            parent: self.parent.clone(),
            gain: curve(&self.gain, GAIN)?.or(curve(&self.gain_db, GAIN_DB)?.map(linear)),
            speed: curve(&self.speed, BUS_SPEED)?,
            paused: self.paused.as_ref().map(|it| pauses(it.get_ref())).transpose()?,
            tempo: self
                .tempo
                .value()
                .map(|bpm| Tempo { bpm, beats_per_bar: self.beats_per_bar.value().unwrap_or(4) }),
            effects: self
                .effects
                .iter()
                .map(|it| EffectPlan::read(it, span, document, files))
                .collect::<Result<_>>()?,
            sends: self.sends.iter().map(send).collect::<Result<_>>()?,
            ducked_by: self.ducked_by.iter().map(duck).collect(),
        })
    }
}

fn pauses(intervals: &[Interval]) -> Result<Curve> {
    let mut points = vec![(0.0, 0.0)];
    for (time, before) in intervals.iter().flat_map(|it| [(&it.0, 0.0), (&it.1, 1.0)]) {
        if points.last().is_some_and(|last| last.0 > time.value()) {
            return Err(time.error("times are out of order"));
        }
        points.extend([(time.value(), before), (time.value(), 1.0 - before)]);
    }
    Ok(Curve(points))
}

impl DuckTable {
    fn duck(&self) -> Duck {
        let usual = Duck::default();
        let time = |key: Option<Seconds>, usual| key.value().map_or(usual, Duration::from_secs_f64);
        Duck {
            gain: self.depth.value().map_or(usual.gain, |it| Decibels(-it).gain()),
            threshold: self.threshold.value().map_or(usual.threshold, |it| Decibels(it).gain()),
            attack: time(self.attack, usual.attack),
            hold: time(self.hold, usual.hold),
            release: time(self.release, usual.release),
        }
    }
}

/// The buses that a bank can name, and what its tables ask of them.
#[derive(Clone, Debug)]
pub struct BusPlans {
    /// Those that are built in come first.
    pub names: Vec<String>,
    pub plans: Vec<BusPlan>,
    /// From one index into `names` to another, for each way that sound goes.
    links: Vec<[usize; 2]>,
}

impl Default for BusPlans {
    fn default() -> Self {
        let under_master = Bus::ALL.into_iter().filter(|&it| it != Bus::Master);
        let links = under_master.map(|it| [it.index(), Bus::Master.index()]).collect();
        Self { names: BUILT_IN_NAMES.map(String::from).into(), plans: Vec::new(), links }
    }
}

impl BusPlans {
    fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|it| it.eq_ignore_ascii_case(name.trim()))
    }

    /// Gives the index of a name, which is added if it is new.
    pub fn declare(&mut self, name: &str) -> usize {
        self.position(name).unwrap_or_else(|| {
            self.names.push(name.trim().to_owned());
            self.names.len() - 1
        })
    }

    pub fn find(&self, name: &Spanned<String>) -> Result<usize> {
        self.position(name.get_ref()).ok_or_else(|| {
            let known = self.names.join(", ");
            name.error(format_args!(
                "unknown bus `{}`; there are {known}",
                name.get_ref().escape_debug()
            ))
        })
    }

    pub fn add(
        &mut self,
        tables: &BusTables,
        span: Span,
        document: &Document,
        files: &mut Vec<PathBuf>,
    ) -> Result<()> {
        for (name, table) in tables.iter() {
            if self.declare(name) >= MAX_BUSES {
                return Err(table.error(BusError::TooManyBuses));
            }
        }
        for (name, table) in tables.iter() {
            let (own, name) = (self.declare(name), name.trim());
            if self.plans.iter().any(|it| it.name.eq_ignore_ascii_case(name)) {
                return Err(table
                    .error(format_args!("the bus `{}` has a table already", name.escape_debug())));
            }
            let effects: usize = self.plans.iter().map(|it| it.effects.len()).sum();
            if let Some(extra) = table.get_ref().effects.get(MAX_EFFECTS - effects) {
                return Err(extra.error(BusError::TooManyEffects));
            }
            let plan = table.get_ref().plan(name, span, document, files)?;
            let master = Spanned::new(table.span(), BUILT_IN_NAMES[Bus::Master.index()].to_owned());
            let parent = plan.parent.as_ref().or((own >= Bus::ALL.len()).then_some(&master));
            for to in parent.into_iter().chain(plan.sends.iter().map(|it| &it.0)) {
                self.link([own, self.find(to)?], to)?;
            }
            for key in plan.effects.iter().filter_map(|it| it.side_chain.as_ref()) {
                self.link([self.find(key)?, own], key)?;
            }
            for (by, _) in &plan.ducked_by {
                if self.find(by)? == own {
                    return Err(by.error("a bus cannot duck itself"));
                }
            }
            self.plans.push(plan);
        }
        Ok(())
    }

    fn link(&mut self, link: [usize; 2], written: &Spanned<String>) -> Result<()> {
        if closes_cycle(&self.links, link) {
            return Err(written.error(BusError::Cycle));
        }
        self.links.push(link);
        Ok(())
    }
}
