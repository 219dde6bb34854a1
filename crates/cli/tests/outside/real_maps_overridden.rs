//! The override loop, on each of OpenArena's maps. `ROOMTONE_OPENARENA` names its `baseoa`.

use roomtone::zones::{Zone, Zones};
use roomtone_bake::{Fidelity, Recipe, bake};
use roomtone_level::{Level, Map};

use crate::real_maps::maps;

/// As a designer would paste them.
fn merged(level: &Level, zones: &[Zone]) -> Zones {
    let text = String::from_iter(zones.iter().map(|zone| zone.override_text(zone.priority)));
    let authored = Zones::compile(text.as_bytes()).unwrap();
    bake(level, &Recipe { authored: Some(&authored), ..Recipe::default() }).unwrap().zones
}

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn a_copy_of_a_zone_changes_nothing_outside_it() {
    for map in maps() {
        let level = Level::new(Map::load(&map).unwrap());
        let before = bake(&level, &Recipe::default()).unwrap().zones;
        let copy = Zone { priority: -1, ..before.zones()[before.zones().len() / 2].clone() };
        let after = merged(&level, std::slice::from_ref(&copy));
        let bare = |zone: &Zone| Zone { portals: Vec::new(), ..zone.clone() };
        let generated = after.zones().split_last().unwrap().1;
        assert!(before.zones().iter().map(bare).eq(generated.iter().map(bare)), "{map}");

        // A portal blends from 256 units away at most.
        let near = copy.bounds.grown(256.0);
        let [old, new] = [&before, &after].map(|zones| Fidelity::measure(&level, zones).places);
        for (old, new) in old.iter().zip(&new).filter(|it| !copy.bounds.contains(it.0.position)) {
            let at = old.position;
            assert_eq!(old, new, "{map}");
            assert!(
                near.contains(at) || before.locate(at) == after.locate(at),
                "{map}: the blend at {at:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ROOMTONE_OPENARENA"]
fn a_mend_removes_its_spot_and_adds_none() {
    let (mut spots, mut offered) = (0, 0);
    for map in maps() {
        let level = Level::new(Map::load(&map).unwrap());
        let zones = bake(&level, &Recipe::default()).unwrap().zones;
        let before = Fidelity::measure(&level, &zones);
        let troubles = before.troubles(&zones);
        let mends = before.mends(&troubles, &level, &zones);
        let mends = Vec::from_iter(troubles.iter().zip(mends).filter(|it| !it.1.is_empty()));
        (spots, offered) = (spots + troubles.len(), offered + mends.len());
        let Some((worst, mend)) = mends.first() else { continue };
        let after = Fidelity::measure(&level, &merged(&level, mend));
        for (old, new) in before.places.iter().zip(&after.places) {
            let is_of_spot = before.places_of(worst).any(|it| it == old);
            assert!(
                new.fault.is_none() || new == old && !is_of_spot,
                "{map}: {old:?} became {new:?}"
            );
        }
    }
    println!("{offered} of {spots} spots have a mend");
    assert!(10 * offered >= 9 * spots);
}
