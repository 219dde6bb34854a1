//! A primitive's material.

use std::collections::HashMap;

use roomtone_acoustics::{AcousticMaterial, Finish, Material};

use super::Result;
use super::extras::{Extras, GivenMaterial};
use super::names::without_copy_number;
use super::nodes::Placement;
use super::schema::{Primitive, Root, at};
use crate::guess_finish;
use crate::mesh::names::{self, quote};

#[derive(Default)]
pub struct Finishes {
    pub all: Vec<Finish>,
    /// By a name, and what `extras` give for it. Tool faces have none.
    known: HashMap<(String, String), Option<u32>>,
}

impl Finishes {
    /// The index of a primitive's finish, unless it stops no sound. The nearest `extras` count:
    /// those of its node, its mesh, its material, and then its node's ancestors.
    pub fn of(
        &mut self,
        root: &Root,
        placement: &Placement,
        primitive: &Primitive,
    ) -> Result<Option<u32>> {
        let material =
            primitive.material.map(|it| at(&root.materials, it, "material")).transpose()?;
        // With no named material, the node's name is all that there is to go by.
        let [node, mesh] = [&root.nodes[placement.node].name, &root.meshes[placement.mesh].name];
        let fallback = node.as_deref().or(mesh.as_deref()).map_or("unknown", without_copy_number);
        let name = material.and_then(|it| it.name.as_deref()).filter(|it| !it.is_empty());
        let name = name.unwrap_or(fallback);

        let extras = material.map(|it| Extras::new(&it.extras)).transpose();
        let extras = extras.map_err(|cause| format!("material {}: {cause}", quote(name)))?;
        let extras = extras.unwrap_or_default();
        if extras.is_ignored == Some(true) {
            return Ok(None);
        }
        let given = placement.material.or(extras.material).or(placement.inherited_material);
        let key = (name.to_owned(), format!("{given:?}"));
        Ok(*self.known.entry(key).or_insert_with(|| {
            self.all.push(given.map_or_else(|| names::finish(name), |it| finish(name, it))?);
            Some(self.all.len() as u32 - 1)
        }))
    }
}

/// A name that is not a built-in material's stands for the primitive's own, so a materials file
/// can give it figures.
fn finish(own_name: &str, given: GivenMaterial) -> Option<Finish> {
    let built_in = given.name.and_then(AcousticMaterial::built_in);
    let named = given.name.map_or(Some(guess_finish(own_name)), names::finish)?;
    if built_in.is_none() && given == (GivenMaterial { name: given.name, ..Default::default() }) {
        return Some(named);
    }
    let like = built_in.unwrap_or_else(|| named.guess());
    let material = AcousticMaterial {
        absorption: given.absorption.unwrap_or(like.absorption),
        scattering: given.scattering.unwrap_or(like.scattering),
        transmission_loss: given.transmission_loss.unwrap_or(like.transmission_loss),
    };
    let class = if named.class == Material::Unknown { Material::Neutral } else { named.class };
    let evidence = "its `extras`".into();
    Some(Finish { name: own_name.into(), class, given: Some(material), bare: None, evidence })
}
