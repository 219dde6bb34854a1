//! What a game can move in an effect.

use std::ops::RangeInclusive;

/// A number that an [`Effect`](super::Effect) takes, and that the game can tween.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// What the game calls it.
    pub name: &'static str,
    /// Every value is clamped to this.
    pub range: RangeInclusive<f32>,
    /// Its value at first.
    pub initial: f32,
    /// Whether it tweens by equal ratios, as a frequency should. Its range must then be positive.
    pub is_logarithmic: bool,
}

impl Parameter {
    /// One that tweens by equal steps.
    pub const fn linear(name: &'static str, range: RangeInclusive<f32>, initial: f32) -> Self {
        Self { name, range, initial, is_logarithmic: false }
    }

    /// One that tweens by equal ratios.
    pub const fn logarithmic(name: &'static str, range: RangeInclusive<f32>, initial: f32) -> Self {
        Self { name, range, initial, is_logarithmic: true }
    }

    /// `value` within its range. NaN gives the least.
    pub fn clamp(&self, value: f32) -> f32 {
        value.max(*self.range.start()).min(*self.range.end())
    }

    /// Where `value` is on the scale that it tweens along.
    pub fn to_scale(&self, value: f32) -> f32 {
        let value = self.clamp(value);
        if self.is_logarithmic { value.max(f32::MIN_POSITIVE).log2() } else { value }
    }

    /// The value at a point of that scale.
    #[inline]
    pub fn value_at(&self, point: f32) -> f32 {
        self.clamp(if self.is_logarithmic { point.exp2() } else { point })
    }
}

/// Declares a built-in effect's parameters: a constant for the number of each, a builder method
/// that sets it, and `Initial`, the type of the effect's field `initial`.
macro_rules! parameters {
    ($effect:ident: $($(#[$doc:meta])* $constant:ident $name:ident: $scale:ident($range:expr, $default:expr);)*) => {
        #[expect(non_camel_case_types)]
        enum Number { $($name),* }
        $(const $constant: usize = Number::$name as usize;)*

        struct Initial(Vec<$crate::effects::Parameter>);

        impl Default for Initial {
            fn default() -> Self {
                Self(vec![$($crate::effects::Parameter::$scale(stringify!($name), $range, $default)),*])
            }
        }

        impl $effect {
            $(
                $(#[$doc])*
                #[doc = concat!("\n\nIts range is `", stringify!($range), "`, and its default ", stringify!($default), ".")]
                #[must_use]
                pub fn $name(mut self, value: f32) -> Self {
                    let parameter = &mut self.initial.0[$constant];
                    if value.is_finite() {
                        parameter.initial = parameter.clamp(value);
                    }
                    self
                }
            )*
        }
    };
}

pub(super) use parameters;
