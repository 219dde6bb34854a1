//! A level's acoustics, as a page. Its script colours the plan by whichever measure is chosen.

mod patches;

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use maud::{Markup, html};
use roomtone_level::Level;
use serde_json::{Value, json};

use super::drawing::dots;
use super::legible;
use super::page::Page;
use super::plan::Plan;
use crate::AcousticMap;
use crate::acoustic_map::{Leak, UnknownSurface};
use crate::floors::EAR_HEIGHT;

/// What the floors can be coloured by: its key in the script, and its name.
const MEASURES: [(&str, &str); 4] = [
    ("decay", "Decay time"),
    ("wetness", "Wetness"),
    ("loudness", "Loudness"),
    ("unknown", "Unknown materials"),
];
const LEAK_COLOUR: &str = "#d0002a";
const SOURCE_COLOUR: &str = "#1670ff";
/// The most leaks and the most materials that are listed.
const MOST_LISTED: usize = 200;

/// A level as seen from above, floor by floor, coloured by how it sounds.
///
/// The same input gives the same bytes.
pub struct LevelView<'a> {
    title: String,
    source: String,
    map: &'a AcousticMap,
    plan: Plan,
}

impl<'a> LevelView<'a> {
    /// `map` must have been measured in `level`. `source` stands under the title. There is no view
    /// if the floors are too narrow to draw.
    pub fn new(title: &str, source: &str, level: &Level, map: &'a AcousticMap) -> Option<Self> {
        let mut plan = Plan::of_floors(level, &map.floors, patches::of_probes(level, map))?;
        (plan.to_own, plan.units) = (level.map().to_own(), map.units);
        Some(Self { title: legible(title), source: legible(source), map, plan })
    }

    /// A page that needs no other file, and no network.
    pub fn html(&self) -> String {
        let (map, plan) = (self.map, &self.plan);
        let spots = |storey, points: &mut dyn Iterator<Item = Vec3>, class, colour| {
            let here = points.filter(|it| self.storey_of(*it) == storey).map(|it| it.xy());
            dots(class, colour, here, 1.0)
        };
        let page = Page {
            title: &self.title,
            source: &self.source,
            plan,
            definitions: html! {},
            floor: &|storey| plan.floors(storey, 1.0, |_| None),
            marks: &|storey| {
                html! {
                    (spots(storey, &mut map.sources.iter().map(|it| it.position), "sources", SOURCE_COLOUR))
                    (spots(storey, &mut self.leaks().iter().map(|it| it.position), "leaks", LEAK_COLOUR))
                }
            },
            legend: html! {
                li #scale {}
                @for (name, colour) in [("leak", LEAK_COLOUR), ("source", SOURCE_COLOUR)] {
                    li { svg width="24" height="12" { (dots("key", colour, [Vec2::new(12.0, -6.0)], 1.0)) } (name) }
                }
            },
            layers: &[("leaks", "Leaks"), ("sources", "Sources")],
            side: self.side(),
            details: html! {},
            data: self.data(),
            script: include_str!("level.js"),
        };
        page.write().into_string()
    }

    fn leaks(&self) -> &[Leak] {
        &self.map.leaks[..self.map.leaks.len().min(MOST_LISTED)]
    }

    fn unknown(&self) -> &[UnknownSurface] {
        &self.map.unknown[..self.map.unknown.len().min(MOST_LISTED)]
    }

    /// That of the floor under a point, which may be as high as the ceiling.
    fn storey_of(&self, point: Vec3) -> usize {
        let storeys = &self.plan.storeys;
        storeys.iter().rposition(|it| it.ears[0] - EAR_HEIGHT + 8.0 <= point.z).unwrap_or(0)
    }

    fn side(&self) -> Markup {
        let count = |listed: usize, all: usize, order: &str| match listed < all {
            true => format!("{listed} of {all}, {order}"),
            false => format!("{all}, {order}"),
        };
        html! {
            section {
                div #measures role="group" aria-label="Colour by" {
                    @for (key, name) in MEASURES { button value=(key) { (name) } }
                }
                p #meaning.muted {}
            }
            section.listed {
                h2 { "Leaks" span.muted { (count(self.leaks().len(), self.map.leaks.len(), "largest first")) } }
                @if self.map.leaks.is_empty() { p.muted { "No room leaks to the outside." } }
                #leaks.list.shares {
                    @for leak in self.leaks() {
                        button { b { (percentage(leak.share)) } " " span { "at " (self.plan.own_position(leak.position)) } }
                    }
                }
            }
            section.listed {
                h2 { "Unknown materials" span.muted { (count(self.unknown().len(), self.map.unknown.len(), "most heard first")) } }
                @if self.map.unknown.is_empty() { p.muted { "Every surface that is heard has a material." } }
                #unknown.list.shares {
                    @for surface in self.unknown() {
                        button { b { (percentage(surface.share)) } " " span { (legible(&surface.name)) } }
                    }
                }
            }
        }
    }

    fn data(&self) -> Value {
        let rounded = |value: f32, scale: f64| (f64::from(value) * scale).round() / scale;
        let decibels = |energy: f32| rounded(10.0 * energy.max(1e-12).log10(), 10.0);
        let position = |point: Vec3| point.round().as_ivec3().to_array();
        let probes = self.map.probes.iter().map(|it| {
            json!({
                "position": position(it.ear),
                "decay": it.decay_time.map(|bands| bands.map(|it| rounded(it, 100.0))),
                "wetness": decibels(it.wetness),
                "unknown": rounded(100.0 * it.unknown, 1.0),
            })
        });
        let sources = self.map.sources.iter().map(|it| {
            let levels = Value::from_iter(it.energy.iter().map(|&it| decibels(it)));
            json!({ "position": position(it.position), "storey": self.storey_of(it.position), "levels": levels })
        });
        let leaks = self.leaks().iter().map(|it| {
            let around = it.bounds.grown(12.0);
            let corners = [around.min, around.max].map(|it| position(it.into())).concat();
            json!({ "position": position(it.position), "storey": self.storey_of(it.position), "box": corners })
        });
        let unknown = self.unknown().iter().map(|it| {
            let mut storeys = vec![BTreeSet::new(); self.plan.storeys.len()];
            it.points
                .iter()
                .for_each(|it| _ = storeys[self.storey_of(it.as_vec3())].insert((it.x, -it.y)));
            let dots = |all: &BTreeSet<_>| {
                String::from_iter(all.iter().map(|(x, y)| format!("M{x} {y}h0")))
            };
            json!({ "name": legible(&it.name), "dots": Value::from_iter(storeys.iter().map(dots)) })
        });
        json!({
            "probes": Value::from_iter(probes),
            "sources": Value::from_iter(sources),
            "leaks": Value::from_iter(leaks),
            "unknown": Value::from_iter(unknown),
        })
    }
}

fn percentage(share: f32) -> String {
    if share < 0.001 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) }
}
