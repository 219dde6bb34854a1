//! `roomtone level materials`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use roomtone::{AcousticMaterial, Finish};
use roomtone_files::refuse_input;
use roomtone_level::{Map, UNITS_PER_METRE};

use super::LevelOptions;
use crate::console::{self, counted};

#[derive(clap::Args)]
pub struct ListMaterials {
    #[command(flatten)]
    level: LevelOptions,
    /// Write the file, and do not print it; the level finds NAME.materials.toml beside it
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl ListMaterials {
    pub fn run(self) -> Result<()> {
        let file = self.level.load()?;
        if let Some(output) = &self.output {
            // The materials file that is not there yet is the one to write.
            refuse_input(output, file.inputs.iter().filter(|it| it.exists()))?;
        }
        let uses = by_area(&file.map()?, file.level.finishes());
        let names = AcousticMaterial::BUILT_IN
            .chunks(13)
            .map(|some| Vec::from_iter(some.iter().map(|it| it.0)).join(", "));
        let mut text = format!(
            "# The materials of {}, by their shares of its surface. To change a guess, take the `#`\n\
             # from a key and edit it. Bands are 250 Hz, 1 kHz and 4 kHz, and losses are in decibels.\n\
             # `like` is the bare material, with none of the clutter that a guess allows for. It is one of:\n# {}\n",
            one_line(&file.path.stem().to_string_lossy()),
            Vec::from_iter(names).join(",\n# "),
        );
        let whole: f64 = uses.iter().map(|it| it.1).sum();
        for &(finish, area) in &uses {
            write_table(
                &mut text,
                finish,
                [area, whole],
                file.level.materials().get(&finish.name),
            )?;
        }
        let Some(output) = self.output else { return console::print(&text) };
        roomtone_files::write(&output, text.as_bytes())?;
        console::print(&format!(
            "Wrote {}: {}\n",
            output.display(),
            counted(uses.len(), "material")
        ))
    }
}

/// Each finish that stops sound, with its area in square metres, from the largest down. A name may stand
/// several times with other flags, and then the most used one speaks for it.
fn by_area<'a>(map: &Map, finishes: &'a [Finish]) -> Vec<(&'a Finish, f64)> {
    let mut areas = vec![0.0; finishes.len()];
    for surface in map.all_surfaces().iter().filter(|it| map.shader(it.shader).is_solid()) {
        let triangles =
            map.triangles(surface).map(|[a, b, c]| f64::from((b - a).cross(c - a).length()));
        areas[surface.shader as usize] += triangles.sum::<f64>();
    }
    let mut used = Vec::from_iter(finishes.iter().zip(areas).filter(|it| it.1 > 0.0));
    used.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut by_name = BTreeMap::new();
    for (finish, area) in used {
        // A materials file has no say over a material that the level gives.
        let key = (&finish.name, finish.given.map(|it| format!("{it:?}")));
        by_name.entry(key).or_insert((finish, 0.0)).1 +=
            area / 2.0 / f64::from(UNITS_PER_METRE).powi(2);
    }
    let mut uses = Vec::from_iter(by_name.into_values());
    uses.sort_by(|a, b| b.1.total_cmp(&a.1));
    uses
}

/// As it stands, a table changes nothing: it is empty, or it has what the user's own file had.
fn write_table(
    text: &mut String,
    finish: &Finish,
    [area, whole]: [f64; 2],
    named: Option<AcousticMaterial>,
) -> std::fmt::Result {
    // JSON's strings are TOML's too, but for one character.
    let key = serde_json::Value::from(&*finish.name).to_string().replace('\u{7f}', "\\u007f");
    let table = if finish.given.is_some() { "# " } else { "" };
    writeln!(
        text,
        "\n{table}[materials.{key}]  # {:.1}% of the surface, {area:.1} m2",
        100.0 * area / whole
    )?;
    let (material, mark) = match (finish.given, named) {
        (Some(given), _) => writeln!(text, "# Given by its `extras`, so change it in the level.")
            .map(|()| (given, "# "))?,
        (None, Some(named)) => {
            writeln!(text, "# Named in the materials file.").map(|()| (named, ""))?
        }
        (None, None) => {
            let built_in = AcousticMaterial::BUILT_IN.iter().find(|it| it.1 == finish.bare_guess());
            let (like, what) = built_in.map_or(("earth", "soft"), |it| (it.0, it.0));
            match &*finish.evidence {
                _ if finish.is_vague() => {
                    writeln!(text, "# Unknown: nothing says what it is, so it is taken for {what}.")
                }
                evidence => writeln!(text, "# Guessed to be {what}, from {evidence}."),
            }?;
            writeln!(text, "# like = \"{like}\"")?;
            let round = |it: f32| (it * 100.0).round() / 100.0;
            (
                AcousticMaterial {
                    absorption: finish.guess().absorption.map(round),
                    ..finish.guess()
                },
                "# ",
            )
        }
    };
    writeln!(text, "{mark}absorption = {:?}", material.absorption)?;
    writeln!(text, "{mark}scattering = {:?}", material.scattering)?;
    writeln!(text, "{mark}transmission_loss = {:?}", material.transmission_loss)
}

fn one_line(name: &str) -> String {
    name.replace(char::is_control, "?")
}
