//! What a node's name says, by the conventions of Godot, Unreal and Unity.

/// What may stand between a name and its suffix.
const SEPARATORS: [char; 4] = ['-', '_', '$', ' '];
const IGNORED: [&str; 4] = ["nosound", "noimp", "navmesh", "occonly"];
const COLLIDER_PREFIXES: [&str; 5] = ["ucx_", "ubx_", "usp_", "ucp_", "col_"];
const COLLIDER_SUFFIXES: [&str; 7] =
    ["col", "colonly", "convcol", "convcolonly", "collider", "collision", "colmesh"];
const SPAWNS: [&str; 4] = ["spawn", "spawnpoint", "playerspawn", "playerstart"];

#[derive(Clone, Default)]
pub struct Name {
    /// What a mesh and its collision meshes have in common: the name in lower case, with no marks
    /// and no numbers at its end.
    pub stem: String,
    pub is_collider: bool,
    pub is_door: bool,
    pub is_ignored: bool,
    pub is_spawn: bool,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let name = without_copy_number(name).to_lowercase();
        let is_numbering = |it: char| it.is_ascii_digit() || it == '.' || SEPARATORS.contains(&it);
        let prefixed = COLLIDER_PREFIXES.iter().find_map(|it| name.strip_prefix(it));
        let mut own = Self { is_collider: prefixed.is_some(), ..Self::default() };
        let mut stem = prefixed.unwrap_or(&name);
        loop {
            let bare = stem.trim_end_matches(is_numbering);
            let (rest, word) = bare.rsplit_once(SEPARATORS).unwrap_or(("", bare));
            match word {
                // Only the most detailed level counts.
                "lod" => {
                    own.is_ignored |= stem[bare.len()..].contains(|it| ('1'..='9').contains(&it))
                }
                _ if IGNORED.contains(&word) => own.is_ignored = true,
                _ if COLLIDER_SUFFIXES.contains(&word) => own.is_collider = true,
                _ => break own.stem = bare.into(),
            }
            stem = rest;
        }
        // In kits of parts, `wall-door` and `Wall_Door` are walls that have a doorway.
        let is_marked = own.stem.ends_with("-door") && !own.stem.contains("wall");
        own.is_door = is_marked || ["door", "func_door"].contains(&&*own.stem);
        let letters = own.stem.replace(SEPARATORS, "");
        own.is_spawn = SPAWNS.contains(&&*letters) || letters.starts_with("infoplayer");
        own
    }
}

/// Blender numbers its copies, as in `Wall.001`.
pub fn without_copy_number(name: &str) -> &str {
    let is_number = |it: &str| it.len() >= 3 && it.bytes().all(|it| it.is_ascii_digit());
    name.rsplit_once('.').filter(|it| is_number(it.1)).map_or(name, |it| it.0)
}
