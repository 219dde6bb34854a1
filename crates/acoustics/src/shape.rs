//! Geometry with its materials, which a scene can place any number of times.

use std::sync::Arc;

use glam::Vec3;

use crate::bands::{Bands, after_loss};
use crate::{AcousticMaterial, Bounds, Bvh, Hit, Material};

/// Geometry that can answer rays, in coordinates of its own. Every `direction` is a unit vector.
pub trait RayCaster: Send + Sync {
    /// The first surface within `reach`, whichever way it faces. The hit must be finite.
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit>;

    /// A box round all that a ray can hit, if that is known.
    fn bounds(&self) -> Option<Bounds> {
        None
    }

    /// Whether [`Self::cast`] would hit anything. Write it if that can be found sooner.
    fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.cast(from, direction, reach).is_some()
    }

    /// How far a ray that starts inside something solid stays inside.
    fn depth(&self, _from: Vec3, _direction: Vec3) -> f32 {
        0.0
    }

    /// Whether a point is under water.
    fn is_liquid(&self, _point: Vec3) -> bool {
        false
    }

    /// Whether a point is known to be no part of the level, as is the outside of a sealed one.
    fn is_void(&self, _point: Vec3) -> bool {
        false
    }
}

impl RayCaster for Bvh {
    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        self.cast(from, direction, reach)
    }

    fn bounds(&self) -> Option<Bounds> {
        Some(self.bounds())
    }

    fn blocks(&self, from: Vec3, direction: Vec3, reach: f32) -> bool {
        self.blocks(from, direction, reach)
    }

    fn depth(&self, from: Vec3, direction: Vec3) -> f32 {
        self.depth(from, direction)
    }
}

/// A material, in the form that tracing needs.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// The share of energy that it reflects.
    pub(crate) reflection: Bands,
    pub(crate) scattering: f32,
    pub(crate) transmission_loss: Bands,
    /// The share of energy that passes it.
    pub(crate) transmission: Bands,
    /// The chance that a ray is sent through it.
    pub(crate) transmission_odds: f32,
    pub(crate) class: Material,
    /// Whether its material is only a default. A wall's other face then decides what it transmits.
    pub(crate) is_vague: bool,
}

impl Surface {
    /// Numbers are clamped to their ranges. What a surface transmits is part of what it absorbs, so
    /// it reflects no more than is left.
    pub fn new(material: AcousticMaterial) -> Self {
        let AcousticMaterial { absorption, scattering, transmission_loss } = material.clamped();
        let transmission = after_loss(transmission_loss.into());
        Self {
            reflection: 1.0 - Bands::from(absorption).max(transmission),
            scattering,
            transmission_loss: transmission_loss.into(),
            transmission,
            transmission_odds: transmission.max_element().sqrt().min(0.5),
            class: Material::Neutral,
            is_vague: false,
        }
    }
}

/// Geometry with its materials. A clone shares both.
#[derive(Clone)]
pub struct Shape {
    pub(crate) caster: Arc<dyn RayCaster>,
    surfaces: Arc<[Surface]>,
}

impl Shape {
    /// A [`Hit`]'s `surface` is an index into `surfaces`. One past their end is not hit.
    pub fn new(caster: Arc<dyn RayCaster>, surfaces: impl Into<Arc<[Surface]>>) -> Self {
        Self { caster, surfaces: surfaces.into() }
    }

    #[inline]
    pub(crate) fn surface(&self, hit: &Hit) -> Option<&Surface> {
        self.surfaces.get(hit.surface as usize)
    }
}
