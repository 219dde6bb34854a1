//! What the pages share. Their script draws nothing of the plan, but moves it about and tells of it.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::plan::Plan;

/// The scripts are joined into one module: these, then the page's own, and then the controls.
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("camera.js"),
    include_str!("map.js"),
    include_str!("panel.js"),
);
const CONTROLS: &str = include_str!("controls.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A plan to explore, with lists at its side and a panel for what is chosen.
pub struct Page<'a> {
    pub title: &'a str,
    pub source: &'a str,
    pub plan: &'a Plan,
    /// The plan's patterns.
    pub definitions: Markup,
    /// What is drawn of a storey, and what is drawn over every storey's floor for it.
    pub floor: &'a dyn Fn(usize) -> Markup,
    pub marks: &'a dyn Fn(usize) -> Markup,
    /// Items of a list.
    pub legend: Markup,
    /// What can be hidden: its class, and its name.
    pub layers: &'a [(&'a str, &'a str)],
    pub side: Markup,
    /// What follows the facts in the panel.
    pub details: Markup,
    /// An object, for the script.
    pub data: Value,
    /// It must define `subjects`, as `types.d.ts` says.
    pub script: &'static str,
}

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

impl Page<'_> {
    pub fn write(mut self) -> Markup {
        let (plan, to_own) = (self.plan, glam::Mat4::from(self.plan.to_own).transpose());
        self.data["plan"] = json!({
            "frame": plan.view_box(),
            "hasFloors": plan.has_floors,
            "toOwn": to_own.to_cols_array_2d()[..3],
            "decimals": plan.decimals(),
            "unit": if plan.units.per_metre == 1.0 { "m" } else { "units" },
        });
        // Nothing in it can end the element that holds it.
        let data = self.data.to_string().replace('<', "\\u003c");
        let body = html! {
            main { (floor_buttons(plan)) (map(&self)) (legend(&self)) }
            aside { header { h1 { (self.title) } p.muted { (self.source) } } (self.side) }
            section #details hidden aria-labelledby="name" {
                h2 { span #name aria-live="polite" {} button #close aria-label="Close" { "×" } }
                dl #facts {}
                p #advice.muted {}
                (self.details)
            }
            script #data type="application/json" { (PreEscaped(data)) }
            script type="module" { @for it in [SCRIPT, self.script, CONTROLS] { (PreEscaped(it)) } }
        };
        document(self.title, include_str!("page.css"), body)
    }
}

fn floor_buttons(plan: &Plan) -> Markup {
    let storeys = plan.storeys.len();
    html! {
        nav #floors aria-label="Floors" {
            @if plan.has_floors && storeys > 1 {
                button value="all" { b { "All floors" } " " small { "from above" } }
            }
            @for storey in 0..storeys {
                @let [name, heights] = plan.title(storey);
                button value=(storey) { b { (name) } " " small { (heights) } }
            }
        }
    }
}

/// The marks that follow the pointer are a picture of their own, so the plan need not be redrawn.
fn map(page: &Page) -> Markup {
    let storeys = 0..page.plan.storeys.len();
    let [left, top, width, height] = page.plan.view_box();
    html! {
        #map tabindex="0" role="application" aria-label="The map" aria-describedby="keys" {
            svg #plan viewBox={ (left) " " (top) " " (width) " " (height) } {
                defs { (page.definitions) }
                g #ghost {}
                @for storey in storeys.clone() {
                    g.floor data-storey=(storey) { ((page.floor)(storey)) }
                }
            }
            svg #marks {
                @for mark in ["chosen", "hovered"] {
                    g #(mark) { path.area {} path.doors {} path.edge {} path.box {} path.dots {} }
                }
                @for storey in storeys { g data-storey=(storey) { ((page.marks)(storey)) } }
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

fn legend(page: &Page) -> Markup {
    html! {
        footer {
            ul #legend aria-label="Legend" { (page.legend) }
            #layers {
                @for (layer, name) in page.layers {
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
