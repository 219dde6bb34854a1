//! The user's own materials, by name.

use roomtone_acoustics::{AcousticMaterial, Finish, Surface};
use wildmatch::WildMatch;

/// The user's own materials, by the names of a mesh's materials or a map's shaders.
///
/// A pattern matches a whole name, in any case and with either slash. In it, `*` stands for any
/// characters and `?` for one. Of the patterns that match, the most specific counts: the one with
/// the most other characters, and of equals the last.
#[derive(Clone, Debug, Default)]
pub struct Materials(Vec<(WildMatch, AcousticMaterial)>);

impl Materials {
    /// None yet, so that every material is guessed.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with a material for the names that match `pattern`.
    #[must_use]
    pub fn with(mut self, pattern: &str, material: AcousticMaterial) -> Self {
        self.0.push((WildMatch::new(&folded(pattern)), material));
        self
    }

    /// A finish as the simulator takes it, on a wall or on a door.
    pub(crate) fn surface(&self, finish: &Finish, is_door: bool) -> Surface {
        finish.surface(self.get(&finish.name), is_door)
    }

    /// The material for a name, if a pattern matches it.
    pub fn get(&self, name: &str) -> Option<AcousticMaterial> {
        let name = folded(name);
        let literals = |pattern: &WildMatch| {
            pattern.pattern_chars().iter().filter(|it| !"*?".contains(**it)).count()
        };
        let matching = self.0.iter().filter(|(pattern, _)| pattern.matches(&name));
        matching.max_by_key(|(pattern, _)| literals(pattern)).map(|&(_, material)| material)
    }
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}
