//! Turns the simulator's room estimates into presets.

use roomtone_acoustics::{Material, RoomEstimate, Surroundings};
use roomtone_zones::{Acoustics, Doubt, Preset};

/// The listener's preset changes only for one that is this much less likely to be wrong.
const HYSTERESIS: f32 = 0.15;
/// A source's room is estimated from few rays, so the listener's preset stands for it unless it is
/// this likely to be wrong.
const SURELY_WRONG: f32 = 0.7;

/// What kind of room a place is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The preset that suits it.
    pub preset: Preset,
    /// What most of the walls in sight are made of.
    pub material: Material,
    /// What the rays found, unless it is in a liquid.
    pub acoustics: Option<Acoustics>,
}

/// The listener's room. `last` is the preset that it last had in the air, and is kept up to date.
pub fn of_listener(surroundings: Surroundings, last: &mut Option<Preset>) -> Option<Estimate> {
    match surroundings {
        Surroundings::Void => None,
        Surroundings::Liquid => Some(Estimate {
            preset: Preset::Underwater,
            material: Material::Liquid,
            acoustics: None,
        }),
        Surroundings::Air(room @ RoomEstimate { material, .. }) => {
            let (acoustics, risks) = judge(room);
            let best = acoustics.preset(material);
            let kept = last.filter(|&it| risks[it as usize] < risks[best as usize] + HYSTERESIS);
            let preset = *last.insert(kept.unwrap_or(best));
            Some(Estimate { preset, material, acoustics: Some(acoustics) })
        }
    }
}

/// The preset of a source's room, which is the listener's if that will do.
pub fn of_source(room: RoomEstimate, listeners: Option<Preset>) -> Preset {
    let (acoustics, risks) = judge(room);
    let will_do =
        |&preset: &Preset| risks.get(preset as usize).is_some_and(|&it| it < SURELY_WRONG);
    listeners.filter(will_do).unwrap_or_else(|| acoustics.preset(room.material))
}

/// A room's acoustics, and for each preset the chance that it does not suit them.
fn judge(room: RoomEstimate) -> (Acoustics, [f32; Acoustics::PRESETS]) {
    let acoustics = Acoustics { sky: room.sky, free_path: room.mean_free_path };
    let errors = Doubt { sky: room.sky_error, free_path: room.mean_free_path_error };
    (acoustics, acoustics.risks(errors))
}
