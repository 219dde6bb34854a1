//! Levels of rectangles, in metres with Y up, and a first-order microphone to stand in them.

use roomtone::{AcousticControls, AcousticMaterial, Units, Up};

use super::*;

/// The octaves that materials are given in.
pub const OCTAVES: [f32; 3] = [250.0, 1_000.0, 4_000.0];
pub const SPEED_OF_SOUND: f32 = 343.0;

pub const ANECHOIC: AcousticMaterial = absorbing(1.0, 0.0);

pub const fn absorbing(absorption: f32, scattering: f32) -> AcousticMaterial {
    AcousticMaterial { absorption: [absorption; 3], scattering, transmission_loss: [120.0; 3] }
}

#[derive(Clone, Default)]
pub struct Built {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<([u32; 3], u32)>,
    materials: Vec<AcousticMaterial>,
}

impl Built {
    /// The rectangle between two corners, which have one coordinate in common.
    pub fn sheet(mut self, low: [f32; 3], high: [f32; 3], material: AcousticMaterial) -> Self {
        let across = (0..3).find(|&axis| low[axis] != high[axis]).unwrap();
        let (mut second, mut fourth) = (low, high);
        (second[across], fourth[across]) = (high[across], low[across]);
        let (first, index) = (self.vertices.len() as u32, self.materials.len() as u32);
        self.vertices.extend([low, second, high, fourth]);
        self.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|it| (it.map(|at| first + at), index)));
        self.materials.push(material);
        self
    }

    /// The six sides of a box.
    pub fn room(self, low: [f32; 3], high: [f32; 3], material: AcousticMaterial) -> Self {
        let sides = (0..3).flat_map(|axis| [(axis, low[axis]), (axis, high[axis])]);
        sides.fold(self, |built, (axis, at)| {
            let (mut low, mut high) = (low, high);
            (low[axis], high[axis]) = (at, at);
            built.sheet(low, high, material)
        })
    }

    /// A wall at x = 0, with a hole. Each rectangle is its least y and z, and its greatest.
    pub fn partition(self, wall: [f32; 4], hole: [f32; 4], material: AcousticMaterial) -> Self {
        let [[floor, back, ceiling, front], [sill, left, lintel, right]] = [wall, hole];
        self.sheet([0.0, floor, back], [0.0, ceiling, left], material)
            .sheet([0.0, floor, right], [0.0, ceiling, front], material)
            .sheet([0.0, floor - 1e-3, left], [0.0, sill, right], material)
            .sheet([0.0, lintel, left], [0.0, ceiling, right], material)
    }

    pub fn level(&self) -> Level {
        let Self { vertices, triangles, materials } = self;
        Level::from_mesh_with_materials(vertices, triangles, materials, Units::metres(Up::Y))
            .unwrap()
    }

    /// With physical controls, for a listener who has stood there for a second, facing -Z.
    pub fn heard_from(&self, position: [f32; 3]) -> Offline {
        let mut audio = engine(Layout::Ambisonic);
        audio.set_acoustics(AcousticControls::PHYSICAL);
        audio.set_level(self.level());
        stand(&mut audio, position);
        (0..60).for_each(|_| drop(render(&mut audio, TICK)));
        audio
    }
}

/// The gain of the omnidirectional channel in the octave round `hertz`, in decibels.
pub fn octave(response: &[Vec<f32>], hertz: f32) -> f32 {
    band_gain(&response[..1], hertz / 2.0_f32.sqrt()..hertz * 2.0_f32.sqrt())
}

/// The mean intensity vector, in the level's axes. It points at the sound, and is 1 for a plane wave.
pub fn direction(response: &[Vec<f32>]) -> glam::Vec3 {
    let with_w =
        |channel: &[f32]| channel.iter().zip(&response[0]).map(|(a, b)| a * b).sum::<f32>();
    let [w, left, up, ahead] = [0, 1, 2, 3].map(|channel| with_w(&response[channel]));
    glam::Vec3::new(-left, up, -ahead) / w
}

pub fn between(response: &[Vec<f32>], from: f32, to: f32) -> Vec<Vec<f32>> {
    let [from, to] = [from, to].map(|seconds| (seconds * SECOND as f32) as usize);
    response.iter().map(|channel| channel[from..to].to_vec()).collect()
}

/// When the largest sample comes, in seconds.
pub fn time_of_peak(channel: &[f32]) -> f32 {
    let at = (0..channel.len()).max_by(|&a, &b| channel[a].abs().total_cmp(&channel[b].abs()));
    at.unwrap() as f32 / SECOND as f32
}
