//! Shows zones and levels to a designer.
//!
//! ```text
//! zones    a sidecar's zones, as a page or a still picture
//! level    a level's acoustics, as a page
//! page     what the two pages share: the map, its controls, and the panel
//! drawing  the plan as SVG
//! plan     what there is to draw: floors from above, in storeys
//! ```

mod drawing;
mod level;
mod page;
mod plan;
mod zones;

pub use level::LevelView;
pub(crate) use page::document;
pub use zones::View;

/// A name without the characters that cannot be shown, most of which XML forbids.
pub(crate) fn legible(name: impl ToString) -> String {
    let is_illegible = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    name.to_string().replace(is_illegible, "\u{fffd}")
}
