use glam::{Affine3A, Mat3, Mat3A};

/// The ways between the game's coordinates and the tracer's, which are inches with Z up.
#[derive(Clone, Copy)]
pub struct Frames {
    pub from_game: Affine3A,
    pub to_game: Affine3A,
    /// The game's units in an inch.
    pub scale: f32,
    /// Turns a vector as `to_game` does, and keeps its length.
    pub turn_to_game: Mat3A,
    /// From the tracer's to the level's own, which are those of its zones.
    pub to_level: Mat3,
}

impl Frames {
    pub fn new(game_to_level: Affine3A, level_to_tracer: Mat3) -> Self {
        let from_game = Affine3A::from_mat3(level_to_tracer) * game_to_level;
        let (to_game, to_level) = (from_game.inverse(), level_to_tracer.inverse());
        let scale = to_game.matrix3.x_axis.length();
        Self { from_game, to_game, scale, turn_to_game: to_game.matrix3 / scale, to_level }
    }
}
