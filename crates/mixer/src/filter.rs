//! The level and tone of one path from a voice to the listener.

/// A gain and two shelf filters, as in OpenAL's EFX. All three numbers are linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    /// The gain at all frequencies.
    pub gain: f32,
    /// The further gain at 5 kHz, from 0 to 1. Far above, the shelf levels out at its square.
    pub high: f32,
    /// The further gain at 250 Hz, from 0 to 1. Far below, the shelf levels out at its square.
    pub low: f32,
}

impl Filter {
    /// Passes everything.
    pub const OPEN: Self = Self { gain: 1.0, high: 1.0, low: 1.0 };
    /// Passes nothing.
    pub const CLOSED: Self = Self { gain: 0.0, ..Self::OPEN };

    /// Dulls a sound: `high` is the gain at 5 kHz.
    pub const fn low_pass(high: f32) -> Self {
        Self { high, ..Self::OPEN }
    }

    /// Thins a sound: `low` is the gain at 250 Hz.
    pub const fn high_pass(low: f32) -> Self {
        Self { low, ..Self::OPEN }
    }

    /// The two filters together.
    #[must_use]
    #[inline]
    pub fn then(self, other: Self) -> Self {
        Self {
            gain: self.gain * other.gain,
            high: self.high * other.high,
            low: self.low * other.low,
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::OPEN
    }
}
