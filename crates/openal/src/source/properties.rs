//! Setting and reading a source's properties. Those that only shape its sound are passed on.

use std::sync::Arc;

use super::settings::REVERB_SENDS;
use super::{Entry, Kind, Queue, Source, State};
use crate::audio::Audio;
use crate::error::{Error, Result, require};
use crate::shared::Shared;
use crate::slot::Slots;
use crate::tokens::*;
use crate::values::{ANY, Answer, Given, INTEGERS, Type};

impl Source {
    pub fn set(
        &mut self,
        key: i32,
        given: Given,
        shared: &Shared,
        slots: &mut Slots,
        engine: &mut Audio,
    ) -> Result {
        let gains = |name| Ok(shared.filters.optional(name)?.copied().unwrap_or_default().gains);
        match key {
            AL_BUFFER => {
                let [name] = given.names()?;
                require(self.catch_up(engine).is_none(), Error::Operation)?;
                // A callback cannot serve two sources.
                let buffer = shared.buffers.optional(name)?.filter(|it| it.callback.is_some());
                let is_own = self.queue.entries().front().is_some_and(|it| it.name == name);
                require(
                    is_own || buffer.is_none_or(|it| Arc::strong_count(it) == 1),
                    Error::Operation,
                )?;
                let entry = Entry::new(name, &shared.buffers)?;
                (self.queue, self.kind) = (Queue::default(), Kind::Undetermined);
                if name != 0 {
                    self.queue.push(entry);
                    self.kind = Kind::Static;
                }
            }
            AL_LOOPING => {
                let is_looping = given.flag()?;
                self.catch_up(engine);
                self.is_looping = is_looping;
                engine.set_looping(self.voice(), is_looping);
            }
            AL_SEC_OFFSET | AL_SAMPLE_OFFSET | AL_BYTE_OFFSET => {
                let [value] = given.numbers(ANY)?;
                require(value.is_finite(), Error::Value)?;
                self.seek(key, value, engine)?;
            }
            AL_DIRECT_FILTER => self.settings.direct = gains(given.names::<1>()?[0])?,
            AL_AUXILIARY_SEND_FILTER => {
                let [slot, send, filter] = given.names()?;
                slots.names.optional(slot)?;
                require((send as usize) < shared.sends, Error::Value)?;
                self.settings.sends[send as usize] = (slot, gains(filter)?);
                if send as usize >= REVERB_SENDS {
                    slots.require_bus(slot);
                }
            }
            AL_SOURCE_STATE | AL_SOURCE_TYPE | AL_BUFFERS_QUEUED | AL_BUFFERS_PROCESSED => {
                let is_integer = INTEGERS.contains(&given.form.of);
                return Err(if is_integer { Error::Operation } else { Error::Enum });
            }
            AL_SAMPLE_OFFSET_LATENCY_SOFT
            | AL_SEC_OFFSET_LATENCY_SOFT
            | AL_SAMPLE_OFFSET_CLOCK_SOFT
            | AL_SEC_OFFSET_CLOCK_SOFT
            | AL_BYTE_LENGTH_SOFT
            | AL_SAMPLE_LENGTH_SOFT
            | AL_SEC_LENGTH_SOFT => {
                return Err(Error::Operation);
            }
            _ => self.settings.set(key, given)?,
        }
        Ok(())
    }

    pub fn get(&mut self, key: i32, audio: &mut Audio) -> Result<Answer> {
        let frame = self.catch_up(audio);
        let measure = |key, frames| self.queue.format().map_or(0.0, |it| it.measure(key, frames));
        let offset =
            |key| frame.map_or(0.0, |frame| measure(key, frame as f64 - self.count_in(audio)));
        let time = || match key {
            AL_SEC_OFFSET_CLOCK_SOFT | AL_SAMPLE_OFFSET_CLOCK_SOFT => audio.clock(),
            _ => audio.latency(),
        };
        Ok(match key {
            AL_SOURCE_STATE => Answer::integer(self.state_token()),
            AL_SOURCE_TYPE => Answer::integer(self.kind as i32),
            AL_LOOPING => Answer::integer(self.is_looping),
            AL_BUFFER => {
                let is_at_front = self.kind == Kind::Static || self.state == State::Initial;
                let index = if is_at_front { Some(0) } else { frame.map(|at| self.passed(at)) };
                let entry = index.and_then(|index| self.queue.entries().get(index));
                Answer::integer(entry.map_or(0, |entry| entry.name))
            }
            AL_BUFFERS_QUEUED => Answer::integer(self.queue.entries().len() as u32),
            AL_BUFFERS_PROCESSED => Answer::integer(self.processed(frame) as u32),
            AL_SEC_OFFSET | AL_SAMPLE_OFFSET | AL_BYTE_OFFSET => Answer::new(ANY, [offset(key)]),
            AL_BYTE_LENGTH_SOFT | AL_SAMPLE_LENGTH_SOFT | AL_SEC_LENGTH_SOFT => {
                Answer::new(ANY, [measure(key, self.queue.frames() as f64)])
            }
            AL_SEC_OFFSET_LATENCY_SOFT | AL_SEC_OFFSET_CLOCK_SOFT => {
                Answer::new(&[Type::Double], [offset(AL_SEC_OFFSET), time().as_secs_f64()])
            }
            AL_SAMPLE_OFFSET_LATENCY_SOFT | AL_SAMPLE_OFFSET_CLOCK_SOFT => {
                let fixed_point = offset(AL_SAMPLE_OFFSET) * 2.0_f64.powi(32);
                Answer::new(&[Type::Long], [fixed_point, time().as_nanos() as f64])
            }
            _ => self.settings.get(key)?,
        })
    }

    /// A source that is playing or paused goes on with a new voice, while the old one fades out.
    fn seek(&mut self, key: i32, value: f64, audio: &mut Audio) -> Result {
        if self.catch_up(audio).is_none() {
            self.next_offset = Some((key, value));
            return Ok(());
        }
        let frame = self.frame_at(key, value).ok_or(Error::Value)?;
        let state =
            if matches!(self.state, State::Paused(_)) { State::Paused } else { State::Playing };
        let time = self.start.filter(|it| !it.is_counted_in).map(|it| it.time);
        self.halt(State::Stopped, audio);
        (self.state, self.was_sought) = (state(self.cue(frame, time, audio)), true);
        Ok(())
    }

    /// The frame at an offset, if the queue reaches so far.
    pub(super) fn frame_at(&self, key: i32, value: f64) -> Option<f64> {
        let frame = self.queue.format().filter(|_| self.queue.frames() > 0)?.frames_at(key, value);
        Some(frame).filter(|&frame| frame < self.queue.frames() as f64)
    }

    /// The frames that are left of a negative offset.
    fn count_in(&self, audio: &Audio) -> f64 {
        let left = self
            .start
            .filter(|it| it.is_counted_in)
            .map(|it| it.time.saturating_sub(audio.clock()));
        left.map_or(0.0, |left| (left.as_secs_f64() * self.frames_per_second()).round())
    }
}
