//! Game types, and the entities that each removes from a map.

use std::fmt;
use std::str::FromStr;

use crate::Entity;

/// A game type of Quake III or OpenArena. It is printed and parsed as a map's `gametype` keys
/// spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameType {
    /// `ffa`
    FreeForAll,
    /// `tournament`
    Tournament,
    /// `single`
    SinglePlayer,
    /// `team`
    TeamDeathmatch,
    /// `ctf`, which CTF Elimination also goes by
    CaptureTheFlag,
    /// `oneflag`
    OneFlag,
    /// `obelisk`
    Overload,
    /// `harvester`
    Harvester,
    /// `elimination`
    Elimination,
    /// `lms`
    LastManStanding,
    /// `dd`
    DoubleDomination,
    /// `dom`
    Domination,
}

const NAMES: [&str; GameType::ALL.len()] = [
    "ffa",
    "tournament",
    "single",
    "team",
    "ctf",
    "oneflag",
    "obelisk",
    "harvester",
    "elimination",
    "lms",
    "dd",
    "dom",
];

impl GameType {
    /// Every value, in order.
    pub const ALL: &[Self] = {
        use GameType::*;
        &[
            FreeForAll,
            Tournament,
            SinglePlayer,
            TeamDeathmatch,
            CaptureTheFlag,
            OneFlag,
            Overload,
            Harvester,
            Elimination,
            LastManStanding,
            DoubleDomination,
            Domination,
        ]
    };

    fn has_teams(self) -> bool {
        use GameType::*;
        !matches!(self, FreeForAll | Tournament | SinglePlayer | LastManStanding)
    }
}

/// A word that names no [`GameType`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a game type; the choices are {}", .0.escape_debug(), NAMES.join(", "))]
pub struct UnknownGameType(String);

impl fmt::Display for GameType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES[*self as usize])
    }
}

impl FromStr for GameType {
    type Err = UnknownGameType;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(word));
        index.map(|index| Self::ALL[index]).ok_or_else(|| UnknownGameType(word.into()))
    }
}

impl Entity<'_> {
    /// Whether a game type keeps it, by its `notsingle`, `notteam`, `notfree` and `gametype` keys.
    pub fn is_in(&self, game_type: GameType) -> bool {
        let is_removed = game_type == GameType::SinglePlayer && self.is_set("notsingle")
            || self.is_set(if game_type.has_teams() { "notteam" } else { "notfree" });
        // The game, too, looks for the name anywhere in the list.
        !is_removed && self.get("gametype").is_none_or(|it| it.contains(NAMES[game_type as usize]))
    }

    /// Whether the base game or Team Arena removes it, whatever the game type.
    pub(crate) fn depends_on_edition(&self) -> bool {
        self.is_set("notq3a") || self.is_set("notta")
    }

    fn is_set(&self, key: &str) -> bool {
        self.number(key).is_some_and(|number| number.trunc() != 0.0)
    }
}
