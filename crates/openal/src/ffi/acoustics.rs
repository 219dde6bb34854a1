//! The structures of `AL_ROOMTONE_level`, and its functions for materials and the designer's controls.

use std::ffi::c_char;

use roomtone::{AcousticControls, AcousticMaterial, Decibels, Level, MeshError, Units};

use super::{al, pointers};
use crate::error::{Error, Result, require};
use crate::source::Lag;
use crate::values::within;

/// `ALmaterialROOMTONE`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Material {
    absorption: [f32; 3],
    scattering: f32,
    transmission_loss: [f32; 3],
}

impl Material {
    fn checked(self) -> Result<AcousticMaterial> {
        let Self { absorption, scattering, transmission_loss } = self;
        let mut numbers = absorption.iter().chain(&transmission_loss).chain([&scattering]);
        require(numbers.all(|it| *it >= 0.0), Error::Value)?;
        Ok(AcousticMaterial { absorption, scattering, transmission_loss })
    }
}

/// `ALmeshROOMTONE`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Mesh {
    vertices: *const [f32; 3],
    corners: *const [u32; 3],
    material_indices: *const u32,
    materials: *const Material,
    vertex_count: i32,
    triangle_count: i32,
    material_count: i32,
}

impl Mesh {
    /// Fails if an argument is wrong, and otherwise gives what came of building it.
    pub(super) unsafe fn level(mesh: *const Self, units: Units) -> Result<Built> {
        // SAFETY: the contract is the caller's.
        let (vertices, corners, indices, materials) = unsafe {
            let mesh = pointers::read(1, mesh)?[0];
            (
                pointers::read(mesh.vertex_count, mesh.vertices)?,
                pointers::read(mesh.triangle_count, mesh.corners)?,
                pointers::read(mesh.triangle_count, mesh.material_indices)?,
                pointers::read(mesh.material_count, mesh.materials)?,
            )
        };
        let triangles = Vec::from_iter(corners.iter().copied().zip(indices.iter().copied()));
        let materials = materials.iter().map(|it| it.checked()).collect::<Result<Vec<_>>>()?;
        Ok(Level::from_mesh_with_materials(&vertices, &triangles, &materials, units))
    }
}

type Built = std::result::Result<Level, MeshError>;

/// `ALacousticsROOMTONE`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Controls {
    wetness: f32,
    max_boost: f32,
    decay: f32,
    occlusion: f32,
    travel_time: i32,
}

/// There are none for a null pointer.
unsafe fn read_controls(controls: *const Controls) -> Result<Option<AcousticControls>> {
    // SAFETY: the contract is the caller's.
    let Ok(controls) = (unsafe { pointers::read(1, controls) }) else { return Ok(None) };
    let Controls { wetness, max_boost, decay, occlusion, travel_time } = controls[0];
    require([wetness, max_boost, decay, occlusion].iter().all(|it| it.is_finite()), Error::Value)?;
    let (wetness, max_boost) = (Decibels(wetness), Decibels(max_boost));
    Ok(Some(AcousticControls {
        wetness,
        max_boost,
        decay,
        occlusion,
        travel_time: travel_time != 0,
    }))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alGetMaterialROOMTONE(name: *const c_char, out: *mut Material) -> bool {
    // SAFETY: the contract is the caller's.
    let found = unsafe { pointers::text(name) }.and_then(|it| AcousticMaterial::built_in(&it));
    let Some(found) = found.filter(|_| !out.is_null()).or_else(|| al(|_| Err(Error::Value))) else {
        return false;
    };
    let AcousticMaterial { absorption, scattering, transmission_loss } = found;
    // SAFETY: it is not null, and the rest of the contract is the caller's.
    unsafe { pointers::write(out, [Material { absorption, scattering, transmission_loss }]) };
    true
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alNameMaterialROOMTONE(pattern: *const c_char, material: *const Material) {
    al(|scope| {
        let named = &mut scope.context.level.named_materials;
        // SAFETY: the contract is the caller's.
        match unsafe { (pointers::text(pattern), pointers::read(1, material).ok()) } {
            (Some(pattern), Some(material)) => {
                _ = named.insert(pattern.into(), material[0].checked()?)
            }
            (None, None) => named.clear(),
            _ => return Err(Error::Value),
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alAcousticsROOMTONE(controls: *const Controls) {
    al(|scope| {
        // SAFETY: the contract is the caller's.
        scope.context.audio.set_acoustics(unsafe { read_controls(controls) }?.unwrap_or_default());
        scope.shared.pace.notice();
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alSourceAcousticsROOMTONE(source: u32, controls: *const Controls) {
    al(|scope| {
        // SAFETY: the contract is the caller's.
        scope.context.sources.get_mut(source)?.set_acoustics(unsafe { read_controls(controls) }?);
        scope.context.touch(source, Lag::All)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alAcousticQualityROOMTONE(quality: f32) {
    al(|scope| within(quality, 0.125..=8.0).map(|it| scope.context.audio.set_acoustic_quality(it)));
}
