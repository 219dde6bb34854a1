//! `level`, and the `[[door]]` and `[[blocker]]` tables.

use std::collections::BTreeSet;

use roomtone::zones::Material;
use roomtone::{Axes, Door, Materials, Slab, Up};
use roomtone_files::document::{
    Blame, Document, Mistake, Needs, Result, Setting, Spanned, choice, whole,
};
use serde::Deserialize;

use super::SceneFile;
use super::space::{self, Automation, Bounds, Point, Vector};
use crate::level_file::LevelFile;
use crate::scene::{Blocker, Body, Listener, Origin, Scene};

whole!(ModelNumber(usize) = 1..=1_000_000);

choice! {
    MaterialName(Material) = [Material::Neutral, Material::Stone, Material::Metal, Material::Soft]
        .map(|material| (material.to_string(), material));
    pub UpAxis(Up) = [("y", Up::Y), ("z", Up::Z)];
}

#[derive(Deserialize)]
pub struct DoorTable {
    name: Option<Spanned<String>>,
    model: Option<Spanned<Model>>,
    openness: Option<Spanned<Automation>>,
    offset: Option<Spanned<Vector>>,
}

/// `3`, or `"*3"` as the map has it.
#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum Model {
    Number(ModelNumber),
    Text(String),
}

#[derive(Deserialize)]
pub struct BlockerTable {
    bounds: Option<Spanned<Bounds>>,
    corner: Option<Point>,
    edges: Option<Spanned<Edges>>,
    material: Option<MaterialName>,
    openness: Option<Spanned<Automation>>,
    offset: Option<Spanned<Vector>>,
}

#[derive(Deserialize)]
#[serde(expecting = "three of [x, y, z]")]
struct Edges(Point, Point, Point);

impl Scene {
    pub(super) fn read_level(&mut self, document: &Document, file: &SceneFile) -> Result<()> {
        let Some(name) = &file.level else {
            file.game_type.needs(false, "a `level`")?;
            file.level_units_per_metre.needs(false, "a `level`")?;
            file.level_up.needs(false, "a `level`")?;
            file.materials.needs(false, "a `level`")?;
            file.door.needs(false, "a `level`")?;
            return file.blocker.needs(false, "a `level`");
        };
        let parse = |key: &Spanned<String>| key.get_ref().parse().map_err(|why| key.error(why));
        let game_type = file.game_type.as_ref().map(parse).transpose()?;
        let (per_metre, up) = (file.level_units_per_metre.value(), file.level_up.value());
        let loaded = LevelFile::load(&document.find(name), per_metre, up, game_type);
        let loaded = loaded.map_err(|error| name.error(error))?;
        if loaded.level.units().up == Up::Y {
            self.config.axes = Axes::RightHandedYUp;
            self.listener = Listener::facing([0.0, 0.0, -1.0], [0.0, 1.0, 0.0]);
        }
        self.set_level(loaded);
        if let Some(name) = &file.materials {
            let materials = Materials::load(self.input(document, name));
            let materials = materials.map_err(|error| name.error(error))?;
            self.level = self.level.take().map(|level| level.with_materials(materials));
        }
        Ok(())
    }

    pub(super) fn read_blockers(&mut self, file: &SceneFile) -> Result<()> {
        for door in file.door.iter().flat_map(|tables| tables.get_ref().iter()) {
            let DoorTable { openness, offset, .. } = door.get_ref();
            for model in models(door, self.doors(), self.conditional_walls())? {
                if self.blockers.iter().any(|it| it.body == Body::Door(model)) {
                    return Err(door.error(format_args!("model {model} has a [[door]] already")));
                }
                self.blockers.push(blocker(Body::Door(model), openness, offset)?);
            }
            if openness.is_none() && offset.is_none() {
                return Err(door.error("a door needs an `openness` or an `offset`"));
            }
        }
        for table in file.blocker.iter().flat_map(|tables| tables.get_ref().iter()) {
            let BlockerTable { openness, offset, .. } = table.get_ref();
            self.blockers.push(blocker(Body::Slab(slab(table, self.origin)?), openness, offset)?);
        }
        Ok(())
    }
}

fn blocker(
    body: Body,
    openness: &Option<Spanned<Automation>>,
    offset: &Option<Spanned<Vector>>,
) -> Result<Blocker> {
    let openness = openness.as_ref().map(space::automation).transpose()?;
    Ok(Blocker { body, openness, offset: offset.as_ref().map(space::vector).transpose()? })
}

/// The doors that a table means. The two halves of one often share a name.
fn models(table: &Spanned<DoorTable>, doors: &[Door], walls: &[usize]) -> Result<Vec<usize>> {
    let unknown = || format!("the map has no such door; {}", listing(doors));
    let matching = |is_meant: &dyn Fn(&Door) -> bool| {
        let models = doors.iter().filter(|door| is_meant(door)).map(|door| door.model);
        Some(Vec::from_iter(models)).filter(|models| !models.is_empty())
    };
    match (&table.get_ref().name, &table.get_ref().model) {
        (Some(_), Some(both)) => Err(both.error("give `name` or `model`, not both")),
        (None, None) => Err(table.error("a door needs a `name` or a `model`")),
        (Some(key), None) => {
            let is_it = |own: &String| own.eq_ignore_ascii_case(key.get_ref());
            matching(&|it| it.name.as_ref().is_some_and(is_it)).ok_or_else(|| key.error(unknown()))
        }
        (None, Some(key)) => {
            let model = match key.get_ref() {
                Model::Number(number) => Some(number.0),
                Model::Text(text) => text.strip_prefix('*').and_then(|it| it.parse().ok()),
            };
            let model = model.ok_or_else(|| key.must_be("a whole number, such as 3 or \"*3\""))?;
            if walls.contains(&model) {
                return Ok(vec![model]);
            }
            matching(&|door| door.model == model).ok_or_else(|| key.error(unknown()))
        }
    }
}

fn listing(doors: &[Door]) -> String {
    let models = Vec::from_iter(doors.iter().map(|door| door.model.to_string())).join(", ");
    let names = BTreeSet::from_iter(doors.iter().filter_map(|door| door.name.as_ref()));
    let names = Vec::from_iter(names.iter().map(|it| format!("`{}`", it.escape_debug())));
    match (doors.is_empty(), names.is_empty()) {
        (true, _) => {
            "it has no `func_door` at all, nor any node that is marked as a door".to_owned()
        }
        (_, true) => format!("its doors have the models {models}, and no names"),
        _ => format!("its doors have the models {models}, and the names {}", names.join(", ")),
    }
}

fn slab(blocker: &Spanned<BlockerTable>, origin: Origin) -> Result<Slab> {
    let table = blocker.get_ref();
    let material = table.material.value().unwrap_or(Material::Neutral);
    let (span, slab) = match (&table.bounds, &table.corner, &table.edges) {
        (Some(bounds), None, None) => {
            let [corner, opposite] = bounds.get_ref().corners().map(|it| origin.point(it));
            (bounds.span(), Slab::between(corner, opposite, material))
        }
        (None, Some(corner), Some(key)) => {
            let Edges(a, b, c) = key.get_ref();
            let edges = [a, b, c].map(|edge| edge.axes().map(|axis| axis as f32));
            (key.span(), Slab { corner: origin.point(corner.axes()), edges, material })
        }
        _ => return Err(blocker.error("a blocker needs either `bounds`, or `corner` and `edges`")),
    };
    let [a, b, c] = slab.edges.map(roomtone_level::Vec3::from);
    match a.cross(b).dot(c).is_normal() {
        true => Ok(slab),
        false => Err(Mistake::new(span, "this blocker is flat, and would stop nothing")),
    }
}
