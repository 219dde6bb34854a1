//! The functions of `AL_ROOMTONE_level` for levels, their doors and their pieces.

use std::ffi::c_char;

use roomtone::{Engine, Units, Up};

use super::acoustics::Mesh;
use super::{al, guarded, pointers};
use crate::error::{Error, Result, require};
use crate::level::{Level, Loaded, Outcome, Transform};
use crate::tokens::*;
use crate::values::{UNIT, within};

/// Makes a change that may alter the length of the game's unit.
fn change(call: impl FnOnce(&mut Level, &mut Engine) -> Result) -> bool {
    let changed = al(|scope| {
        scope.context.touch_all();
        call(&mut scope.context.level, &mut scope.context.audio)
    });
    changed.is_some()
}

/// Makes a call that the engine hears of at once, and acts on at its next update.
fn change_doors<T>(call: impl FnOnce(&mut Level, &mut Engine) -> Result<T>) -> Option<T> {
    al(|scope| {
        scope.shared.pace.notice();
        call(&mut scope.context.level, &mut scope.context.audio)
    })
}

/// `read` fails if an argument is wrong, and otherwise gives what came of loading.
fn load(read: impl FnOnce() -> Result<Outcome>) -> bool {
    let outcome = guarded(Error::Operation, read);
    change(|level, engine| level.load(outcome?, engine))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLoadLevelROOMTONE(path: *const c_char) -> bool {
    // SAFETY: the contract is the caller's.
    let path = unsafe { pointers::text(path) };
    load(|| Ok(Loaded::from_file(path.ok_or(Error::Value)?.as_ref().as_ref())))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLoadMeshROOMTONE(path: *const c_char, per_metre: f32, up: i32) -> bool {
    // SAFETY: the contract is the caller's.
    let path = unsafe { pointers::text(path) };
    load(|| {
        Ok(Loaded::from_mesh_file(
            path.ok_or(Error::Value)?.as_ref().as_ref(),
            units(per_metre, up)?,
        ))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLevelDataROOMTONE(
    map: *const u8,
    map_bytes: i32,
    sidecar: *const u8,
    sidecar_bytes: i32,
) -> bool {
    // SAFETY: the contract is the caller's.
    load(|| unsafe {
        Ok(Loaded::from_data(
            &pointers::read(map_bytes, map)?,
            &pointers::read(sidecar_bytes, sidecar)?,
        ))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLevelMeshROOMTONE(
    vertices: *const [f32; 3],
    vertex_count: i32,
    corners: *const [u32; 3],
    materials: *const u8,
    triangles: i32,
    per_metre: f32,
    up: i32,
) -> bool {
    load(|| {
        let units = units(per_metre, up)?;
        // SAFETY: the contract is the caller's.
        let (vertices, corners, materials) = unsafe {
            let materials = pointers::read(triangles, materials).unwrap_or_default();
            (
                pointers::read(vertex_count, vertices)?,
                pointers::read(triangles, corners)?,
                materials,
            )
        };
        Ok(Loaded::from_mesh(&vertices, &corners, &materials, units))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLevelMaterialMeshROOMTONE(
    mesh: *const Mesh,
    per_metre: f32,
    up: i32,
) -> bool {
    load(|| {
        let units = units(per_metre, up)?;
        // SAFETY: the contract is the caller's.
        Ok(Loaded::of_mesh(unsafe { Mesh::level(mesh, units) }?, units))
    })
}

fn units(per_metre: f32, up: i32) -> Result<Units> {
    match up {
        AL_UP_Y_ROOMTONE => Ok(Units { per_metre, up: Up::Y }),
        AL_UP_Z_ROOMTONE => Ok(Units { per_metre, up: Up::Z }),
        _ => Err(Error::Enum),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn alClearLevelROOMTONE() {
    change(|level, engine| {
        level.clear(engine);
        level.status.clear();
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alLevelTransformROOMTONE(rows: *const [[f32; 4]; 3]) {
    change(|level, engine| {
        // SAFETY: the contract is the caller's.
        let transform = Transform::new(unsafe { pointers::read(1, rows) }?[0]);
        transform.map(|it| level.set_transform(it, engine)).ok_or(Error::Value)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alFindDoorROOMTONE(model: i32) -> u32 {
    al(|scope| Ok(scope.context.level.find_door(model))).unwrap_or(0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alAddDoorROOMTONE(
    corner: *const [f32; 3],
    opposite: *const [f32; 3],
    material: i32,
) -> u32 {
    let door = change_doors(|level, engine| {
        // SAFETY: the contract is the caller's.
        let corners = unsafe { [pointers::read(1, corner)?[0], pointers::read(1, opposite)?[0]] };
        level.add_door(corners, material, engine)
    });
    door.unwrap_or(0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alAddPieceROOMTONE(mesh: *const Mesh) -> u32 {
    // SAFETY: the contract is the caller's.
    let piece = guarded(Error::Operation, || unsafe { Mesh::level(mesh, Units::metres(Up::Y)) });
    let add = |level: &mut Level, engine: &mut Engine| {
        let piece = piece?.or(Err(Error::Value))?;
        require(engine.has_level(), Error::Operation)?;
        Ok(level.doors.add(engine.add_piece(&piece, Transform::default().rows)))
    };
    change_doors(add).unwrap_or(0)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn alPlacePieceROOMTONE(piece: u32, rows: *const [[f32; 4]; 3]) {
    change_doors(|level, engine| {
        let piece = *level.doors.get(piece)?;
        // SAFETY: the contract is the caller's.
        let transform = Transform::new(unsafe { pointers::read(1, rows) }?[0]);
        transform.map(|it| engine.place_piece(piece, it.rows)).ok_or(Error::Value)
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alRemoveDoorROOMTONE(door: u32) {
    change_doors(|level, engine| level.remove_door(door, engine));
}

#[unsafe(no_mangle)]
pub extern "C" fn alOpenDoorROOMTONE(door: u32, openness: f32) {
    change_doors(|level, engine| {
        let door = *level.doors.get(door)?;
        within(openness, UNIT).map(|it| engine.set_openness(door, it))
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn alMoveDoorROOMTONE(door: u32, x: f32, y: f32, z: f32) {
    change_doors(|level, engine| {
        let door = *level.doors.get(door)?;
        let is_finite = [x, y, z].iter().all(|it| it.is_finite());
        require(is_finite, Error::Value).map(|()| engine.set_door_origin(door, [x, y, z]))
    });
}
