//! Plays the curves of a scene's buses.

use super::curve::Curve;
use crate::{Bus, Engine, Insert, Tween};

/// What a curve moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Gain(Bus),
    Speed(Bus),
    Paused(Bus),
    Send(Bus, Bus),
    Parameter(Insert, &'static str),
}

impl Target {
    pub fn set(self, engine: &mut Engine, value: f32, tween: Tween) {
        match self {
            Self::Gain(bus) => engine.set_bus_gain(bus, value, tween),
            Self::Speed(bus) => engine.set_bus_speed(bus, value, tween),
            Self::Paused(bus) => engine.set_bus_paused(bus, value != 0.0, Tween::INSTANT),
            Self::Send(bus, to) => {
                let sent = engine.set_bus_send(bus, to, value, tween);
                engine.report_unrouted(bus, sent);
            }
            Self::Parameter(insert, name) => engine.set_parameter(insert, name, value, tween),
        }
    }
}

/// The settings of a bank's buses that follow time, as a scene's can. See
/// [`BankData::add_buses`](super::BankData::add_buses).
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// Each with the number of its points that have been passed.
    curves: Vec<(Target, Curve, usize)>,
}

impl Timeline {
    pub(crate) fn add(&mut self, target: Target, curve: &Curve) {
        self.curves.extend((curve.0.len() > 1).then(|| (target, curve.clone(), 0)));
    }

    /// Sets off each move that has begun by so many `seconds`. Call it before each update.
    pub fn follow(&mut self, engine: &mut Engine, seconds: f64) {
        for (target, Curve(points), passed) in &mut self.curves {
            let before = std::mem::replace(passed, points.partition_point(|it| it.0 <= seconds));
            if *passed > before {
                target.set(engine, points[*passed - 1].1, Tween::INSTANT);
                if let Some(&(at, value)) = points.get(*passed) {
                    target.set(engine, value, Tween::seconds((at - seconds) as f32));
                }
            }
        }
    }
}
