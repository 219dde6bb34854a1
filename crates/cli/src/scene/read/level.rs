//! `level`, and the `[[door]]` and `[[blocker]]` tables.

use std::collections::BTreeSet;

use roomtone::zones::Material;
use roomtone::{Door, Slab};
use roomtone_files::document::{Result, Table, Value};

use super::{space, tables};
use crate::scene::{Blocker, Body, Scene};

const MAX_TABLES: usize = 1_024;

const DOOR_KEYS: &[&str] = &["name", "model", "openness", "offset"];
const BLOCKER_KEYS: &[&str] = &["bounds", "corner", "edges", "material", "openness", "offset"];

impl Scene {
    pub(super) fn read_level(&mut self, top: &Table) -> Result<()> {
        let Some(file) = top.get("level") else {
            return top.forbid(&["game_type", "door", "blocker"], "a `level`");
        };
        let game_type =
            top.read("game_type", |it| it.text()?.parse().map_err(|why| it.error(why)))?;
        self.load_level(&file.path()?, game_type).map_err(|error| file.error(error))?;

        for entry in tables(top, "door", MAX_TABLES)? {
            let table = entry.table(DOOR_KEYS)?;
            for model in models(entry, &table, self.doors(), self.conditional_walls())? {
                if self.blockers.iter().any(|it| it.body == Body::Door(model)) {
                    return Err(entry.error(format_args!("model {model} has a [[door]] already")));
                }
                self.blockers.push(blocker(Body::Door(model), &table)?);
            }
            if table.get("openness").or(table.get("offset")).is_none() {
                return Err(entry.error("a door needs an `openness` or an `offset`"));
            }
        }
        for entry in tables(top, "blocker", MAX_TABLES)? {
            let table = entry.table(BLOCKER_KEYS)?;
            self.blockers.push(blocker(Body::Slab(slab(entry, &table)?), &table)?);
        }
        Ok(())
    }
}

fn blocker(body: Body, table: &Table) -> Result<Blocker> {
    let openness = table.read("openness", space::level)?;
    Ok(Blocker { body, openness, offset: table.read("offset", space::offset)? })
}

/// The doors that a table means. The two halves of one often share a name.
fn models(entry: Value, table: &Table, doors: &[Door], walls: &[usize]) -> Result<Vec<usize>> {
    let (key, meant): (_, Vec<_>) = match (table.get("name"), table.get("model")) {
        (Some(_), Some(both)) => return Err(both.error("give `name` or `model`, not both")),
        (None, None) => return Err(entry.error("a door needs a `name` or a `model`")),
        (Some(key), None) => {
            let name = key.text()?;
            let is_it = |own: &String| own.eq_ignore_ascii_case(name);
            (key, doors.iter().filter(|door| door.name.as_ref().is_some_and(is_it)).collect())
        }
        (None, Some(key)) => {
            let model = model(key)?;
            if walls.contains(&model) {
                return Ok(vec![model]);
            }
            (key, doors.iter().filter(|door| door.model == model).collect())
        }
    };
    match meant.is_empty() {
        true => Err(key.error(format_args!("the map has no such door; {}", listing(doors)))),
        false => Ok(meant.iter().map(|door| door.model).collect()),
    }
}

/// `3`, or `"*3"` as the map has it.
fn model(value: Value) -> Result<usize> {
    let starred = value.text().ok().and_then(|text| text.strip_prefix('*')?.parse().ok());
    starred.map_or_else(|| value.whole(1..=1_000_000), Ok)
}

fn listing(doors: &[Door]) -> String {
    let models = Vec::from_iter(doors.iter().map(|door| door.model.to_string())).join(", ");
    let names = BTreeSet::from_iter(doors.iter().filter_map(|door| door.name.as_ref()));
    let names = Vec::from_iter(names.iter().map(|it| format!("`{}`", it.escape_debug())));
    match (doors.is_empty(), names.is_empty()) {
        (true, _) => "it has no `func_door` at all".to_owned(),
        (_, true) => format!("its doors have the models {models}, and no names"),
        _ => format!("its doors have the models {models}, and the names {}", names.join(", ")),
    }
}

fn slab(entry: Value, table: &Table) -> Result<Slab> {
    let solids = [Material::Neutral, Material::Stone, Material::Metal, Material::Soft];
    let material =
        table.read("material", |it| it.choice(&solids.map(|it| (it.to_string(), it))))?;
    let material = material.unwrap_or(Material::Neutral);
    let (shape, slab) = match (table.get("bounds"), table.get("corner"), table.get("edges")) {
        (Some(bounds), None, None) => {
            let [corner, opposite] = space::corners(bounds)?;
            (bounds, Slab::between(corner, opposite, material))
        }
        (None, Some(corner), Some(edges)) => {
            let [a, b, c] = edges.tuple("three of [x, y, z]")?.map(space::point);
            (edges, Slab { corner: space::point(corner)?, edges: [a?, b?, c?], material })
        }
        _ => return Err(entry.error("a blocker needs either `bounds`, or `corner` and `edges`")),
    };
    let [a, b, c] = slab.edges.map(roomtone_level::Vec3::from);
    match a.cross(b).dot(c).is_normal() {
        true => Ok(slab),
        false => Err(shape.error("this blocker is flat, and would stop nothing")),
    }
}
