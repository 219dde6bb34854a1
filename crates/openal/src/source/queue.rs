//! The buffers that a source holds.

use std::collections::VecDeque;
use std::sync::Arc;

use roomtone::SoundData;

use crate::buffer::Buffer;
use crate::callback::Callback;
use crate::error::Result;
use crate::format::Format;
use crate::names::Names;

/// A place in a queue. The name 0 holds no buffer, and takes no time.
pub struct Entry {
    pub name: u32,
    pub buffer: Option<Arc<Buffer>>,
    pub frames: u64,
}

impl Entry {
    pub fn new(name: u32, buffers: &Names<Arc<Buffer>>) -> Result<Self> {
        let buffer = buffers.optional(name)?.cloned();
        Ok(Self { name, frames: buffer.as_ref().map_or(0, |buffer| buffer.frames), buffer })
    }

    pub fn format(&self) -> Option<Format> {
        self.buffer.as_ref().map(|buffer| buffer.format)
    }

    /// Lends `take` what the engine is given for it, if anything.
    pub fn with_data<T>(&self, take: impl FnOnce(&SoundData) -> T) -> Option<T> {
        self.buffer.as_ref().filter(|_| self.frames > 0)?.with_data(take)
    }
}

#[derive(Default)]
pub struct Queue {
    entries: VecDeque<Entry>,
    frames: u64,
}

impl Queue {
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The format that all its buffers share.
    pub fn format(&self) -> Option<Format> {
        self.entries.iter().find_map(Entry::format)
    }

    /// The callback and the format of the one buffer that it then holds.
    pub fn callback(&self) -> Option<(&Callback, Format)> {
        let buffer = self.entries.front()?.buffer.as_ref()?;
        Some((buffer.callback.as_ref()?, buffer.format))
    }

    pub fn push(&mut self, entry: Entry) {
        self.frames += entry.frames;
        self.entries.push_back(entry);
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.entries.pop_front().inspect(|entry| self.frames -= entry.frames)
    }

    /// How many entries end by `frame`.
    pub fn count_before(&self, frame: u64) -> usize {
        let ends = self.entries.iter().scan(0, |end, entry| {
            *end += entry.frames;
            Some(*end)
        });
        ends.take_while(|&end| end <= frame).count()
    }
}
