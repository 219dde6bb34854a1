use roomtone_level::{Fixture, GameType, Vec3};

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

/// A door of 4 × 128 × 216, with some keys.
fn door(keys: &[(&str, &str)]) -> Fixture {
    let map = cube(256).model([0; 3], [4, 128, 216], "a", "func_door", [0; 3], keys);
    level(&map).map().fixtures(None).remove(0)
}

#[test]
fn a_door_that_starts_open_is_moved_along_its_angle_by_its_size_less_its_lip() {
    for (keys, expected) in [
        (&[("angle", "-1"), ("lip", "-1")][..], [0.0, 0.0, 219.0]),
        (&[("angle", "-2")], [0.0, 0.0, -210.0]),
        (&[("angle", "270")], [0.0, -122.0, 0.0]),
        (&[("angles", "90 0 0"), ("lip", "18")], [0.0, 0.0, -200.0]),
    ] {
        let offset = door(&[keys, &[("spawnflags", "1")]].concat()).start_offset;
        assert!(offset.distance(expected.into()) < 0.01, "{keys:?}: {offset}");
        assert_eq!(door(keys).start_offset, Vec3::ZERO);
    }
}

#[test]
fn each_game_type_keeps_the_entities_whose_keys_allow_it() {
    for (keys, expected) in [
        (&[("notteam", "1")][..], "ffa tournament single lms"),
        (&[("notteam", "1"), ("notsingle", "1")], "ffa tournament lms"),
        (&[("notfree", "1")], "team ctf oneflag obelisk harvester elimination dd dom"),
        (&[("gametype", "oneflag, dom ffa"), ("notfree", "0")], "ffa oneflag dom"),
    ] {
        let level = level(&cube(256).entity("func_static", [0; 3], keys));
        let wall = level.map().entities().last().unwrap();
        let kept = GameType::ALL.iter().filter(|&&it| wall.is_in(it)).map(GameType::to_string);
        assert_eq!(Vec::from_iter(kept).join(" "), expected);
        assert!(door(keys).is_conditional);
    }
    assert!(door(&[("notta", "1")]).is_conditional && !door(&[("notteam", "0")]).is_conditional);
}

#[test]
fn a_door_starts_open_however_its_flags_are_written() {
    for (flags, starts_open) in [("1", true), (" 5 ", true), ("1.0", true), ("4", false)] {
        assert_eq!(door(&[("spawnflags", flags)]).starts_open, starts_open, "{flags:?}");
    }
}
