use roomtone_acoustics::Material::{self, Liquid, Metal, Sky, Soft, Stone};
use roomtone_level::build::MapBuilder;
use roomtone_level::{Clue, Map};

fn material(map: MapBuilder) -> Option<Material> {
    Map::parse(&map.bytes()).unwrap().shaders()[0].clue().map(Clue::material)
}

#[test]
fn a_name_outranks_its_folder_and_its_first_word_outranks_the_rest() {
    for (name, expected) in [
        ("textures/base_wall/concrete_dark", Some(Stone)),
        ("textures/base_wall/c_met5_2", Some(Metal)),
        ("textures/gothic_trim/metalblock", Some(Metal)),
        ("textures/gothic_trim/baseboard09", Some(Stone)),
        ("TEXTURES\\Organics\\DIRT2", Some(Soft)),
        ("textures/x/painting_dirty_helmet", None),
    ] {
        assert_eq!(material(MapBuilder::new().solid([0; 3], [8; 3], name)), expected, "{name}");
    }
}

#[test]
fn flags_and_contents_tell_of_sky_and_liquid() {
    assert_eq!(material(MapBuilder::new().sky([0; 3], [8; 3])), Some(Sky));
    assert_eq!(material(MapBuilder::new().water([0; 3], [8; 3])), Some(Liquid));
}
