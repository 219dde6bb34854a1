//! Setting the voices' aux sends, and keeping the mixer up with them.

use arrayvec::ArrayVec;
use roomtone_mixer::{Bus, MAX_AUX_SENDS};

use super::Voices;
use crate::{AuxSend, Voice};

impl Voices {
    pub fn set_aux_sends(&mut self, voice: Voice, sends: &[AuxSend]) {
        let usable =
            sends.iter().take(MAX_AUX_SENDS).filter(|it| self.console.bus(it.to).is_some());
        let Some(sends) = usable.map(|it| it.clamped()).collect::<Option<ArrayVec<_, _>>>() else {
            return;
        };
        let Some((record, _)) = self.get_mut(voice) else { return };
        if record.aux.as_ref().map_or(&[][..], |it| &it.sends) != &sends[..] {
            record.spatial.has_aux_sends = !sends.is_empty();
            (record.aux.get_or_insert_default().sends, record.has_moved) = (sends, true);
            self.has_aux_sends = true;
            self.review.request();
        }
    }

    /// Ends every send to one of `buses`.
    pub(super) fn drop_aux_sends(&mut self, buses: &[Bus]) {
        for record in self.records.values_mut() {
            if let Some(aux) = &mut record.aux {
                aux.sends.retain(|it| !buses.contains(&it.to));
                record.has_moved = true;
            }
        }
    }

    /// Adds to the batch those that the mixer lacks, of the real voices.
    pub(super) fn send_aux_sends(&mut self) {
        let remote = self.console.remote();
        for record in self.records.values_mut() {
            let Some(aux) = &mut record.aux else { continue };
            aux.is_unsent |= !record.has_lanes;
            if record.is_real && !remote.is_stalled() && std::mem::take(&mut aux.is_unsent) {
                let slots = std::iter::once(record.slot).chain(record.outgoing);
                slots.for_each(|slot| remote.set_aux_sends(slot, aux.mixes));
            }
        }
    }
}
