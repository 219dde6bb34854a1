//! The records of an IBSP file, as they lie on disk. Fields that sound has no use for are skipped.

use zerocopy::little_endian::{F32, I32, U32};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

pub const MAGIC: [u8; 4] = *b"IBSP";
/// Quake Live adds an 18th lump, of advertisements.
pub const LUMPS: usize = 17;

/// The records of one lump.
pub trait Record: FromBytes + IntoBytes + Immutable + KnownLayout + Unaligned {
    const LUMP: usize;
    /// What an error calls several of them.
    const NAME: &str;
}

macro_rules! records {
    ($($(#[$meta:meta])* $name:ident $(in $lump:literal as $plural:literal)? {
        $($field:ident: $kind:ty),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
        #[repr(C)]
        pub struct $name {
            $(pub $field: $kind),*
        }
        $(impl Record for $name {
            const LUMP: usize = $lump;
            const NAME: &str = $plural;
        })?
    )*};
}

records! {
    /// Some consecutive records, or bytes.
    Span { first: I32, count: I32 }
    Header { magic: [u8; 4], version: I32, lumps: [Span; LUMPS] }
    Shader in 1 as "shaders" { name: [u8; 64], flags: U32, contents: U32 }
    Plane in 2 as "planes" { normal: [F32; 3], distance: F32 }
    /// A negative child *c* is the leaf −1 − *c*.
    Node in 3 as "nodes" { plane: I32, children: [I32; 2], bounds: [[I32; 3]; 2] }
    Leaf in 4 as "leaves" { cluster: I32, area: I32, bounds: [[I32; 3]; 2], members: [Span; 2] }
    Model in 7 as "models" { bounds: [[F32; 3]; 2], surfaces: Span, brushes: Span }
    Brush in 8 as "brushes" { sides: Span, shader: I32 }
    Side in 9 as "brush sides" { plane: I32, shader: I32 }
    Vertex in 10 as "vertices" { position: [F32; 3], looks: [u8; 32] }
    /// Counted from its surface's first vertex.
    Index in 11 as "triangle corners" { vertex: I32 }
    Surface in 13 as "surfaces" {
        shader: I32,
        fog: I32,
        kind: I32,
        vertices: Span,
        indices: Span,
        lightmap: [u8; 68],
        patch_size: [I32; 2],
    }
}

/// The entities are text.
impl Record for u8 {
    const LUMP: usize = 0;
    const NAME: &str = "entities";
}

/// Kinds of [`Surface`].
pub const POLYGON: i32 = 1;
pub const PATCH: i32 = 2;
pub const MESH: i32 = 3;
