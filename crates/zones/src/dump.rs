//! The dump: every value of every zone, in the layout of FnQuake3's compiler.

use std::fmt;
use std::io::{self, Write};

use crate::model::{Bounds, Portal, Zone};
use crate::zones::Zones;

impl Zones {
    /// Writes a line for each zone and portal. Names go out byte for byte, so the result need
    /// not be UTF-8. The writes are small: buffer them.
    pub fn dump(&self, mut out: impl Write) -> io::Result<()> {
        let zones = self.zones();
        let (version, count) = (self.version(), zones.len());
        writeln!(out, "audiozones version {version}, zones {count}")?;
        for zone in zones {
            dump_zone(&mut out, zone)?;
            for portal in &zone.portals {
                dump_portal(&mut out, portal, &zones[portal.target])?;
            }
        }
        Ok(())
    }
}

fn dump_zone(out: &mut impl Write, zone: &Zone) -> io::Result<()> {
    out.write_all(b"zone \"")?;
    out.write_all(zone.name.as_bytes())?;
    writeln!(
        out,
        "\" preset {} material {} bounds {} priority {} transition {} reverbGain {} occlusion {} \
         directLF/HF {}/{} wetLF/HF {}/{} flags {} portals {}",
        zone.preset,
        zone.material,
        General(zone.bounds),
        zone.priority,
        zone.transition_ms,
        General(zone.reverb_gain),
        General(zone.occlusion),
        General(zone.direct_lf),
        General(zone.direct_hf),
        General(zone.wet_lf),
        General(zone.wet_hf),
        zone.flags.bits(),
        zone.portals.len(),
    )
}

fn dump_portal(out: &mut impl Write, portal: &Portal, target: &Zone) -> io::Result<()> {
    write!(out, "  portal target {} \"", portal.target)?;
    out.write_all(target.name.as_bytes())?;
    writeln!(
        out,
        "\" bounds {} openness {} blendDistance {} minBlend {} maxBlend {} curve {}",
        General(portal.bounds),
        General(portal.openness),
        General(portal.blend_distance),
        General(portal.min_blend),
        General(portal.max_blend),
        portal.curve,
    )
}

/// Prints finite numbers as C's `%g` does: to six significant digits, less trailing zeros.
struct General<T>(T);

impl fmt::Display for General<f32> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = format!("{:.5e}", self.0);
        let (digits, exponent) = rounded.split_once('e').ok_or(fmt::Error)?;
        let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
        // Six digits survive the trip through `f64`, which prints no more of them than it needs.
        let shortest = |number: &str| number.parse::<f64>().map_err(|_| fmt::Error);
        match exponent {
            -4..6 => write!(f, "{}", shortest(&rounded)?),
            _ => write!(f, "{}e{exponent:+03}", shortest(digits)?),
        }
    }
}

impl fmt::Display for General<Bounds> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0.min.map(General);
        let [x, y, z] = self.0.max.map(General);
        write!(f, "{a} {b} {c} -> {x} {y} {z}")
    }
}
