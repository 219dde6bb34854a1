//! A voice's sends to other buses. Each has lanes of its own on its bus, which read the voice again.

use super::Lease;
use crate::{AuxMix, AuxMixes, Bus, MAX_AUX_SENDS};

#[derive(Default)]
pub struct AuxSends {
    pub(super) mixes: AuxMixes,
    /// The bus on which each has lanes under `lease`.
    claimed: [Option<Bus>; MAX_AUX_SENDS],
    lease: Option<Lease>,
}

impl AuxSends {
    /// Has `claim` find lanes for each send that lacks them, and says whether any still does.
    pub(super) fn claim(&mut self, lease: Lease, mut claim: impl FnMut(u8, Bus) -> bool) -> bool {
        if self.lease.replace(lease) != Some(lease) {
            self.claimed = Default::default();
        }
        let mut is_lacking = false;
        for ((index, claimed), mix) in (0..).zip(&mut self.claimed).zip(&self.mixes) {
            let wanted = mix.map(|it| it.bus);
            if *claimed != wanted {
                *claimed = wanted.filter(|&bus| claim(index, bus));
                is_lacking |= *claimed != wanted;
            }
        }
        is_lacking
    }

    /// The mix of a send, if it still goes to the bus of that index.
    #[inline(always)]
    pub fn mix(&self, send: u8, bus: usize) -> Option<&AuxMix> {
        self.mixes.get(usize::from(send))?.as_ref().filter(|it| it.bus.index() == bus)
    }
}
