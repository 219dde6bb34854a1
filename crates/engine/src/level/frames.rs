use glam::{Affine3A, Mat3};

/// The ways between the game's coordinates and the tracer's, which are inches with Z up.
#[derive(Clone, Copy)]
pub struct Frames {
    pub from_game: Affine3A,
    pub to_game: Affine3A,
    /// From the tracer's to the level's own, which are those of its zones.
    pub to_level: Mat3,
}

impl Frames {
    pub fn new(game_to_level: Affine3A, level_to_tracer: Mat3) -> Self {
        let from_game = Affine3A::from_mat3(level_to_tracer) * game_to_level;
        Self { from_game, to_game: from_game.inverse(), to_level: level_to_tracer.inverse() }
    }
}
