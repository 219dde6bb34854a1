//! Baking and scoring, on small built levels where the right answer is known.

mod fidelity;
mod generation;
mod overrides;
mod route;

use roomtone_bake::{Baked, Recipe, bake};
use roomtone_level::build::MapBuilder;
use roomtone_level::{Level, Map};
use roomtone_zones::{Zone, Zones};

const NAVE: [f32; 3] = [300.0, 700.0, 50.0];
const DUCT: [f32; 3] = [1500.0, 512.0, 50.0];
const YARD: [f32; 3] = [2600.0, 300.0, 50.0];
const POOL: [f32; 3] = [2700.0, 700.0, -60.0];

/// A stone nave, a low metal duct, and a yard with a pool under the sky. It has no entities.
fn abbey() -> MapBuilder {
    MapBuilder::new()
        .room([0, 0, 0], [1024, 1024, 512], "textures/abbey/brick")
        .room([2048, 0, 0], [3072, 1024, 256], "textures/abbey/grass")
        .room([1040, 480, 0], [2032, 544, 64], "textures/abbey/steel")
        .carve([1000, 480, 0], [2064, 544, 64])
        .room([2560, 640, -128], [2816, 896, -16], "textures/abbey/tile")
        .carve([2560, 640, -32], [2816, 896, 8])
        .water([2560, 640, -128], [2688, 896, -8])
        .water([2688, 640, -128], [2816, 896, -8])
        .sky([2048, 0, 256], [3072, 1024, 272])
}

fn level(map: &MapBuilder) -> Level {
    Level::new(Map::parse(&map.bytes()).unwrap())
}

fn baked(map: &MapBuilder, recipe: Recipe) -> Baked {
    bake(&level(map), &recipe).unwrap()
}

fn zone_at(zones: &Zones, point: [f32; 3]) -> &Zone {
    &zones.zones()[zones.locate(point).unwrap().zone]
}
