//! The rules of the calls that make, delete and change a context's objects.

use std::sync::Arc;

use crate::audio::Audio;
use crate::buffer::Buffer;
use crate::context::Context;
use crate::error::{Error, Result, require};
use crate::names::Names;
use crate::shared::Shared;
use crate::slot::SLOTS;
use crate::source::{Lag, Source};
use crate::tokens::*;
use crate::values::{Answer, Given, INTEGERS};

/// The most buffers, filters or effects on a device. A wild count then fails, where it would have
/// used up the machine's memory.
const MOST_OBJECTS: usize = 1 << 22;

#[derive(Clone, Copy)]
pub enum Object {
    Buffer,
    Source,
    Filter,
    Effect,
    Slot,
}

/// All that a call on the current context can reach.
pub struct Scope<'a> {
    pub context: &'a mut Context,
    pub shared: &'a mut Shared,
}

impl Scope<'_> {
    pub fn generate(&mut self, object: Object, count: usize) -> Result<Vec<u32>> {
        fn fresh<T: Default>(names: &mut Names<T>, count: usize, limit: usize) -> Result<Vec<u32>> {
            names.make_room(count, limit)?;
            Ok((0..count).map(|_| names.add(T::default())).collect())
        }
        let Self { context, shared } = self;
        match object {
            Object::Buffer => fresh(&mut shared.buffers, count, MOST_OBJECTS),
            Object::Source => fresh(&mut context.sources, count, shared.sources),
            Object::Filter => fresh(&mut shared.filters, count, MOST_OBJECTS),
            Object::Effect => fresh(&mut shared.effects, count, MOST_OBJECTS),
            Object::Slot => fresh(&mut context.slots.names, count, SLOTS),
        }
    }

    /// The name 0 is a buffer, a filter and an effect: the one that does nothing.
    pub fn exists(&self, object: Object, name: u32) -> bool {
        match object {
            Object::Buffer => self.shared.buffers.optional(name).is_ok(),
            Object::Source => self.context.sources.get(name).is_ok(),
            Object::Filter => self.shared.filters.optional(name).is_ok(),
            Object::Effect => self.shared.effects.optional(name).is_ok(),
            Object::Slot => self.context.slots.names.get(name).is_ok(),
        }
    }

    /// Deletes all or none.
    pub fn delete(&mut self, object: Object, names: &[u32]) -> Result {
        for &name in names {
            require(self.exists(object, name), Error::Name)?;
            let is_in_use = match object {
                Object::Buffer => {
                    self.shared.buffers.get(name).is_ok_and(|it| Arc::strong_count(it) > 1)
                }
                Object::Slot => {
                    self.context.slots.is_target(name)
                        || self.context.sources.iter().any(|(_, source)| source.sends_to(name))
                }
                _ => false,
            };
            require(!is_in_use, Error::Operation)?;
        }
        for &name in names {
            let Context { sources, slots, audio, .. } = self.context;
            match object {
                Object::Buffer => _ = self.shared.buffers.remove(name),
                Object::Source => {
                    _ = sources.remove(name).map(|mut source| source.stop(audio));
                    self.shared.pace.hurry();
                }
                Object::Filter => _ = self.shared.filters.remove(name),
                Object::Effect => _ = self.shared.effects.remove(name),
                Object::Slot => slots.remove(name),
            }
        }
        Ok(())
    }

    #[inline]
    pub fn set(&mut self, object: Object, name: u32, key: i32, given: Given) -> Result {
        let Self { context, shared } = self;
        match object {
            Object::Buffer if key == AL_LOOP_POINTS_SOFT => {
                shared.buffers.get(name)?;
                let points = given.numbers(INTEGERS)?;
                self.idle_buffer(name)?.set_loop_points(points)
            }
            Object::Buffer => shared.buffers.get(name)?.set(key, given),
            Object::Source => {
                let source = context.sources.get_mut(name)?;
                source.set(key, given, shared, &mut context.slots, &mut context.audio)?;
                let is_motion = matches!(key, AL_POSITION | AL_VELOCITY);
                context.touch(name, if is_motion { Lag::Motion } else { Lag::All })
            }
            Object::Filter => shared.filters.get_mut(name)?.set(key, given),
            Object::Effect => shared.effects.get_mut(name)?.set(key, given),
            Object::Slot => context.slots.set(name, key, given, &shared.effects),
        }
    }

    pub fn get(&mut self, object: Object, name: u32, key: i32) -> Result<Answer> {
        let Self { context, shared } = self;
        match object {
            Object::Buffer => shared.buffers.get(name)?.get(key),
            Object::Source => context.sources.get_mut(name)?.get(key, &mut context.audio),
            Object::Filter => shared.filters.get(name)?.get(key),
            Object::Effect => shared.effects.get(name)?.get(key),
            Object::Slot => context.slots.names.get(name)?.get(key),
        }
    }

    pub fn set_listener(&mut self, key: i32, given: Given) -> Result {
        self.context.listener.set(key, given)?;
        if key == AL_METERS_PER_UNIT {
            self.context.touch_all();
        }
        self.context.has_changed = true;
        Ok(())
    }

    /// Fails if a source holds the buffer.
    pub fn idle_buffer(&mut self, name: u32) -> Result<&mut Buffer> {
        Arc::get_mut(self.shared.buffers.get_mut(name)?).ok_or(Error::Operation)
    }

    /// Plays, pauses, stops or rewinds all the sources, or none.
    pub fn command(&mut self, names: &[u32], action: impl Fn(&mut Source, &mut Audio)) -> Result {
        require(names.iter().all(|&name| self.exists(Object::Source, name)), Error::Name)?;
        for &name in names {
            self.context.raise_events_of(name);
            let source = self.context.sources.get_mut(name)?;
            action(source, &mut self.context.audio);
            if source.is_due() {
                self.context.touch(name, Lag::All)?;
            }
            self.context.raise_events_of(name);
        }
        self.shared.pace.hurry();
        Ok(())
    }

    pub fn enqueue(&mut self, source: u32, buffers: &[u32]) -> Result {
        let Context { sources, audio, .. } = self.context;
        sources.get_mut(source)?.enqueue(buffers, &self.shared.buffers, audio)
    }

    pub fn unqueue(&mut self, source: u32, count: usize, take: impl FnMut(u32)) -> Result {
        self.context.raise_events_of(source);
        self.context.sources.get_mut(source)?.unqueue(count, &mut self.context.audio, take)
    }
}
