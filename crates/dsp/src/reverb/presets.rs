//! Ready-made rooms.

use super::ReverbParams;

impl ReverbParams {
    pub(super) const EFX_DEFAULT: Self = Self {
        density: 1.0,
        diffusion: 1.0,
        gain: 0.32,
        gain_hf: 0.89,
        gain_lf: 1.0,
        decay_time: 1.49,
        decay_hf_ratio: 0.83,
        decay_lf_ratio: 1.0,
        reflections_gain: 0.05,
        reflections_delay: 0.007,
        reflections_pan: [0.0; 3],
        late_gain: 1.26,
        late_delay: 0.011,
        late_pan: [0.0; 3],
        echo_time: 0.25,
        echo_depth: 0.0,
        modulation_time: 0.25,
        modulation_depth: 0.0,
        air_absorption_gain_hf: 0.994,
        hf_reference: 5000.0,
        lf_reference: 250.0,
        room_rolloff: 0.0,
        decay_hf_limit: true,
    };

    /// A cupboard or a cabin: close and short.
    pub const SMALL_ROOM: Self = Self {
        density: 0.7,
        diffusion: 0.6,
        gain: 0.28,
        gain_hf: 0.89,
        decay_time: 0.9,
        decay_hf_ratio: 0.78,
        reflections_gain: 0.2,
        reflections_delay: 0.002,
        late_gain: 1.1,
        late_delay: 0.011,
        ..Self::EFX_DEFAULT
    };

    /// An ordinary room.
    pub const ROOM: Self = Self {
        density: 0.8,
        diffusion: 0.7,
        gain: 0.32,
        gain_hf: 0.7,
        decay_time: 1.4,
        decay_hf_ratio: 0.83,
        reflections_gain: 0.25,
        reflections_delay: 0.003,
        late_gain: 1.2,
        late_delay: 0.016,
        ..Self::EFX_DEFAULT
    };

    /// A chamber with hard walls.
    pub const STONE_ROOM: Self = Self {
        density: 1.0,
        diffusion: 0.85,
        gain: 0.36,
        gain_hf: 0.5,
        decay_time: 2.2,
        decay_hf_ratio: 0.72,
        reflections_gain: 0.45,
        reflections_delay: 0.012,
        late_gain: 1.45,
        late_delay: 0.028,
        ..Self::EFX_DEFAULT
    };

    /// A corridor.
    pub const HALLWAY: Self = Self {
        density: 1.0,
        diffusion: 0.78,
        gain: 0.33,
        gain_hf: 0.59,
        decay_time: 1.8,
        decay_hf_ratio: 0.69,
        reflections_gain: 0.42,
        reflections_delay: 0.008,
        late_gain: 1.35,
        late_delay: 0.019,
        ..Self::EFX_DEFAULT
    };

    /// A large hall.
    pub const HALL: Self = Self {
        density: 1.0,
        diffusion: 0.92,
        gain: 0.35,
        gain_hf: 0.66,
        decay_time: 3.1,
        decay_hf_ratio: 0.78,
        reflections_gain: 0.5,
        reflections_delay: 0.02,
        late_gain: 1.55,
        late_delay: 0.036,
        ..Self::EFX_DEFAULT
    };

    /// The open air: faint and sparse.
    pub const OUTDOORS: Self = Self {
        density: 0.25,
        diffusion: 0.3,
        gain: 0.18,
        gain_hf: 0.99,
        decay_time: 1.6,
        decay_hf_ratio: 0.85,
        reflections_gain: 0.05,
        reflections_delay: 0.007,
        late_gain: 0.28,
        late_delay: 0.011,
        ..Self::EFX_DEFAULT
    };

    /// Under water: all but the bass is gone.
    pub const UNDERWATER: Self = Self {
        density: 1.0,
        diffusion: 1.0,
        gain: 0.2,
        gain_hf: 0.01,
        decay_time: 1.5,
        decay_hf_ratio: 0.1,
        reflections_gain: 0.59,
        reflections_delay: 0.007,
        late_gain: 1.18,
        late_delay: 0.011,
        ..Self::EFX_DEFAULT
    };

    /// A cave, whose bare rock keeps the treble ringing.
    pub const CAVE: Self = Self {
        density: 1.0,
        diffusion: 1.0,
        gain: 0.3162,
        gain_hf: 1.0,
        decay_time: 2.91,
        decay_hf_ratio: 1.3,
        reflections_gain: 0.5,
        reflections_delay: 0.015,
        late_gain: 0.7063,
        late_delay: 0.022,
        decay_hf_limit: false,
        ..Self::EFX_DEFAULT
    };
}
