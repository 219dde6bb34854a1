use std::fmt;
use std::sync::Arc;

use roomtone_zones::{LoadError, Zones};

/// Whether the engine has zones, and if not, why. Without them it plays on, in the room that
/// [`Engine::set_room`](crate::Engine::set_room) gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum ZoneStatus {
    /// The game has given none.
    #[default]
    None,
    /// These are in use.
    Loaded(Arc<Zones>),
    /// There is no such file.
    Missing(Arc<LoadError>),
    /// The file cannot be read, or is not valid.
    Invalid(Arc<LoadError>),
}

impl ZoneStatus {
    pub(crate) fn zones(&self) -> Option<&Zones> {
        if let Self::Loaded(zones) = self { Some(zones) } else { None }
    }
}

impl From<Result<Zones, LoadError>> for ZoneStatus {
    fn from(loaded: Result<Zones, LoadError>) -> Self {
        match loaded {
            Ok(zones) => Self::Loaded(zones.into()),
            Err(error) if error.is_missing() => Self::Missing(error.into()),
            Err(error) => Self::Invalid(error.into()),
        }
    }
}

impl fmt::Display for ZoneStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => formatter.write_str("no zones"),
            Self::Loaded(zones) if zones.zones().len() == 1 => formatter.write_str("1 zone"),
            Self::Loaded(zones) => write!(formatter, "{} zones", zones.zones().len()),
            Self::Missing(error) | Self::Invalid(error) => error.fmt(formatter),
        }
    }
}
