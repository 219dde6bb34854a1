use super::{Audit, share};
use crate::keyword::keywords;
use crate::model::Material;

/// Scores from 0, the worst, to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Confidence {
    /// The share of zones whose material is known. A neutral one counts as half.
    pub material: f64,
    /// The share of portals that lead to another zone, which has a portal back.
    pub portal: f64,
    /// The share of hits that were specific.
    pub lookup: f64,
    /// The share of overlaps that priority settles.
    pub overlap: f64,
}

keywords! {
    /// The overall confidence, in a word.
    pub enum Grade as "grade" {
        /// Below 0.60.
        Poor = "poor",
        /// From 0.60.
        Fair = "fair",
        /// From 0.75.
        Good = "good",
        /// From 0.90.
        Excellent = "excellent",
    }
}

impl Confidence {
    pub(super) fn new(audit: &Audit) -> Self {
        let count = |material| audit.materials.get(&material).copied().unwrap_or(0);
        let known = audit.zones - count(Material::Unknown);
        Self {
            material: share(2 * known - count(Material::Neutral), 2 * audit.zones),
            portal: match &audit.portals {
                Some(all) => 1.0 - share(all.one_way.len() + all.to_self.len(), all.total),
                None if audit.lacks_portals() => 0.0,
                None => 1.0,
            },
            lookup: share(audit.profile.specific_hits, audit.profile.hits),
            overlap: 1.0 - share(audit.overlaps.equal_priority.len(), audit.overlaps.total),
        }
    }

    /// The weighted mean of the four scores.
    pub fn overall(&self) -> f64 {
        0.30 * self.material + 0.25 * self.portal + 0.25 * self.lookup + 0.20 * self.overlap
    }

    /// The grade that [`overall`](Self::overall) earns.
    pub fn grade(&self) -> Grade {
        match self.overall() {
            0.90.. => Grade::Excellent,
            0.75.. => Grade::Good,
            0.60.. => Grade::Fair,
            _ => Grade::Poor,
        }
    }
}
