//! Makes small maps out of boxes, for tests and demonstrations.

mod file;

use file::File;
use glam::Vec3;
use zerocopy::{FromZeros, IntoBytes};

use crate::map::records;
use crate::map::shader::{
    CONTENTS_PLAYER_CLIP, CONTENTS_SOLID, CONTENTS_WATER, SURFACE_NO_DRAW, SURFACE_SKY,
};

/// How thick a [room](MapBuilder::room)'s walls are.
pub const WALL: i32 = 16;

type Corner = [i32; 3];

#[derive(Clone, Copy)]
struct Block {
    min: Corner,
    max: Corner,
    shader: usize,
    /// Whether its top slopes down to its bottom, toward +X.
    is_wedge: bool,
}

/// A map in the making. It has brushes, surfaces and entities, and no tree or lighting.
#[derive(Clone, Default)]
pub struct MapBuilder {
    shaders: Vec<records::Shader>,
    blocks: Vec<Block>,
    curves: Vec<([[f32; 3]; 9], usize)>,
    models: Vec<Block>,
    entities: String,
}

impl MapBuilder {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solid box.
    pub fn solid(self, min: Corner, max: Corner, shader: &str) -> Self {
        self.block(min, max, (shader, 0, CONTENTS_SOLID))
    }

    /// Adds a floor, a ceiling and four walls round a box, and clears the box.
    pub fn room(self, min: Corner, max: Corner, shader: &str) -> Self {
        self.solid(min.map(|it| it - WALL), max.map(|it| it + WALL), shader).carve(min, max)
    }

    /// Takes a box out of all that has been added so far: a doorway, or a window.
    pub fn carve(mut self, min: Corner, max: Corner) -> Self {
        for mut block in std::mem::take(&mut self.blocks) {
            if (0..3).any(|axis| block.max[axis] <= min[axis] || max[axis] <= block.min[axis]) {
                self.blocks.push(block);
                continue;
            }
            for axis in [2, 0, 1] {
                let (mut below, mut above) = (block, block);
                (below.max[axis], above.min[axis]) = (min[axis], max[axis]);
                self.blocks.extend([below, above].iter().filter(|it| it.min[axis] < it.max[axis]));
                block.min[axis] = block.min[axis].max(min[axis]);
                block.max[axis] = block.max[axis].min(max[axis]);
            }
        }
        self
    }

    /// Puts sky in place of whatever is in a box.
    pub fn sky(self, min: Corner, max: Corner) -> Self {
        self.carve(min, max).block(min, max, ("textures/skies/blue", SURFACE_SKY, CONTENTS_SOLID))
    }

    /// Adds a box of water.
    pub fn water(self, min: Corner, max: Corner) -> Self {
        self.block(min, max, ("textures/liquids/clear", 0, CONTENTS_WATER))
    }

    /// Slopes the top of the box that was added last, down to its bottom toward +X. It is not
    /// drawn.
    pub fn sloped(mut self) -> Self {
        if let Some(block) = self.blocks.last_mut() {
            block.is_wedge = true;
        }
        self
    }

    /// Adds a box that stops players, and not sound.
    pub fn clip(self, min: Corner, max: Corner) -> Self {
        self.block(min, max, ("textures/common/clip", SURFACE_NO_DRAW, CONTENTS_PLAYER_CLIP))
    }

    /// Adds a solid curve, from three rows of three control points.
    pub fn curve(mut self, controls: [[f32; 3]; 9], shader: &str) -> Self {
        let shader = self.shader((shader, 0, CONTENTS_SOLID));
        self.curves.push((controls, shader));
        self
    }

    /// Adds a `func_door`, which is closed. The first is the model `*1`.
    pub fn door(self, min: Corner, max: Corner, shader: &str, name: &str) -> Self {
        self.model(min, max, shader, "func_door", [0; 3], &[("targetname", name)])
    }

    /// Adds an entity whose model is a box, which is given from the entity's origin.
    pub fn model(
        mut self,
        min: Corner,
        max: Corner,
        shader: &str,
        class: &str,
        origin: Corner,
        keys: &[(&str, &str)],
    ) -> Self {
        let shader = self.shader((shader, 0, CONTENTS_SOLID));
        self.models.push(Block { min, max, shader, is_wedge: false });
        let model = format!("*{}", self.models.len());
        self.entity(class, origin, &[&[("model", &*model)], keys].concat())
    }

    /// Adds an entity, such as `info_player_deathmatch`, with any further keys.
    pub fn entity(mut self, class: &str, [x, y, z]: Corner, keys: &[(&str, &str)]) -> Self {
        self.entities += &format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{x} {y} {z}\"\n");
        self.entities.extend(keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")));
        self.entities += "}\n";
        self
    }

    fn block(mut self, min: Corner, max: Corner, shader: (&str, u32, u32)) -> Self {
        let shader = self.shader(shader);
        self.blocks.push(Block { min, max, shader, is_wedge: false });
        self
    }

    fn shader(&mut self, (name, flags, contents): (&str, u32, u32)) -> usize {
        let mut shader = records::Shader::new_zeroed();
        shader.name[..63].iter_mut().zip(name.bytes()).for_each(|(to, from)| *to = from);
        (shader.flags, shader.contents) = (flags.into(), contents.into());
        let known = self.shaders.iter().position(|known| known.as_bytes() == shader.as_bytes());
        known.unwrap_or_else(|| {
            self.shaders.push(shader);
            self.shaders.len() - 1
        })
    }

    /// The `.bsp` file.
    pub fn bytes(&self) -> Vec<u8> {
        let mut file = File::default();
        file.add(format!("{{\n\"classname\" \"worldspawn\"\n}}\n{}\0", self.entities).as_bytes());
        file.add(&self.shaders);
        for block in &self.blocks {
            file.add_block(block, self.shaders[block.shader].flags & SURFACE_NO_DRAW == 0);
        }
        for (controls, shader) in &self.curves {
            file.add_surface(records::PATCH, *shader, &controls.map(Vec3::from), &[]);
        }
        let (surfaces, brushes) = (file.all::<records::Surface>(), file.all::<records::Brush>());
        file.add(&[records::Model { surfaces, brushes, ..FromZeros::new_zeroed() }]);
        for model in &self.models {
            let brushes = file.add_block(model, false);
            file.add(&[records::Model { brushes, ..FromZeros::new_zeroed() }]);
        }
        file.join()
    }
}
