//! The zones' page.

use maud::{Markup, html};

use super::layers::{label, lettering};
use super::palette::{Paint, patterns};
use super::{View, data};
use crate::review::percentages;
use crate::view::legible;
use crate::view::page::Page;
use crate::{Fidelity, Trouble};

pub fn write(view: &View) -> Markup {
    let names = |storey| view.plan.labels.iter().filter(move |label| label.storey == storey);
    let page = Page {
        title: &view.title,
        source: &view.source,
        plan: &view.plan,
        definitions: patterns(1.0),
        floor: &|storey| view.floor(storey, 1.0),
        marks: &|storey| {
            html! {
                (lettering(html! { @for it in names(storey) { (label(it)) } }, 1.0))
                (view.wrong_places(storey, 1.0))
            }
        },
        legend: html! {
            @for key in view.legend() {
                li {
                    svg width="24" height="12" { (key.sample) } (key.name)
                    @if let Some(share) = key.share { " " span.muted { (share) } }
                }
            }
        },
        layers: &[("names", "Names"), ("portals", "Portals"), ("wrong", "Wrong places")],
        side: html! { (findings(view)) (zone_list(view)) },
        details: html! {
            label #nested { input #keep type="checkbox" checked; span {} }
            textarea #override rows="11" wrap="off" spellcheck="false" aria-label="Override text" {}
            button #copy {}
        },
        data: data::of(view),
        script: include_str!("zones.js"),
    };
    page.write()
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
            @for warning in view.bake_warnings { p.warning { b { "bake" } " " (legible(warning)) } }
            @for warning in &view.review.audit.warnings {
                p.warning { b { (warning.code) } " " (legible(&warning.message)) }
            }
            @if view.review.audit.warnings.is_empty() { p.muted { "The audit has no warnings." } }
        }
        @if !view.troubles.is_empty() {
            section #trouble-spots.listed {
                h2 { "Trouble spots" span.muted { (view.troubles.len()) ", worst first" } }
                #troubles.list.shares { @for it in &view.troubles { (trouble(view, it)) } }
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
            b { (format!("{:.1}%", trouble.share)) } " "
            span { (Paint(zone.map(|zone| zone.preset)).name()) " → " b { (trouble.suits) } } " "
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
            p #no-match.muted hidden role="status" { "No zone has all of these words." }
            #zones.list {}
        }
    }
}
