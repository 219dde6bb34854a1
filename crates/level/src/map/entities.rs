use glam::Vec3;

/// A spawn, an item, a speaker, a door: whatever the map gives keys and values.
#[derive(Clone, Copy, Debug)]
pub struct Entity<'a>(&'a str);

impl<'a> Entity<'a> {
    /// The value of a key, which is found in any case.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let mut strings = self.0.split('"').skip(1).step_by(2);
        let mut pairs = std::iter::from_fn(|| Some((strings.next()?, strings.next()?)));
        pairs.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// Whether its class begins with `prefix`, in any case.
    pub fn is(&self, prefix: &str) -> bool {
        let start = self.get("classname").and_then(|class| class.get(..prefix.len()));
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    }

    /// Whether its `spawnflags` have some bit.
    pub fn has_flag(&self, bit: u32) -> bool {
        self.number("spawnflags").is_some_and(|flags| flags as u32 & bit != 0)
    }

    /// Where it is, if it says.
    pub fn origin(&self) -> Option<Vec3> {
        self.vector("origin")
    }

    pub(crate) fn vector(&self, key: &str) -> Option<Vec3> {
        let mut numbers = self.get(key)?.split_whitespace().map(|word| word.parse().ok());
        let vector = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
        vector.is_finite().then_some(vector)
    }

    /// The value of a key, if it is a finite number.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Whether players start, arrive or pick something up there.
    pub fn is_visited(&self) -> bool {
        const CLASSES: [&str; 7] =
            ["info_player_", "weapon_", "item_", "ammo_", "holdable_", "team_", "misc_teleporter_"];
        CLASSES.iter().any(|class| self.is(class)) && !self.is("info_player_intermission")
    }
}

/// Each entity ends at a brace that is not in quotes.
pub fn split(text: &str) -> impl Iterator<Item = Entity<'_>> {
    let mut is_quoted = false;
    let is_end = move |character| {
        is_quoted ^= character == '"';
        character == '}' && !is_quoted
    };
    text.split(is_end).filter(|entity| entity.contains('"')).map(Entity)
}
