//! Small glTF files, made of boxes.

use serde_json::{Value, json};

/// A file in the making. Its scene has every node that is no other's child.
#[derive(Clone)]
pub struct Gltf {
    /// A test may change it at will.
    pub json: Value,
    /// The one buffer.
    pub bytes: Vec<u8>,
}

impl Default for Gltf {
    fn default() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": [], "meshes": [], "materials": [], "accessors": [], "bufferViews": [],
        });
        Self { json, bytes: Vec::new() }
    }
}

impl Gltf {
    /// Two rooms of 5 by 4 m, and 3 m high, with walls 0.2 m thick. The west one is of brick. The east
    /// one has a carpet, and a ceiling of no known material. The wall between them, at x = 5, has a
    /// doorway from z = 1.6 to 2.4, which the node `Door` shuts.
    pub fn house() -> Self {
        let mut house = Self::default();
        house.block("West floor", "Brick", [-0.2, -0.2, -0.2], [5.0, 0.0, 4.2]);
        house.block("East floor", "Carpet", [5.0, -0.2, -0.2], [10.4, 0.0, 4.2]);
        house.block("West roof", "Brick", [-0.2, 3.0, -0.2], [5.0, 3.2, 4.2]);
        house.block("East roof", "Material.007", [5.0, 3.0, -0.2], [10.4, 3.2, 4.2]);
        house.block("West wall", "Brick", [-0.2, 0.0, 0.0], [0.0, 3.0, 4.0]);
        house.block("East wall", "Brick", [10.2, 0.0, 0.0], [10.4, 3.0, 4.0]);
        house.block("North wall", "Brick", [-0.2, 0.0, -0.2], [10.4, 3.0, 0.0]);
        house.block("South wall", "Brick", [-0.2, 0.0, 4.0], [10.4, 3.0, 4.2]);
        house.block("North jamb", "Brick", [5.0, 0.0, 0.0], [5.2, 3.0, 1.6]);
        house.block("South jamb", "Brick", [5.0, 0.0, 2.4], [5.2, 3.0, 4.0]);
        house.block("Lintel", "Brick", [5.0, 2.1, 1.6], [5.2, 3.0, 2.4]);
        house.block("Door", "Wood", [5.08, 0.0, 1.6], [5.12, 2.1, 2.4]);
        house
    }

    /// Adds an item to one of the file's lists, and gives its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.json[list].as_array_mut().expect("it is one of the lists");
        items.push(item);
        items.len() - 1
    }

    /// Adds a buffer view, and gives its index.
    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor of floats, and gives its index.
    pub fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.view(vectors.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
        let (shape, count) = (format!("VEC{N}"), vectors.len());
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": 5126, "type": shape, "count": count }),
        )
    }

    /// Adds a node whose mesh is a box, with its faces outward. An empty `material` is none.
    pub fn block(
        &mut self,
        name: &str,
        material: &str,
        min: [f32; 3],
        max: [f32; 3],
    ) -> &mut Value {
        const CORNERS: [u8; 36] = [
            0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3,
            1, 4, 5, 7, 4, 7, 6,
        ];
        let corner = |index: usize| [0, 1, 2].map(|axis| [min, max][index >> axis & 1][axis]);
        let (position, view) =
            (self.vectors(&std::array::from_fn::<_, 8, _>(corner)), self.view(CORNERS));
        let indices =
            json!({ "bufferView": view, "componentType": 5121, "type": "SCALAR", "count": 36 });
        let mut primitive = json!({ "attributes": { "POSITION": position }, "indices": self.push("accessors", indices) });
        if !material.is_empty() {
            primitive["material"] = self.push("materials", json!({ "name": material })).into();
        }
        let mesh = self.push("meshes", json!({ "primitives": [primitive] }));
        let node = self.push("nodes", json!({ "name": name, "mesh": mesh }));
        &mut self.json["nodes"][node]
    }

    /// The first node of some name.
    pub fn node(&mut self, name: &str) -> &mut Value {
        let mut nodes = self.json["nodes"].as_array_mut().into_iter().flatten();
        nodes.find(|node| node["name"] == name).expect("there is such a node")
    }

    /// As a `.gltf` file, whose buffer has some URI.
    pub fn text(&self, uri: Option<&str>) -> String {
        let (mut json, nodes) =
            (self.json.clone(), self.json["nodes"].as_array().expect("it has nodes"));
        let children =
            Vec::from_iter(nodes.iter().filter_map(|it| it["children"].as_array()).flatten());
        let roots = (0..nodes.len()).filter(|&it| !children.contains(&&it.into()));
        if json["scenes"].is_null() {
            json["scenes"] = json!([{ "nodes": Value::from_iter(roots) }]);
        }
        json["buffers"] = json!([{ "byteLength": self.bytes.len(), "uri": uri }]);
        json.to_string()
    }

    /// As a `.glb` file.
    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.text(None).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let head = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.bytes.len()),
            word(text.len()),
            *b"JSON",
        ];
        [head.as_flattened(), &text, &word(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}
