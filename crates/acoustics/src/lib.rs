//! Geometric acoustics for games: occlusion, transmission, diffraction and room estimates.
//!
//! An [`AcousticScene`] holds a [`Mesh`] or any other [`Geometry`]. A [`Simulator`] takes listeners
//! and sources in it, and returns plain values: [propagation paths](PropagationPath) and
//! [room estimates](RoomEstimate). It renders no sound, so it can serve any mixer, from any thread.
//! Lengths are in metres, with Z up.
//!
//! ```
//! use roomtone_acoustics::*;
//!
//! // A stone screen, 4 m wide and 4 m high.
//! let vertices = [[0.0, -2.0, -2.0], [0.0, 2.0, -2.0], [0.0, 2.0, 2.0], [0.0, -2.0, 2.0]];
//! let stone = |corners| Triangle { corners, material: Material::Stone };
//! let halves = [[0, 1, 2], [0, 2, 3]].map(stone);
//! let mesh = Mesh::new(&vertices, &halves, Up::Z)?;
//! let simulator = Simulator::new(AcousticScene::from_mesh(mesh, Units::metres(Up::Z)));
//!
//! let (here, there) = (Vec3A::new(-3.0, 1.0, 0.0), Vec3A::new(3.0, 1.0, 0.0));
//! let mut listener = ListenerState::default();
//! simulator.move_listener(&mut listener, here.into());
//! let source = SoundSource { id: 0, position: there, importance: 1.0, last: None };
//! simulator.schedule(&mut listener, [source]);
//!
//! let mut traced = simulator.trace_next(&mut listener).unwrap();
//! let (direct, diffracted) = traced.propagation.paths(here, there, 1.0);
//! assert!(direct.gains.broadband < 0.01);
//! assert!(diffracted.is_some_and(|path| path.length > 6.3 && path.direction.y > 0.3));
//! # Ok::<(), MeshError>(())
//! ```

mod bvh;
mod geometry;
mod listener;
mod material;
mod obstacles;
mod propagation;
mod room;
mod scene;
mod schedule;
mod simulator;

pub use bvh::{Bvh, BvhBuilder, Hit, Plane};
pub use geometry::{Bounds, Geometry, Mesh, MeshError, Triangle, Units, Up, Wall};
pub use glam::{Vec3, Vec3A};
pub use listener::ListenerState;
pub use material::{Material, UnknownMaterial};
pub use obstacles::Obstacle;
pub use propagation::{Diffraction, EnergyGains, Loss, Propagation, PropagationPath};
pub use room::{BOUNCES, RayTally, RoomEstimate, Scatter, Surroundings, eyring_rt60};
pub use scene::AcousticScene;
pub use schedule::{SoundSource, Traced};
pub use simulator::Simulator;
