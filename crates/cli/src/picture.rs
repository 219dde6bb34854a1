//! A picture of rectangles and text, as SVG or PNG.

use std::fmt::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, bail};
use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

/// The width and height of a letter, in pixels.
pub const LETTER: usize = 8;

pub type Colour = [u8; 3];

pub const INK: Colour = [0x22, 0x22, 0x22];
pub const FAINT: Colour = [0x70, 0x70, 0x70];
pub const PANEL: Colour = [0xf2, 0xf3, 0xf5];

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Svg,
    Html,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|it| it.to_string_lossy().to_ascii_lowercase()).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("svg") | None => Ok(Self::Svg),
            Some("html" | "htm") => Ok(Self::Html),
            Some(_) => bail!("{}: a plot is a .png, .svg or .html file", path.display()),
        }
    }
}

/// Text lies over rectangles, and later rectangles over earlier ones. The ground is white.
pub struct Picture {
    /// For a page.
    title: &'static str,
    size: [usize; 2],
    rectangles: Vec<(Colour, Range<usize>, Range<usize>)>,
    /// Each with its top left corner.
    texts: Vec<(Colour, [usize; 2], String)>,
}

impl Picture {
    pub fn new(title: &'static str, width: usize, height: usize) -> Self {
        let ground = ([255; 3], 0..width, 0..height);
        Self { title, size: [width, height], rectangles: vec![ground], texts: Vec::new() }
    }

    pub fn fill(&mut self, colour: Colour, across: Range<usize>, down: Range<usize>) {
        self.rectangles.push((colour, across, down));
    }

    /// What does not fit on the line is left out.
    pub fn write(&mut self, colour: Colour, corner: [usize; 2], text: &str) {
        let fitting =
            text.chars().filter(|it| !it.is_control()).take((self.size[0] - corner[0]) / LETTER);
        self.texts.push((colour, corner, fitting.collect()));
    }

    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let head =
            format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>{}</title>\n", self.title);
        match format {
            Format::Png => self.png(),
            Format::Svg => Ok(self.svg()?.into()),
            Format::Html => Ok((head + &self.svg()?).into()),
        }
    }

    fn svg(&self) -> Result<String> {
        let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
        let [width, height] = self.size;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             font-family=\"monospace\" font-size=\"13\">\n"
        );
        for alike in self.rectangles.chunk_by(|one, next| one.0 == next.0) {
            write!(svg, "<path fill=\"{}\" d=\"", hex(alike[0].0))?;
            for (_, x, y) in alike {
                write!(svg, "M{} {}H{}V{}H{}z", x.start, y.start, x.end, y.end, x.start)?;
            }
            svg += "\"/>\n";
        }
        for (colour, [x, y], text) in &self.texts {
            let (fill, text) = (
                hex(*colour),
                text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            );
            writeln!(svg, "<text x=\"{x}\" y=\"{}\" fill=\"{fill}\">{text}</text>", y + LETTER)?;
        }
        Ok(svg + "</svg>\n")
    }

    fn png(&self) -> Result<Vec<u8>> {
        let [width, height] = self.size;
        let mut pixels = vec![Colour::default(); width * height];
        for (colour, across, down) in &self.rectangles {
            down.clone().for_each(|y| pixels[y * width..][across.clone()].fill(*colour));
        }
        for (colour, [left, top], text) in &self.texts {
            for (letter, left) in text.chars().zip((*left..).step_by(LETTER)) {
                for (row, y) in glyph(letter).into_iter().zip(*top..) {
                    for x in (0..LETTER).filter(|x| row >> x & 1 == 1) {
                        pixels[y * width + left + x] = *colour;
                    }
                }
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// Rows of pixels, each with its leftmost in the lowest bit.
fn glyph(letter: char) -> [u8; LETTER] {
    match letter as usize {
        code @ ..0x80 => BASIC_LEGACY[code],
        code @ 0xa0..0x100 => LATIN_LEGACY[code - 0xa0],
        _ => BASIC_LEGACY[usize::from(b'?')],
    }
}
