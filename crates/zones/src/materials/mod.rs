//! The material map, in which a designer says what shaders are made of.

mod patterns;

use patterns::Patterns;

use crate::model::{Flags, Material, Preset};
use crate::text::{self, CompileError};

/// Rules that give a material to shaders by their names. The default has none.
///
/// ```
/// use roomtone_zones::{Material, MaterialMap};
///
/// let map = MaterialMap::parse(b"textures/keep/*_rug  soft  weight 8")?;
/// let rule = map.matching(r"Textures\Keep\red_rug").next().unwrap();
/// assert_eq!((rule.material, rule.weight), (Material::Soft, 8.0));
/// # Ok::<(), roomtone_zones::CompileError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MaterialMap {
    rules: Vec<Rule>,
    patterns: Patterns,
}

/// One line of a [`MaterialMap`]: a vote for the zones that hold a matching shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The shaders that it is for, as it was written: see [`MaterialMap::matching`].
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
        let rules = text::parse_rules(file)?;
        Ok(Self { patterns: Patterns::new(rules.iter().map(|rule| &*rule.pattern)), rules })
    }

    /// The rules, in the file's order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules for a shader, in the file's order. A pattern with `*` or `?` must match the whole
    /// name, and any other a part of it. Case is ignored, and `\` equals `/`.
    pub fn matching<'a>(&'a self, shader: &str) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.patterns.matching(shader).into_iter().map(|index| &self.rules[index])
    }
}
