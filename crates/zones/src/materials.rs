//! The material map, in which a designer says what shaders are made of.

use wildmatch::WildMatch;

use crate::model::{Flags, Material, Preset};
use crate::text::{self, CompileError};

/// Rules that give a material to shaders by their names. The default has none.
///
/// ```
/// use roomtone_zones::{Material, MaterialMap};
///
/// let map = MaterialMap::parse(b"textures/keep/*_rug  soft  weight 8")?;
/// let rule = &map.rules()[0];
/// assert_eq!((rule.material, rule.weight), (Material::Soft, 8.0));
/// assert!(rule.matches(r"Textures\Keep\red_rug"));
/// # Ok::<(), roomtone_zones::CompileError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialMap {
    rules: Vec<Rule>,
}

/// One line of a [`MaterialMap`]: a vote for the zones that hold a matching shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The shaders that it is for, as it was written: see [`matches`](Self::matches).
    pub pattern: String,
    /// What they are made of.
    pub material: Material,
    /// The preset that it also votes for, if any.
    pub preset: Option<Preset>,
    /// The flags that it also votes for.
    pub flags: Flags,
    /// How much its vote counts: 0.1 to 64, and 4 by default.
    pub weight: f32,
}

impl MaterialMap {
    /// Reads a file's content, which may be empty.
    pub fn parse(file: &[u8]) -> Result<Self, CompileError> {
        text::parse_rules(file).map(|rules| Self { rules })
    }

    /// The rules, in the file's order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }
}

impl Rule {
    /// Whether the rule is for this shader. A pattern with `*` or `?` must match the whole name,
    /// and any other a part of it. Case is ignored, and `\` equals `/`.
    pub fn matches(&self, shader: &str) -> bool {
        let fold = |name: &str| name.to_lowercase().replace('\\', "/");
        let (pattern, shader) = (fold(&self.pattern), fold(shader));
        if pattern.contains(['*', '?']) {
            WildMatch::new(&pattern).matches(&shader)
        } else {
            shader.contains(&pattern)
        }
    }
}
