//! The simulator on its own, in small meshes where the right answer is known.

mod meshes;
mod simulator;
