//! The user's materials, from a TOML file.

use std::path::Path;

use roomtone_acoustics::AcousticMaterial;
use roomtone_files::InputPath;
use roomtone_files::document::{Blame, Document, Entries, Result, Setting, Spanned};
use roomtone_files::document::{choice, number};
use serde::Deserialize;

use crate::{LevelError, Materials};

const MAX_BYTES: u64 = 8 << 20;

number! {
    /// Tables measured in a reverberation chamber give more than 1.
    Absorption(f32) = 0.0..=1.3;
    Scattering(f32) = 0.0..=1.0;
    Loss(f32) = 0.0..=200.0;
}

choice!(BuiltIn(AcousticMaterial) = AcousticMaterial::BUILT_IN);

#[derive(Deserialize)]
struct MaterialsFile {
    #[serde(default)]
    materials: Entries<MaterialTable>,
}

#[derive(Deserialize)]
struct MaterialTable {
    like: Option<BuiltIn>,
    absorption: Option<Spanned<Bands<Absorption>>>,
    scattering: Option<Scattering>,
    transmission_loss: Option<Spanned<Bands<Loss>>>,
}

#[derive(Deserialize)]
#[serde(rename = "by-shape")]
enum Bands<T> {
    Number(T),
    List(Vec<T>),
}

impl Materials {
    /// Reads a materials file, which may be in an archive.
    ///
    /// ```toml
    /// [materials.brick]
    /// absorption = [0.03, 0.04, 0.07]   # one number, the three bands, or six octaves from 125 Hz
    /// scattering = 0.3
    /// transmission_loss = 45            # in decibels, in the same three forms
    ///
    /// [materials."textures/keep/floor*"]
    /// like = "carpet"                   # a built-in material, which other keys change
    /// ```
    ///
    /// With no `like`, a key that is left out is as the name's guess has it. A table with no keys
    /// changes nothing.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let file = InputPath::new(&path).read(MAX_BYTES)?;
        Self::parse(path, &file)
    }

    /// The same, for a file in memory. Errors call it `name`.
    pub fn parse(name: impl AsRef<Path>, file: &[u8]) -> Result<Self, LevelError> {
        let read = |file: MaterialsFile| {
            file.materials.iter().try_fold(Self::new(), |all, (name, table)| {
                let table = table.get_ref();
                Ok(if table.is_empty() { all } else { all.with(name, table.material(name)?) })
            })
        };
        let materials = Document::new(name, file).and_then(|document| document.read(read));
        materials.map_err(|it| LevelError::Materials(it.to_string()))
    }
}

impl MaterialTable {
    fn is_empty(&self) -> bool {
        matches!(
            self,
            Self { like: None, absorption: None, scattering: None, transmission_loss: None }
        )
    }

    fn material(&self, name: &str) -> Result<AcousticMaterial> {
        let like = self.like.value().unwrap_or_else(|| roomtone_level::guess_finish(name).guess());
        Ok(AcousticMaterial {
            absorption: bands(&self.absorption, like.absorption)?,
            scattering: self.scattering.value().unwrap_or(like.scattering),
            transmission_loss: bands(&self.transmission_loss, like.transmission_loss)?,
        })
    }
}

fn bands<T: Setting<Value = f32>>(
    key: &Option<Spanned<Bands<T>>>,
    absent: [f32; 3],
) -> Result<[f32; 3]> {
    let Some(key) = key else { return Ok(absent) };
    match key.get_ref() {
        Bands::Number(all) => Ok([all.value(); 3]),
        Bands::List(list) => match &list[..] {
            [low, middle, high] | [_, low, _, middle, _, high] => {
                Ok([low, middle, high].map(T::value))
            }
            _ => Err(key.must_be(
                "one number, three for 250 Hz, 1 kHz and 4 kHz, or six octaves from 125 Hz",
            )),
        },
    }
}
