//! Gathers wrong places into spots that a designer can go and look at.

use std::fmt;

use glam::Vec3;
use roomtone_zones::{Acoustics, Bounds, Material, Preset, Zones};

use super::{Fault, Fidelity, Verdict};

/// A place joins a spot whose box is within this distance.
const NEARBY: f32 = 256.0;

/// Wrong places that lie near each other, in one zone and with one fault.
///
/// It prints as a sentence on what was found there, and what would suit.
#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// Their percentage of all the places.
    pub share: f32,
    /// What is wrong with them.
    pub fault: Fault,
    /// The index of the zone that wins there.
    pub zone: Option<usize>,
    /// The one nearest to their middle.
    pub position: [f32; 3],
    /// The box round them.
    pub bounds: Bounds,
    /// What rays found there on average, unless it is in a liquid.
    pub acoustics: Option<Acoustics>,
    /// The preset that would suit.
    pub suits: Preset,
}

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.acoustics {
            None => formatter.write_str("it is in a liquid")?,
            Some(it) if self.suits == Preset::Outdoors => {
                write!(formatter, "it has {:.0}% sky", it.sky * 100.0)?;
            }
            Some(it) => {
                let (sky, decay) = (it.sky * 100.0, it.decay());
                write!(formatter, "it has {sky:.0}% sky and a decay of {decay:.1} s")?;
            }
        }
        write!(formatter, ", so {} would suit", self.suits)
    }
}

impl Fidelity {
    /// The wrong places of one of its spots.
    pub fn places_of(&self, trouble: &Trouble) -> impl Iterator<Item = &Verdict> {
        let Trouble { zone, fault, bounds, .. } = *trouble;
        let is_in = move |it: &&Verdict| {
            (it.zone, it.fault) == (zone, Some(fault)) && bounds.contains(it.position)
        };
        self.places.iter().filter(is_in)
    }

    /// Where the zones that were measured are wrong, from the largest spot to the smallest.
    pub fn troubles(&self, zones: &Zones) -> Vec<Trouble> {
        let mut spots: Vec<(Bounds, Fault, Vec<&Verdict>)> = Vec::new();
        let kind = |place: &Verdict| (place.zone, place.fault, place.acoustics.is_some());
        for (place, fault) in self.places.iter().filter_map(|place| Some((place, place.fault?))) {
            let own = Bounds::new(place.position, place.position);
            let near = spots.iter_mut().find(|(bounds, _, places)| {
                kind(places[0]) == kind(place) && bounds.grown(NEARBY).contains(place.position)
            });
            match near {
                Some((bounds, _, places)) => {
                    *bounds = bounds.union(own);
                    places.push(place);
                }
                None => spots.push((own, fault, vec![place])),
            }
        }
        spots.sort_by_key(|(_, _, places)| std::cmp::Reverse(places.len()));
        let trouble = |(bounds, fault, places): (Bounds, Fault, Vec<&Verdict>)| {
            let zone = places[0].zone;
            let material = zone.map_or(Material::Unknown, |zone| zones.zones()[zone].material);
            let acoustics = mean(&places);
            let suits = acoustics.map_or(Preset::Underwater, |it| it.preset(material));
            let distance = |at: &[f32; 3]| Vec3::from(*at).distance(bounds.centre().into());
            let positions = places.iter().map(|place| place.position);
            let position = positions.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let (share, position) = (self.percentage(places.len()), position.unwrap_or_default());
            Trouble { share, fault, zone, position, bounds, acoustics, suits }
        };
        spots.into_iter().map(trouble).collect()
    }
}

fn mean(places: &[&Verdict]) -> Option<Acoustics> {
    let count = places.len() as f32;
    places.iter().try_fold(Acoustics::default(), |sum, place| {
        let Acoustics { sky, free_path } = place.acoustics?;
        Some(Acoustics { sky: sum.sky + sky / count, free_path: sum.free_path + free_path / count })
    })
}
