//! What the page's script knows besides the drawing.

use roomtone_zones::{Bounds, Flag, Zone};
use serde_json::{Value, json};

use super::{View, overrides};
use crate::view::drawing::outlines;
use crate::view::legible;

pub fn of(view: &View) -> Value {
    let zones = &view.review.zones;
    let mut areas = vec![0.0; view.zones().len()];
    let shapes = view.plan.storeys.iter().flat_map(|storey| &storey.shapes);
    let whole: f32 = shapes.clone().map(|shape| shape.area).sum();
    shapes.filter_map(|it| Some((it.zone?, it.area))).for_each(|(zone, area)| areas[zone] += area);
    let shares = areas.iter().map(|&area| view.plan.has_floors.then(|| 100.0 * area / whole));
    let copies = view.zones().iter().zip(shares).zip(overrides::copies(zones));
    let troubles = view.troubles.iter().zip(&view.mends);
    let troubles = troubles.map(|(trouble, mend)| {
        let places = view.review.fidelity.iter().flat_map(|fidelity| fidelity.places_of(trouble));
        let places = places.map(|it| {
            json!({ "position": it.position.map(f32::round), "storey": view.plan.storey_of(it.position[2]) })
        });
        let text = Vec::from_iter(mend.iter().map(|zone| zone.override_text(zone.priority))).join("\n");
        json!({
            "zone": trouble.zone,
            "storey": view.plan.storey_of(trouble.position[2]),
            "position": trouble.position.map(|it| it.round() as i64),
            "box": numbers(trouble.bounds.grown(64.0)),
            "places": Value::from_iter(places),
            "text": text,
        })
    });
    json!({
        "zones": Value::from_iter(copies.map(|((it, share), text)| zone(it, share, text))),
        "ranking": zones.ranking(),
        "troubles": Value::from_iter(troubles),
    })
}

fn zone(zone: &Zone, share: Option<f32>, (text, copy_priority): (String, i32)) -> Value {
    json!({
        "name": legible(&zone.name),
        "preset": zone.preset.to_string(),
        "material": zone.material.to_string(),
        "priority": zone.priority,
        "copyPriority": copy_priority,
        "generated": zone.flags.contains(Flag::Generated),
        "box": numbers(zone.bounds),
        "share": share.map(|share| (f64::from(share) * 100.0).ceil() / 100.0),
        "portals": Value::from_iter(zone.portals.iter().map(|portal| portal.target)),
        "doors": outlines(zone.portals.iter().map(|portal| portal.bounds)),
        "text": text,
    })
}

/// With the fewest digits that give the same `f32`, as the text has them.
fn numbers(Bounds { min, max }: Bounds) -> Value {
    let number = |it: f32| it.to_string().parse::<Value>().expect("bounds are finite");
    min.into_iter().chain(max).map(number).collect()
}
