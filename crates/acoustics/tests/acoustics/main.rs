//! The ray casters on their own. The simulator is tested by what the engine renders with it.

mod meshes;
