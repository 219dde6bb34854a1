//! The audit's lines. Other programs parse them, so only the warnings' sentences may change.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use super::{Audit, Portals, Spread};

impl Audit {
    /// The report as lines of text, headed by the path of the file that was audited.
    pub fn text(&self, path: &Path) -> impl Display {
        self.text_with(path, "")
    }

    /// The same, with lines of the caller's before the confidence and the warnings.
    pub fn text_with(&self, path: &Path, lines: impl Display) -> impl Display {
        fmt::from_fn(move |f| {
            writeln!(f, "audio-zone audit {}", path.display())?;
            self.write_contents(f)?;
            match &self.portals {
                Some(portals) => write_portals(f, portals)?,
                None => writeln!(f, "portals total=0")?,
            }
            self.write_layout(f)?;
            self.write_profile(f)?;
            lines.fmt(f)?;
            self.write_verdict(f)
        })
    }

    fn write_contents(&self, f: &mut Formatter) -> fmt::Result {
        let Self { version, bytes, zones, scale, .. } = self;
        writeln!(f, "version {version}, bytes {bytes}, zones {zones}")?;
        let ([a, b, c], [x, y, z]) = (scale.bounds.min, scale.bounds.max);
        write!(f, "bounds {a:.3} {b:.3} {c:.3} -> {x:.3} {y:.3} {z:.3}")?;
        writeln!(f, ", summed volume {:.3}", scale.summed_volume)?;
        write_counts(f, "presets:", &self.presets)?;
        write_counts(f, "materials:", &self.materials)?;
        write_counts(f, "flags", &self.flags)
    }

    fn write_layout(&self, f: &mut Formatter) -> fmt::Result {
        let (total, equal) = (self.overlaps.total, self.overlaps.equal_priority.len());
        writeln!(f, "overlaps total={total} equalPriority={equal}")?;
        writeln!(
            f,
            "scale boundsVolume={:.3} medianZoneFraction={:.3} maxZoneFraction={:.3} \
             specificFraction={:.3} spanning={}",
            self.scale.bounds_volume,
            self.scale.median_fraction,
            self.scale.max_fraction,
            self.scale.specific_fraction,
            self.scale.spanning.len(),
        )
    }

    fn write_profile(&self, f: &mut Formatter) -> fmt::Result {
        let profile = &self.profile;
        writeln!(
            f,
            "lookup profile samples={} hits={} specificHits={} coverage={:.3} portalBlends={} \
             avgBlend={:.3} elapsedMs={:.3} nsPerSample={:.3} checksum={}",
            profile.samples,
            profile.hits,
            profile.specific_hits,
            profile.coverage(),
            profile.portal_blends,
            profile.mean_blend,
            profile.elapsed.as_secs_f64() * 1e3,
            profile.nanoseconds_per_sample(),
            profile.checksum,
        )
    }

    fn write_verdict(&self, f: &mut Formatter) -> fmt::Result {
        let confidence = &self.confidence;
        writeln!(
            f,
            "confidence material={:.3} portal={:.3} lookup={:.3} overlap={:.3} overall={:.3} \
             anomaly={:.3} grade={}",
            confidence.material,
            confidence.portal,
            confidence.lookup,
            confidence.overlap,
            confidence.overall(),
            self.anomaly,
            confidence.grade(),
        )?;
        if self.warnings.is_empty() {
            writeln!(f, "warnings none")?;
        }
        let mut warnings = self.warnings.iter();
        warnings.try_for_each(|warning| writeln!(f, "warning: {warning}"))
    }
}

fn write_portals(f: &mut Formatter, portals: &Portals) -> fmt::Result {
    let spread = |Spread { min, mean, max }| format!("min/avg/max={min:.3}/{mean:.3}/{max:.3}");
    writeln!(
        f,
        "portals total={} maxPerZone={} openness {} self={} oneWay={}",
        portals.total,
        portals.max_per_zone,
        spread(portals.openness),
        portals.to_self.len(),
        portals.one_way.len(),
    )?;
    let (distance, max_blend) = (spread(portals.blend_distance), spread(portals.max_blend));
    writeln!(f, "portal tuning distance {distance} maxBlend {max_blend}")?;
    write_counts(f, "portal curves:", &portals.curves)
}

fn write_counts(
    f: &mut Formatter,
    title: &str,
    counts: &BTreeMap<impl Display, usize>,
) -> fmt::Result {
    f.write_str(title)?;
    for (name, count) in counts {
        write!(f, " {name}={count}")?;
    }
    writeln!(f)
}
