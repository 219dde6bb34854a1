//! A device: an output or a loopback with the contexts that play on it, or an input.

mod attributes;
mod capture;
mod encoding;
pub mod endpoints;
mod loopback;
mod queries;

use std::time::Duration;

use roomtone::{Config, DeviceStatus, OutputConfig};

use crate::audio::Audio;
use crate::context::{Context, Handle};
use crate::error::{AlcError, Result, require};
use crate::level::Wish;
use crate::scope::Scope;
use crate::shared::Shared;
use crate::tokens::*;
use attributes::Attributes;
pub use capture::Capture;
use endpoints::Endpoint;
pub use loopback::LoopbackFormat;
pub use queries::HRTF_NAME;

/// An engine has room for this many sources at least, in case a reset asks for more than at first.
const LEAST_CAPACITY: usize = 4_096;

pub enum Role {
    Output(Endpoint),
    Loopback,
    Capture(Box<Capture>),
}

pub struct Device {
    pub role: Role,
    attributes: Attributes,
    /// What the engines have been asked for.
    config: OutputConfig,
    shared: Shared,
    contexts: Vec<Context>,
    is_paused: bool,
    /// What the clock read when a context was last destroyed.
    last_clock: Duration,
    scratch: Vec<f32>,
    pub error: Option<AlcError>,
}

impl Device {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            last_clock: Duration::ZERO,
            attributes: Attributes::default(),
            config: OutputConfig::default(),
            shared: Shared::default(),
            contexts: Vec::new(),
            is_paused: false,
            scratch: Vec::new(),
            error: None,
        }
    }

    pub fn is_loopback(&self) -> bool {
        matches!(self.role, Role::Loopback)
    }

    pub fn require_output(&self) -> Result<(), AlcError> {
        require(matches!(self.role, Role::Output(_)), AlcError::Device)
    }

    pub fn capture(&mut self) -> Result<&mut Capture, AlcError> {
        if let Role::Capture(capture) = &mut self.role {
            Ok(capture)
        } else {
            Err(AlcError::Device)
        }
    }

    /// How much sound it has mixed.
    fn clock(&self) -> Duration {
        self.contexts.first().map_or(Duration::ZERO, |it| it.audio.clock()).max(self.last_clock)
    }

    #[inline]
    pub fn scope(&mut self, handle: Handle) -> Option<Scope<'_>> {
        let context = self.contexts.iter_mut().find(|context| context.handle == handle)?;
        Some(Scope { context, shared: &mut self.shared })
    }

    /// Attributes apply to the whole device, so a further context that has none changes nothing.
    pub fn add_context(
        &mut self,
        handle: Handle,
        pairs: &[[i32; 2]],
        wish: Wish,
    ) -> Result<(), AlcError> {
        if self.contexts.is_empty() || self.is_loopback() || !pairs.is_empty() {
            self.reset(pairs)?;
        }
        let capacity = self.attributes.sources.max(LEAST_CAPACITY);
        let config = Config {
            output: self.config.clone(),
            real_voices: capacity,
            // Each source can be restarted while its last voice fades out.
            voices: 2 * capacity,
            limiter: self.has_limiter(),
            ..Config::default()
        };
        let mut audio = Audio::new(config, self.is_loopback(), self.clock());
        audio.set_paused(self.is_paused);
        let mut context = Context::new(handle, audio, capacity);
        context.level.grant(wish, &mut context.audio);
        self.contexts.push(context);
        Ok(())
    }

    /// Removes the contexts that `is_meant` picks. Drop them with no lock held, as they fade out.
    pub fn take_contexts(&mut self, is_meant: impl Fn(Handle) -> bool) -> Vec<Context> {
        self.last_clock = self.clock();
        self.contexts.extract_if(.., |context| is_meant(context.handle)).collect()
    }

    /// Takes new attributes. Sources play on.
    pub fn reset(&mut self, pairs: &[[i32; 2]]) -> Result<(), AlcError> {
        require(self.capture().is_err(), AlcError::Device)?;
        self.attributes = self.attributes.with(pairs, self.is_loopback())?;
        let Attributes { sources, stereo_sources, sends, .. } = &mut self.attributes;
        *sources = self.contexts.iter().map(|context| context.capacity).fold(*sources, usize::min);
        *stereo_sources = (*sources).min(*stereo_sources);
        (self.shared.sources, self.shared.sends) = (*sources, *sends);

        let config = match &self.role {
            Role::Output(output) => self.attributes.output(output.id.clone()),
            _ => self.attributes.loopback_output(),
        };
        let must_reopen = config != self.config || !self.is_connected();
        let has_limiter = self.has_limiter();
        for Context { audio, .. } in &mut self.contexts {
            audio.set_limiter(has_limiter);
            match (&self.role, config.rate.zip(config.layout)) {
                (Role::Loopback, Some((rate, layout))) => audio.configure(rate, layout),
                _ if must_reopen => audio.set_output(config.clone()),
                _ => {}
            }
        }
        self.config = config;
        self.shared.pace.hurry();
        Ok(())
    }

    pub fn reopen(&mut self, output: Endpoint, pairs: &[[i32; 2]]) -> Result<(), AlcError> {
        self.role = Role::Output(output);
        self.reset(pairs)
    }

    pub fn set_paused(&mut self, is_paused: bool) -> Result<(), AlcError> {
        self.require_output()?;
        self.is_paused = is_paused;
        self.shared.pace.hurry();
        for context in &mut self.contexts {
            context.audio.set_paused(is_paused);
        }
        Ok(())
    }

    /// For the worker of a device that plays on an output. Says how long it may park.
    pub fn update(&mut self) -> Duration {
        for context in &mut self.contexts {
            context.apply();
            context.audio.update();
            context.audio.follow_output();
            context.raise_events();
        }
        self.shared.pace.wait(self.contexts.iter().all(Context::is_idle))
    }

    /// The format of a loopback device.
    pub fn format(&self) -> Result<LoopbackFormat, AlcError> {
        require(self.is_loopback(), AlcError::Device).map(|()| self.attributes.format)
    }

    pub fn render(&mut self, out: &mut [u8]) {
        self.attributes.format.render(&mut self.contexts, &mut self.scratch, out);
        self.contexts.iter_mut().for_each(Context::raise_events);
    }

    pub fn is_opening(&self) -> bool {
        self.statuses().any(|status| status == DeviceStatus::Opening)
    }

    fn is_connected(&self) -> bool {
        !self.statuses().any(|status| matches!(status, DeviceStatus::Unavailable { .. }))
    }

    fn statuses(&self) -> impl Iterator<Item = DeviceStatus> {
        self.contexts.iter().map(|context| context.audio.device_status())
    }

    /// A loopback device that renders floats cannot clip, so it alone has no limiter by default.
    fn has_limiter(&self) -> bool {
        let is_float = self.format().is_ok_and(|format| format.sample == ALC_FLOAT_SOFT);
        self.attributes.limiter.unwrap_or(!is_float)
    }
}
