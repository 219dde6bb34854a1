//! What the page and the still picture both draw on the plan. `unit` is the length of a pixel.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use maud::{Markup, html};
use roomtone_zones::Bounds;

use super::View;
use super::palette::{BACKGROUND, Paint, swatch};
use crate::floors::EAR_HEIGHT;
use crate::view::drawing::{dots, outlines};
use crate::view::plan::{Label, Shape, Storey};

const WRONG_COLOUR: &str = "#d0002a";

/// An entry of the legend. Its sample is 24 pixels by 12.
pub struct Key {
    pub sample: Markup,
    pub name: String,
    /// For a paint, its share of the floor.
    pub share: Option<String>,
}

impl View<'_> {
    /// A storey's floors, in the paints of their zones, and its portals.
    pub(super) fn floor(&self, storey: usize, unit: f32) -> Markup {
        let floors = self.plan.floors(storey, unit, |shape| Some(self.paint(shape).fill()));
        html! { (floors) (self.portals(storey, unit)) }
    }

    /// Those between zones that are both on a storey, and at its height. There are many more, in
    /// the air and on roofs, which would hide the plan. A pair that leads both ways is drawn once.
    fn portals(&self, storey: usize, unit: f32) -> Markup {
        let Storey { shapes, ears: [low, high], .. } = &self.plan.storeys[storey];
        let present = BTreeSet::from_iter(shapes.iter().filter_map(|shape| shape.zone));
        let portals = present.iter().flat_map(|&zone| &self.zones()[zone].portals);
        let boxes = portals.filter(|it| present.contains(&it.target)).map(|it| it.bounds);
        let boxes = boxes.filter(|it| it.max[2] > low - EAR_HEIGHT && it.min[2] <= *high);
        let is_upright = |it: &Bounds| it.size()[2] >= it.size()[0].min(it.size()[1]);
        let (upright, level): (Vec<_>, Vec<_>) = boxes.partition(is_upright);
        html! {
            (portal_lines(&outlines(upright), unit))
            path.portals d=(outlines(level)) fill="none" stroke="#fff" stroke-opacity=".55"
                stroke-width=(unit) stroke-dasharray=(2.0 * unit) {}
        }
    }

    pub(super) fn wrong_places(&self, storey: usize, unit: f32) -> Markup {
        let places = self.review.fidelity.iter().flat_map(|fidelity| &fidelity.places);
        let wrong = places.filter(|it| it.fault.is_some()).map(|it| Vec3::from(it.position));
        let here = wrong.filter(|ear| self.plan.storey_of(ear.z) == storey);
        dots("wrong", WRONG_COLOUR, here.map(|ear| ear.xy()), unit)
    }

    pub(super) fn legend(&self) -> Vec<Key> {
        let shapes = || self.plan.storeys.iter().flat_map(|storey| &storey.shapes);
        let whole: f32 = shapes().map(|shape| shape.area).sum();
        let paints = Paint::ALL.into_iter().filter_map(|paint| {
            let area: f32 = shapes().filter(|it| self.paint(it) == paint).map(|it| it.area).sum();
            let is_used = area > 0.0 || self.zones().iter().any(|it| Some(it.preset) == paint.0);
            let share = self.plan.has_floors.then(|| match 100.0 * area / whole {
                0.0 => "0%".into(),
                ..1.0 => "<1%".into(),
                share => format!("{share:.0}%"),
            });
            is_used.then(|| Key { sample: swatch(paint), name: paint.name(), share })
        });
        let key = |sample, name: &str| Key { sample, name: name.into(), share: None };
        let portal = self.review.audit.portals.as_ref();
        let portal = portal.map(|_| key(portal_lines("M2 6h20", 1.0), "portal"));
        let wrong = self.troubles.first();
        let wrong = wrong
            .map(|_| key(dots("wrong", WRONG_COLOUR, [Vec2::new(12.0, -6.0)], 1.0), "wrong place"));
        paints.chain(portal).chain(wrong).collect()
    }

    fn paint(&self, shape: &Shape) -> Paint {
        Paint(shape.zone.map(|zone| self.zones()[zone].preset))
    }
}

/// The scales at which it has room go with it, for the page's script.
pub fn label(label: &Label) -> Markup {
    let Vec2 { x, y } = label.position.round();
    html! {
        text x=(x) y=(-y) dy=".35em"
            data-room=(format!("{:.2} {:.2}", label.alone, label.stacked)) { (label.text) }
    }
}

pub fn lettering(labels: Markup, unit: f32) -> Markup {
    html! {
        g.names font-size=(11.0 * unit) text-anchor="middle" fill="#fff" stroke=(BACKGROUND)
            stroke-width=(3.0 * unit) stroke-linejoin="round" paint-order="stroke" { (labels) }
    }
}

fn portal_lines(outlines: &str, unit: f32) -> Markup {
    html! {
        path.portals d=(outlines) fill="none" stroke="#fff" stroke-width=(2.0 * unit)
            stroke-linecap="round" stroke-linejoin="round" {}
    }
}
