//! Memory for samples.

/// An empty list that is about to be filled with `samples` samples.
///
/// Taking fresh pages from the system one fault at a time costs ten times as much as filling them.
/// So on Linux, a long clip asks for all of its pages at once, and for huge ones.
pub fn with_room_for(samples: usize) -> Vec<i16> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut list = Vec::with_capacity(samples);
    #[cfg(target_os = "linux")]
    linux::prepare(list.spare_capacity_mut());
    list
}

#[cfg(target_os = "linux")]
mod linux {
    use libc::{_SC_PAGESIZE, MADV_HUGEPAGE, MADV_POPULATE_WRITE, c_int, madvise, sysconf};

    /// Each piece of advice, and the fewest bytes for which it is worth a call. Smaller blocks are
    /// mostly ones that the allocator has used before.
    const ADVICE: [(c_int, usize); 2] = [(MADV_HUGEPAGE, 2 << 20), (MADV_POPULATE_WRITE, 32 << 10)];

    pub fn prepare<T>(memory: &mut [T]) {
        let bytes = size_of_val(memory);
        for (advice, _) in ADVICE.into_iter().filter(|&(_, least)| bytes >= least) {
            #[expect(unsafe_code)]
            // SAFETY: it only reads a constant of the system's.
            let page = unsafe { sysconf(_SC_PAGESIZE) } as usize;
            let start = memory.as_mut_ptr().cast::<u8>();
            let skipped = start.align_offset(page).min(bytes);
            let pages = start.wrapping_add(skipped).cast();
            #[expect(unsafe_code)]
            // SAFETY: the pages lie within `memory`, and neither advice changes what they hold. A
            // kernel that lacks one refuses it.
            let _ = unsafe { madvise(pages, (bytes - skipped) / page * page, advice) };
        }
    }
}
