//! Reverbs for rooms other than the listener's. Rooms with one preset share one.

use glam::{Vec3, Vec3A};
use roomtone_mixer::ReverbParams;
use roomtone_zones::Preset;

use crate::rooms::Reverbs;
use crate::space::Ears;
use crate::{Reverb, Room};

/// Even a keyhole's reverb is not quite a point.
const SHARPEST: f32 = 0.9;
/// Nearer than this many metres, an opening is all round the listener.
const IN_THE_OPENING: f32 = 1.0;
/// A pan is sent again once it has moved this far.
const PAN_STEP: f32 = 0.02;

struct NextRoom {
    preset: Preset,
    reverb: Reverb,
    /// Seconds until its tail has surely gone, if nothing more is sent.
    tail_left: f32,
    /// The same, just after a sound.
    tail: f32,
    /// Where it is heard from, in the game's coordinates, and how sharply.
    opening: Vec3,
    focus: f32,
    /// Sums over this update's voices, each weighted by its energy.
    energy: f32,
    toward: Vec3A,
    distance: f32,
}

#[derive(Default)]
pub struct NextRooms(Vec<NextRoom>);

impl NextRooms {
    /// The reverb for a preset, if there is one or one can be had.
    pub fn reverb(&mut self, preset: Preset, reverbs: &mut Reverbs) -> Option<Reverb> {
        if let Some(room) = self.0.iter().find(|room| room.preset == preset) {
            return Some(room.reverb);
        }
        let reverb = reverbs.claim()?;
        let (opening, focus, energy, toward, distance) = Default::default();
        self.0.push(NextRoom {
            preset,
            reverb,
            tail_left: 0.0,
            tail: 1.5 * Room::from(preset).reverb.decay_time,
            opening,
            focus,
            energy,
            toward,
            distance,
        });
        Some(reverb)
    }

    /// Counts a voice that sends to a reverb, from an opening at some `offset` from the listener.
    #[inline]
    pub fn hear(&mut self, reverb: Reverb, gain: f32, offset: Vec3A, narrowness: f32) {
        if let Some(room) = self.0.iter_mut().find(|room| room.reverb == reverb) {
            let (energy, (direction, distance)) = (gain * gain, offset.normalize_and_length());
            room.energy += energy;
            room.toward += direction * narrowness * energy;
            room.distance += distance * energy;
            room.tail_left = room.tail;
        }
    }

    /// Gives back those that have decayed, and gives the parameters that the others should have.
    /// A tail stays at its opening after its sound has ended, however the listener turns.
    pub fn settle(
        &mut self,
        seconds: f32,
        ears: &Ears,
        reverbs: &mut Reverbs,
    ) -> Vec<(Reverb, ReverbParams)> {
        self.0.retain(|room| room.tail_left >= 0.0 || !reverbs.release(room.reverb));
        let settle = |room: &mut NextRoom| {
            let energy = std::mem::take(&mut room.energy);
            let (toward, distance) =
                (std::mem::take(&mut room.toward), std::mem::take(&mut room.distance));
            if energy.is_normal() {
                let (direction, focus) = Vec3::from(toward / energy).normalize_and_length();
                (room.opening, room.focus) = (ears.position + direction * distance / energy, focus);
            }
            room.tail_left -= seconds;
            let (direction, distance) = (room.opening - ears.position).normalize_and_length();
            let nearness = (distance * ears.metres_per_unit / IN_THE_OPENING).min(1.0);
            let Vec3 { x: ahead, y: left, z: up } = ears.from_world * direction;
            let pan = Vec3::new(-left, up, ahead) * SHARPEST * room.focus * nearness;
            let sent = reverbs.params(room.reverb).map_or(Vec3::ZERO, |it| it.late_pan.into());
            let pan = if pan.distance(sent) > PAN_STEP { pan } else { sent }.into();
            let plain = Room::from(room.preset).reverb;
            (room.reverb, ReverbParams { reflections_pan: pan, late_pan: pan, ..plain })
        };
        self.0.iter_mut().map(settle).collect()
    }

    /// Gives back the one that has least tail left, and says whether there was one.
    pub fn give_way(&mut self, reverbs: &mut Reverbs) -> bool {
        self.0.sort_by(|a, b| b.tail_left.total_cmp(&a.tail_left));
        self.0.pop().is_some_and(|room| reverbs.release(room.reverb))
    }
}
