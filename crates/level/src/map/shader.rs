pub const CONTENTS_SOLID: u32 = 0x1;
pub const CONTENTS_LAVA: u32 = 0x8;
pub const CONTENTS_SLIME: u32 = 0x10;
pub const CONTENTS_WATER: u32 = 0x20;
pub const CONTENTS_PLAYER_CLIP: u32 = 0x1_0000;

pub const SURFACE_SKY: u32 = 0x4;
pub const SURFACE_FLESH: u32 = 0x40;
pub const SURFACE_NO_DRAW: u32 = 0x80;
pub const SURFACE_METAL_STEPS: u32 = 0x1000;
pub const SURFACE_NON_SOLID: u32 = 0x4000;

/// What a surface looks like, and what a brush is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    /// Such as `textures/gothic_block/blocks15`.
    pub name: String,
    pub(crate) flags: u32,
    pub(crate) contents: u32,
}

impl Shader {
    /// Whether sound that reaches it is gone.
    pub fn is_sky(&self) -> bool {
        self.flags & SURFACE_SKY != 0
    }

    /// Whether it stops sound.
    pub fn is_solid(&self) -> bool {
        self.contents & CONTENTS_SOLID != 0
    }

    /// Whether it is water, slime or lava.
    pub fn is_liquid(&self) -> bool {
        self.contents & (CONTENTS_WATER | CONTENTS_SLIME | CONTENTS_LAVA) != 0
    }

    /// Whether it stops a player, and lets sound through.
    pub fn is_player_clip(&self) -> bool {
        self.contents & CONTENTS_PLAYER_CLIP != 0 && !self.is_solid()
    }

    /// Whether a player can see it. Caulk, clips and hints are not drawn.
    pub fn is_drawn(&self) -> bool {
        self.flags & SURFACE_NO_DRAW == 0
    }
}
