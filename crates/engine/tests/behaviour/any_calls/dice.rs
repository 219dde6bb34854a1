//! Arguments for any call, drawn from a seed.

use std::time::Duration;

use roomtone::{Attenuation, Axes, Bus, Cone, Config, DistanceModel, Easing, Filter, Frame};
use roomtone::{InstanceCap, Layout, Offset, ReverbParams, Tween, Vectors, WhenFull};

use crate::kit::*;

const WILD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e9,
    -1.0,
    0.0,
    -0.0,
    1e-20,
    1e-40,
    1.0,
];

pub struct Dice {
    state: u64,
    /// Whether a third of all values are extreme or meaningless.
    is_wild: bool,
}

impl Dice {
    pub fn tame(state: u64) -> Self {
        Self { state, is_wild: false }
    }

    pub fn wild(state: u64) -> Self {
        Self { state, is_wild: true }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.state >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 0
    }

    fn or_wild<T: Copy>(&mut self, tame: T, wild: &[T]) -> T {
        if self.is_wild && self.below(3) == 0 { self.pick(wild) } else { tame }
    }

    /// When tame, one of a few values up to `most`, so that voices often tie.
    pub fn number(&mut self, most: f32) -> f32 {
        let tame = most * self.pick(&[0.1, 0.5, 1.0, 1.0]);
        self.or_wild(tame, &WILD)
    }

    pub fn vector(&mut self) -> [f32; 3] {
        [(); 3].map(|()| self.number(4.0) - 2.0)
    }

    pub fn frames(&mut self) -> u64 {
        let tame = self.pick(&[0, 1]) * self.below(3_000) as u64;
        self.or_wild(tame, &[u64::MAX, u64::MAX / 2, 1 << 32, 0])
    }

    fn duration(&mut self) -> Duration {
        let tame = Duration::from_millis(self.pick(&[0, 0, 1, 20, 150]));
        self.or_wild(tame, &[Duration::MAX, Duration::from_nanos(1)])
    }

    pub fn tween(&mut self) -> Tween {
        Tween::from(self.duration()).eased(self.pick(&[Easing::Linear, Easing::In, Easing::InOut]))
    }

    pub fn offset(&mut self) -> Offset {
        if self.flip() { Offset::Frames(self.frames()) } else { self.duration().into() }
    }

    pub fn bus(&mut self) -> Bus {
        self.pick(&Bus::ALL)
    }

    pub fn filter(&mut self) -> Filter {
        let [gain, high, low] = [1.0; 3].map(|most| self.number(most));
        Filter { gain, high, low }
    }

    pub fn cone(&mut self) -> Cone {
        Cone {
            inner_degrees: self.number(90.0),
            outer_degrees: self.number(360.0),
            outer_gain: self.number(0.5),
            outer_high: self.number(1.0),
        }
    }

    pub fn attenuation(&mut self) -> Attenuation {
        use DistanceModel::*;
        Attenuation {
            model: self.pick(&[
                None,
                Inverse,
                InverseClamped,
                Linear,
                LinearClamped,
                Exponent,
                ExponentClamped,
            ]),
            min_metres: self.number(2.0),
            max_metres: self.number(20.0),
            rolloff: self.number(1.0),
            room_rolloff: self.number(1.0),
            max_gain: self.number(1.0),
            air_absorption: self.number(10.0),
        }
    }

    pub fn reverb(&mut self) -> ReverbParams {
        ReverbParams {
            density: self.number(1.0),
            decay_time: self.number(0.2),
            late_gain: self.number(2.0),
            late_pan: self.vector(),
            room_rolloff: self.number(1.0),
            ..self.pick(&ROOMS).reverb
        }
    }

    pub fn cap(&mut self) -> Option<InstanceCap> {
        let cap = InstanceCap {
            max: self.pick(&[0, 1, 1, 2, 2, usize::MAX]),
            when_full: self.pick(&[WhenFull::Refuse, WhenFull::Steal, WhenFull::Steal]),
        };
        self.flip().then_some(cap)
    }

    pub fn output(&mut self) -> (u32, Layout) {
        let tame = self.pick(&[22_050, 44_100, 48_000]);
        (self.or_wild(tame, &[0, 8_000, u32::MAX]), self.pick(&Layout::ALL))
    }

    pub fn config(&mut self) -> Config {
        let (rate, layout) = self.output();
        let [real_voices, voices] = [[1, 3, 20], [4, 12, 40]].map(|counts| {
            let tame = self.pick(&counts);
            self.or_wild(tame, &[0, 1, 2])
        });
        let mut config = Config {
            units_per_metre: self.number(2.0),
            axes: self.pick(&[Axes::RightHandedYUp, Axes::LeftHandedZUp]),
            attenuation: self.attenuation(),
            real_voices,
            voices,
            instance_cap: self.cap(),
            limiter: self.flip(),
            vectors: self.pick(&[Vectors::Widest, Vectors::Avx2, Vectors::Baseline]),
            first_frame: Frame(self.frames()),
            ..config(layout)
        };
        config.output.rate = Some(rate);
        config
    }
}
