//! Shares each update's ray budget among one listener's sources.

use std::collections::BinaryHeap;

use glam::{Vec3, Vec3A};

use crate::propagation::Revision;
use crate::{Loss, Propagation};

/// No source is traced again once an update has cast this many rays.
const RAYS: usize = 136;
/// New sources may take this many. After that they get only their direct paths.
const RAYS_FOR_NEW_SOURCES: usize = 1200;

/// A source, as the simulator needs to know it.
#[derive(Clone, Copy, Debug)]
pub struct SoundSource<'a> {
    /// The caller's own number for it, which comes back in [`Traced`].
    pub id: usize,
    /// In metres.
    pub position: Vec3A,
    /// Its weight when rays are shared out, from 10⁻⁴ to 10²: more for a louder source.
    pub importance: f32,
    /// What was last found for it. With none it is new, and is traced before all that are not.
    pub last: Option<&'a Propagation>,
}

/// A source that has had its turn.
#[derive(Clone, Copy, Debug)]
pub struct Traced {
    /// Its [`SoundSource::id`].
    pub id: usize,
    /// What was found.
    pub propagation: Propagation,
    /// Whether the budget allows for [measuring its room](crate::Simulator::room_at).
    pub may_measure_room: bool,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub id: usize,
    pub position: Vec3,
    is_new: bool,
}

#[derive(Default)]
pub struct Schedule {
    turns: Vec<Turn>,
    /// The bits of each turn's priority, which sort as it does, over its inverted index.
    queue: BinaryHeap<u64>,
    /// Cast in this update.
    pub rays: usize,
    /// Cast out of turn since this update began.
    pub unscheduled_rays: usize,
}

impl Schedule {
    /// Begins an update, in which the sources whose propagation is out of date take turns.
    pub fn begin<'a>(
        &mut self,
        sources: impl Iterator<Item = SoundSource<'a>>,
        listener: Vec3A,
        revision: Revision,
    ) {
        let mut queue = std::mem::take(&mut self.queue).into_vec();
        queue.clear();
        self.turns.clear();
        for SoundSource { id, position, importance, last } in sources {
            let staleness = last.map_or(1e9, |it| staleness(it, [listener, position], revision));
            if staleness > 0.0 {
                let priority = (staleness * importance.max(1e-4)).to_bits();
                queue.push(u64::from(priority) << 32 | u64::from(!(self.turns.len() as u32)));
                self.turns.push(Turn { id, position: position.into(), is_new: last.is_none() });
            }
        }
        (self.queue, self.rays, self.unscheduled_rays) = (queue.into(), 0, 0);
    }

    /// The most urgent source that the budget allows for.
    pub fn next(&mut self) -> Option<Turn> {
        let turn = self.turns[!(self.queue.pop()? as u32) as usize];
        (turn.is_new || self.rays < RAYS).then_some(turn)
    }

    pub fn may_measure_room(&self, turn: Turn) -> bool {
        self.rays < if turn.is_new { RAYS_FOR_NEW_SOURCES } else { RAYS / 8 }
    }
}

/// Whether a search for diffraction is allowed once some rays have been `spent`.
pub fn may_diffract(spent: usize) -> bool {
    spent < RAYS_FOR_NEW_SOURCES
}

/// The metres that a propagation's ends have moved, and a like amount for any other change.
#[inline]
fn staleness(last: &Propagation, [listener, source]: [Vec3A; 2], now: Revision) -> f32 {
    let moved = listener.distance(last.ends[0].into()) + source.distance(last.ends[1].into());
    let outdated = match last.revision {
        None => 1.0,
        Some(then) if then.obstacles != now.obstacles => 1.0,
        Some(then) if then.routes != now.routes && last.transmission_loss() != Loss::NONE => 0.05,
        Some(_) => 0.0,
    };
    (moved + outdated).min(1e3)
}
