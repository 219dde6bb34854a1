//! Keeps a scene precise wherever it is set.

use roomtone_level::Affine3A;

use super::Track;

/// Within this many units of zero, an `f32` has steps of under a hundredth of a unit. It takes in
/// the whole of any Quake III map.
const NEAR: f64 = 65_536.0;

/// The point of a scene's file that is the engine's zero.
///
/// The engine's positions are `f32`s, whose steps are a whole unit at ten million. A file's are
/// `f64`s, so a far scene is moved to the engine's zero before they are rounded.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Origin([f32; 3]);

impl Origin {
    /// On each axis, the nearest that the listener comes to zero, unless that is [`NEAR`]. So no
    /// point of the listener's path loses precision.
    pub fn near(listener: &Track) -> Self {
        Self(std::array::from_fn(|axis| {
            let values = || listener.values().map(|point| point[axis]);
            let (least, most) =
                (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
            Some(0.0_f64.clamp(least, most)).filter(|it| it.abs() > NEAR).unwrap_or(0.0) as f32
        }))
    }

    /// A file's point, in the engine's coordinates.
    pub fn point(self, point: [f64; 3]) -> [f32; 3] {
        self.subtract(point).map(|axis| axis as f32)
    }

    /// A file's path, in the engine's coordinates.
    pub fn track(self, track: Track) -> Track {
        track.map(|point| self.subtract(point))
    }

    /// From the engine's coordinates back to the file's, which its level and zones are in.
    pub fn to_file(self) -> Affine3A {
        Affine3A::from_translation(self.0.into())
    }

    fn subtract(self, point: [f64; 3]) -> [f64; 3] {
        std::array::from_fn(|axis| point[axis] - f64::from(self.0[axis]))
    }
}
