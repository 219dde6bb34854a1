//! Meshes in Wavefront's OBJ format. Only `v`, `f` and `usemtl` matter to sound, so every other
//! statement is skipped unread.

mod polygon;

use std::borrow::Cow;
use std::collections::BTreeMap;

use polygon::Triangulator;
use roomtone_acoustics::{Finish, Material, Mesh, MeshError};

use crate::MeshFile;
use crate::mesh::names::{self, quote};

/// Ear clipping is quadratic at worst.
const MOST_CORNERS: usize = 65_536;

struct Face {
    line: usize,
    /// Where its part of [`Obj::corners`] ends.
    end: usize,
    /// The index of its finish.
    material: u32,
}

/// A face may come before its vertices, so faces are checked once the whole file is read.
#[derive(Default)]
struct Obj {
    vertices: Vec<[f32; 3]>,
    /// The error of each vertex that could not be read. It matters only if a face uses the vertex.
    unreadable: BTreeMap<u32, String>,
    corners: Vec<u32>,
    faces: Vec<Face>,
}

pub fn parse(text: &str) -> Result<MeshFile, String> {
    let (mut obj, mut material, mut free_form) = (Obj::default(), Some(0), None);
    let (mut finishes, mut by_name) = (vec![Finish::of_class(Material::Unknown)], BTreeMap::new());
    let mut lines = roomtone_files::numbered_lines(text);
    while let Some((number, line)) = lines.next() {
        // Files that were joined have byte-order marks in the middle.
        let line = line.trim_start_matches('\u{feff}').trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mut arguments = || continued(rest, lines.by_ref().map(|it| it.1));
        match (keyword, material) {
            ("v", _) => obj.add_vertex(&arguments(), number),
            ("f" | "fo", Some(material)) => obj.add_face(&arguments(), number, material)?,
            ("usemtl", _) => {
                material = *by_name.entry(rest).or_insert_with(|| {
                    finishes.push(names::finish(material_name(rest))?);
                    Some(finishes.len() as u32 - 1)
                });
            }
            ("surf", _) => free_form = free_form.or(Some(number)),
            _ => {}
        }
    }
    let triangles = obj.triangles()?;
    match (triangles.is_empty(), free_form) {
        (true, Some(line)) => {
            Err(format!("line {line}: curved surfaces must be exported as faces"))
        }
        (true, None) => Err("it has no faces that stop sound".into()),
        _ if triangles.len() > Mesh::MOST_TRIANGLES => Err(MeshError::TooLarge.to_string()),
        _ => Ok(MeshFile {
            vertices: obj.vertices,
            faces: triangles,
            finishes,
            ..Default::default()
        }),
    }
}

/// A statement with no comment, joined to the lines that follow for as long as each ends in `\`.
fn continued<'a>(first: &'a str, mut more: impl Iterator<Item = &'a str>) -> Cow<'a, str> {
    let mut whole = Cow::Borrowed(without_comment(first));
    while whole.ends_with('\\') {
        let whole = whole.to_mut();
        whole.pop();
        whole.extend([" ", more.next().map_or("", without_comment)]);
    }
    whole
}

fn without_comment(text: &str) -> &str {
    let mut hashes = text.match_indices('#').map(|it| it.0);
    let comment = hashes.find(|&at| !text[..at].ends_with("1."));
    text[..comment.unwrap_or(text.len())].trim_end()
}

/// Some exporters write their locale's decimal comma. Microsoft's C library writes what is not
/// finite as `1.#INF` or `-1.#IND`.
fn coordinate(word: &str) -> Option<f32> {
    let with_point = || word.trim_end_matches(',').replace(',', ".").parse().ok();
    word.parse().ok().or_else(with_point).or_else(|| word.contains("1.#").then_some(f32::NAN))
}

/// 3ds Max's names, such as `Material #25`, hold no comment.
fn material_name(rest: &str) -> &str {
    let is_comment = |&at: &usize| !rest[at + 1..].starts_with(|it: char| it.is_ascii_digit());
    rest[..rest.match_indices('#').map(|it| it.0).find(is_comment).unwrap_or(rest.len())].trim()
}

impl Obj {
    /// A weight or a colour may follow the three coordinates.
    fn add_vertex(&mut self, arguments: &str, line: usize) {
        let mut words = arguments.split_whitespace();
        let mut next = || {
            let word = words.next().ok_or("a vertex needs three coordinates")?;
            coordinate(word).ok_or_else(|| format!("{} is not a number", quote(word)))
        };
        let vertex = (|| Ok([next()?, next()?, next()?]))().unwrap_or_else(|cause: String| {
            self.unreadable.insert(self.vertices.len() as u32, format!("line {line}: {cause}"));
            [f32::NAN; 3]
        });
        self.vertices.push(vertex);
    }

    /// Each corner is `vertex/texture/normal`. A negative index counts back from the last vertex.
    fn add_face(&mut self, arguments: &str, line: usize, material: u32) -> Result<(), String> {
        for (count, word) in arguments.split_whitespace().enumerate() {
            if count == MOST_CORNERS {
                return Err(format!("line {line}: a face may have {MOST_CORNERS} corners at most"));
            }
            let index = match word.split('/').next().and_then(|it| it.parse::<i64>().ok()) {
                Some(index @ 1..) => u32::try_from(index - 1).ok(),
                Some(back @ ..=-1) => u32::try_from(self.vertices.len() as i64 + back).ok(),
                _ => None,
            };
            let wrong = || format!("line {line}: {} names no vertex", quote(word));
            self.corners.push(index.ok_or_else(wrong)?);
        }
        self.faces.push(Face { line, end: self.corners.len(), material });
        Ok(())
    }

    fn triangles(&self) -> Result<Vec<([u32; 3], u32)>, String> {
        let (mut triangles, mut triangulator, mut start) = (Vec::new(), Triangulator::default(), 0);
        for &Face { line, end, material } in &self.faces {
            let (corners, count) = (&self.corners[start..end], self.vertices.len());
            if let Some(&past) = corners.iter().find(|&&it| it as usize >= count) {
                let vertex = u64::from(past) + 1;
                return Err(format!("line {line}: there is no vertex {vertex}, only {count}"));
            } else if let Some(error) = corners.iter().find_map(|it| self.unreadable.get(it)) {
                return Err(error.clone());
            }
            let add = |corners| triangles.push((corners, material));
            triangulator.split(corners, &self.vertices, add);
            start = end;
        }
        Ok(triangles)
    }
}

#[cfg(test)]
mod tests;
