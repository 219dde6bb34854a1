//! A sidecar's zones, as a page or a still picture.
//!
//! ```text
//! page       the page, with `data` for its script, which offers the text of `overrides`
//! still      a picture of every floor
//! layers     what both draw on the plan, in the colours and patterns of `palette`
//! ```

mod data;
mod layers;
mod overrides;
mod page;
mod palette;
mod still;

use roomtone_level::Level;
use roomtone_zones::Zone;

use super::legible;
use super::plan::Plan;
use crate::{BakeWarning, Review, Trouble};

/// Some zones as seen from above, floor by floor, with all that was found of them.
///
/// The same input gives the same bytes.
#[derive(Debug)]
pub struct View<'a> {
    title: String,
    source: String,
    review: &'a Review,
    bake_warnings: &'a [BakeWarning],
    troubles: Vec<Trouble>,
    /// For each of those. One that cannot be mended has no zones.
    mends: Vec<Vec<Zone>>,
    plan: Plan,
}

impl<'a> View<'a> {
    /// Lays out the zones on the floors of the level that they were reviewed against. With no
    /// level, or nowhere to stand in it, their boxes are cut through at a few heights instead.
    ///
    /// `source` stands under the title, and says where the zones came from.
    pub fn new(title: &str, source: &str, review: &'a Review, level: Option<&Level>) -> Self {
        let (zones, fidelity) = (&review.zones, review.fidelity.as_ref());
        let troubles = fidelity.map(|it| it.troubles(zones)).unwrap_or_default();
        let mends = fidelity.zip(level).map(|(it, level)| it.mends(&troubles, level, zones));
        let floors = level.and_then(|level| Plan::of_zones(level, zones));
        Self {
            title: legible(title),
            source: legible(source),
            review,
            bake_warnings: &[],
            mends: mends.unwrap_or_else(|| vec![Vec::new(); troubles.len()]),
            troubles,
            plan: floors.unwrap_or_else(|| Plan::of_boxes(zones)),
        }
    }

    /// The same, with what the bake warned of, which the page shows beside the audit's warnings.
    #[must_use]
    pub fn with_warnings(self, bake_warnings: &'a [BakeWarning]) -> Self {
        Self { bake_warnings, ..self }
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
