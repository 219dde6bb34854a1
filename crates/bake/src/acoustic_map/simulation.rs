//! The reverb at a probe, and how loud a source is at each.

use glam::{Affine3A, Vec3};
use roomtone_acoustics::{Listener, Propagation, Scene, Source, air_absorption};

/// A probe's own reverb needs few rays, since all of them begin there. A source's must reach far.
const PROBE_QUALITY: f32 = 0.125;
const SOURCE_QUALITY: f32 = 2.0;
/// Late reverb that is 30 dB under the direct sound, as in the open, has no decay time to speak of.
const FAINTEST_TAIL: f32 = 1e-3;

pub struct Simulator<'a> {
    pub scene: &'a Scene,
    /// From the map's coordinates.
    pub to_scene: Affine3A,
}

impl Simulator<'_> {
    /// The decay times and the reflected energy at 1 kHz, of a source that is at the ear.
    pub fn reverb(&self, ear: Vec3) -> (Option<[f32; 3]>, f32) {
        let mut source = Source::new(self.point(ear), 0.0);
        self.listener(ear, PROBE_QUALITY).start(self.scene, &mut source);
        let reverb = source.propagation().reverberation;
        (
            (reverb.late[1] > FAINTEST_TAIL).then_some(reverb.decay_time),
            reflected(source.propagation()),
        )
    }

    /// A source's energy at each ear, at 1 kHz. By reciprocity, one listener at the source does for all.
    pub fn coverage(&self, source: Vec3, ears: &[Vec3]) -> Vec<f32> {
        let listener = self.listener(source, SOURCE_QUALITY);
        let energy = |&ear: &Vec3| {
            let mut source = Source::new(self.point(ear), 0.0);
            listener.start(self.scene, &mut source);
            let all @ Propagation { distance, transmission, diffraction, surface, .. } =
                source.propagation();
            let share =
                transmission[1] + diffraction.iter().map(|path| path.energy[1]).sum::<f32>();
            let direct = share * air_absorption(*distance)[1] / distance.max(1.0).powi(2);
            (direct + reflected(all)) * surface[1]
        };
        ears.iter().map(energy).collect()
    }

    /// One who has stood still until it has all its rays.
    fn listener(&self, ear: Vec3, quality: f32) -> Listener {
        let mut listener = Listener::default();
        listener.set_quality(quality);
        while listener.simulate(self.scene, self.point(ear), &mut [], 1.0) {}
        listener
    }

    fn point(&self, point: Vec3) -> [f32; 3] {
        self.to_scene.transform_point3(point).into()
    }
}

fn reflected(Propagation { reverberation, reflections, .. }: &Propagation) -> f32 {
    reverberation.energy()[1] + reflections.iter().map(|it| it.energy[1]).sum::<f32>()
}
