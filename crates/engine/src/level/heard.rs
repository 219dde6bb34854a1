//! A voice's propagation, as what the mixer is to do.
//!
//! The voice's own lane carries one *main* path, and all others that come from near the same
//! direction. A loud voice's other paths, and its early reflections, become taps.

use arrayvec::ArrayVec;
use glam::{Mat3A, Vec3, Vec3A};
use roomtone_acoustics::{Propagation, SPEED_OF_SOUND, air_absorption};
use roomtone_mixer::{Filter, MAX_TAP_DELAY, MAX_TAPS, Reverberation, Tap, Tone};

use super::Frames;
use super::easing::{Eased, Main};
use crate::space::Bend;
use crate::{Decibels, MAX_LISTENERS, PathKind, PathReport};

/// Paths are merged if the cosine between them is over the first of these (15°), and heard apart
/// if it is under the second (35°).
const APART: [f32; 2] = [0.966, 0.819];
/// A path gets no tap if it has under this share (-20 dB) of the main one's energy. The main path
/// stays so until it has under this share (-10 dB) of the strongest's, which is hysteresis.
const FAINTEST_TAP: f32 = 0.01;
const STAYS_MAIN: f32 = 0.1;
/// In seconds. A path on a tap is at least this late, so that it adds to the main one by energy.
const LEAST_DELAY: f32 = 0.002;

/// The id of the straight line among a voice's paths, which are told from its reflections by a bit.
const STRAIGHT: u32 = 0;
const PATH_BIT: u32 = 1 << 31;

/// A path with no reflection, in the game's coordinates.
#[derive(Clone, Copy)]
struct Path {
    id: u32,
    /// Its first and last corners. The straight line has the source and the listener.
    corners: [Vec3; 2],
    path_difference: f32,
    /// By band, as a share of the free field's.
    energy: Vec3A,
}

/// What each listener hears of a voice.
pub type Hearings = [Option<Box<Heard>>; MAX_LISTENERS];

pub struct Heard {
    propagation: Propagation,
    main_id: u32,
    pub main: Eased,
    /// The paths that are heard apart. Their gains are relative to the free field.
    apart: ArrayVec<Tap, 2>,
    /// The multiplier on losses that all that was worked out with.
    occlusion: f32,
    path_difference: f32,
    reflected: f32,
    /// The scales that the mixer's reverberation and taps were sent with, unless it lacks them.
    sent_reverberation: Option<(Scales, Vec3A)>,
    sent_taps: Option<Scales>,
    /// Whether the mixer has any taps of it.
    pub has_taps: bool,
    /// Whether it was made between updates, only to weigh one voice against another.
    pub is_draft: bool,
    /// Whether this is the first update that has seen it.
    pub is_new: bool,
}

/// What the designer's controls and a voice's own gains make of its reflections, beyond the mixer's
/// [gain](roomtone_mixer::Mix::reflected) on them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scales {
    /// On reflected energy.
    pub reflections: f32,
    /// On the amplitude of a path that has a tap.
    pub paths: f32,
    pub decay: f32,
}

impl Scales {
    /// Whether the two are within a tenth of a decibel or so.
    fn is_near(self, other: Self) -> bool {
        let is_near = |a: f32, b: f32| (a - b).abs() <= 0.03 * a.max(b);
        is_near(self.reflections, other.reflections)
            && is_near(self.paths, other.paths)
            && self.decay == other.decay
    }
}

/// Where the listener and a source are, in the game's coordinates, and the multiplier on the losses
/// between them.
#[derive(Clone, Copy)]
pub struct Situation {
    pub ends: [Vec3; 2],
    pub occlusion: f32,
    pub frames: Frames,
}

impl Heard {
    /// With no easing, as for a voice's first sample.
    pub fn new(propagation: Propagation, situation: Situation) -> Self {
        let mut heard = Self {
            propagation,
            main_id: STRAIGHT,
            main: Eased::new(situation.ends),
            apart: ArrayVec::new(),
            occlusion: situation.occlusion,
            path_difference: 0.0,
            reflected: 0.0,
            sent_reverberation: None,
            sent_taps: None,
            has_taps: false,
            is_draft: false,
            is_new: true,
        };
        heard.retarget(situation);
        heard.main.now = heard.main.target;
        heard
    }

    /// Takes the simulator's news, and says whether it is any.
    pub fn update(
        &mut self,
        propagation: &Propagation,
        has_reverberation: bool,
        situation: Situation,
    ) -> bool {
        let is_news = self.propagation != *propagation;
        if is_news {
            self.propagation.clone_from(propagation);
            self.sent_reverberation.take_if(|_| has_reverberation);
            self.retarget(situation);
        }
        is_news
    }

    /// Follows a change of the multiplier on losses.
    #[inline]
    pub fn follow_occlusion(&mut self, situation: Situation) {
        if situation.occlusion != self.occlusion {
            self.retarget(situation);
        }
    }

    /// Notes that the voice has moved to a slot of which the mixer knows nothing.
    pub fn forget_sent(&mut self) {
        (self.sent_reverberation, self.sent_taps, self.has_taps) = (None, None, false);
    }

    /// Notes that what the mixer has is out of date.
    pub fn resend(&mut self) {
        (self.sent_reverberation, self.sent_taps) = (None, None);
    }

    /// Works out the main path and the taps afresh.
    fn retarget(&mut self, situation: Situation) {
        self.occlusion = situation.occlusion;
        let (paths, listener) = (self.paths(situation), situation.ends[0]);
        let by_energy = |a: &&Path, b: &&Path| a.energy.y.total_cmp(&b.energy.y);
        let strongest = paths.iter().max_by(by_energy).unwrap_or(&paths[0]);
        let last = paths
            .iter()
            .find(|it| it.id == self.main_id && it.energy.y > STAYS_MAIN * strongest.energy.y);
        let main = *last.filter(|_| self.propagation.is_featured).unwrap_or(strongest);
        (self.main_id, self.path_difference) = (main.id, main.path_difference);

        let toward = |path: &Path| (path.corners[0] - listener).normalize_or_zero();
        let (mut energy, mut bent, mut corners) = (Vec3A::ZERO, 0.0, [Vec3::ZERO; 2]);
        self.apart.clear();
        for path in &paths {
            let is_worth_a_tap =
                self.propagation.is_featured && path.energy.y > FAINTEST_TAP * main.energy.y;
            let apart = (APART[0] - toward(path).dot(toward(&main))) / (APART[0] - APART[1]);
            let apart =
                if is_worth_a_tap && path.id != main.id { apart.clamp(0.0, 1.0) } else { 0.0 };
            if apart > 0.0 {
                let delay = (path.path_difference - main.path_difference).abs() / SPEED_OF_SOUND;
                let (direction, gains) = (toward(path).into(), (path.energy * apart).sqrt().into());
                self.apart.push(Tap {
                    id: path.id | PATH_BIT,
                    delay: delay.max(LEAST_DELAY),
                    direction,
                    gains,
                });
            }
            let merged = path.energy * (1.0 - apart);
            energy += merged;
            if path.id != STRAIGHT {
                bent += merged.y;
                corners = [0, 1].map(|end| corners[end] + path.corners[end] * merged.y);
            }
        }
        let bend = match bent.is_normal() {
            true => Bend { corners: corners.map(|it| it / bent), share: bent / energy.y },
            false => Bend { share: 0.0, ..self.main.now.bend },
        };
        if self.main.now.bend.share == 0.0 {
            self.main.now.bend.corners = bend.corners;
        }

        let Propagation { distance, surface, reflections, reverberation, .. } = &self.propagation;
        let taps: Vec3A = reflections.iter().map(|it| Vec3A::from(it.energy)).sum();
        let reflected = (Vec3A::from(reverberation.energy()) + taps) * Vec3A::from(*surface);
        self.reflected = reflected.max_element();
        // A hidden source still excites the room by whatever reaches it, reflected or not.
        let reaches: Vec3A = paths.iter().map(|path| path.energy).sum();
        let reaches = (reaches + reflected * distance.max(1.0).powi(2)).min((*surface).into());
        self.main.target = Main { gains: energy.sqrt(), send: reaches.sqrt(), bend };
        self.sent_taps = None;
    }

    /// The straight line, and then the diffracted paths.
    fn paths(
        &self,
        Situation { ends: [listener, source], occlusion, frames }: Situation,
    ) -> ArrayVec<Path, 3> {
        let Propagation { distance, transmission, diffraction, surface, .. } = &self.propagation;
        let scaled = |energy: [f32; 3]| match occlusion {
            1.0 => Vec3A::from(energy),
            _ => Vec3A::from(energy).powf(occlusion),
        };
        let shared = Vec3A::from(air_absorption(*distance)) * scaled(*surface);
        let mut left = 1.0 - scaled(*transmission);
        let energy = (1.0 - left).max(scaled(*transmission)) * shared;
        let mut paths = ArrayVec::new();
        paths.push(Path {
            id: STRAIGHT,
            corners: [source, listener],
            path_difference: 0.0,
            energy,
        });
        for path in diffraction {
            let share = scaled(path.energy).min(left);
            left -= share;
            let corners =
                [path.arrival, path.departure].map(|it| frames.to_game.transform_point3(it.into()));
            paths.push(Path {
                id: path.id,
                corners,
                path_difference: path.path_difference,
                energy: share * shared,
            });
        }
        paths
    }

    /// The main path's gain at 1 kHz.
    #[inline]
    pub fn gain(&self) -> f32 {
        self.main.now.gains.y
    }

    #[inline]
    pub fn tone(&self) -> Tone {
        let [low, _, high] = (self.main.now.gains / self.gain().max(1e-9)).into();
        // Within a quarter of a decibel is flat, which costs the mixer nothing.
        let is_flat = (low - 1.0).abs().max((high - 1.0).abs()) <= 0.03;
        if is_flat { Tone::FLAT } else { Tone { low, high } }
    }

    #[inline]
    pub fn bend(&self) -> Option<&Bend> {
        Some(&self.main.now.bend).filter(|bend| bend.share > 0.0)
    }

    /// What the level does to a send into one of the engine's or the game's reverbs.
    #[inline]
    pub fn send(&self) -> Filter {
        let [_, gain, treble] = self.main.now.send.into();
        let high = treble / gain.max(1e-9);
        Filter { gain, high: if high < 0.97 { high } else { 1.0 }, low: 1.0 }
    }

    /// Metres along the main path, beyond the straight line.
    pub fn path_difference(&self) -> f32 {
        self.path_difference
    }

    /// All its reflected energy in its strongest band, where direct sound from 1 m is 1.
    #[inline]
    pub fn reflected(&self) -> f32 {
        self.reflected
    }

    /// Each path that carries any of it.
    pub fn report(&self, situation: Situation) -> Vec<PathReport> {
        let Propagation { distance, transmission, reflections, .. } = &self.propagation;
        let straight =
            if *transmission == [1.0; 3] { PathKind::Direct } else { PathKind::Transmitted };
        let report = |kind, energy: Vec3A, from: Vec3, path_difference| {
            let gains = energy.sqrt().to_array().map(Decibels::from_gain);
            (energy.y > 0.0).then_some(PathReport {
                kind,
                gains,
                from: from.into(),
                path_difference,
            })
        };
        let paths = self.paths(situation).into_iter().filter_map(|it| {
            let kind = if it.id == STRAIGHT { straight } else { PathKind::Diffracted };
            report(kind, it.energy, it.corners[0], it.path_difference)
        });
        let reflections = reflections.iter().filter_map(|it| {
            let image = situation.frames.to_game.transform_point3(it.image.into());
            let energy = Vec3A::from(it.energy) * distance.max(1.0).powi(2);
            report(PathKind::Reflected, energy, image, it.delay * SPEED_OF_SOUND)
        });
        paths.chain(reflections).collect()
    }

    /// Its reverberation, if the mixer lacks it. `tone` is a gain in each band, and `turn` takes the
    /// scene's directions to the mixer's.
    #[inline]
    pub fn take_reverberation(
        &mut self,
        scales: Scales,
        tone: Vec3A,
        turn: impl FnOnce() -> Mat3A,
    ) -> Option<Reverberation> {
        let scales = Scales { paths: 0.0, ..scales };
        if self.sent_reverberation.is_some_and(|sent| sent.0.is_near(scales) && sent.1 == tone) {
            return None;
        }
        self.sent_reverberation = Some((scales, tone));
        let Propagation { reverberation, surface, .. } = &self.propagation;
        let (all, late) = (Vec3A::from(reverberation.energy()), Vec3A::from(reverberation.late));
        let mut late_share = late / all.max(Vec3A::splat(1e-30));
        if scales.decay != 1.0 {
            // A slower decay leaves more of the same energy for after the first 50 ms.
            late_share = late_share.powf(scales.decay.recip());
        }
        let all = all * Vec3A::from(*surface) * tone * tone * scales.reflections;
        let turn = turn();
        let turned = |direction: [f32; 3]| (turn * Vec3A::from(direction)).into();
        Some(Reverberation {
            early: (all * (1.0 - late_share)).into(),
            late: (all * late_share).into(),
            decay_time: reverberation.decay_time.map(|it| (it * scales.decay).clamp(0.1, 20.0)),
            early_direction: turned(reverberation.early_direction),
            late_direction: turned(reverberation.late_direction),
        })
    }

    /// Its taps, if the mixer lacks them.
    #[inline]
    pub fn take_taps(
        &mut self,
        scales: Scales,
        listener: Vec3,
        frames: &Frames,
    ) -> Option<ArrayVec<Tap, MAX_TAPS>> {
        let wants_taps = !self.apart.is_empty() || !self.propagation.reflections.is_empty();
        if !wants_taps && !self.has_taps || self.sent_taps.is_some_and(|sent| sent.is_near(scales))
        {
            return None;
        }
        let paths = self
            .apart
            .iter()
            .map(|tap| Tap { gains: tap.gains.map(|it| it * scales.paths), ..*tap });
        let scale = Vec3A::from(self.propagation.surface) * scales.reflections;
        let reflections = self.propagation.reflections.iter().map(|it| Tap {
            id: it.id & !PATH_BIT,
            delay: (it.delay - self.path_difference / SPEED_OF_SOUND).max(0.0),
            direction: (frames.to_game.transform_point3(it.image.into()) - listener)
                .normalize_or(Vec3::X)
                .into(),
            gains: (Vec3A::from(it.energy) * scale).sqrt().into(),
        });
        let is_heard = |tap: &Tap| tap.delay <= MAX_TAP_DELAY && tap.gains[1] > 0.0;
        let taps = ArrayVec::from_iter(paths.chain(reflections).filter(is_heard));
        (self.sent_taps, self.has_taps) = (Some(scales), !taps.is_empty());
        Some(taps)
    }
}
