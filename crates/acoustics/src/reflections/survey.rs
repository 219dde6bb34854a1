//! The size and openness of the listener's room, as its rays find them.

use super::flights::Flight;
use crate::Material;
use crate::scene::Contact;

/// So many flights of each ray count. They reach the rooms next door, and no further.
const FLIGHTS: usize = 4;

/// Sums over some rays, which can be weighted and added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Survey {
    /// How many rays went upward.
    pub upward: f32,
    /// How many of those reached the sky.
    pub escaped: f32,
    /// How many flights from wall to wall followed.
    pub flights: f32,
    /// Their length together, in metres.
    pub length: f32,
    /// How many rays first met each of [`Material::ALL`]. One that meets nothing counts as sky.
    pub classes: [f32; Material::ALL.len()],
}

impl Survey {
    pub(super) fn add(&mut self, is_upward: bool, wall: Option<&Contact>, flights: &[Flight]) {
        self.classes[wall.map_or(Material::Sky, |it| it.surface.class) as usize] += 1.0;
        self.upward += f32::from(is_upward);
        self.escaped += f32::from(
            is_upward && wall.is_none_or(|it| it.surface.reflection.max_element() == 0.0),
        );
        for flight in flights.iter().take(FLIGHTS).filter(|it| it.ends_on_a_wall) {
            (self.flights, self.length) = (self.flights + 1.0, self.length + flight.length);
        }
    }

    pub(super) fn add_scaled(&mut self, other: &Self, weight: f32) {
        self.upward += other.upward * weight;
        self.escaped += other.escaped * weight;
        self.flights += other.flights * weight;
        self.length += other.length * weight;
        self.classes.iter_mut().zip(other.classes).for_each(|(sum, rays)| *sum += rays * weight);
    }
}
