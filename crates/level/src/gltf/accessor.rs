//! Typed arrays in buffers: strided, quantised or sparse.

use super::Result;
use super::container::Container;
use super::schema::at;

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    /// From OpenGL's number for it.
    fn new(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("{code} is no component type")),
        })
    }

    /// Its size in bytes, and the value that stands for 1 if it is normalised.
    fn size_and_unit(self) -> (usize, f64) {
        match self {
            Self::I8 => (1, i8::MAX.into()),
            Self::U8 => (1, u8::MAX.into()),
            Self::I16 => (2, i16::MAX.into()),
            Self::U16 => (2, u16::MAX.into()),
            Self::U32 => (4, u32::MAX.into()),
            Self::F32 => (4, 1.0),
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        let byte = |index: usize| bytes[index];
        match self {
            Self::I8 => byte(0).cast_signed().into(),
            Self::U8 => byte(0).into(),
            Self::I16 => i16::from_le_bytes(std::array::from_fn(byte)).into(),
            Self::U16 => u16::from_le_bytes(std::array::from_fn(byte)).into(),
            Self::U32 => u32::from_le_bytes(std::array::from_fn(byte)).into(),
            Self::F32 => f32::from_le_bytes(std::array::from_fn(byte)).into(),
        }
    }
}

/// Elements of `N` components, all of which are known to be within `bytes`.
struct Array<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<const N: usize> Array<'_, N> {
    fn get(&self, index: u32) -> [f64; N] {
        let (first, size) = (index as usize * self.stride, self.component.size_and_unit().0);
        std::array::from_fn(|it| self.component.read(&self.bytes[first + it * size..]))
    }
}

/// It decodes only the elements that are asked for, each of which must be under `count`.
pub struct Accessor<'a, const N: usize> {
    pub count: u32,
    /// What a component is divided by, if it is normalised.
    unit: Option<f64>,
    dense: Option<Array<'a, N>>,
    /// Elements that replace dense ones: how many, their indices in order, and their values.
    sparse: Option<(u32, Array<'a, 1>, Array<'a, N>)>,
}

impl<const N: usize> Accessor<'_, N> {
    fn get(&self, index: u32) -> [f64; N] {
        if let Some((count, indices, values)) = &self.sparse {
            let (mut low, mut high) = (0, *count);
            while low < high {
                let middle = low.midpoint(high);
                match indices.get(middle)[0].total_cmp(&index.into()) {
                    std::cmp::Ordering::Equal => return values.get(middle),
                    std::cmp::Ordering::Less => low = middle + 1,
                    std::cmp::Ordering::Greater => high = middle,
                }
            }
        }
        self.dense.as_ref().map_or([0.0; N], |dense| dense.get(index))
    }

    pub fn floats(&self, index: u32) -> [f32; N] {
        self.get(index).map(|it| self.unit.map_or(it, |unit| (it / unit).max(-1.0)) as f32)
    }

    pub fn index(&self, index: u32) -> u32 {
        self.get(index)[0] as u32
    }
}

impl Container<'_> {
    pub fn accessor<const N: usize>(&self, index: usize) -> Result<Accessor<'_, N>> {
        let own = at(&self.root.accessors, index, "accessor")?;
        let read = || {
            let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
            if own.shape != shape {
                return Err(format!("it must be of type {shape}"));
            }
            let component = Component::new(own.component_type)?;
            let dense =
                own.buffer_view.map(|it| self.array(it, own.byte_offset, own.count, component));
            let sparse = own.sparse.as_ref().map(|it| {
                let (indices, values) = (&it.indices, &it.values);
                let of_indices = Component::new(indices.component_type)?;
                Result::Ok((
                    it.count,
                    self.array(indices.buffer_view, indices.byte_offset, it.count, of_indices)?,
                    self.array(values.buffer_view, values.byte_offset, it.count, component)?,
                ))
            });
            let unit = own.normalized.then_some(component.size_and_unit().1);
            let unit = unit.filter(|_| !matches!(component, Component::F32));
            Ok(Accessor {
                count: own.count,
                unit,
                dense: dense.transpose()?,
                sparse: sparse.transpose()?,
            })
        };
        read().map_err(|cause| format!("accessor {index}: {cause}"))
    }

    fn array<const N: usize>(
        &self,
        view: usize,
        offset: usize,
        count: u32,
        component: Component,
    ) -> Result<Array<'_, N>> {
        let own = at(&self.root.buffer_views, view, "buffer view")?;
        let buffer = self.buffer(own.buffer)?;
        let bytes = buffer.get(own.byte_offset..).and_then(|it| it.get(..own.byte_length));
        let bytes = bytes.ok_or_else(|| {
            format!("buffer {} is cut short, at {} bytes", own.buffer, buffer.len())
        })?;
        let size = N * component.size_and_unit().0;
        let stride = if own.byte_stride == 0 { size } else { own.byte_stride.into() };
        let needed =
            count.checked_sub(1).map_or(0, |it| u64::from(it) * stride as u64 + size as u64);
        let bytes = bytes.get(offset..).filter(|it| it.len() as u64 >= needed);
        let bytes =
            bytes.ok_or_else(|| format!("it reaches past the end of buffer view {view}"))?;
        Ok(Array { bytes, stride, component })
    }
}
