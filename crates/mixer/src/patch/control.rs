//! Numbers that the game moves while a patch plays.

use std::f32::consts::LOG2_E;

use fearless_simd::{f32x8, prelude::*};

use super::chunk::WIDTH;
use crate::Glide;
use roomtone_dsp::math::exp2;

/// Two lags in series cover 95% of a step in this many of their time constants.
const TIME_CONSTANTS: f32 = 4.74;

/// A control that is this near its goal has arrived, which keeps it clear of denormals.
const NEAR: f32 = 1e-6;

/// A control of a patch.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// What the game calls it.
    pub name: Box<str>,
    /// Where it starts, from 0 to 1.
    pub initial: f32,
    /// The seconds that it takes to follow 95% of a jump. Above 0.
    pub smoothing: f32,
}

/// A voice's value of a control. It trails the game's through two lags, so that a value that is set
/// once a frame has neither steps nor corners.
#[derive(Clone, Copy, Debug)]
pub struct Follower {
    pub goal: Glide,
    lags: [f32; 2],
    /// Time constants a second.
    pace: f32,
}

impl Follower {
    pub fn new(control: &Control) -> Self {
        let pace = TIME_CONSTANTS / control.smoothing;
        Self { goal: Glide::steady(control.initial), lags: [control.initial; 2], pace }
    }

    /// Jumps to the game's value at `frame`, and returns it.
    pub fn arrive(&mut self, frame: u64) -> f32 {
        self.lags = [self.goal.at(frame); 2];
        self.lags[1]
    }

    pub fn value(&self) -> f32 {
        self.lags[1]
    }

    /// Its values `elapsed` seconds on, as it makes for the game's value at `frame`.
    #[inline(always)]
    pub fn follow<S: Simd>(&mut self, frame: u64, elapsed: f32x8<S>) -> f32x8<S> {
        let goal = self.goal.at(frame);
        let [first, second] = self.lags.map(|lag| lag - goal);
        if first.abs().max(second.abs()) < NEAR {
            return f32x8::splat(elapsed.simd, self.arrive(frame));
        }
        let time = elapsed * self.pace;
        let left = exp2(time * -LOG2_E);
        let values = time.mul_add(first, second).mul_add(left, goal);
        self.lags = [first * left[WIDTH - 1] + goal, values[WIDTH - 1]];
        values
    }
}
