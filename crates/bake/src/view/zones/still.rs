//! A picture with a panel for each floor. It has no script, and no style sheet.

use glam::Vec2;
use maud::{Markup, html};

use super::View;
use super::layers::{Key, label, lettering};
use super::palette::{BACKGROUND, INK, patterns};

/// In pixels, as are the rest.
const WIDTH: f32 = 1200.0;
const MARGIN: f32 = 24.0;
const TALLEST_PANEL: f32 = 900.0;
const CAPTION: f32 = 28.0;
const KEY: Vec2 = Vec2::new(164.0, 22.0);
const KEYS_IN_A_ROW: usize = 7;
const LEGEND_TOP: f32 = 76.0;
const MUTED: &str = "#9aa3b2";

pub fn write(view: &View) -> Markup {
    let storeys = view.plan.storeys.len();
    // `None` is all the floors together.
    let stacked = (view.plan.has_floors && storeys > 1).then_some(None);
    let panels = Vec::from_iter(stacked.into_iter().chain((0..storeys).rev().map(Some)));
    let [left, top, width, height] = view.plan.view_box();
    // About as many as make the whole square.
    let columns = (panels.len() as f32 * height / width).sqrt().round() as usize;
    let columns = columns.clamp(1, panels.len().min(3));
    let pitch = (WIDTH - MARGIN) / columns as f32;
    let unit = (width / (pitch - MARGIN)).max(height / TALLEST_PANEL);
    let pitch = Vec2::new(pitch, (height / unit).ceil() + CAPTION + MARGIN);

    let legend = view.legend();
    let first_row = LEGEND_TOP + KEY.y * legend.len().div_ceil(KEYS_IN_A_ROW) as f32 + MARGIN / 2.0;
    let bottom = first_row + pitch.y * panels.len().div_ceil(columns) as f32;
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(bottom) role="img"
            viewBox={ "0 0 " (WIDTH) " " (bottom) }
            font-family="sans-serif" font-size="13" fill=(INK) {
            title { (view.title) }
            defs {
                (patterns(unit))
                @for storey in 0..storeys {
                    g id={ "storey" (storey) } {
                        (view.floor(storey, unit))
                    }
                }
            }
            rect width=(WIDTH) height=(bottom) fill=(BACKGROUND) {}
            text x=(MARGIN) y="36" font-size="20" font-weight="bold" { (view.title) }
            text x=(MARGIN) y="58" fill=(MUTED) { (summary(view)) }
            @for (index, key) in legend.iter().enumerate() {
                g transform=(place(index, KEYS_IN_A_ROW, KEY, LEGEND_TOP)) { (entry(key)) }
            }
            @for (index, &storey) in panels.iter().enumerate() {
                g transform=(place(index, columns, pitch, first_row)) {
                    (caption(view, storey))
                    svg y=(CAPTION) width=(pitch.x - MARGIN) height=(height / unit)
                        viewBox={ (left) " " (top) " " (width) " " (height) } {
                        (panel(view, storey, unit))
                    }
                }
            }
        }
    }
}

/// Moves to a cell of a grid.
fn place(index: usize, columns: usize, pitch: Vec2, top: f32) -> String {
    let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * pitch;
    format!("translate({:.0} {:.0})", MARGIN + corner.x, top + corner.y)
}

fn summary(view: &View) -> String {
    let wrong = view.review.audit.wrong_percent.map(|it| format!(" · wrong at {it:.1}% of places"));
    format!("{} · zones: {}{}", view.source, view.zones().len(), wrong.unwrap_or_default())
}

fn entry(key: &Key) -> Markup {
    html! {
        (key.sample)
        text x="32" y="11" {
            (key.name)
            @if let Some(share) = &key.share { tspan fill=(MUTED) { " " (share) } }
        }
    }
}

fn caption(view: &View, storey: Option<usize>) -> Markup {
    let [name, heights] = storey.map_or(["All floors".into(), "".into()], |it| view.plan.title(it));
    html! {
        text y="18" font-weight="bold" {
            (name) tspan dx="8" font-weight="normal" fill=(MUTED) { (heights) }
        }
    }
}

fn panel(view: &View, only: Option<usize>, unit: f32) -> Markup {
    let storeys = 0..view.plan.storeys.len();
    let shown = storeys.clone().filter(|&storey| only.is_none_or(|only| only == storey));
    let labels = view.plan.labels.iter().filter(|label| match only {
        Some(storey) => label.storey == storey && label.alone >= unit,
        None => label.stacked >= unit,
    });
    html! {
        @if only.is_some() && view.plan.has_floors && storeys.len() > 1 {
            g opacity=".12" { @for storey in storeys { use href={ "#shapes" (storey) } {} } }
        }
        @for storey in shown.clone() { use href={ "#storey" (storey) } {} }
        (lettering(html! { @for it in labels { (label(it)) } }, unit))
        @for storey in shown { (view.wrong_places(storey, unit)) }
    }
}
