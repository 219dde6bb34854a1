//! What a voice does only if it plays a patch or a generator.

use fearless_simd::prelude::*;

use super::{State, Voice};
use crate::VoiceSource;
use crate::patch::{Cue, Synth, Workshop};
use crate::source::fixed;

impl Voice {
    pub(super) fn synth(&mut self) -> Option<&mut Synth> {
        match &mut self.source {
            VoiceSource::Patch { synth, .. } => Some(synth),
            _ => None,
        }
    }

    /// If a patch is sustaining or has yet to, takes it straight to its release, for good.
    pub(super) fn release(&mut self) {
        let lap = self.source.lap(self.head).cloned();
        let VoiceSource::Patch { synth, repeat, .. } = &mut self.source else {
            return;
        };
        let Some(sustain) = synth.patch().sustain_loop().filter(|it| Some(it) == lap.as_ref())
        else {
            return;
        };
        // What is made already must be heard out first.
        let lead = synth.lead(self.lease, self.synced) * self.step;
        let position = fixed(sustain.end).saturating_sub(lead);
        synth.skip(self.head.position, position);
        (self.head.position, *repeat) = (position, 0..0);
        if let State::Pausing(Some(back_to)) = &mut self.state {
            *back_to = self.head;
        }
    }

    /// Makes a generator's `frames`, or a patch's next chunk if the voice needs it for them.
    #[inline(always)]
    pub(super) fn synthesise<S: Simd>(
        &mut self,
        simd: S,
        slot: usize,
        frames: std::ops::Range<u64>,
        workshop: &mut Workshop,
    ) {
        if let (Some(_), VoiceSource::Generated(generated)) = (self.lease, &mut self.source) {
            let [first, end] =
                [self.synced, frames.end].map(|it| it.saturating_sub(frames.start) as usize);
            return generated.render(simd, self.step, first..end);
        }
        let (Some(lease), VoiceSource::Patch { synth, .. }) = (self.lease, &self.source) else {
            return;
        };
        let lead = synth.lead(self.lease, self.synced);
        let frame = self.synced + lead;
        if frame >= frames.end {
            return;
        }
        let mut head = self.head;
        self.source.advance(&mut head, lead * self.step);
        let lap = self.source.lap(head).cloned();
        let cue = Cue { slot, position: head.position, step: self.step, lap };
        if let Some(synth) = self.synth() {
            synth.render(simd, lease, frame, &cue, workshop);
        }
    }
}
