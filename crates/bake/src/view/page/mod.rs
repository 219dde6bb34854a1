//! The page. Its script draws nothing of the plan, but moves it about and tells of it.

mod data;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::drawing::{label, lettering};
use super::palette::{Paint, patterns};
use super::{View, legible};
use crate::review::percentages;
use crate::{Fidelity, Trouble};

const SCRIPT: &str = concat!(
    include_str!("camera.js"),
    include_str!("map.js"),
    include_str!("details.js"),
    include_str!("controls.js"),
);
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// What can be hidden: its class, and its name.
const LAYERS: [(&str, &str); 3] =
    [("names", "Names"), ("portals", "Portals"), ("wrong", "Wrong places")];

/// A page that may load nothing, in the style that all share and its own `style`.
pub fn document(title: &str, style: &'static str, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " – Roomtone" }
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    }
}

pub fn write(view: &View) -> Markup {
    let body = html! {
        main { (floor_buttons(view)) (map(view)) (legend(view)) }
        aside {
            header { h1 { (view.title) } p.muted { (view.source) } }
            (findings(view))
            (zone_list(view))
        }
        (details())
        script #data type="application/json" { (PreEscaped(data::write(view))) }
        script type="module" { (PreEscaped(SCRIPT)) }
    };
    document(&view.title, include_str!("page.css"), body)
}

fn floor_buttons(view: &View) -> Markup {
    let storeys = view.plan.storeys.len();
    html! {
        nav #floors aria-label="Floors" {
            @if view.plan.has_floors && storeys > 1 {
                button value="all" { b { "All floors" } small { "from above" } }
            }
            @for storey in 0..storeys {
                @let [name, heights] = view.plan.title(storey);
                button value=(storey) { b { (name) } small { (heights) } }
            }
        }
    }
}

/// The marks that follow the pointer are a picture of their own, so the plan need not be redrawn.
fn map(view: &View) -> Markup {
    let storeys = 0..view.plan.storeys.len();
    let [left, top, width, height] = view.view_box();
    let names = |storey| view.plan.labels.iter().filter(move |label| label.storey == storey);
    html! {
        #map tabindex="0" role="application" aria-label="The map" aria-describedby="keys" {
            svg #plan viewBox={ (left) " " (top) " " (width) " " (height) } {
                defs { (patterns(1.0)) }
                g #ghost {}
                @for storey in storeys.clone() {
                    g.floor data-storey=(storey) {
                        (view.floors(storey, 1.0)) (view.portals(storey, 1.0))
                    }
                }
            }
            svg #marks {
                @for mark in ["chosen", "hovered"] {
                    g #(mark) { path.area {} path.doors {} path.edge {} path.box {} }
                }
                @for storey in storeys.clone() {
                    g data-storey=(storey) {
                        (lettering(html! { @for it in names(storey) { (label(it)) } }, 1.0))
                    }
                }
                @for storey in storeys {
                    g data-storey=(storey) { (view.wrong_places(storey, 1.0)) }
                }
            }
            #crosshair {}
            #readout {}
            #ruler {}
            #zoom {
                button #closer aria-label="Zoom in" { "+" }
                button #further aria-label="Zoom out" { "−" }
                button #fit { "Fit" }
            }
        }
    }
}

fn legend(view: &View) -> Markup {
    html! {
        footer {
            ul #legend aria-label="Legend" {
                @for key in view.legend() {
                    li {
                        svg width="24" height="12" { (key.sample) } (key.name)
                        @if let Some(share) = key.share { span.muted { (share) } }
                    }
                }
            }
            #layers {
                @for (layer, name) in LAYERS {
                    label { input type="checkbox" checked value=(layer); (name) }
                }
            }
            p #keys.muted {
                "Drag or " kbd { "←↑↓→" } " to pan · wheel or " kbd { "+" } " " kbd { "−" }
                " to zoom · " kbd { "F" } " fit · " kbd { "PgUp" } " " kbd { "PgDn" }
                " floor · " kbd { "A" } " all floors · click or " kbd { "Enter" } " to choose · "
                kbd { "Esc" } " close"
            }
        }
    }
}

fn findings(view: &View) -> Markup {
    let fidelity = view.review.fidelity.as_ref().filter(|it| !it.places.is_empty());
    html! {
        section #figures {
            @match fidelity {
                Some(fidelity) => (figures(fidelity)),
                None => p.muted {
                    @if view.review.fidelity.is_some() { "The map has nowhere to stand" }
                    @else { "There is no map" }
                    ", so these are level cuts through the zones' boxes, and nothing was scored."
                },
            }
            @for warning in &view.review.audit.warnings {
                p.warning { b { (warning.code) } " " (legible(&warning.message)) }
            }
            @if view.review.audit.warnings.is_empty() { p.muted { "The audit has no warnings." } }
        }
        @if !view.troubles.is_empty() {
            section #trouble-spots {
                h2 { "Trouble spots" span.muted { (view.troubles.len()) ", worst first" } }
                #troubles.list { @for it in &view.troubles { (trouble(view, it)) } }
            }
        }
    }
}

fn figures(fidelity: &Fidelity) -> Markup {
    html! {
        p #score {
            b { (format!("{:.1}%", fidelity.wrong())) }
            " wrong, of " (fidelity.places.len()) " places tried"
        }
        dl {
            @for (name, percentage) in percentages(fidelity).skip(1) {
                div { dt { (name) } dd { (format!("{percentage:.1}%")) } }
            }
        }
    }
}

fn trouble(view: &View, trouble: &Trouble) -> Markup {
    let zone = trouble.zone.map(|zone| &view.zones()[zone]);
    html! {
        button {
            b { (format!("{:.1}%", trouble.share)) }
            span { (Paint(zone.map(|zone| zone.preset)).name()) " → " b { (trouble.suits) } }
            small {
                "In " (zone.map_or("no zone".into(), |zone| legible(&zone.name))) ", " (trouble) "."
            }
        }
    }
}

fn zone_list(view: &View) -> Markup {
    html! {
        section #zone-list {
            h2 {
                "Zones"
                span.muted {
                    (view.zones().len()) @if view.plan.has_floors { ", by share of the floor" }
                }
            }
            input #filter type="search" aria-label="Filter the zones"
                placeholder="Filter by name, preset or material";
            #zones.list {}
        }
    }
}

fn details() -> Markup {
    html! {
        section #details hidden aria-labelledby="name" {
            h2 { span #name aria-live="polite" {} button #close aria-label="Close" { "×" } }
            dl #facts {}
            p #advice.muted {}
            label #nested { input #keep type="checkbox" checked; span {} }
            textarea #override rows="11" wrap="off" spellcheck="false" aria-label="Override text" {}
            button #copy {}
        }
    }
}
