use super::blend::{RUNG_COUNT, Rung};
pub const EARLY_ENERGIES: [f32; 3] = [1.0; 3];
pub static RUNGS: [[Rung; RUNG_COUNT]; 3] = [[[1.0; 5]; RUNG_COUNT]; 3];
