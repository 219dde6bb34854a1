//! What a game is told about devices.

use std::fmt;
use std::time::Duration;

use roomtone_dsp::Layout;

/// An output that sound can be played on, or an input that it can be recorded from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// The system's name for it, which stays the same from run to run. Save this one in settings.
    pub id: String,
    /// The name to show to a player.
    pub description: String,
    /// How many channels it has.
    pub channels: usize,
    /// The layout that fits its speakers best.
    pub layout: Layout,
    /// Its own sample rate, in Hz.
    pub rate: u32,
    /// Whether it is the system's default.
    pub is_default: bool,
    /// Whether the system says that it is headphones or a headset. ALSA and Core Audio never do.
    pub is_headphones: bool,
}

/// Whether sound is reaching a device. It displays as plain words that a player can be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceStatus {
    /// The first attempt to open the device has not ended yet.
    #[default]
    Opening,
    /// The device is taking sound.
    Playing {
        /// The device's [description](Device::description).
        name: String,
        /// The rate of the mix, in Hz.
        rate: u32,
        /// The layout of the mix.
        layout: Layout,
        /// How much sound is buffered between the mixer and the device. It may change with the
        /// machine's load, and that raises no event.
        latency: Duration,
    },
    /// A microphone is giving sound.
    Recording {
        /// The device's [description](Device::description).
        name: String,
        /// How much sound it gathers before that can be read.
        latency: Duration,
    },
    /// There is no sound. Time runs on, and the device is tried again until it plays.
    Unavailable {
        /// Why the latest attempt failed.
        reason: DeviceError,
    },
    /// The engine renders on request, and uses no device.
    Offline,
}

impl fmt::Display for DeviceStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Opening => formatter.write_str("opening the sound device"),
            Self::Playing { name, rate, layout, latency } => write!(
                formatter,
                "playing on \"{name}\" ({layout}, {rate} Hz, {:.0} ms)",
                latency.as_secs_f64() * 1e3
            ),
            Self::Recording { name, .. } => write!(formatter, "recording from \"{name}\""),
            Self::Unavailable { reason } => write!(formatter, "no sound: {reason}"),
            Self::Offline => formatter.write_str("rendering offline, with no device"),
        }
    }
}

/// Why a device cannot be listed or played on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// Neither PulseAudio nor PipeWire could be reached, and ALSA cannot stand in. Holds what was
    /// tried.
    #[error("no PulseAudio or PipeWire server can be reached ({0})")]
    NoServer(String),
    /// The sound server or the driver has hung.
    #[error("the sound system is not answering")]
    NotAnswering,
    /// The system has no default output.
    #[error("there is no output device")]
    NoDevice,
    /// No device has the id or description that was asked for, which this holds.
    #[error("there is no output device named \"{0}\"")]
    NotFound(String),
    /// The system has no default input, or none of the name that this holds.
    #[error("there is no input device{}", .0.as_ref().map(|it| format!(" named \"{it}\"")).unwrap_or_default())]
    NoInput(Option<String>),
    /// The device is open but asks for no sound. Holds its description.
    #[error("\"{0}\" is not taking sound, and may be suspended")]
    Stalled(String),
    /// Anything else, in words.
    #[error("{0}")]
    Failed(String),
}
