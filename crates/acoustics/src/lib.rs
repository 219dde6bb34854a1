//! Real-time geometric acoustics, with no bake: occlusion, diffraction, transmission, early
//! reflections and late reverb for each source and listener.
//!
//! It is the simulator of the `roomtone` crate, and can serve any other mixer. It works in metres,
//! starts no thread, and answers in plain values. A [`Scene`] is made of [`Piece`]s, each a placed
//! [`Shape`]. A [`Listener`] traces rays in it, and gives each [`Source`] its [`Propagation`].
//!
//! ```
//! use std::sync::Arc;
//! use roomtone_acoustics::{AcousticMaterial, Bvh, Listener, Piece, STEP, Scene, Shape, Source, Surface};
//! use roomtone_acoustics::glam::{Affine3A, Vec3};
//!
//! // A brick wall, 3 m high and 100 m long.
//! let wall = Bvh::cuboid(Vec3::new(0.0, -9.0, -50.0), [Vec3::X * 0.2, Vec3::Y * 12.0, Vec3::Z * 100.0]);
//! let wall = Shape::new(Arc::new(wall), [Surface::new(AcousticMaterial::BRICK)]);
//! let scene = Scene::new([Piece::new(wall, Affine3A::IDENTITY)], [0.0, 1.0, 0.0], 0);
//!
//! let (mut listener, mut sources) = (Listener::default(), [Source::new([5.0, 1.5, 0.0], 0.0)]);
//! listener.simulate(&scene, [-5.0, 1.5, 0.0], &mut sources, STEP);
//! let over_the_top = sources[0].propagation().diffraction[0];
//! assert!((over_the_top.arrival[1] - 3.0).abs() < 0.1);
//! assert!((10.0 * over_the_top.energy[1].log10() + 17.0).abs() < 1.0); // decibels at 1 kHz
//! ```

mod bands;
mod bvh;
mod finish;
mod geometry;
mod listener;
mod material;
mod material_class;
mod paths;
mod piece;
mod reflections;
mod room;
mod scene;
mod shape;
mod source;

pub use bands::{BANDS, SPEED_OF_SOUND, air_absorption};
pub use bvh::{Bvh, BvhBuilder, Hit, Plane};
pub use finish::Finish;
pub use geometry::{Bounds, Geometry, GeometryCaster, Mesh, MeshError, Triangle, Units, Up, Wall};
pub use glam;
pub use listener::{FEATURED, Listener, STEP};
pub use material::AcousticMaterial;
pub use material_class::{Material, UnknownMaterial};
pub use paths::DiffractedPath;
pub use piece::Piece;
pub use reflections::{Reflection, Reverberation, Survey};
pub use room::{BOUNCES, RayTally, Scatter, eyring_rt60};
pub use scene::Scene;
pub use shape::{RayCaster, Shape, Surface};
pub use source::{MOST_REFLECTIONS, Propagation, Source};
