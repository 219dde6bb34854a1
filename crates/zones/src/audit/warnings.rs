//! What looks wrong, and the anomaly score that it adds up to.

use std::collections::BTreeSet;
use std::fmt;

use super::Audit;
use crate::keyword::keywords;
use crate::limits::MAX_ZONES;
use crate::model::{Flag, Material, Zone};

keywords! {
    /// The kinds of warning, in the order in which they are given.
    pub enum WarningCode as "warning code" {
        /// The file is of version 1, which has no materials, flags or portals.
        Version1 = "version-1",
        /// The zones number more than nine tenths of the limit.
        ZoneLimit = "zone-limit",
        /// Several zones are generated, and there is no portal.
        NoPortals = "no-portals",
        /// A portal leads into its own zone.
        SelfPortal = "self-portal",
        /// A portal's target has no portal back.
        OneWayPortal = "one-way-portal",
        /// Two zones overlap and have the same priority.
        EqualPriority = "equal-priority",
        /// No sample was in a zone.
        NoHits = "no-hits",
        /// One of eight or more zones fills over half of the bounds.
        SpanningZone = "spanning-zone",
        /// The material score is below 0.35.
        WeakMaterials = "weak-materials",
        /// The portal score is below 0.50.
        WeakPortals = "weak-portals",
        /// The lookup score is below 0.60.
        MapScaleLookups = "map-scale-lookups",
        /// Under a tenth of the samples were in a zone.
        LowCoverage = "low-coverage",
        /// The zones are wrong at over a tenth of the level's places. Where that was measured,
        /// `SpanningZone`, `MapScaleLookups` and `LowCoverage` are not given.
        PoorFidelity = "poor-fidelity",
        /// The anomaly score is 0.50 or more.
        HighAnomaly = "high-anomaly",
    }
}

impl WarningCode {
    /// What it adds to the anomaly score.
    fn penalty(self) -> f64 {
        match self {
            Self::NoHits => 0.25,
            Self::SpanningZone | Self::PoorFidelity => 0.20,
            Self::Version1 | Self::NoPortals => 0.15,
            Self::ZoneLimit | Self::SelfPortal | Self::OneWayPortal => 0.10,
            Self::EqualPriority => 0.08,
            _ => 0.0,
        }
    }
}

/// Something that looks wrong. It prints as `CODE: MESSAGE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Its kind, for programs.
    pub code: WarningCode,
    /// One line for people, which names the first few zones concerned.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

/// The warnings and the anomaly score that follow from the audit's figures and confidence.
pub(super) fn judge(audit: &Audit, zones: &[Zone]) -> (Vec<Warning>, f64) {
    let evidence = Evidence { audit, zones };
    let uncertainty = 0.75 * (1.0 - audit.confidence.overall());
    let anomaly = |penalties: f64| (uncertainty + penalties).clamp(0.0, 1.0);
    let mut penalties = 0.0;
    let mut warnings = Vec::new();
    for &code in WarningCode::ALL {
        if let Some(message) = evidence.message(code, anomaly(penalties)) {
            penalties += code.penalty();
            warnings.push(Warning { code, message });
        }
    }
    (warnings, anomaly(penalties))
}

struct Evidence<'a> {
    audit: &'a Audit,
    zones: &'a [Zone],
}

impl Evidence<'_> {
    /// The warning's sentence, if it applies. `anomaly` counts the warnings before it.
    fn message(&self, code: WarningCode, anomaly: f64) -> Option<String> {
        let Audit { confidence, profile, scale, .. } = self.audit;
        let count = self.zones.len();
        let (to_self, one_way) = match &self.audit.portals {
            Some(portals) => (&portals.to_self[..], &portals.one_way[..]),
            None => Default::default(),
        };
        let ties = &self.audit.overlaps.equal_priority;
        Some(match code {
            WarningCode::SpanningZone | WarningCode::MapScaleLookups | WarningCode::LowCoverage
                if self.audit.wrong_percent.is_some() =>
            {
                return None;
            }
            WarningCode::Version1 if self.audit.version == 1 => {
                "version 1 holds no materials, flags or portals; compile the zones again".into()
            }
            WarningCode::ZoneLimit if count > MAX_ZONES * 9 / 10 => {
                format!("{count} zones leave little room under the limit of {MAX_ZONES}")
            }
            WarningCode::NoPortals if self.audit.lacks_portals() => format!(
                "no portal joins the generated zones, so nothing blends between them{}",
                self.matching(|zone| zone.flags.contains(Flag::Generated)),
            ),
            WarningCode::SelfPortal if !to_self.is_empty() => format!(
                "a portal into its own zone does nothing{}",
                self.listed(to_self.iter().copied()),
            ),
            WarningCode::OneWayPortal if !one_way.is_empty() => format!(
                "a portal with none back blends on one side only{}",
                self.pairs(one_way, "to"),
            ),
            WarningCode::EqualPriority if !ties.is_empty() => format!(
                "overlapping zones share a priority, so size or order decides between them{}",
                self.pairs(ties, "with"),
            ),
            WarningCode::NoHits if profile.hits == 0 => {
                "no sample fell in a zone; look for one that lies far from the rest".into()
            }
            WarningCode::SpanningZone if !scale.spanning.is_empty() => format!(
                "a zone fills over half of the bounds{}",
                self.listed(scale.spanning.iter().copied()),
            ),
            WarningCode::WeakMaterials if confidence.material < 0.35 => format!(
                "most zones have an unknown or neutral material{}",
                self.matching(|zone| matches!(
                    zone.material,
                    Material::Unknown | Material::Neutral
                )),
            ),
            WarningCode::WeakPortals if confidence.portal < 0.50 => {
                let owners = one_way.iter().map(|(from, _)| from).chain(to_self);
                let see = self.listed(owners.copied());
                format!("most portals are missing, one-way or lead into their own zone{see}")
            }
            WarningCode::MapScaleLookups if confidence.lookup < 0.60 => format!(
                "only {} of {} hits were in zones small enough to describe one place{}",
                profile.specific_hits,
                profile.hits,
                self.matching(|zone| !scale.is_specific(zone)),
            ),
            WarningCode::LowCoverage if profile.coverage() < 0.10 => {
                format!("only {} of {} samples fell in a zone", profile.hits, profile.samples,)
            }
            WarningCode::PoorFidelity => {
                let wrong = self.audit.wrong_percent.filter(|&wrong| wrong > 10.0)?;
                format!(
                    "the zones are wrong at {wrong:.1}% of the level's places, which is over 10%"
                )
            }
            WarningCode::HighAnomaly if anomaly >= 0.50 => {
                format!("the faults above add up to an anomaly score of {anomaly:.3}")
            }
            _ => return None,
        })
    }

    fn matching(&self, is_concerned: impl Fn(&Zone) -> bool) -> String {
        self.listed((0..self.zones.len()).filter(|&index| is_concerned(&self.zones[index])))
    }

    fn listed(&self, indices: impl Iterator<Item = usize>) -> String {
        see(indices, |index| self.name(index))
    }

    fn pairs(&self, pairs: &[(usize, usize)], link: &str) -> String {
        let describe = |&(a, b)| format!("{} {link} {}", self.name(a), self.name(b));
        see(pairs.iter(), describe)
    }

    /// Names may repeat, so the index goes with them.
    fn name(&self, index: usize) -> String {
        format!("{:?} (zone {index})", self.zones[index].name)
    }
}

/// The end of a sentence, which points to the first few distinct items, if there are any.
fn see<T: Ord>(items: impl Iterator<Item = T>, describe: impl Fn(T) -> String) -> String {
    const SHOWN: usize = 4;
    let items: BTreeSet<T> = items.collect();
    let count = items.len();
    let shown: Vec<String> = items.into_iter().take(SHOWN).map(describe).collect();
    match count {
        0 => String::new(),
        1..=SHOWN => format!("; see {}", shown.join(", ")),
        _ => format!("; see {} and {} more", shown.join(", "), count - SHOWN),
    }
}
