//! Loop points in `smpl`, `cue ` and `LIST` chunks. What is malformed is passed over.

use std::ops::Range;

use crate::chunks::ByteOrder;

const CUE_POINT_BYTES: usize = 24;

/// What the chunks, in whatever order they come, have said about looping.
pub(super) struct LoopMarks {
    order: ByteOrder,
    sampler_loop: Option<Range<u64>>,
    /// The id and frame of each cue point.
    cues: Vec<(u32, u32)>,
    /// The cue point's id and the length in frames of the first region.
    region: Option<(u32, u32)>,
}

impl LoopMarks {
    pub fn new(order: ByteOrder) -> Self {
        Self { order, sampler_loop: None, cues: Vec::new(), region: None }
    }

    /// Takes the first loop of a `smpl` chunk, whose end is inclusive.
    pub fn read_sampler(&mut self, body: &[u8]) {
        if let [Some(1..), Some(first), Some(last)] =
            [28, 44, 48].map(|at| self.order.u32_at(body, at))
        {
            // Editors leave an end of 0 where none was set.
            let end = if last == 0 { u64::MAX } else { u64::from(last) + 1 };
            self.sampler_loop = Some(first.into()..end);
        }
    }

    pub fn read_cues(&mut self, body: &[u8]) {
        let count = self.order.u32_at(body, 0).unwrap_or(0) as usize;
        let points = body.get(4..).unwrap_or(&[]).chunks_exact(CUE_POINT_BYTES);
        self.cues = points
            .take(count)
            .filter_map(|point| self.order.u32_at(point, 0).zip(self.order.u32_at(point, 20)))
            .collect();
    }

    /// Looks in an `adtl` list for an `ltxt` chunk, which gives a cue point a length.
    pub fn read_list(&mut self, body: &[u8]) {
        let mut rest = body.strip_prefix(b"adtl").unwrap_or(&[]);
        while let (None, Some(size)) = (self.region, self.order.u32_at(rest, 4)) {
            if rest.starts_with(b"ltxt") {
                let length = self.order.u32_at(rest, 12).filter(|&length| length > 0);
                self.region = self.order.u32_at(rest, 8).zip(length);
            }
            let step = (size as usize).saturating_add(8 + size as usize % 2);
            rest = rest.get(step..).unwrap_or(&[]);
        }
    }

    /// The sampler's loop; or else the region; or else, as in Quake, all from the first cue point.
    pub fn range(self) -> Option<Range<u64>> {
        let region = self.region.and_then(|(id, length)| {
            let &(_, start) = self.cues.iter().find(|&&(cue, _)| cue == id)?;
            Some(start.into()..u64::from(start) + u64::from(length))
        });
        let from_cue = self.cues.first().map(|&(_, start)| start.into()..u64::MAX);
        self.sampler_loop.or(region).or(from_cue)
    }
}
