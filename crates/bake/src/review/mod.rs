//! An audit that may have seen the level.

mod json;

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use roomtone_level::Level;
use roomtone_zones::Zones;
use roomtone_zones::audit::{Audit, Samples};

use crate::{Fault, Fidelity, Trouble};
pub(crate) use json::rounded;

/// The text gives this many trouble spots. The rest are mostly single places.
const TROUBLES_SHOWN: usize = 10;

/// Some zones, and all that was found of them.
#[derive(Clone, Debug)]
pub struct Review {
    /// What was reviewed.
    pub zones: Zones,
    /// The figures that need no level, and the warnings.
    pub audit: Audit,
    /// How well they describe the level, if there was one.
    pub fidelity: Option<Fidelity>,
}

impl Review {
    /// Audits the zones, and scores them against their level if it is given.
    pub fn new(zones: Zones, level: Option<&Level>, samples: Samples) -> Self {
        let fidelity = level.map(|level| Fidelity::measure(level, &zones));
        let audit = match &fidelity {
            // With nowhere to stand, nothing was measured, and the guesses are all there is.
            Some(it) if !it.places.is_empty() => {
                Audit::with_fidelity(&zones, samples, rounded(it.wrong()))
            }
            _ => Audit::new(&zones, samples),
        };
        Self { zones, audit, fidelity }
    }

    /// The audit's lines, with the fidelity and the worst trouble spots before its verdict.
    pub fn text(&self, path: &Path) -> impl Display {
        let fidelity = fmt::from_fn(|f| {
            self.fidelity.as_ref().map_or(Ok(()), |fidelity| self.write_fidelity(f, fidelity))
        });
        self.audit.text_with(path, fidelity)
    }

    fn write_fidelity(&self, f: &mut Formatter, fidelity: &Fidelity) -> fmt::Result {
        write!(f, "fidelity places={}", fidelity.places.len())?;
        for (name, percentage) in percentages(fidelity) {
            write!(f, " {name}={percentage:.3}")?;
        }
        writeln!(f)?;
        let troubles = fidelity.troubles(&self.zones);
        for trouble in troubles.iter().take(TROUBLES_SHOWN) {
            self.write_trouble(f, trouble)?;
        }
        if let Some(rest @ [_, ..]) = troubles.get(TROUBLES_SHOWN..) {
            let share: f32 = rest.iter().map(|trouble| trouble.share).sum();
            writeln!(f, "wrong: {share:.1}% in {} more, none of them larger", rest.len())?;
        }
        Ok(())
    }

    fn write_trouble(&self, f: &mut Formatter, trouble: &Trouble) -> fmt::Result {
        let ([x, y, z], share, fault) = (trouble.position, trouble.share, trouble.fault.name());
        write!(f, "wrong: {share:.1}% near {x:.0} {y:.0} {z:.0}, {fault}: ")?;
        match trouble.zone.map(|index| (index, &self.zones.zones()[index])) {
            Some((index, zone)) => write!(f, "zone {index} {:?} is {}", zone.name, zone.preset)?,
            None => write!(f, "there is no zone")?,
        }
        writeln!(f, "; {trouble}")
    }
}

/// The percentages that reports give, in order.
pub(crate) fn percentage_names() -> impl Iterator<Item = &'static str> {
    ["wrong"].into_iter().chain(Fault::ALL.map(Fault::name)).chain(["flicker"])
}

/// There are none if there was no place to try, as zeros would pass for a perfect score.
pub(crate) fn percentages(fidelity: &Fidelity) -> impl Iterator<Item = (&'static str, f32)> {
    let faults = Fault::ALL.map(|fault| fidelity.wrong_by(fault));
    let figures = [fidelity.wrong()].into_iter().chain(faults).chain([fidelity.flicker]);
    percentage_names().zip(figures).filter(|_| !fidelity.places.is_empty())
}
