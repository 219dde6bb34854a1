//! Takes named arrays out of the HDF5 container of a SOFA file.

use hdf5_reader::error::Error;
use hdf5_reader::group::Group;
use hdf5_reader::{Attribute, Dataset, Datatype, H5Type, Hdf5File, OpenOptions};

use super::LARGEST_SIZE;
use crate::hrtf::error::Cause;

/// netCDF fills what was never written with a value just under 1e37.
const LARGEST_VALUE: f32 = 1e30;

pub(super) struct Container(Group);

/// An array of finite numbers, last axis fastest.
pub(super) struct Variable {
    pub name: &'static str,
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
    /// The `Type` attribute, in lower case.
    pub coordinates: Option<String>,
}

impl Container {
    pub fn open(bytes: &[u8]) -> Result<Self, Cause> {
        let unreadable = |error| match error {
            Error::InvalidMagic => Cause::NotSofa,
            error => Cause::Unreadable { part: "its header", error },
        };
        let options = OpenOptions::default()
            .with_chunk_cache_bytes(0)
            .with_max_chunk_bytes(LARGEST_SIZE as usize)
            .with_max_read_bytes(LARGEST_SIZE as usize);
        let file = Hdf5File::from_bytes_with_options(bytes, options).map_err(unreadable)?;
        let (actual, stated) = (bytes.len() as u64, file.superblock().eof_address);
        if actual < stated {
            return Err(Cause::Truncated { actual, stated });
        }
        file.root_group().map(Self).map_err(unreadable)
    }

    pub fn attribute(&self, name: &'static str) -> Result<Option<String>, Cause> {
        text(self.0.attribute(name)).map_err(|error| Cause::Unreadable { part: name, error })
    }

    pub fn required(&self, name: &'static str) -> Result<Variable, Cause> {
        self.optional(name)?.ok_or(Cause::Missing(name))
    }

    pub fn optional(&self, name: &'static str) -> Result<Option<Variable>, Cause> {
        let unreadable = |error| Cause::Unreadable { part: name, error };
        let dataset = match self.0.dataset(name) {
            Err(Error::DatasetNotFound(_)) => return Ok(None),
            found => found.map_err(unreadable)?,
        };
        let values = numbers(&dataset).map_err(unreadable)?;
        if !values.iter().all(|value| value.abs() < LARGEST_VALUE) {
            return Err(Cause::NotFinite(name));
        }
        let coordinates = text(dataset.attribute("Type")).map_err(unreadable)?;
        Ok(Some(Variable {
            name,
            shape: dataset.shape().iter().map(|&size| size as usize).collect(),
            values,
            coordinates: coordinates.map(|text| text.to_lowercase()),
        }))
    }
}

impl Variable {
    pub fn wrong_shape(&self, expected: &'static str) -> Cause {
        Cause::Shape { name: self.name, shape: self.shape.clone(), expected }
    }

    /// A row for each of `count` measurements. SOFA stores one row for all, or one for each.
    pub fn rows<const WIDTH: usize>(
        &self,
        count: usize,
        expected: &'static str,
    ) -> Result<Vec<[f32; WIDTH]>, Cause> {
        match self.values.as_chunks() {
            (&[row], []) => Ok(vec![row; count]),
            (rows, []) if rows.len() == count && self.shape.first() == Some(&count) => {
                Ok(rows.to_vec())
            }
            _ => Err(self.wrong_shape(expected)),
        }
    }
}

fn text(attribute: Result<Attribute, Error>) -> Result<Option<String>, Error> {
    match attribute {
        Err(Error::AttributeNotFound(_)) => Ok(None),
        found => Ok(Some(found?.read_string()?.trim().to_owned())),
    }
}

/// SOFA asks for `f64`, but writers also store `f32` and whole numbers.
fn numbers(dataset: &Dataset) -> Result<Vec<f32>, Error> {
    fn read<T: H5Type>(dataset: &Dataset, convert: fn(T) -> f32) -> Result<Vec<f32>, Error> {
        Ok(dataset.read_array()?.into_iter().map(convert).collect())
    }
    match dataset.dtype() {
        Datatype::FixedPoint { size: 4, .. } => read(dataset, |value: i32| value as f32),
        Datatype::FixedPoint { .. } => read(dataset, |value: i64| value as f32),
        Datatype::FloatingPoint { size: 4, .. } => read(dataset, |value: f32| value),
        _ => read(dataset, |value: f64| value as f32),
    }
}
