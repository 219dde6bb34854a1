//! Checks a file's records, and copies out what sound needs.

use glam::Vec3;
use roomtone_acoustics::Bounds;
use zerocopy::little_endian::F32;

use super::lumps::{Lumps, Table};
use super::patch::Sheet;
use super::shader::SURFACE_NON_SOLID;
use super::{Brush, Leaf, Map, MapError, Model, Node, Shader, Side, Surface, records};

/// How far from the origin anything can be. The largest maps reach a sixteenth of this.
const WORLD: f32 = 1_048_576.0;
/// Records may be shared, so a small file could unfold into any size. These are how many of its
/// bytes each triangle and each brush side must have, and real maps have ten times as many.
const BYTES_PER_TRIANGLE: usize = 8;
const BYTES_PER_SIDE: usize = 6;

type Result<T> = std::result::Result<T, MapError>;

pub fn map(file: &[u8]) -> Result<Map> {
    let lumps = Lumps::new(file)?;
    let mut map = Map { entities: text(lumps.table()?.0), ..Map::default() };
    map.shaders.extend(lumps.table::<records::Shader>()?.0.iter().map(|shader| Shader {
        name: text(&shader.name),
        flags: shader.flags.get(),
        contents: shader.contents.get(),
    }));
    read_models(&lumps, &mut map)?;
    read_tree(&lumps, &mut map)?;
    read_brushes(&lumps, file.len() / BYTES_PER_SIDE, &mut map)?;
    read_surfaces(&lumps, file.len() / BYTES_PER_TRIANGLE + (1 << 16), &mut map)?;
    Ok(map)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}

fn vector(numbers: [F32; 3]) -> Vec3 {
    numbers.map(F32::get).into()
}

fn damaged(cause: &str) -> MapError {
    MapError::Damaged(cause.into())
}

fn plane(plane: &records::Plane) -> Result<(Vec3, f32)> {
    let (normal, distance) = (vector(plane.normal), plane.distance.get());
    if (normal.length_squared() - 1.0).abs() < 0.1 && distance.is_finite() {
        return Ok((normal, distance));
    }
    Err(damaged("a plane has no direction, or is not finite"))
}

fn read_models(lumps: &Lumps, map: &mut Map) -> Result<()> {
    let (brushes, surfaces) =
        (lumps.table::<records::Brush>()?, lumps.table::<records::Surface>()?);
    for model in lumps.table::<records::Model>()?.0 {
        map.models.push(Model {
            brushes: brushes.range(&model.brushes)?,
            surfaces: surfaces.range(&model.surfaces)?,
        });
    }
    if map.models.is_empty() { Err(damaged("it has no world model")) } else { Ok(()) }
}

fn read_tree(lumps: &Lumps, map: &mut Map) -> Result<()> {
    let planes = lumps.table()?;
    let (nodes, leaves) = (lumps.table::<records::Node>()?, lumps.table::<records::Leaf>()?);
    for node in nodes.0 {
        for child in node.children {
            if child < 0 { leaves.index(!child) } else { nodes.index(child) }?;
        }
        let (normal, distance) = plane(planes.get(node.plane)?)?;
        map.nodes.push(Node { normal, distance, children: node.children.map(i32::from) });
    }
    map.leaves.extend(leaves.0.iter().map(|leaf| {
        let [min, max] =
            leaf.bounds.map(|corner| corner.map(|it| (it.get() as f32).clamp(-WORLD, WORLD)));
        let bounds = Bounds::new(min, max);
        // The first leaf is a blank that the compiler leaves there.
        Leaf { bounds, is_open: leaf.cluster >= 0 && !bounds.is_flat(), area: leaf.area.get() }
    }));
    Ok(())
}

fn read_brushes(lumps: &Lumps, most_sides: usize, map: &mut Map) -> Result<()> {
    let (planes, shaders) = (lumps.table()?, lumps.table::<records::Shader>()?);
    let sides = lumps.table::<records::Side>()?;
    map.sides.reserve(sides.0.len());
    for brush in lumps.table::<records::Brush>()?.0 {
        let (first, shader) = (map.sides.len(), shaders.index(brush.shader)?);
        for side in sides.slice(&brush.sides)? {
            let (normal, distance) = plane(planes.get(side.plane)?)?;
            // Some compilers give a bevel no shader.
            let shader = if side.shader == -1 { shader } else { shaders.index(side.shader)? };
            map.sides.push(Side { normal, distance, shader });
        }
        if map.sides.len() > most_sides {
            return Err(damaged("its brushes have more sides than a file of its size can hold"));
        }
        let bounds = brush_bounds(&map.sides[first..]);
        map.brushes.push(Brush { bounds, shader, sides: first..map.sides.len() });
    }
    Ok(())
}

/// The compiler gives every brush a side along each axis. One that lacks any comes out flat.
fn brush_bounds(sides: &[Side]) -> Bounds {
    let reach = |direction: Vec3| {
        let side = sides.iter().find(|side| side.normal.dot(direction) > 0.999_999)?;
        Some(side.distance.clamp(-WORLD, WORLD))
    };
    let spans = Vec3::AXES.map(|axis| match (reach(-axis), reach(axis)) {
        (Some(back), Some(front)) => (-back, front.max(-back)),
        _ => (0.0, 0.0),
    });
    Bounds::new(spans.map(|span| span.0), spans.map(|span| span.1))
}

fn read_surfaces(lumps: &Lumps, most_triangles: usize, map: &mut Map) -> Result<()> {
    let (shaders, indices) = (lumps.table::<records::Shader>()?, lumps.table::<records::Index>()?);
    let vertices = lumps.table::<records::Vertex>()?;
    map.vertices.extend(vertices.0.iter().map(|vertex| vector(vertex.position)));
    let mut unfolded = 0;
    for surface in lumps.table::<records::Surface>()?.0 {
        let (first, shader) = (map.triangles.len(), shaders.index(surface.shader)?);
        let mut spend = |triangles: usize| {
            unfolded += triangles;
            let too_many = "its surfaces have more triangles than a file of its size can hold";
            if unfolded > most_triangles { Err(damaged(too_many)) } else { Ok(()) }
        };
        match surface.kind.get() {
            records::PATCH => {
                let sheet = sheet(surface, &map.vertices[vertices.range(&surface.vertices)?])?;
                spend(2 * sheet.points.len())?;
                let base = map.vertices.len() as u32;
                map.vertices.extend(&sheet.points);
                sheet.triangles().for_each(|corners| map.add_triangle(corners.map(|it| base + it)));
            }
            records::POLYGON | records::MESH => {
                let own = vertices.range(&surface.vertices)?;
                let (base, own) = (own.start as u32, Table(&vertices.0[own]));
                let triangles = indices.slice(&surface.indices)?.as_chunks::<3>().0;
                spend(triangles.len())?;
                for corners in triangles {
                    let [a, b, c] = corners.map(|corner| own.index(corner.vertex));
                    map.add_triangle([base + a?, base + b?, base + c?]);
                }
            }
            _ => {}
        }
        let collides =
            surface.kind == records::PATCH && map.shader(shader).flags & SURFACE_NON_SOLID == 0;
        map.surfaces.push(Surface { shader, collides, triangles: first..map.triangles.len() });
    }
    Ok(())
}

fn sheet(surface: &records::Surface, controls: &[Vec3]) -> Result<Sheet> {
    match surface.patch_size.map(|size| usize::try_from(size.get()).unwrap_or(0)) {
        [width @ 3..=1024, height @ 3..=1024] if width * height <= controls.len() => {
            Ok(Sheet::new(&controls[..width * height], width))
        }
        _ => Err(damaged("a patch's size does not fit its control points")),
    }
}

impl Map {
    /// Leaves out one that has no area or is nowhere, which a game would not draw either.
    fn add_triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.vertices[corner as usize]);
        let is_in_world = |corner: Vec3| corner.abs().cmple(Vec3::splat(WORLD)).all();
        if [a, b, c].into_iter().all(is_in_world) && (b - a).cross(c - a).length_squared() > 1e-6 {
            self.triangles.push(corners);
        }
    }
}
