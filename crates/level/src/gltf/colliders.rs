//! Puts each collision mesh in place of the mesh that it stands for. With both, a wall would count
//! twice.

use std::collections::BTreeMap;

use glam::Vec3;
use roomtone_acoustics::Bounds;

use super::names::Name;
use crate::MeshFile;
use crate::mesh::Face;

/// A collision mesh may differ from what is drawn by this share of that one's size.
const SLACK: f32 = 0.1;

/// The faces of one node.
pub struct Part<'a> {
    pub name: &'a Name,
    pub door: Option<usize>,
    pub faces: Vec<Face>,
}

/// A drawn part is left out if colliders of its name fill its box. A name alone is not enough, since
/// copies share it, and a tree's collider is only its trunk.
pub fn substitute(parts: &mut [Part], file: &MeshFile) {
    let mut colliders: BTreeMap<&str, Vec<(usize, Bounds)>> = BTreeMap::new();
    for (index, part) in parts.iter().enumerate().filter(|it| it.1.name.is_collider) {
        let name: &Name = part.name;
        colliders.entry(&name.stem).or_default().extend(bounds(part, file).map(|it| (index, it)));
    }
    let x = |it: &(usize, Bounds)| it.1.centre()[0];
    colliders.values_mut().for_each(|all| all.sort_by(|a, b| x(a).total_cmp(&x(b))));

    for drawn in 0..parts.len() {
        let part = &parts[drawn];
        let Some(all) = colliders.get(&*part.name.stem).filter(|_| !part.name.is_collider) else {
            continue;
        };
        let Some(own) = bounds(part, file) else { continue };
        let slack = SLACK * Vec3::from(own.size()).max_element();
        let near = own.grown(slack);
        let row = all[all.partition_point(|it| x(it) < near.min[0])..].iter();
        let within =
            row.take_while(|it| x(it) <= near.max[0]).filter(|it| near.contains(it.1.centre()));
        let Some(filled) = within.clone().map(|it| it.1.grown(slack)).reduce(Bounds::union) else {
            continue;
        };
        if filled.contains(own.min) && filled.contains(own.max) {
            let (door, faces) = (part.door, std::mem::take(&mut parts[drawn].faces));
            let surface = file.bvh(&faces);
            for &(collider, _) in within {
                let collider = &mut parts[collider];
                collider.door = door.or(collider.door);
                for face in
                    collider.faces.iter_mut().filter(|it| file.finishes[it.1 as usize].is_vague())
                {
                    // It takes the material of what is drawn straight before or behind it.
                    let [a, b, c] = file.corners(face);
                    let (centre, normal) =
                        ((a + b + c) / 3.0, (b - a).cross(c - a).normalize_or(Vec3::Y));
                    let hits = [normal, -normal]
                        .map(|it| surface.cast(centre - it * 0.01 * slack, it, f32::MAX));
                    let nearest =
                        hits.into_iter().flatten().min_by(|a, b| a.distance.total_cmp(&b.distance));
                    face.1 = nearest.map_or(faces[0].1, |hit| hit.surface);
                }
            }
        }
    }
}

fn bounds(part: &Part, file: &MeshFile) -> Option<Bounds> {
    let corners = part.faces.iter().flat_map(|face| file.corners(face)).filter(|it| it.is_finite());
    corners.map(|it| Bounds::new(it.into(), it.into())).reduce(Bounds::union)
}
