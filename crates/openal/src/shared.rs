//! What the contexts of a device have in common.

use std::sync::Arc;

use crate::buffer::Buffer;
use crate::effect::Effect;
use crate::filter::Filter;
use crate::names::Names;

#[derive(Default)]
pub struct Shared {
    pub buffers: Names<Arc<Buffer>>,
    pub filters: Names<Filter>,
    pub effects: Names<Effect>,
    /// How many sources each context may have.
    pub sources: usize,
    /// How many sends each source may have.
    pub sends: usize,
}
