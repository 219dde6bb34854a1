//! The file's table of contents, and lookups that trust no index.

use std::ops::Range;

use zerocopy::FromBytes;
use zerocopy::little_endian::I32;

use super::records::{Header, MAGIC, Record, Span};
use super::{MAX_MAP_BYTES, MapError};

pub struct Lumps<'a> {
    file: &'a [u8],
    header: &'a Header,
}

impl<'a> Lumps<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, MapError> {
        let length = file.len() as u64;
        if length > MAX_MAP_BYTES {
            return Err(MapError::TooLarge);
        }
        check_format(file)?;
        let Ok((header, _)) = Header::ref_from_prefix(file) else {
            return Err(MapError::Truncated { needed: size_of::<Header>() as u64, length });
        };
        let mut needed = 0;
        for (index, lump) in header.lumps.iter().enumerate().filter(|(_, lump)| lump.count != 0) {
            let bytes = range(lump).ok_or_else(|| {
                MapError::Damaged(format!("lump {index} has a negative offset or length"))
            })?;
            needed = needed.max(bytes.end as u64);
        }
        if needed > length {
            return Err(MapError::Truncated { needed, length });
        }
        Ok(Self { file, header })
    }

    pub fn table<T: Record>(&self) -> Result<Table<'a, T>, MapError> {
        let bytes = range(&self.header.lumps[T::LUMP]).unwrap_or_default();
        let records = <[T]>::ref_from_bytes(&self.file[bytes]);
        let uneven = |_| MapError::Damaged(format!("its {} end in part of one", T::NAME));
        records.map(Table).map_err(uneven)
    }
}

fn range(span: &Span) -> Option<Range<usize>> {
    let count = usize::try_from(span.count.get()).ok()?;
    let first = if count == 0 { 0 } else { usize::try_from(span.first.get()).ok()? };
    Some(first..first + count)
}

fn check_format(file: &[u8]) -> Result<(), MapError> {
    let Ok(([magic, version], _)) = <[[u8; 4]; 2]>::read_from_prefix(file) else {
        let is_cut_short = file.iter().zip(MAGIC).all(|(&found, wanted)| found == wanted);
        return if is_cut_short { Ok(()) } else { Err(MapError::NotAMap) };
    };
    let version = i32::from_le_bytes(version);
    let (game, format, version) = match (&magic, version) {
        (&MAGIC, 46 | 47) => return Ok(()),
        (&MAGIC, 38) => ("Quake II", "IBSP", version),
        (&MAGIC, 4 | 22 | 59) => ("Call of Duty", "IBSP", version),
        (&MAGIC, _) => ("another game", "IBSP", version),
        (b"RBSP", _) => ("Jedi Knight or Soldier of Fortune II", "RBSP", version),
        (b"FBSP", _) => ("Warsow", "FBSP", version),
        (b"VBSP", _) => ("the Source engine", "VBSP", version),
        ([29, 0, 0, 0], _) => ("Quake", "BSP", 29),
        ([30, 0, 0, 0], _) => ("Half-Life", "BSP", 30),
        (b"BSP2", _) => ("Quake", "BSP", 2),
        (b"PK\x03\x04", _) => return Err(MapError::Archive),
        _ => return Err(MapError::NotAMap),
    };
    Err(MapError::OtherGame { game, format, version })
}

#[derive(Clone, Copy)]
pub struct Table<'a, T>(pub &'a [T]);

impl<'a, T: Record> Table<'a, T> {
    /// The index, if there is such a record.
    pub fn index(&self, index: I32) -> Result<u32, MapError> {
        let found = u32::try_from(index.get()).ok().filter(|&it| (it as usize) < self.0.len());
        found.ok_or_else(|| self.lacks(format_args!("number {index}")))
    }

    pub fn get(&self, index: I32) -> Result<&'a T, MapError> {
        Ok(&self.0[self.index(index)? as usize])
    }

    /// The span's indices, if there are such records.
    pub fn range(&self, span: &Span) -> Result<Range<usize>, MapError> {
        let found = range(span).filter(|range| range.end <= self.0.len());
        found.ok_or_else(|| self.lacks(format_args!("{} from number {}", span.count, span.first)))
    }

    pub fn slice(&self, span: &Span) -> Result<&'a [T], MapError> {
        Ok(&self.0[self.range(span)?])
    }

    fn lacks(&self, wanted: std::fmt::Arguments) -> MapError {
        let (count, name) = (self.0.len(), T::NAME);
        MapError::Damaged(format!("it has {count} {name}, but refers to {wanted}"))
    }
}
