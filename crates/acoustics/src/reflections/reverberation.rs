//! A source's reflected sound, in the few numbers that a reverb needs.

use glam::Vec3A;

use super::arrivals::Arrivals;
use super::echogram::Echogram;
use super::field::Field;
use super::flights::History;
use super::reflectors::Reflection;
use crate::bands::{Bands, SPEED_OF_SOUND};

/// As for C50, in metres of travel.
const EARLY: f32 = 0.05 * SPEED_OF_SOUND;
/// The decay is read from this long after the onset, so that the direct sound is no part of it.
const DECAY_FROM: f32 = 0.02 * SPEED_OF_SOUND;
/// The onset is when this share of all the energy has arrived.
const ONSET: f32 = 0.01;

/// A source's own decay time and that of the whole field count alike when its tail has this many
/// arrivals. A few arrivals give a level well, and a slope badly.
const ARRIVALS_FOR_A_SLOPE: f32 = 80.0;

/// The share of a new measurement that is taken when it differs little from the last.
const LEAST_STEP: f32 = 0.3;

/// All of a source's reflected sound, but for the [`Reflection`]s that are given one by one.
///
/// Energies are by band, where direct sound from 1 m is 1. Directions are mean intensity vectors
/// toward where the sound comes from: their length is 1 for a plane wave, and 0 for a diffuse field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reverberation {
    /// What arrives within 50 ms of the onset.
    pub early: [f32; 3],
    /// What arrives after that.
    pub late: [f32; 3],
    /// RT60 by band, in seconds, measured as T20.
    pub decay_time: [f32; 3],
    /// Where the early energy comes from.
    pub early_direction: [f32; 3],
    /// Where the late energy comes from.
    pub late_direction: [f32; 3],
}

impl Reverberation {
    /// Of a source that is `distance` away, whose `direct` energy comes along the straight line.
    pub(crate) fn measure(
        arrivals: &Arrivals,
        field: &Field,
        listener: Vec3A,
        (distance, direct): (f32, Bands),
        reflections: &[Reflection],
    ) -> Self {
        let is_given_apart = |arrival: &&super::arrivals::Arrival| {
            arrival.flight.history == History::Mirrored
                && reflections.iter().any(|reflection| {
                    let seen_at = listener + arrival.flight.arrival * arrival.metres();
                    seen_at.distance(reflection.image.into()) < 1.5 * arrivals.radius
                })
        };
        let counted = arrivals.all.iter().filter(|it| !is_given_apart(it));
        let counted = Vec::from_iter(
            counted.map(|it| (it.metres() - distance, arrivals.energy(it), it.flight.arrival)),
        );
        let mut echogram = Echogram::SILENT;
        counted.iter().for_each(|&(delay, energy, _)| echogram.add(delay, energy));
        let curve = echogram.decay_curve();
        let total = curve.total();
        let onset = curve.falls_to(1, (total.y + direct.y) * (1.0 - ONSET));

        let tail = curve.after(onset + DECAY_FROM);
        let tail_from = curve.falls_to(1, 0.1 * tail.y);
        let (mut flows, mut tail_sum, mut tail_squares) = ([Vec3A::ZERO; 2], 0.0, 0.0);
        for (delay, energy, direction) in counted {
            flows[usize::from(delay > onset + EARLY)] += direction * energy.y;
            if delay >= tail_from {
                let share = energy.y / tail.y;
                (tail_sum, tail_squares) = (tail_sum + share, tail_squares + share * share);
            }
        }
        let effective_count =
            if tail_squares > 0.0 { tail_sum * tail_sum / tail_squares } else { 0.0 };
        let confidence = effective_count / (effective_count + ARRIVALS_FOR_A_SLOPE);
        let decay_time = [0, 1, 2].map(|band| {
            let own = curve.decay_time(band, tail[band]);
            let begins = distance + curve.fit_begins(band, tail[band]);
            let common = field.decay.decay_time(band, field.decay.fit_from(band, begins));
            if own > 0.0 && common > 0.0 {
                common * (own / common).powf(confidence)
            } else {
                own.max(common)
            }
        });

        let late = curve.after(onset + EARLY);
        let early = (total - late).max(Bands::ZERO);
        let direction =
            |flow: Vec3A, energy: f32| (flow / energy.max(1e-20)).clamp_length_max(1.0).into();
        Self {
            early: early.into(),
            late: late.into(),
            decay_time,
            early_direction: direction(flows[0], early.y),
            late_direction: direction(flows[1], late.y),
        }
    }

    /// Some way toward a `new` measurement. A small change is mostly Monte Carlo noise, and is
    /// averaged. A large one is real, and is taken whole.
    pub(crate) fn toward(&self, new: &Self) -> Self {
        let (old_energy, new_energy) = (self.energy()[1], new.energy()[1]);
        let change = (old_energy - new_energy).abs() / old_energy.max(new_energy).max(1e-20);
        let amount = (LEAST_STEP + change).min(1.0);
        let mix = |old: [f32; 3], new: [f32; 3]| Vec3A::from(old).lerp(new.into(), amount).into();
        Self {
            early: mix(self.early, new.early),
            late: mix(self.late, new.late),
            decay_time: mix(self.decay_time, new.decay_time),
            early_direction: mix(self.early_direction, new.early_direction),
            late_direction: mix(self.late_direction, new.late_direction),
        }
    }

    /// Early and late together.
    pub fn energy(&self) -> [f32; 3] {
        (Bands::from(self.early) + Bands::from(self.late)).into()
    }
}
