use super::{Bounds, Curve, Flag, Flags, Material, Name, Preset};

/// A box of the level, and how it sounds there.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    /// What the designer calls it. Several zones may share a name.
    pub name: Name,
    /// Where it is. The box must not be flat.
    pub bounds: Bounds,
    /// The reverb and tone that the other fields adjust.
    pub preset: Preset,
    /// What its surfaces are made of.
    pub material: Material,
    /// Whether it is generated, outdoors or under water.
    pub flags: Flags,
    /// Multiplies the preset's reverb send: 0 to 4.
    pub reverb_gain: f32,
    /// Multiplies the occlusion that rays find: 0 to 4.
    pub occlusion: f32,
    /// The direct sound's low-shelf gain: 0 to 1.
    pub direct_lf: f32,
    /// Multiplies the preset's high-shelf gain on the direct sound: 0 to 1.
    pub direct_hf: f32,
    /// The reverb send's low-shelf gain: 0 to 1.
    pub wet_lf: f32,
    /// Multiplies the preset's high-shelf gain on the reverb send: 0 to 1.
    pub wet_hf: f32,
    /// How long the sound takes to change when the listener enters: at most 10,000.
    pub transition_ms: u32,
    /// Where zones overlap, the highest priority wins.
    pub priority: i32,
    /// The openings that lead out of it: at most 16.
    pub portals: Vec<Portal>,
}

impl Zone {
    /// A zone with the formats' default for everything else.
    pub fn new(name: Name, bounds: Bounds) -> Self {
        Self {
            name,
            bounds,
            preset: Preset::default(),
            material: Material::default(),
            flags: Flags::default(),
            reverb_gain: 1.0,
            occlusion: 1.0,
            direct_lf: 1.0,
            direct_hf: 1.0,
            wet_lf: 1.0,
            wet_hf: 1.0,
            transition_ms: 650,
            priority: 0,
            portals: Vec::new(),
        }
    }

    /// A zone of some preset and material, with the gains and the transition that follow from them.
    pub fn measured(name: Name, bounds: Bounds, preset: Preset, material: Material) -> Self {
        let (reverb_gain, wet_lf, wet_hf, occlusion) = match material {
            Material::Stone => (1.1, 1.0, 1.0, 1.15),
            // Sheet metal gives way to bass, and throws back the treble.
            Material::Metal => (1.05, 0.8, 1.0, 1.05),
            Material::Soft => (0.7, 1.0, 0.6, 0.85),
            Material::Sky => (0.85, 0.9, 1.0, 0.8),
            Material::Liquid | Material::Neutral | Material::Unknown => (1.0, 1.0, 1.0, 1.0),
        };
        let plain = Self::new(name, bounds);
        // Ears go under water all at once.
        let transition_ms = if preset == Preset::Underwater { 120 } else { plain.transition_ms };
        Self { preset, material, reverb_gain, wet_lf, wet_hf, occlusion, transition_ms, ..plain }
    }

    /// Whether its preset or its flag says that it is outdoors.
    pub fn is_outdoor(&self) -> bool {
        self.preset == Preset::Outdoors || self.flags.contains(Flag::Outdoor)
    }

    /// Whether its preset or its flag says that it is under water.
    pub fn is_underwater(&self) -> bool {
        self.preset == Preset::Underwater || self.flags.contains(Flag::Underwater)
    }
}

/// An opening near which a zone begins to sound like another. It works one way only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    /// The index of the zone that it leads to.
    pub target: usize,
    /// The opening. The box may be flat, or a single point.
    pub bounds: Bounds,
    /// The blend at the opening itself, before `max_blend` caps it: 0 to 1.
    pub openness: f32,
    /// How far from the opening the blend reaches: 1 to 4,096.
    pub blend_distance: f32,
    /// A blend no greater than this counts as none: 0 to `max_blend`.
    pub min_blend: f32,
    /// The greatest blend: at most 1.
    pub max_blend: f32,
    /// How the blend grows toward the opening.
    pub curve: Curve,
}

impl Portal {
    /// A portal with the formats' default for everything else. It is shut until it is given
    /// some `openness`.
    pub fn new(target: usize, bounds: Bounds) -> Self {
        Self {
            target,
            bounds,
            openness: 0.0,
            blend_distance: 192.0,
            min_blend: 0.02,
            max_blend: 0.45,
            curve: Curve::default(),
        }
    }
}
