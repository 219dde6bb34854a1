//! How each preset looks.
//!
//! The hues are Okabe and Ito's, which readers with the common kinds of colour blindness can tell
//! apart, and each has a pattern besides. Indoors, they grow darker as the decay grows longer.

use maud::{Markup, html};
use roomtone_zones::Preset;

pub const BACKGROUND: &str = "#14171c";
pub const INK: &str = "#e8ebf0";
/// The side of a pattern's tile, in pixels.
const TILE: u32 = 12;

/// A preset, or the lack of any zone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint(pub Option<Preset>);

impl Paint {
    /// In the legend's order.
    pub const ALL: [Self; 8] = [
        Self(Some(Preset::SmallRoom)),
        Self(Some(Preset::Room)),
        Self(Some(Preset::Hallway)),
        Self(Some(Preset::StoneRoom)),
        Self(Some(Preset::Hall)),
        Self(Some(Preset::Outdoors)),
        Self(Some(Preset::Underwater)),
        Self(None),
    ];

    /// Also the id of its pattern.
    pub fn name(self) -> String {
        self.0.map_or("uncovered".into(), |preset| preset.to_string())
    }

    pub fn fill(self) -> String {
        format!("url(#{})", self.name())
    }

    /// The colour, and the strokes of a tile.
    fn look(self) -> (&'static str, &'static str) {
        match self.0 {
            Some(Preset::SmallRoom) => ("#f0e442", "M2.5 3h1M8.5 9h1"),
            Some(Preset::Room) => ("#e69f00", ""),
            Some(Preset::Hallway) => ("#cc79a7", "M3 0v12M9 0v12"),
            Some(Preset::StoneRoom) => ("#d55e00", "M0 3h12M0 9h12M3 3v6M9 0v3M9 9v3"),
            Some(Preset::Hall) => ("#0072b2", "M0 12L12 0"),
            Some(Preset::Outdoors) => ("#009e73", "M4 4l2 4 2-4"),
            Some(Preset::Underwater) => ("#56b4e9", "M0 6q3-4 6 0t6 0"),
            None => ("#6b7280", "M0 12L12 0M0 0l12 12"),
        }
    }
}

/// Every paint's pattern, for a drawing that has `unit` of its own units to a pixel.
pub fn patterns(unit: f32) -> Markup {
    html! {
        @for paint in Paint::ALL {
            @let (colour, strokes) = paint.look();
            pattern id=(paint.name()) width=(TILE) height=(TILE) patternUnits="userSpaceOnUse"
                patternTransform={ "scale(" (unit) ")" } {
                rect width=(TILE) height=(TILE) fill=(colour) {}
                path d=(strokes) fill="none" stroke="#000" stroke-opacity=".2"
                    stroke-linecap="square" {}
            }
        }
    }
}

/// A paint in a legend, which keeps its scale whatever that of the map.
pub fn swatch(paint: Paint) -> Markup {
    let (colour, strokes) = paint.look();
    html! {
        rect width=(2 * TILE) height=(TILE) fill=(colour) {}
        @for x in [0, TILE] {
            path d=(strokes) transform={ "translate(" (x) ")" } fill="none" stroke="#000"
                stroke-opacity=".35" {}
        }
    }
}
