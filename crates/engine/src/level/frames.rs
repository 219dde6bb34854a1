//! The one place where the game's coordinates become the simulator's.
//!
//! Three things decide them, in this order. The game's [transform](crate::Engine::set_level_transform)
//! takes its positions to the level's own coordinates, which are also those of its zones. The
//! level's [`Units`](crate::Units) then make those metres. The game's own units and axes play no
//! part: they say only how loud a distance is, and which way is left.

use glam::{Affine3A, Mat3A, Vec3};

#[derive(Clone, Copy)]
pub struct Frames {
    pub to_scene: Affine3A,
    pub to_game: Affine3A,
    /// Turns a vector as `to_game` does, and keeps its length.
    pub turn_to_game: Mat3A,
}

impl Frames {
    pub fn new(game_to_level: Affine3A, level_units_per_metre: f32) -> Self {
        let to_scene =
            Affine3A::from_scale(Vec3::splat(level_units_per_metre.recip())) * game_to_level;
        let to_game = to_scene.inverse();
        Self { to_scene, to_game, turn_to_game: to_game.matrix3 / to_game.matrix3.x_axis.length() }
    }

    /// The scene's metres in one of the game's units.
    pub fn metres_per_unit(&self) -> f32 {
        self.to_scene.matrix3.x_axis.length()
    }
}
