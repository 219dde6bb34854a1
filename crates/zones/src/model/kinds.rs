//! The enums and flags of a zone. An `.azb` stores each by its position, so the order is fixed.

use crate::keyword::keywords;

keywords! {
    /// The kind of space that a zone sounds like.
    #[derive(Default)]
    pub enum Preset as "preset" {
        /// A short, close reverb.
        #[default]
        SmallRoom = "small-room" | "smallroom",
        /// An ordinary room.
        Room = "room",
        /// A room with hard walls.
        StoneRoom = "stone-room" | "stoneroom",
        /// A corridor.
        Hallway = "hallway",
        /// A large space with a long tail.
        Hall = "hall",
        /// The open air.
        Outdoors = "outdoors",
        /// Inside a liquid.
        Underwater = "underwater",
    }
}

keywords! {
    /// How a portal's blend grows with nearness *p*, which is 0 at the blend distance and 1 at
    /// the portal.
    #[derive(Default)]
    pub enum Curve as "curve" {
        /// *p*²(3 − 2*p*)
        #[default]
        Smooth = "smooth",
        /// *p*
        Linear = "linear",
        /// *p*²
        EaseIn = "ease-in" | "easein",
        /// 1 − (1 − *p*)²
        EaseOut = "ease-out" | "easeout",
    }
}

keywords! {
    /// One of a zone's [`Flags`].
    pub enum Flag as "flag" {
        /// A program made the zone from the level.
        Generated = "generated",
        /// The zone is outdoors, whatever its preset.
        Outdoor = "outdoor" | "outdoors",
        /// The zone is under water, whatever its preset.
        Underwater = "underwater" | "water",
    }
}

impl Flag {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of [`Flag`]s, empty by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

impl Flags {
    /// Whether the flag is set.
    pub fn contains(self, flag: Flag) -> bool {
        self.0 & flag.bit() != 0
    }

    /// Sets or clears one flag.
    pub fn set(&mut self, flag: Flag, on: bool) {
        if on {
            self.0 |= flag.bit();
        } else {
            self.0 &= !flag.bit();
        }
    }

    /// Drops the bits that stand for no flag.
    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(bits & ((1 << Flag::ALL.len()) - 1))
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }
}
