//! A bus's settings, which in a scene may follow time.

use std::ops::RangeInclusive;

use roomtone_files::document::{Blame, Number, Result, Setting, Spanned, check, number};
use serde::Deserialize;

number!(pub Seconds(f64) = 0.0..=86_400.0);

/// Whether a file has time in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Span {
    Timeless,
    Timed,
}

/// A number, or its breakpoints in time.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "by-shape")]
pub enum Automated {
    Number(f64),
    List(Vec<Breakpoint>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "[seconds, value]")]
pub struct Breakpoint(Spanned<Seconds>, Spanned<f64>);

/// Values, each with its time in seconds. There is at least one, and times do not go back.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(pub Vec<(f64, f32)>);

impl Curve {
    pub fn steady(value: f32) -> Self {
        Self(vec![(0.0, value)])
    }

    pub fn first(&self) -> f32 {
        self.0[0].1
    }

    pub fn read(key: &Spanned<Automated>, range: RangeInclusive<f32>, span: Span) -> Result<Self> {
        match key.get_ref() {
            &Automated::Number(number) => Self::of_number(key, number, range),
            Automated::List(points) => Self::of_points(key, points, range, span),
        }
    }

    pub fn of_number<T>(key: &Spanned<T>, number: f64, range: RangeInclusive<f32>) -> Result<Self> {
        within(&Spanned::new(key.span(), number), &range).map(Self::steady)
    }

    pub fn of_points<T>(
        key: &Spanned<T>,
        points: &[Breakpoint],
        range: RangeInclusive<f32>,
        span: Span,
    ) -> Result<Self> {
        if span == Span::Timeless {
            return Err(key.must_be("a number: only in a scene can it follow time"));
        } else if points.is_empty() {
            return Err(key.must_be("a number, or [[seconds, value], ...]"));
        }
        if let Some([before, point]) =
            points.array_windows().find(|[a, b]| b.0.value() < a.0.value())
        {
            let last = before.0.value();
            return Err(point.0.error(format_args!(
                "times are out of order: this point follows one at {last} s"
            )));
        }
        points
            .iter()
            .map(|it| Ok((it.0.value(), within(&it.1, &range)?)))
            .collect::<Result<_>>()
            .map(Self)
    }
}

fn within(number: &Spanned<f64>, range: &RangeInclusive<f32>) -> Result<f32> {
    // By way of its shortest decimal, so that 0.001 stays that.
    let widened = |end: &f32| end.to_string().parse().unwrap_or_default();
    check(number, Number(widened(range.start())..=widened(range.end()))).map(|it| it as f32)
}
