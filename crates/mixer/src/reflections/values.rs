//! What a simulator says of a voice. Bands are the octaves at 250 Hz, 1 kHz and 4 kHz.

/// How many [`Tap`]s one voice can have.
pub const MAX_TAPS: usize = 6;

/// How many playing voices can have [`Tap`]s at once.
pub const MAX_TAPPED_VOICES: usize = 16;

/// The longest delay of a [`Tap`], in seconds.
pub const MAX_TAP_DELAY: f32 = 2.0;

/// The tone of a propagation path, as amplitude gains relative to the octave at 1 kHz.
///
/// Each is clamped to the range from -30 to +20 dB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// In the octave at 250 Hz.
    pub low: f32,
    /// In the octave at 4 kHz. A cut goes on deepening above it.
    pub high: f32,
}

impl Tone {
    /// Leaves sound as it is, and costs nothing.
    pub const FLAT: Self = Self { low: 1.0, high: 1.0 };
}

impl Default for Tone {
    fn default() -> Self {
        Self::FLAT
    }
}

/// The diffuse part of a voice's impulse response, in three bands.
///
/// Energies are at an omnidirectional microphone, where a direct path of gain 1 has energy 1.
/// Directions are mean intensity vectors in the world's axes: they point toward where the sound
/// comes from, and their length is 0 for a diffuse field and 1 for a plane wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reverberation {
    /// The energy that arrives within 50 ms of the first sound, without the direct path and taps.
    pub early: [f32; 3],
    /// The energy that arrives after that.
    pub late: [f32; 3],
    /// RT60 in seconds, measured as T20. From 0.1 to 20.
    pub decay_time: [f32; 3],
    /// Where the early energy comes from.
    pub early_direction: [f32; 3],
    /// Where the late energy comes from.
    pub late_direction: [f32; 3],
}

impl Reverberation {
    /// No reflected sound: what a new voice has.
    pub const NONE: Self = Self {
        early: [0.0; 3],
        late: [0.0; 3],
        decay_time: [1.0; 3],
        early_direction: [0.0; 3],
        late_direction: [0.0; 3],
    };
}

impl Default for Reverberation {
    fn default() -> Self {
        Self::NONE
    }
}

/// A delayed copy of a voice: an early reflection, an echo, or a second diffracted path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tap {
    /// Names the path from one update to the next, among the taps of its voice.
    pub id: u32,
    /// Seconds after the direct path, up to [`MAX_TAP_DELAY`]. A change of up to 3 ms slides, with
    /// its Doppler shift, and a greater one cross-fades.
    pub delay: f32,
    /// A unit vector toward the sound, in the world's axes.
    pub direction: [f32; 3],
    /// The amplitude gain in each band. The outer two are kept within a [`Tone`] of the middle one.
    pub gains: [f32; 3],
}
