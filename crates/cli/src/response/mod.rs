//! The impulse response between two places in a level, as the engine renders it.
//!
//! ```text
//! plot      its decay curves, as a picture
//! measures  decay times, level and clarity in an octave band
//! ```

mod measures;
mod plot;

use anyhow::Result;
pub use measures::Band;
pub use plot::plot;
use roomtone::{
    AcousticControls, Axes, Config, Engine, Layout, Level, Listener, Offline, PathReport, Play,
    SoundData, Up,
};
use roomtone_acoustics::{BANDS, SPEED_OF_SOUND};
use roomtone_level::Vec3;

use crate::console::Progress;
use crate::scene::RATE;

const BLOCK: usize = 480;
/// Frames for which the source is silent, while the simulation settles.
const SETTLING: usize = 2 * RATE as usize;
const CLICK: f32 = 0.5;
const QUALITY: f32 = 8.0;
/// It ends once this many frames have under this share of its energy, and every path has arrived.
const LULL: usize = RATE as usize / 4;
const FAINTEST: f32 = 1e-8;
const LONGEST_TAIL: usize = 30 * RATE as usize;
/// Further than this, in metres, sound is lost in the air.
const FURTHEST: f32 = 10_000.0;

/// W, Y, Z and X.
type Frame = [f32; 4];

pub struct Response {
    /// From when the sound is made. Direct sound from 1 m in a free field has a gain of 1.
    pub frames: Vec<Frame>,
    /// That direct sound, by which each band's level is calibrated.
    reference: Vec<Frame>,
    pub paths: Vec<PathReport>,
    /// From the listener to the source.
    pub metres: f32,
}

impl Response {
    /// With the [physical](AcousticControls::PHYSICAL) controls, for a listener who faces the source.
    pub fn render(level: &Level, ends: [[f32; 3]; 2], are_doors_open: bool) -> Result<Self> {
        let ([position, source], units) = (ends, level.units());
        let offset = Vec3::from(source) - Vec3::from(position);
        let metres = offset.length() / units.per_metre;
        anyhow::ensure!(
            metres <= FURTHEST,
            "the source is {metres:.0} m away, and the limit is {FURTHEST} m"
        );
        let (axes, up) = match units.up {
            Up::Y => (Axes::RightHandedYUp, Vec3::Y),
            Up::Z => (Axes::RightHandedZUp, Vec3::Z),
        };
        let mut config =
            Config { axes, units_per_metre: units.per_metre, limiter: false, ..Config::default() };
        (config.output.rate, config.output.layout) = (Some(RATE), Some(Layout::Ambisonic));
        config.attenuation.max_metres = FURTHEST;
        let (reference, _) =
            click(Engine::offline(config.clone()), [units.per_metre, 0.0, 0.0], 1.0)?;

        let mut engine = Engine::offline(config);
        let forward = offset.reject_from(up).normalize_or(Vec3::X).into();
        engine.set_listener(Listener { position, forward, up: up.into(), velocity: [0.0; 3] });
        engine.set_acoustics(AcousticControls::PHYSICAL);
        engine.set_acoustic_quality(QUALITY);
        engine.set_level(level.clone());
        for door in level.doors().iter().filter(|_| are_doors_open) {
            let door = engine.door(door.model);
            engine.set_openness(door, 1.0);
        }
        let (rendered, paths) = click(engine, source, metres)?;

        // The click is where the free field has it, once the sound has had time to get there.
        let peak = (0..reference.len())
            .max_by(|&a, &b| reference[a][0].total_cmp(&reference[b][0]))
            .unwrap_or(0);
        let gain = reference.iter().map(|frame| frame[0]).sum::<f32>().recip();
        let flight = (metres / SPEED_OF_SOUND * RATE as f32).round() as usize;
        let scaled =
            |frames: Vec<Frame>| frames.into_iter().map(move |frame| frame.map(|it| it * gain));
        let frames =
            std::iter::repeat_n([0.0; 4], flight).chain(scaled(rendered)).skip(peak).collect();
        Ok(Self { frames, reference: scaled(reference).collect(), paths, metres })
    }

    /// What an omnidirectional microphone finds in each of the [`BANDS`].
    pub fn bands(&self) -> [Band; 3] {
        let [samples, reference] = [&self.frames, &self.reference]
            .map(|it| Vec::from_iter(it.iter().map(|frame| frame[0].into())));
        BANDS.map(|centre| Band::measure(&samples, &reference, centre.into()))
    }
}

/// What is heard of a click, from a block before it is made, and its paths.
fn click(
    mut engine: Offline,
    position: [f32; 3],
    metres: f32,
) -> Result<(Vec<Frame>, Vec<PathReport>)> {
    let mut samples = vec![0.0; SETTLING + LULL];
    samples[SETTLING] = CLICK;
    let sound = engine.add_sound(SoundData::from_samples(RATE, 1, &samples)?);
    let voice = engine.play(sound, Play::at(position));
    let (mut progress, mut block) =
        (Progress::new("simulating", SETTLING as u64), [[0.0; 4]; BLOCK]);
    for done in (BLOCK..SETTLING).step_by(BLOCK) {
        engine.update();
        engine.render(block.as_flattened_mut());
        progress.set(done as u64);
    }
    let paths = engine.inspect(voice).map(|report| report.paths).unwrap_or_default();
    let longest = paths.iter().map(|path| path.path_difference).fold(metres.min(1.0), f32::max);
    let shortest = (longest / SPEED_OF_SOUND * RATE as f32) as usize + LULL;

    let energy = |frames: &[Frame]| frames.iter().map(|frame| frame[0].powi(2)).sum::<f32>();
    let (mut frames, mut whole) = (Vec::new(), 0.0);
    while frames.len() < shortest
        || frames.len() < shortest + LONGEST_TAIL
            && energy(&frames[frames.len() - LULL..]) > FAINTEST * whole
    {
        engine.update();
        engine.render(block.as_flattened_mut());
        whole += energy(&block);
        frames.extend(block);
    }
    Ok((frames, paths))
}
