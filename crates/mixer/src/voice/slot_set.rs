//! A set of slots that never allocates once made.

/// One bit a slot. Walking it visits voices in the order in which they lie in memory.
pub struct SlotSet {
    words: Box<[u64]>,
    /// No word from this one on has a bit set.
    end: usize,
}

impl SlotSet {
    pub fn new(slots: usize) -> Self {
        Self { words: vec![0; slots.div_ceil(64)].into(), end: 0 }
    }

    pub fn insert(&mut self, slot: usize) {
        self.words[slot / 64] |= 1 << (slot % 64);
        self.end = self.end.max(slot / 64 + 1);
    }

    pub fn is_empty(&self) -> bool {
        self.end == 0
    }

    /// Visits each slot, and drops those for which `keep` is false.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let mut end = 0;
        for (index, word) in self.words[..self.end].iter_mut().enumerate() {
            let mut unvisited = *word;
            while unvisited != 0 {
                let bit = unvisited.trailing_zeros();
                unvisited &= unvisited - 1;
                if keep(index * 64 + bit as usize) {
                    end = index + 1;
                } else {
                    *word &= !(1 << bit);
                }
            }
        }
        self.end = end;
    }
}
