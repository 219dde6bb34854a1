use roomtone_acoustics::{BOUNCES, RayTally, Scatter};
use roomtone_level::build::MapBuilder;
use roomtone_level::{UNITS_PER_METRE, Vec3};
use roomtone_zones::{Acoustics, Material, Preset};

use crate::{cube, level};

fn measure(map: &MapBuilder, ear: Vec3) -> Acoustics {
    let (level, mut scatter) = (level(map), Scatter::new(5));
    let cast = |from, direction| level.wall(from, direction);
    let ray = |_| RayTally::follow(cast, ear, scatter.direction(), BOUNCES, 0.1, &mut scatter);
    let tally = (0..4096).map(ray).fold(RayTally::default(), |all, it| all + it);
    Acoustics { sky: tally.sky(), free_path: tally.mean_free_path() / UNITS_PER_METRE }
}

#[test]
fn the_mean_free_path_of_a_closed_room_is_four_volumes_over_its_surface() {
    let acoustics = measure(&cube(384), Vec3::new(100.0, 150.0, 50.0));
    let expected = 4.0 * 384.0 / 6.0 * 0.0254;
    // That is exact for sound that fills the room, and this has all come from one point.
    assert!((acoustics.free_path / expected - 1.0).abs() < 0.04, "{acoustics:?}");
    assert_eq!(acoustics.sky, 0.0);
}

#[test]
fn from_the_middle_of_a_cube_its_lid_is_a_third_of_the_sky() {
    let open = cube(256).sky([0, 0, 256], [256, 256, 272]);
    let acoustics = measure(&open, Vec3::splat(128.0));
    assert!((acoustics.sky - 1.0 / 3.0).abs() < 0.01, "{acoustics:?}");
}

#[test]
fn larger_rooms_get_presets_of_longer_decay() {
    let preset = |side, material| measure(&cube(side), Vec3::splat(50.0)).preset(material);
    let presets = [128, 208, 288, 512].map(|side| preset(side, Material::Metal));
    assert_eq!(presets, [Preset::SmallRoom, Preset::Room, Preset::Hallway, Preset::Hall]);
    assert_eq!(preset(304, Material::Stone), Preset::StoneRoom);
    assert_eq!(preset(304, Material::Metal), Preset::Hallway);
}
