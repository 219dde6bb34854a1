//! What an engine is made with.

use std::time::Duration;

use roomtone_mixer::{Layout, Vectors};

use crate::{Attenuation, Axes, Frame, Hrtf, InstanceCap, OutputConfig};

/// The most voices that an engine can be made with.
pub const MAX_VOICES: usize = 1 << 20;

/// How to make an [`Engine`](crate::Engine). The default suits most games:
///
/// ```
/// use roomtone::{Axes, Config, Layout};
///
/// let unreal = Config { units_per_metre: 100.0, axes: Axes::LeftHandedZUp, ..Config::default() };
/// let on_headphones = unreal.with_layout(Layout::Binaural);
/// ```
#[derive(Clone, Debug)]
pub struct Config {
    /// The device, layout, rate and latency. By default, the system's default device, as it is.
    pub output: OutputConfig,
    /// How many of the game's units of length make a metre. 1 by default.
    pub units_per_metre: f32,
    /// The game's handedness and up axis. Right-handed with Y up by default.
    pub axes: Axes,
    /// How sounds fade with distance, unless their [`Play`](crate::Play) says otherwise.
    pub attenuation: Attenuation,
    /// How many voices are mixed at once: 1,024 by default. The rest are virtual: they keep time
    /// unheard.
    pub real_voices: usize,
    /// How many voices there can be, real and virtual: 16,384 by default, and [`MAX_VOICES`] at
    /// most. It is raised to `real_voices` if that is more.
    pub voices: usize,
    /// The cap of each sound that has none of its own. None by default.
    pub instance_cap: Option<InstanceCap>,
    /// Whether a limiter keeps the output within full scale, at the cost of 1.3 ms of delay. On by
    /// default.
    pub limiter: bool,
    /// The head for [`Layout::Binaural`]. By default, the built-in one.
    pub hrtf: Hrtf,
    /// The highest SIMD level to use. By default, the highest that the processor has.
    pub vectors: Vectors,
    /// What [`Engine::now`](crate::Engine::now) reads at first, up to 2⁶²: for a replay or a saved
    /// game that goes on from where its clock was. 0 by default.
    pub first_frame: Frame,
    /// Decides all that is random: the clips that sounds pick, their spreads, and when emitters
    /// call. 0 by default, so a game that wants each run to differ gives its own.
    pub seed: u64,
    /// How long before its start an emitter's call is decided: 100 ms by default, and 2 s at most.
    /// While updates come more often than this, their rate does not change when calls start.
    pub lookahead: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            output: OutputConfig::default(),
            units_per_metre: 1.0,
            axes: Axes::default(),
            attenuation: Attenuation::default(),
            real_voices: 1_024,
            voices: 16_384,
            instance_cap: None,
            limiter: true,
            hrtf: Hrtf::default(),
            vectors: Vectors::default(),
            first_frame: Frame(0),
            seed: 0,
            lookahead: Duration::from_millis(100),
        }
    }
}

impl Config {
    /// The default, but in the coordinates of Quake III's maps: inches, with Z up.
    pub fn quake() -> Self {
        let units_per_metre = crate::Units::QUAKE.per_metre;
        Self { units_per_metre, axes: Axes::RightHandedZUp, ..Self::default() }
    }

    /// The same, but mixed for `layout` whatever the device has.
    #[must_use]
    pub fn with_layout(mut self, layout: Layout) -> Self {
        self.output.layout = Some(layout);
        self
    }
}
