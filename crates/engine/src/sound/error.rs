//! Why a sound cannot be played, or cannot be played whole.

use std::sync::Arc;

use roomtone_mixer::ClipError;

use crate::{DecodeError, DecodeWarning};

/// A sound that cannot be loaded or queued. It displays as the sound's name and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct SoundError {
    name: Arc<str>,
    fault: Arc<SoundFault>,
}

/// The cause of a [`SoundError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundFault {
    /// The file cannot be read or decoded.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// The samples are past a limit.
    #[error(transparent)]
    Samples(#[from] ClipError),
    /// It cannot serve as an impulse response.
    #[cfg(feature = "convolution")]
    #[error(transparent)]
    ImpulseResponse(#[from] crate::effects::ImpulseResponseError),
    /// A sound given to a queue has other channels or another rate than the queue, or is streamed.
    #[error("a queue takes only sounds that are in memory, with its own rate and channels")]
    NotForQueue,
    /// A streamed file was replaced, after it was loaded, by one of another rate or channels.
    #[error("the file has changed since it was loaded")]
    Replaced,
}

impl SoundError {
    pub(crate) fn new(name: impl Into<Arc<str>>, fault: impl Into<SoundFault>) -> Self {
        Self { name: name.into(), fault: Arc::new(fault.into()) }
    }

    /// The sound's path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cause.
    pub fn fault(&self) -> &SoundFault {
        &self.fault
    }
}

/// A flaw in a sound's file, of which the rest plays. It displays as the sound's name and the flaw.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {flaw}")]
pub struct SoundWarning {
    pub(super) name: Arc<str>,
    pub(super) flaw: DecodeWarning,
}

impl SoundWarning {
    /// The sound's path, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is wrong.
    pub fn flaw(&self) -> &DecodeWarning {
        &self.flaw
    }
}
