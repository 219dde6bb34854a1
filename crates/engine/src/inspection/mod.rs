//! Why a sound is as loud as it is, and how hard the audio thread is working.

mod load;
mod report;
mod weighing;

pub use load::AudioLoad;
pub(crate) use load::LoadMeter;
pub use report::{Loss, LostVoice, PathKind, PathReport, Silence, VoiceReport};
pub(crate) use weighing::weigh;
