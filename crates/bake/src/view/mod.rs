//! Shows zones to a designer.
//!
//! ```text
//! plan       what there is to draw: floors from above, parted by the zone that wins over them
//! drawing    that as SVG, in the colours and patterns of `palette`
//! still      a picture of every floor
//! page       a page to explore them in, which offers the text of `overrides`
//! ```

mod drawing;
mod overrides;
mod page;
mod palette;
mod plan;
mod still;

use roomtone_level::Level;
use roomtone_zones::Zone;

pub(crate) use page::document;
use plan::Plan;

use crate::{Review, Trouble};

/// Some zones as seen from above, floor by floor, with all that was found of them.
///
/// The same input gives the same bytes.
#[derive(Debug)]
pub struct View<'a> {
    title: String,
    source: String,
    review: &'a Review,
    troubles: Vec<Trouble>,
    plan: Plan,
}

impl<'a> View<'a> {
    /// Lays out the zones on the floors of the level that they were reviewed against. With no
    /// level, or nowhere to stand in it, their boxes are cut through at a few heights instead.
    ///
    /// `source` stands under the title, and says where the zones came from.
    pub fn new(title: &str, source: &str, review: &'a Review, level: Option<&Level>) -> Self {
        let zones = &review.zones;
        let troubles = review.fidelity.iter().flat_map(|fidelity| fidelity.troubles(zones));
        let floors = level.and_then(|level| Plan::of_floors(level, zones));
        Self {
            title: legible(title),
            source: legible(source),
            review,
            troubles: troubles.collect(),
            plan: floors.unwrap_or_else(|| Plan::of_boxes(zones)),
        }
    }

    /// A page that needs no other file, and no network.
    pub fn html(&self) -> String {
        page::write(self).into_string()
    }

    /// A still picture of every floor, with a legend.
    pub fn svg(&self) -> String {
        still::write(self).into_string()
    }

    fn zones(&self) -> &[Zone] {
        self.review.zones.zones()
    }
}

/// A name without the characters that cannot be shown, most of which XML forbids.
pub(crate) fn legible(name: impl ToString) -> String {
    let is_illegible = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    name.to_string().replace(is_illegible, "\u{fffd}")
}
