//! Setting and reading a source's properties. Those that only shape its sound are passed on.

use roomtone::Engine;

use super::{Entry, Head, Kind, Queue, Source, State};
use crate::audio::Audio;
use crate::error::{Error, Result, require};
use crate::names::Names;
use crate::shared::Shared;
use crate::slot::Slot;
use crate::tokens::*;
use crate::values::{ANY, Answer, Given, INTEGERS, Type};

impl Source {
    pub fn set(
        &mut self,
        key: i32,
        given: Given,
        shared: &Shared,
        slots: &Names<Slot>,
        engine: &mut Engine,
    ) -> Result {
        let gains = |name| Ok(shared.filters.optional(name)?.copied().unwrap_or_default().gains);
        match key {
            AL_BUFFER => {
                let [name] = given.names()?;
                require(self.catch_up(engine).is_none(), Error::Operation)?;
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
                require(value.is_finite() && value >= 0.0, Error::Value)?;
                self.seek(key, value, engine)?;
            }
            AL_DIRECT_FILTER => self.settings.direct = gains(given.names::<1>()?[0])?,
            AL_AUXILIARY_SEND_FILTER => {
                let [slot, send, filter] = given.names()?;
                slots.optional(slot)?;
                require((send as usize) < shared.sends, Error::Value)?;
                self.settings.sends[send as usize] = (slot, gains(filter)?);
            }
            AL_SOURCE_STATE | AL_SOURCE_TYPE | AL_BUFFERS_QUEUED | AL_BUFFERS_PROCESSED => {
                let is_integer = INTEGERS.contains(&given.form.of);
                return Err(if is_integer { Error::Operation } else { Error::Enum });
            }
            AL_SAMPLE_OFFSET_LATENCY_SOFT | AL_SEC_OFFSET_LATENCY_SOFT => {
                return Err(Error::Operation);
            }
            _ => self.settings.set(key, given)?,
        }
        Ok(())
    }

    pub fn get(&mut self, key: i32, audio: &mut Audio) -> Result<Answer> {
        let frame = self.catch_up(audio);
        let offset = |key| frame.map_or(0.0, |frame| self.offset_at(key, frame));
        Ok(match key {
            AL_SOURCE_STATE => Answer::integer(match self.state {
                State::Initial => AL_INITIAL,
                State::Playing(_) => AL_PLAYING,
                State::Paused(_) => AL_PAUSED,
                State::Stopped => AL_STOPPED,
            }),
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
            AL_SEC_OFFSET_LATENCY_SOFT => {
                Answer::new(&[Type::Double], [offset(AL_SEC_OFFSET), audio.latency().as_secs_f64()])
            }
            AL_SAMPLE_OFFSET_LATENCY_SOFT => {
                let fixed_point = offset(AL_SAMPLE_OFFSET) * 2.0_f64.powi(32);
                Answer::new(&[Type::Long], [fixed_point, audio.latency().as_nanos() as f64])
            }
            _ => self.settings.get(key)?,
        })
    }

    /// A source that is playing or paused goes on with a new voice, while the old one fades out.
    fn seek(&mut self, key: i32, value: f64, engine: &mut Engine) -> Result {
        if self.catch_up(engine).is_none() {
            self.next_offset = Some((key, value));
            return Ok(());
        }
        let head = Head::Due(self.frame_at(key, value).ok_or(Error::Value)?);
        self.was_sought = true;
        let is_paused = matches!(self.state, State::Paused(_));
        self.halt(if is_paused { State::Paused(head) } else { State::Playing(head) }, engine);
        Ok(())
    }

    /// The frame at an offset, if the queue reaches so far.
    pub(super) fn frame_at(&self, key: i32, value: f64) -> Option<u64> {
        let format = self.queue.format()?;
        let frame = match key {
            AL_SEC_OFFSET => value * f64::from(format.rate),
            AL_BYTE_OFFSET => value / format.frame_bytes() as f64,
            _ => value,
        };
        Some(frame as u64).filter(|&frame| frame < self.queue.frames())
    }

    fn offset_at(&self, key: i32, frame: u64) -> f64 {
        match (key, self.queue.format()) {
            (AL_SEC_OFFSET, Some(format)) => frame as f64 / f64::from(format.rate),
            (AL_BYTE_OFFSET, Some(format)) => frame as f64 * format.frame_bytes() as f64,
            _ => frame as f64,
        }
    }
}
