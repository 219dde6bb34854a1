//! The way from the positions that a game gives to those of its level.

#[derive(Clone, Copy)]
pub struct Transform {
    /// Each gives a coordinate from x, y, z and 1.
    pub rows: [[f32; 4]; 3],
    /// The level's units in one of the game's.
    pub scale: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::parse("1").expect("it is a scale")
    }
}

impl Transform {
    pub const SYNTAX: &str = "a scale, three axes with or without one (x -z y 39.37), or three rows \
        of four numbers that scale all axes alike";

    /// `None` unless it keeps shapes, and can be undone.
    pub fn new(rows: [[f32; 4]; 3]) -> Option<Self> {
        let dot =
            |a: usize, b: usize| (0..3).map(|axis| rows[a][axis] * rows[b][axis]).sum::<f32>();
        let square = dot(0, 0);
        let errors = [dot(1, 1) - square, dot(2, 2) - square, dot(0, 1), dot(0, 2), dot(1, 2)];
        let is_usable = (1e-12..=1e12).contains(&square)
            && errors.iter().all(|error| error.abs() < 0.02 * square)
            && rows.iter().all(|row| row[3].is_finite());
        is_usable.then(|| Self { rows, scale: square.sqrt() })
    }

    /// Reads [`Self::SYNTAX`], with spaces or commas between the words.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace(',', " ");
        let words = Vec::from_iter(text.split_whitespace());
        let (axes, scale) = match words[..] {
            [scale] => (["x", "y", "z"], scale),
            [x, y, z] => ([x, y, z], "1"),
            [x, y, z, scale] => ([x, y, z], scale),
            _ => {
                let numbers: Option<Vec<f32>> =
                    words.iter().map(|word| word.parse().ok()).collect();
                let numbers: [f32; 12] = numbers?.try_into().ok()?;
                return Self::new(numbers.as_chunks().0.try_into().ok()?);
            }
        };
        let (scale, mut rows) = (scale.parse::<f32>().ok()?, [[0.0; 4]; 3]);
        for (row, axis) in rows.iter_mut().zip(axes) {
            let (sign, name) = axis.strip_prefix('-').map_or((1.0, axis), |name| (-1.0, name));
            row[["x", "y", "z"].iter().position(|&own| own == name)?] = sign * scale;
        }
        Self::new(rows)
    }
}
