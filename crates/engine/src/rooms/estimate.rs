//! The preset that is nearest to what the simulator's rays find.

use roomtone_acoustics::{Listener, Scene, Survey};
use roomtone_zones::{Acoustics, Material, Preset};

/// What kind of room a place is, in a zone's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The preset that suits it.
    pub preset: Preset,
    /// What most of the walls in sight are made of.
    pub material: Material,
    /// What the rays found, unless it is in a liquid.
    pub acoustics: Option<Acoustics>,
}

impl Estimate {
    /// There is none outside the level. What the `last` one said is kept for as long as it suits.
    pub(crate) fn new(listener: &Listener, scene: &Scene, last: Option<Self>) -> Option<Self> {
        if !listener.is_in_level(scene) {
            return None;
        } else if listener.is_submerged() {
            let (preset, material) = (Preset::Underwater, Material::Liquid);
            return Some(Self { preset, material, acoustics: None });
        }
        let Survey { upward, escaped, flights, length, classes } = *listener.survey();
        let share = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
        let acoustics =
            Acoustics { sky: share(escaped, upward), free_path: share(length, flights) };

        // Any evidence outweighs several times as much of none, and the last answer is favoured.
        let votes = |(&class, rays): (&Material, f32)| {
            let favour = if Some(class) == last.map(|it| it.material) { 1.3 } else { 1.0 };
            (class, rays * if class == Material::Unknown { 0.125 } else { favour })
        };
        let most = Material::ALL.iter().zip(classes).map(votes).max_by(|a, b| a.1.total_cmp(&b.1));
        let material = most.map_or(Material::Unknown, |it| it.0);
        let kept =
            last.filter(|it| it.material == material && acoustics.misfit(it.preset).is_none());
        let preset = kept.map_or_else(|| acoustics.preset(material), |it| it.preset);
        Some(Self { preset, material, acoustics: Some(acoustics) })
    }
}
