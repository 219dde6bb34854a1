//! A context: a listener, sources and slots, and the engine that is kept in step with them.

use std::num::NonZeroUsize;
use std::thread::{self, ThreadId};

use roomtone::DeviceStatus;

use crate::audio::Audio;
use crate::error::{Error, Result};
use crate::events::Events;
use crate::level::Level;
use crate::listener::{Laws, Listener};
use crate::names::Names;
use crate::slot::Slots;
use crate::source::{Lag, Setting, Source};
use crate::tokens::*;

/// What a game holds as a pointer to a device or a context. It is only ever compared, and is never
/// given out twice, so a wrong or stale one does no harm.
pub type Handle = NonZeroUsize;

pub struct Context {
    pub handle: Handle,
    pub audio: Audio,
    /// How many sources the engine can mix.
    pub capacity: usize,
    pub listener: Listener,
    pub laws: Laws,
    pub level: Level,
    pub sources: Names<Source>,
    pub slots: Slots,
    pub events: Events,
    /// Whether the game has been told that the output is lost.
    is_disconnected: bool,
    /// The sources whose changes have not reached the engine. A name may be stale, or here twice.
    dirty_sources: Vec<u32>,
    /// Whether the listener or the laws have changed.
    pub has_changed: bool,
    /// Whether that was in a way that sources depend on.
    affects_sources: bool,
    is_deferred: bool,
    errors: Vec<(ThreadId, Error)>,
}

impl Context {
    pub fn new(handle: Handle, audio: Audio, capacity: usize) -> Self {
        Self {
            handle,
            audio,
            capacity,
            listener: Listener::default(),
            laws: Laws::default(),
            level: Level::default(),
            sources: Names::default(),
            slots: Slots::default(),
            events: Events::default(),
            is_disconnected: false,
            dirty_sources: Vec::new(),
            has_changed: true,
            affects_sources: false,
            is_deferred: false,
            errors: Vec::new(),
        }
    }

    /// Keeps an error for this thread, unless it has one that it has not read.
    pub fn report(&mut self, error: Error) {
        let thread = thread::current().id();
        if self.errors.iter().all(|&(owner, _)| owner != thread) {
            self.errors.push((thread, error));
        }
    }

    pub fn take_error(&mut self) -> Option<Error> {
        let index = self.errors.iter().position(|&(owner, _)| owner == thread::current().id())?;
        Some(self.errors.swap_remove(index).1)
    }

    /// Marks a source as dirty: its voice is out of date by as much as `lag` says.
    #[inline]
    pub fn touch(&mut self, name: u32, lag: Lag) -> Result {
        let source = self.sources.get_mut(name)?;
        if source.lag == Lag::None {
            self.dirty_sources.push(name);
        }
        source.lag = source.lag.max(lag);
        Ok(())
    }

    /// Notes a change that every source's voice depends on.
    pub fn touch_all(&mut self) {
        (self.has_changed, self.affects_sources) = (true, true);
    }

    /// Whether no source has a voice, or waits for one.
    pub fn is_idle(&self) -> bool {
        let is_due = |&name: &u32| self.sources.get(name).is_ok_and(Source::is_due);
        self.audio.voice_count() == 0 && !self.dirty_sources.iter().any(is_due)
    }

    /// Whether a change waits for [`Self::apply`].
    #[inline]
    pub fn has_pending_changes(&self) -> bool {
        self.has_changed || self.slots.is_dirty(&self.audio) || !self.dirty_sources.is_empty()
    }

    pub fn is_deferred(&self) -> bool {
        self.is_deferred
    }

    /// Starts or ends deferring the changes of properties, as `AL_SOFT_deferred_updates` does.
    pub fn set_deferred(&mut self, is_deferred: bool) {
        self.is_deferred &= is_deferred;
        self.apply();
        self.is_deferred = is_deferred;
    }

    /// Starts or stops raising some kinds of event. What came before they were wanted is not raised.
    pub fn choose_events(&mut self, kinds: &[i32], is_wanted: bool) -> Result {
        if !self.events.wanted.any() {
            self.sources.iter_mut().for_each(|(_, source)| _ = source.take_news(&mut self.audio));
        }
        self.events.choose(kinds, is_wanted)
    }

    /// Raises the events of one source. The name may be stale.
    #[inline]
    pub fn raise_events_of(&mut self, name: u32) {
        if let (true, Ok(source)) = (self.events.wanted.any(), self.sources.get_mut(name)) {
            source.take_news(&mut self.audio).raise(name, &self.events);
        }
    }

    /// Raises the events that the passing of time has brought.
    pub fn raise_events(&mut self) {
        if !self.events.wanted.any() {
            return;
        }
        for (name, source) in self.sources.iter_mut() {
            source.take_news(&mut self.audio).raise(name, &self.events);
        }
        let status = self.audio.device_status();
        let is_disconnected = matches!(status, DeviceStatus::Unavailable { .. });
        if !std::mem::replace(&mut self.is_disconnected, is_disconnected) && is_disconnected {
            self.events.raise(AL_EVENT_TYPE_DISCONNECTED_SOFT, 0, 0, || status.to_string());
        }
    }

    /// Brings the engine up to date. While changes are deferred, it only starts sources.
    pub fn apply(&mut self) {
        let metres_per_unit = self.listener.metres_per_unit(self.level.metres_per_unit());
        let Self { audio, listener, laws, sources, slots, is_deferred, .. } = self;
        if !*is_deferred && std::mem::take(&mut self.has_changed) {
            listener.apply(laws, metres_per_unit, audio);
        }
        if !*is_deferred && slots.is_dirty(audio) {
            self.affects_sources |= slots.apply(audio);
        }
        let setting = Setting { laws, slots: &slots.names, metres_per_unit };
        if !*is_deferred && std::mem::take(&mut self.affects_sources) {
            for (_, source) in sources.iter_mut() {
                source.lag = Lag::All;
                source.apply(&setting, audio);
            }
        }
        self.dirty_sources.retain(|&name| {
            sources.get_mut(name).is_ok_and(|source| {
                if !*is_deferred || source.is_due() {
                    source.apply(&setting, audio);
                }
                source.lag != Lag::None
            })
        });
    }
}
