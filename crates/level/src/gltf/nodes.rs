//! The scene's tree, flattened, with what each node's name and `extras` say.

use glam::{Affine3A, Mat4, Quat, Vec3};

use super::Result;
use super::container::Container;
use super::extras::{Extras, GivenMaterial};
use super::names::Name;
use super::schema::{Instancing, Node, Root, at};
use crate::mesh::MeshDoor;
use crate::mesh::names::quote;

/// The most nodes and instances in a scene, together.
const MOST_INSTANCES: usize = 1 << 20;

#[derive(Default)]
pub struct Tree<'a> {
    pub placements: Vec<Placement<'a>>,
    /// They have no faces yet.
    pub doors: Vec<MeshDoor>,
    pub spawns: Vec<Vec3>,
}

/// A node that has a mesh.
pub struct Placement<'a> {
    pub node: usize,
    pub mesh: usize,
    pub name: Name,
    /// One for each instance, to the scene's coordinates.
    pub transforms: Vec<Affine3A>,
    pub door: Option<usize>,
    /// What the `extras` of the node or its mesh give, and what those of an ancestor do.
    pub material: Option<GivenMaterial<'a>>,
    pub inherited_material: Option<GivenMaterial<'a>>,
}

/// What a node takes from its parent.
#[derive(Clone, Default)]
struct Legacy<'a> {
    transform: Affine3A,
    name: Name,
    door: Option<usize>,
    material: Option<GivenMaterial<'a>>,
    depth: usize,
}

pub fn flatten<'a>(container: &'a Container) -> Result<Tree<'a>> {
    let root = &container.root;
    let mut waiting =
        Vec::from_iter(roots(root)?.into_iter().rev().map(|it| (it, Legacy::default())));
    let (mut tree, mut allowance) = (Tree::default(), MOST_INSTANCES);
    while let Some((index, parent)) = waiting.pop() {
        let node = at(&root.nodes, index, "node")?;
        let visited = tree.visit(container, index, parent, &mut allowance);
        if let Some(own) = visited.map_err(|cause| blame(root, index, cause))? {
            spend(&mut allowance, node.children.len())?;
            waiting.extend(node.children.iter().rev().map(|&child| (child, own.clone())));
        }
    }
    Ok(tree)
}

/// Those of the default scene, or else of the first, or else all that are no node's child.
fn roots(root: &Root) -> Result<Vec<usize>> {
    if !root.scenes.is_empty() {
        return Ok(at(&root.scenes, root.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| &node.children);
    let children = std::collections::BTreeSet::from_iter(children);
    Ok((0..root.nodes.len()).filter(|it| !children.contains(it)).collect())
}

fn spend(allowance: &mut usize, count: usize) -> Result<()> {
    let too_many =
        || format!("the scene has more than the limit of {MOST_INSTANCES} nodes and instances");
    allowance.checked_sub(count).map(|left| *allowance = left).ok_or_else(too_many)
}

/// An error, with the node that it is in.
pub fn blame(root: &Root, node: usize, cause: String) -> String {
    let name = root.nodes[node].name.as_deref().map_or(node.to_string(), quote);
    format!("node {name}: {cause}")
}

impl<'a> Tree<'a> {
    /// Gives what the node's children take from it, unless it is ignored.
    fn visit(
        &mut self,
        container: &'a Container,
        index: usize,
        parent: Legacy<'a>,
        allowance: &mut usize,
    ) -> Result<Option<Legacy<'a>>> {
        let (root, node) = (&container.root, &container.root.nodes[index]);
        if parent.depth == root.nodes.len() {
            return Err("it is its own ancestor".into());
        }
        let mesh = node.mesh.map(|it| at(&root.meshes, it, "mesh")).transpose()?;
        let own = Extras::new(&node.extras)?;
        let of_mesh = mesh.map(|it| Extras::new(&it.extras)).transpose()?.unwrap_or_default();
        let title = node.name.as_deref().or(mesh.and_then(|it| it.name.as_deref()));
        let mut name = Name::new(title.unwrap_or_default());
        if own.is_ignored.or(of_mesh.is_ignored).unwrap_or(name.is_ignored) {
            return Ok(None);
        }
        // A child that is only called `Collider` is its parent's. So is a child with no name.
        if name.stem.is_empty() {
            name.stem = parent.name.stem;
        }
        name.is_collider |= parent.name.is_collider;

        let transform = parent.transform * local_transform(node);
        if name.is_spawn {
            self.spawns.push(transform.translation.into());
        }
        let door = match own.is_door.or(of_mesh.is_door) {
            Some(false) => None,
            None if !name.is_door || parent.door.is_some() => parent.door,
            _ => {
                self.doors.push(MeshDoor { name: title.map(Into::into), faces: Vec::new() });
                Some(self.doors.len() - 1)
            }
        };
        let material = own.material.or(of_mesh.material);
        if let Some(mesh) = node.mesh {
            // A skinned mesh is taken in its bind pose, which its node does not move.
            let placed = if node.skin.is_some() { Affine3A::IDENTITY } else { transform };
            let transforms = match node.extensions.as_ref().and_then(|it| it.instancing.as_ref()) {
                Some(instancing) => instances(container, instancing, placed, allowance)?,
                None => vec![placed],
            };
            let (name, inherited_material) = (name.clone(), parent.material);
            self.placements.push(Placement {
                node: index,
                mesh,
                name,
                transforms,
                door,
                material,
                inherited_material,
            });
        }
        let (material, depth) = (material.or(parent.material), parent.depth + 1);
        Ok(Some(Legacy { transform, name, door, material, depth }))
    }
}

fn local_transform(node: &Node) -> Affine3A {
    match &node.matrix {
        Some(columns) => Affine3A::from_mat4(Mat4::from_cols_array(columns)),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

fn compose(
    translation: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
) -> Affine3A {
    // A quaternion that is quantised, or was typed, is not quite of unit length.
    let rotation = rotation.and_then(|it| glam::Vec4::from(it).try_normalize());
    Affine3A::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

fn instances(
    container: &Container,
    Instancing { attributes }: &Instancing,
    node: Affine3A,
    allowance: &mut usize,
) -> Result<Vec<Affine3A>> {
    let vectors = |key| attributes.get(key).map(|&it| container.accessor::<3>(it)).transpose();
    let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let rotations =
        attributes.get("ROTATION").map(|&it| container.accessor::<4>(it)).transpose()?;
    let counts = translations.iter().chain(&scales).map(|it| it.count);
    let count = counts.chain(rotations.iter().map(|it| it.count)).min().unwrap_or(1);
    spend(allowance, count as usize)?;
    let instance = |index| {
        let [translation, scale] =
            [&translations, &scales].map(|it| Some(it.as_ref()?.floats(index)));
        node * compose(translation, rotations.as_ref().map(|it| it.floats(index)), scale)
    };
    Ok((0..count).map(instance).collect())
}
