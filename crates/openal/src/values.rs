//! The values of properties, whichever of the many functions carries them.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use crate::error::{Error, Result, require};

pub const UNIT: RangeInclusive<f32> = 0.0..=1.0;
pub const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
pub const POSITIVE: RangeInclusive<f32> = f32::MIN_POSITIVE..=f32::MAX;

/// The type that a function takes or gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Float,
    Double,
    Int,
    Long,
}

/// The types that a property can be passed as. Any other is [`Error::Enum`].
pub type Types = &'static [Type];
pub const ANY: Types = &[Type::Float, Type::Double, Type::Int, Type::Long];
pub const INTEGERS: Types = &[Type::Int, Type::Long];
pub const FLOATS: Types = &[Type::Float, Type::Double];

/// How a function passes values.
#[derive(Clone, Copy)]
pub struct Form {
    pub of: Type,
    /// `None` for an array, which is as long as the property needs.
    pub count: Option<usize>,
}

impl Form {
    pub fn check(self, types: Types, count: usize) -> Result {
        require(types.contains(&self.of) && self.count.is_none_or(|own| own == count), Error::Enum)
    }
}

/// A setter's arguments.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub form: Form,
    /// Reads the value at an index. `None` for a null pointer.
    pub read: Option<&'a dyn Fn(usize) -> f64>,
}

impl Given<'_> {
    /// `N` must be the property's own count, as that is all that the game's array need hold.
    pub fn numbers<const N: usize>(self, types: Types) -> Result<[f64; N]> {
        self.form.check(types, N)?;
        Ok(std::array::from_fn(self.read.ok_or(Error::Value)?))
    }

    pub fn number(self, types: Types, range: RangeInclusive<f32>) -> Result<f32> {
        let [number] = self.numbers(types)?;
        within(number as f32, range)
    }

    pub fn vector<const N: usize>(self, types: Types) -> Result<[f32; N]> {
        let vector = self.numbers(types)?.map(|number| number as f32);
        require(vector.iter().all(|number| number.is_finite()), Error::Value).map(|()| vector)
    }

    /// Names above 2³¹ come through the signed functions as negative numbers.
    pub fn names<const N: usize>(self) -> Result<[u32; N]> {
        let numbers = self.numbers(INTEGERS)?;
        let fits = |number| (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(number);
        require(numbers.iter().all(fits), Error::Value)?;
        Ok(numbers.map(|number| number as i64 as u32))
    }

    pub fn integer(self) -> Result<i32> {
        self.numbers(INTEGERS).map(|[number]| number as i32)
    }

    pub fn flag(self) -> Result<bool> {
        self.number(INTEGERS, UNIT).map(|number| number != 0.0)
    }
}

pub fn within(number: f32, range: RangeInclusive<f32>) -> Result<f32> {
    require(range.contains(&number), Error::Value).map(|()| number)
}

/// A getter's result, before it is converted to the caller's type.
pub struct Answer {
    pub types: Types,
    pub numbers: ArrayVec<f64, 6>,
}

impl Answer {
    pub fn new<const N: usize>(types: Types, numbers: [impl Into<f64>; N]) -> Self {
        Self { types, numbers: numbers.into_iter().map(Into::into).collect() }
    }

    pub fn integer(number: impl Into<f64>) -> Self {
        Self::new(INTEGERS, [number])
    }
}
