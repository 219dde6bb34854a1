use roomtone_level::{Fixtures, Vec3};

use crate::{cube, level};

#[test]
fn entities_give_their_keys_in_any_case_and_with_braces_in_their_text() {
    let map = cube(256).entity("Item_Armor", [1, -2, 3], &[("Message", "a } b"), ("wait", "5")]);
    let level = level(&map);
    let item = level.map().entities().find(|entity| entity.is_visited()).unwrap();
    assert_eq!(item.origin(), Some(Vec3::new(1.0, -2.0, 3.0)));
    assert_eq!((item.get("message"), item.get("wait")), (Some("a } b"), Some("5")));
    assert_eq!(level.map().entities().count(), 2);
}

#[test]
fn a_door_starts_open_however_its_flags_are_written() {
    for (flags, starts_open) in [("1", true), (" 5 ", true), ("1.0", true), ("4", false)] {
        let keys = [("model", "*1"), ("spawnflags", flags)];
        let map = cube(256).entity("func_door", [0; 3], &keys).door([0; 3], [64; 3], "a", "gate");
        let doors = Fixtures::new(level(&map).map()).doors;
        assert_eq!(doors[0].starts_open, starts_open, "{flags:?}");
    }
}
