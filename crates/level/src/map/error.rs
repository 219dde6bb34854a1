/// The size of the largest map that is read.
pub const MAX_MAP_BYTES: u64 = 512 << 20;

/// Why some bytes are not a map that can be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// It is no BSP file that is known.
    #[error("this is not a Quake III map: it does not begin with IBSP")]
    NotAMap,
    /// It is an archive, which may hold maps.
    #[error("this is an archive; name a map in it, as ARCHIVE.pk3:name")]
    Archive,
    /// It is a BSP file in another game's format.
    #[error("this is a map for {game} ({format} version {version}); only IBSP 46 and 47 are read")]
    OtherGame {
        /// The best known game that uses the format.
        game: &'static str,
        /// The format's four letters, or "BSP" for one that has none.
        format: &'static str,
        /// The format's version.
        version: i32,
    },
    /// The file ends too soon.
    #[error("the map is truncated: it should have {needed} bytes, and has {length}")]
    Truncated {
        /// Where its header or its last part should end.
        needed: u64,
        /// Where the file does.
        length: u64,
    },
    /// A count, an index or a number makes no sense.
    #[error("the map is damaged: {0}")]
    Damaged(String),
    /// The file is past [`MAX_MAP_BYTES`].
    #[error("the map is larger than the limit of {} MiB", MAX_MAP_BYTES >> 20)]
    TooLarge,
}
