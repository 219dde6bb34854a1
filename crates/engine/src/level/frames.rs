use glam::{Affine3A, Mat3, Mat3A, Vec3, Vec3A};
use roomtone_acoustics::AcousticScene;

/// The transforms between the game's coordinates and the simulator's, which are metres with Z up.
#[derive(Clone, Copy)]
pub struct Frames {
    from_game: Affine3A,
    pub to_game: Affine3A,
    /// The game's units in one of the simulator's metres.
    pub scale: f32,
    /// Turns a vector as `to_game` does, and keeps its length.
    pub turn_to_game: Mat3A,
    /// From the simulator's to the level's own, which are those of its zones.
    pub to_level: Mat3,
}

impl Frames {
    /// A position goes through the game's level transform, and then through the level's units.
    pub fn new(game_to_level: Affine3A, scene: &AcousticScene) -> Self {
        let from_game = Affine3A::from_mat3(scene.frame()) * game_to_level;
        let (to_game, to_level) = (from_game.inverse(), scene.frame().inverse());
        let scale = to_game.matrix3.x_axis.length();
        Self { from_game, to_game, scale, turn_to_game: to_game.matrix3 / scale, to_level }
    }

    /// One of the game's points, in the simulator.
    #[inline]
    pub fn point(&self, point: Vec3) -> Vec3A {
        self.from_game.transform_point3a(point.into())
    }

    /// One of the game's offsets, in the simulator.
    pub fn vector(&self, vector: Vec3) -> Vec3 {
        self.from_game.transform_vector3(vector)
    }
}
