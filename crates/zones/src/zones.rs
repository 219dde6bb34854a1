use std::fmt;

use crate::azb::{self, AzbError};
use crate::lookup::{self, Index, Location};
use crate::model::{Flag, Zone};
#[cfg(feature = "text")]
use crate::text::{self, CompileError};
use crate::validate::{self, InvalidZones};

/// A level's zones: valid, immutable, and indexed for [`locate`](Self::locate).
#[derive(Clone)]
pub struct Zones {
    zones: Vec<Zone>,
    index: Index,
    version: u32,
}

impl Zones {
    /// Takes zones that were built in code, on the same terms as those of an `.azb` file.
    ///
    /// Reversed corners and blend limits are swapped, and numbers are clamped to their ranges.
    /// What cannot be mended is refused: see [`InvalidZones`].
    ///
    /// ```
    /// use roomtone_zones::{Bounds, Name, Preset, Zone, Zones};
    ///
    /// let mut pool = Zone::new(Name::new("pool")?, Bounds::new([0.0; 3], [256.0; 3]));
    /// pool.preset = Preset::Underwater;
    /// let sidecar = Zones::new(vec![pool])?.to_azb();
    /// assert!(Zones::from_azb(&sidecar)?.zones()[0].is_underwater());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(mut zones: Vec<Zone>) -> Result<Self, InvalidZones> {
        validate::mend(&mut zones)?;
        Ok(Self::from_valid(zones))
    }

    /// Reads an `.azb` file of version 1, 2 or 3, and mends it as [`new`](Self::new) does.
    pub fn from_azb(file: &[u8]) -> Result<Self, AzbError> {
        let (version, zones) = azb::read(file)?;
        Ok(Self { version, ..Self::new(zones)? })
    }

    /// Compiles `.audiozones` text. A number out of range is an error here, and is not clamped.
    #[cfg(feature = "text")]
    pub fn compile(source: &[u8]) -> Result<Self, CompileError> {
        text::compile(source).map(Self::from_valid)
    }

    #[cfg(feature = "text")]
    pub(crate) fn compile_overrides(source: &[u8]) -> Result<Option<Self>, CompileError> {
        let zones = text::compile_any(source)?;
        Ok((!zones.is_empty()).then(|| Self::from_valid(zones)))
    }

    fn from_valid(zones: Vec<Zone>) -> Self {
        Self { index: Index::new(&zones), zones, version: azb::VERSION }
    }

    /// Puts these authored zones after some generated ones. They lose the generated flag, and
    /// their portals go on leading to the same zones.
    pub fn merged_after(&self, mut generated: Vec<Zone>) -> Result<Self, InvalidZones> {
        let offset = generated.len();
        for mut zone in self.zones.iter().cloned() {
            zone.flags.set(Flag::Generated, false);
            for portal in &mut zone.portals {
                portal.target += offset;
            }
            generated.push(zone);
        }
        Self::new(generated)
    }

    /// The zones as an `.azb` file of version 3.
    pub fn to_azb(&self) -> Vec<u8> {
        azb::write(&self.zones)
    }

    /// The zones, in the file's order. There is at least one.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// The version of the `.azb` file that the zones were read from, or 3 if there was none.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The zones' indices, in such an order that the first to hold a point wins there.
    pub fn ranking(&self) -> Vec<usize> {
        lookup::ranking(&self.zones)
    }

    /// Finds the zone that holds a point, and the strongest blend through its portals.
    ///
    /// Where several zones hold it, the highest priority wins, then the smallest volume, then
    /// the first. This never allocates or panics, and no zone holds a point that is not finite.
    #[inline]
    pub fn locate(&self, point: [f32; 3]) -> Option<Location> {
        self.index.locate(point)
    }

    /// The index of the zone that [`locate`](Self::locate) would find, without working out a blend.
    pub fn winner(&self, point: [f32; 3]) -> Option<usize> {
        self.index.winner(point)
    }
}

impl fmt::Debug for Zones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Zones")
            .field("version", &self.version)
            .field("zones", &self.zones)
            .finish_non_exhaustive()
    }
}
