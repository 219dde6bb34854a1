//! Maps, rays and measurements, on small built levels where the right answer is known.

mod damage;
mod entities;
mod gltf;
mod materials;
mod rays;
mod rooms;

use roomtone_level::build::MapBuilder;
use roomtone_level::{Level, Map};

fn level(builder: &MapBuilder) -> Level {
    Level::new(Map::parse(&builder.bytes()).unwrap())
}

fn cube(side: i32) -> MapBuilder {
    MapBuilder::new().room([0; 3], [side; 3], "textures/test/brick")
}
