//! The plan as SVG, for the pages and the still picture.
//!
//! Coordinates are the map's own, with Y negated so that north is up.

use std::collections::BTreeSet;
use std::fmt::Write;

use glam::{IVec2, Vec2};
use maud::{Markup, html};
use roomtone_zones::Bounds;

use super::plan::{Plan, Shape, footprint};

impl Plan {
    /// The left, top, width and height of all that is drawn, with a margin.
    pub fn view_box(&self) -> [f32; 4] {
        let [min, max] = self.frame;
        let margin = ((max - min).max_element() * 0.03).ceil().max(8.0);
        let size = max - min + 2.0 * margin;
        [min.x - margin, -max.y - margin, size.x, size.y]
    }

    /// A storey's floors, each with its zone and the ear's height, over a rim round them all and
    /// their shadow. `unit` is the length of a pixel, here and below.
    pub fn floors(
        &self,
        storey: usize,
        unit: f32,
        fill: impl Fn(&Shape) -> Option<String>,
    ) -> Markup {
        html! {
            @if storey > 0 && self.has_floors {
                use href={ "#shapes" (storey) } stroke="#000" stroke-width=(14.0 * unit)
                    opacity=".3" {}
            }
            use.rim href={ "#shapes" (storey) } stroke="#000" stroke-width=(3.5 * unit) {}
            g.shapes stroke="#000" stroke-opacity=".35" stroke-width=(0.75 * unit) {
                g id={ "shapes" (storey) } stroke-linejoin="round" {
                    @for shape in &self.storeys[storey].shapes {
                        path fill=[fill(shape)] data-zone=[shape.zone]
                            data-z=(shape.ear.round()) d=(outline(&shape.rings)) {}
                    }
                }
            }
        }
    }
}

/// Rings of black and white, which stand out from every paint.
pub fn dots(
    class: &str,
    centre: &str,
    points: impl IntoIterator<Item = Vec2>,
    unit: f32,
) -> Markup {
    let points = points.into_iter().map(|it| format!("M{:.0} {:.0}h0", it.x, -it.y));
    let points = String::from_iter(points);
    html! {
        g class=(class) stroke-linecap="round" {
            @for (colour, width) in [("#000", 12.0), ("#fff", 9.0), (centre, 5.0)] {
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
