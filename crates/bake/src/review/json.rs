//! A review as JSON: an object for each of the audit's lines, with that line's keys.

use std::collections::BTreeMap;
use std::fmt::Display;

use roomtone_zones::Bounds;
use roomtone_zones::audit::{Audit, Portals, Spread};
use serde_json::{Value, json};

use super::{Review, percentages};
use crate::{Fidelity, Trouble};

impl Review {
    /// All that the [text](Self::text) gives, and every trouble spot.
    pub fn json(&self) -> Value {
        let audit = &self.audit;
        let portals = audit.portals.as_ref();
        json!({
            "version": audit.version,
            "bytes": audit.bytes,
            "zones": audit.zones,
            "bounds": bounds(audit.scale.bounds),
            "summedVolume": rounded(audit.scale.summed_volume),
            "presets": counts(&audit.presets),
            "materials": counts(&audit.materials),
            "flags": counts(&audit.flags),
            "portals": portals.map_or(json!({ "total": 0 }), portal_counts),
            "portalTuning": portals.map_or(json!({}), |it| {
                json!({ "distance": spread(it.blend_distance), "maxBlend": spread(it.max_blend) })
            }),
            "portalCurves": portals.map_or(json!({}), |it| counts(&it.curves)),
            "overlaps": {
                "total": audit.overlaps.total,
                "equalPriority": audit.overlaps.equal_priority.len(),
            },
            "scale": scale(audit),
            "lookup": lookup(audit),
            "fidelity": self.fidelity.as_ref().map(|fidelity| self.fidelity(fidelity)),
            "confidence": confidence(audit),
            "warnings": Value::from_iter(audit.warnings.iter().map(ToString::to_string)),
        })
    }

    fn fidelity(&self, fidelity: &Fidelity) -> Value {
        let mut object =
            Value::from_iter(percentages(fidelity).map(|(name, it)| (name, rounded(it))));
        object["places"] = fidelity.places.len().into();
        object["troubles"] =
            fidelity.troubles(&self.zones).iter().map(|it| self.trouble(it)).collect();
        object
    }

    fn trouble(&self, trouble: &Trouble) -> Value {
        let zone = trouble.zone.map(|index| &self.zones.zones()[index]);
        json!({
            "share": rounded(trouble.share),
            "fault": trouble.fault.name(),
            "position": trouble.position.map(rounded),
            "bounds": bounds(trouble.bounds),
            "zone": trouble.zone,
            "name": zone.map(|zone| zone.name.to_string()),
            "preset": zone.map(|zone| zone.preset.to_string()),
            "suits": trouble.suits.to_string(),
            "reason": trouble.to_string(),
        })
    }
}

/// A number just as the text prints it.
pub(crate) fn rounded(number: impl Into<f64>) -> f64 {
    format!("{:.3}", number.into()).parse().expect("a float prints as one")
}

fn counts(counts: &BTreeMap<impl Display, usize>) -> Value {
    counts.iter().map(|(name, &count)| (name.to_string(), count)).collect()
}

fn bounds(Bounds { min, max }: Bounds) -> Value {
    json!({ "mins": min.map(rounded), "maxs": max.map(rounded) })
}

fn spread(Spread { min, mean, max }: Spread) -> Value {
    json!({ "min": rounded(min), "avg": rounded(mean), "max": rounded(max) })
}

fn portal_counts(portals: &Portals) -> Value {
    json!({
        "total": portals.total,
        "maxPerZone": portals.max_per_zone,
        "openness": spread(portals.openness),
        "self": portals.to_self.len(),
        "oneWay": portals.one_way.len(),
    })
}

fn scale(Audit { scale, .. }: &Audit) -> Value {
    json!({
        "boundsVolume": rounded(scale.bounds_volume),
        "medianZoneFraction": rounded(scale.median_fraction),
        "maxZoneFraction": rounded(scale.max_fraction),
        "specificFraction": rounded(scale.specific_fraction),
        "spanning": scale.spanning.len(),
    })
}

fn lookup(Audit { profile, .. }: &Audit) -> Value {
    json!({
        "samples": profile.samples,
        "hits": profile.hits,
        "specificHits": profile.specific_hits,
        "coverage": rounded(profile.coverage()),
        "portalBlends": profile.portal_blends,
        "avgBlend": rounded(profile.mean_blend),
        "elapsedMs": rounded(profile.elapsed.as_secs_f64() * 1e3),
        "nsPerSample": rounded(profile.nanoseconds_per_sample()),
        "checksum": profile.checksum,
    })
}

fn confidence(Audit { confidence, anomaly, .. }: &Audit) -> Value {
    json!({
        "material": rounded(confidence.material),
        "portal": rounded(confidence.portal),
        "lookup": rounded(confidence.lookup),
        "overlap": rounded(confidence.overlap),
        "overall": rounded(confidence.overall()),
        "anomaly": rounded(*anomaly),
        "grade": confidence.grade().to_string(),
    })
}
