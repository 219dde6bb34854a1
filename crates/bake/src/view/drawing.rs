//! The plan as SVG, for both the page and the still picture.
//!
//! Coordinates are the map's own, with Y negated so that north is up.

use std::collections::BTreeSet;
use std::fmt::Write;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use maud::{Markup, html};
use roomtone_zones::Bounds;

use super::View;
use super::palette::{BACKGROUND, Paint, swatch};
use super::plan::{Label, Shape, Storey, footprint};
use crate::floors::EAR_HEIGHT;

/// An entry of the legend. Its sample is 24 pixels by 12.
pub struct Key {
    pub sample: Markup,
    pub name: String,
    /// For a paint, its share of the floor.
    pub share: Option<String>,
}

impl View<'_> {
    /// The left, top, width and height of all that is drawn, with a margin.
    pub(super) fn view_box(&self) -> [f32; 4] {
        let [min, max] = self.plan.frame;
        let margin = ((max - min).max_element() * 0.03).ceil().max(8.0);
        let size = max - min + 2.0 * margin;
        [min.x - margin, -max.y - margin, size.x, size.y]
    }

    /// A storey's floors, each with its zone and the ear's height, over a rim round them all and
    /// their shadow. `unit` is the length of a pixel, here and below.
    pub(super) fn floors(&self, storey: usize, unit: f32) -> Markup {
        html! {
            @if storey > 0 && self.plan.has_floors {
                use href={ "#shapes" (storey) } stroke="#000" stroke-width=(14.0 * unit)
                    opacity=".3" {}
            }
            use.rim href={ "#shapes" (storey) } stroke="#000" stroke-width=(3.5 * unit) {}
            g.shapes stroke="#000" stroke-opacity=".35" stroke-width=(0.75 * unit) {
                g id={ "shapes" (storey) } stroke-linejoin="round" {
                    @for shape in &self.plan.storeys[storey].shapes {
                        path fill=(self.paint(shape).fill()) data-zone=[shape.zone]
                            data-z=(shape.ear.round()) d=(outline(&shape.rings)) {}
                    }
                }
            }
        }
    }

    /// Those between zones that are both on a storey, and at its height. There are many more, in
    /// the air and on roofs, which would hide the plan. A pair that leads both ways is drawn once.
    pub(super) fn portals(&self, storey: usize, unit: f32) -> Markup {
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
        dots(here.map(|ear| ear.xy()), unit)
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
        let wrong = wrong.map(|_| key(dots([Vec2::new(12.0, -6.0)], 1.0), "wrong place"));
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

/// Rings of black and white, which stand out from every paint.
fn dots(points: impl IntoIterator<Item = Vec2>, unit: f32) -> Markup {
    let points = points.into_iter().map(|it| format!("M{:.0} {:.0}h0", it.x, -it.y));
    let points = String::from_iter(points);
    html! {
        g.wrong stroke-linecap="round" {
            @for (colour, width) in [("#000", 12.0), ("#fff", 9.0), ("#d0002a", 5.0)] {
                path d=(points) stroke=(colour) stroke-width=(width * unit) {}
            }
        }
    }
}

/// Path data for boxes as seen from above, with none repeated.
pub fn outlines(boxes: impl IntoIterator<Item = Bounds>) -> String {
    let outlines = boxes.into_iter().map(|bounds| {
        let [min, max] = footprint(bounds).map(|corner| corner.round().as_ivec2());
        let mut corners = vec![min, min.with_x(max.x), max, min.with_y(max.y)];
        corners.dedup();
        outline(&[corners])
    });
    BTreeSet::from_iter(outlines).into_iter().collect()
}

/// Path data. Steps are shorter to write than points, and most of a level's are along an axis.
fn outline(rings: &[Vec<IVec2>]) -> String {
    let mut data = String::new();
    for ring in rings {
        _ = write!(data, "M{} {}", ring[0].x, -ring[0].y);
        for [from, to] in ring.array_windows() {
            _ = match (to.x - from.x, from.y - to.y) {
                (right, 0) => write!(data, "h{right}"),
                (0, down) => write!(data, "v{down}"),
                (right, down) => write!(data, "l{right} {down}"),
            };
        }
        data.push('z');
    }
    data
}
