//! EFX's effect slots, each of which is one of the engine's reverbs or a bus with inserts.

mod rack;

use roomtone::{Bus, Engine, Layout, Reverb, ReverbParams};

use crate::audio::Audio;
use crate::effect::Effect;
use crate::error::{Error, Result, require};
use crate::names::Names;
use crate::tokens::*;
use crate::values::{Answer, FLOATS, Given, UNIT};
use rack::Rack;

/// How many a context may have.
pub const SLOTS: usize = 64;

pub struct Slot {
    /// The name of the effect that `effect` was copied from, which may have gone since.
    effect_name: u32,
    effect: Effect,
    gain: f32,
    is_automatic: bool,
    /// The name of the slot that takes its output, or 0.
    target: u32,
    /// Whether it has been put to a use that none of the engine's reverbs has: being a target, having one,
    /// or taking more of a source's sends than they can. Those reverbs are the cheaper to send to.
    needs_bus: bool,
    host: Option<Host>,
    is_dirty: bool,
    /// As of when the engine was last brought up to date.
    pub destination: Option<Destination>,
}

enum Host {
    Reverb(Reverb),
    Rack(Rack),
}

/// Where a send to a slot goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// With whether the send follows the source's distance.
    Reverb(Reverb, bool),
    /// The same, for a reverb on a bus.
    ReverbBus(Bus, ReverbParams, bool),
    /// With the send's focus.
    Bus(Bus, f32),
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            effect_name: 0,
            effect: Effect::default(),
            gain: 1.0,
            is_automatic: true,
            target: 0,
            needs_bus: false,
            host: None,
            is_dirty: false,
            destination: None,
        }
    }
}

impl Slot {
    pub fn get(&self, key: i32) -> Result<Answer> {
        Ok(match key {
            AL_EFFECTSLOT_EFFECT => Answer::integer(self.effect_name),
            AL_EFFECTSLOT_GAIN => Answer::new(FLOATS, [self.gain]),
            AL_EFFECTSLOT_AUXILIARY_SEND_AUTO => Answer::integer(self.is_automatic),
            AL_EFFECTSLOT_TARGET_SOFT => Answer::integer(self.target),
            _ => return Err(Error::Enum),
        })
    }

    fn bus(&self) -> Option<Bus> {
        if let Some(Host::Rack(rack)) = &self.host { Some(rack.bus) } else { None }
    }

    /// Gives it a host that suits its effect, and that host the effect's parameters and `gain`. A host
    /// that it is done with is retired.
    fn refit(&mut self, gain: f32, retired: &mut Vec<Host>, engine: &mut Audio) {
        let reverb = self.effect.reverb().filter(|_| !self.needs_bus);
        let shared = reverb.and_then(|params| match self.host {
            Some(Host::Reverb(reverb)) => Some((reverb, params)),
            Some(Host::Rack(ref rack)) if rack.fits(&self.effect.design(engine.format())) => None,
            _ => engine.add_reverb(params).map(|reverb| (reverb, params)),
        });
        let old = self.host.take();
        if let Some((reverb, params)) = shared {
            engine.set_reverb(reverb, params);
            engine.set_reverb_gain(reverb, gain);
            retired.extend(old.filter(|it| matches!(it, Host::Rack(_))));
            self.host = Some(Host::Reverb(reverb));
        } else if self.effect.is_null() {
            retired.extend(old);
        } else {
            let design = self.effect.design(engine.format());
            self.host = match old {
                Some(Host::Rack(rack)) if rack.fits(&design) => {
                    rack.tune(&design, gain, engine);
                    Some(Host::Rack(rack))
                }
                _ => {
                    retired.extend(old);
                    Rack::new(design, gain, engine).map(Host::Rack)
                }
            };
        }
        // The engine has no room while those that were just retired fade out. It will have in 5 ms.
        self.is_dirty = self.host.is_none() && !self.effect.is_null();
    }

    fn find_destination(&self) -> Option<Destination> {
        Some(match (self.host.as_ref()?, self.effect.reverb()) {
            (Host::Reverb(reverb), _) => Destination::Reverb(*reverb, self.is_automatic),
            (Host::Rack(rack), Some(params)) => {
                Destination::ReverbBus(rack.bus, params, self.is_automatic)
            }
            (Host::Rack(rack), None) => Destination::Bus(rack.bus, self.effect.focus()),
        })
    }
}

/// A context's slots.
#[derive(Default)]
pub struct Slots {
    pub names: Names<Slot>,
    retired: Vec<Host>,
    /// The rate and layout that their effects were designed for.
    format: Option<(u32, Layout)>,
    is_dirty: bool,
}

impl Slots {
    pub fn set(&mut self, name: u32, key: i32, given: Given, effects: &Names<Effect>) -> Result {
        let slot = self.names.get_mut(name)?;
        match key {
            AL_EFFECTSLOT_EFFECT => {
                let [effect] = given.names()?;
                slot.effect = effects.optional(effect)?.copied().unwrap_or_default();
                slot.effect_name = effect;
            }
            AL_EFFECTSLOT_GAIN => slot.gain = given.number(FLOATS, UNIT)?,
            AL_EFFECTSLOT_AUXILIARY_SEND_AUTO => slot.is_automatic = given.flag()?,
            AL_EFFECTSLOT_TARGET_SOFT => self.set_target(name, given.names::<1>()?[0])?,
            _ => return Err(Error::Enum),
        }
        (self.names.get_mut(name)?.is_dirty, self.is_dirty) = (true, true);
        Ok(())
    }

    fn set_target(&mut self, name: u32, target: u32) -> Result {
        self.names.optional(target)?;
        let mut chain =
            std::iter::successors(Some(target), |&it| Some(self.names.get(it).ok()?.target));
        require(chain.all(|it| it != name), Error::Operation)?;
        self.names.get_mut(name)?.target = target;
        if target != 0 {
            self.require_bus(name);
            self.require_bus(target);
        }
        Ok(())
    }

    /// The name may be 0.
    pub fn require_bus(&mut self, name: u32) {
        if let Ok(slot) = self.names.get_mut(name) {
            slot.is_dirty |= !std::mem::replace(&mut slot.needs_bus, true);
            self.is_dirty |= slot.is_dirty;
        }
    }

    pub fn is_target(&self, name: u32) -> bool {
        self.names.iter().any(|(_, slot)| slot.target == name)
    }

    pub fn remove(&mut self, name: u32) {
        self.retired.extend(self.names.remove(name).and_then(|slot| slot.host));
        self.is_dirty = true;
    }

    /// Whether a change waits for [`Self::apply`].
    #[inline]
    pub fn is_dirty(&self, audio: &Audio) -> bool {
        self.is_dirty || self.format != Some(audio.format())
    }

    /// Brings the engine up to date, and says whether any slot's destination has changed.
    pub fn apply(&mut self, engine: &mut Audio) -> bool {
        let is_new_format = self.format.replace(engine.format()) != Some(engine.format());
        self.release_reverbs(engine);
        let links = Vec::from_iter(self.names.iter().map(|(name, slot)| (name, slot.target)));
        let (mut has_moved, mut moves) = (false, Vec::new());
        for &(name, target) in &links {
            // A slot with no effect passes nothing on.
            let is_heard = self.names.get(target).map_or(true, |it| !it.effect.is_null());
            let Ok(slot) = self.names.get_mut(name) else { continue };
            if slot.is_dirty || target != 0 || is_new_format {
                slot.refit(if is_heard { slot.gain } else { 0.0 }, &mut self.retired, engine);
                let destination = slot.find_destination();
                has_moved |= std::mem::replace(&mut slot.destination, destination) != destination;
            }
        }
        for (name, target) in links {
            let bus_of = |name| self.names.get(name).ok().and_then(Slot::bus);
            let parent = bus_of(target).unwrap_or(Bus::Master);
            // By way of the master, so that two that swap places never make a cycle.
            if let Some(bus) = bus_of(name).filter(|&it| engine.bus_parent(it) != Some(parent)) {
                _ = engine.set_bus_parent(bus, Bus::Master);
                moves.push((bus, parent));
            }
        }
        moves.into_iter().for_each(|(bus, parent)| _ = engine.set_bus_parent(bus, parent));
        // Only now, since a bus takes those that are under it with it.
        self.retired.drain(..).for_each(|host| host.release(engine));
        self.is_dirty = self.names.iter().any(|(_, slot)| slot.is_dirty);
        has_moved
    }

    /// Gives back those of deleted slots, for new slots to take.
    fn release_reverbs(&mut self, engine: &mut Engine) {
        self.retired
            .extract_if(.., |it| matches!(it, Host::Reverb(_)))
            .for_each(|host| host.release(engine));
    }
}

impl Host {
    fn release(self, engine: &mut Engine) {
        match self {
            Self::Reverb(reverb) => {
                engine.set_reverb_gain(reverb, 0.0);
                engine.remove_reverb(reverb);
            }
            Self::Rack(rack) => engine.remove_bus(rack.bus, roomtone::Tween::INSTANT),
        }
    }
}
