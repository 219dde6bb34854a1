//! Sound for one speaker alone.

use super::{Block, Effect};
use crate::{Gain, Speaker};

/// Moves all of a bus's sound into one speaker, such as the centre for dialogue, or the subwoofer.
///
/// If the output lacks that speaker, the subwoofer's sound is dropped and any other's is heard from ahead.
#[doc(alias = "LFE")]
pub struct SpeakerFeed(pub Speaker);

impl Effect for SpeakerFeed {
    fn process(&mut self, block: &mut Block) {
        let samples = &block.take_omni()[..block.frames];
        match block.layout.speakers().iter().position(|&it| it == self.0) {
            Some(channel) => block.add(channel, samples, Gain::steady(1.0)),
            None if self.0 == Speaker::LowFrequency => {}
            None => block.add_from(samples, |_| 0.0),
        }
    }
}
