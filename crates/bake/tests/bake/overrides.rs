use roomtone_bake::{BakeError, Fidelity, Recipe, bake, survey_shaders};
use roomtone_level::build::MapBuilder;
use roomtone_zones::{Flag, Material, MaterialMap, Preset, Zones};

use crate::{DUCT, NAVE, abbey, baked, level, zone_at};

fn merged(text: &str, max_zones: usize) -> (Zones, Vec<String>) {
    let authored = Zones::compile(text.as_bytes()).unwrap();
    let baked =
        baked(&abbey(), Recipe { authored: Some(&authored), max_zones, ..Recipe::default() });
    (baked.zones, baked.warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn an_authored_zone_comes_last_wins_and_is_joined_to_those_round_it() {
    for heights in ["0  400 800 200", "300  400 800 340"] {
        let text = format!("zone choir {{ bounds 200 600 {heights} flag generated priority -5 }}");
        let (zones, warnings) = merged(&text, 1024);
        let (choir, index) = (zones.zones().last().unwrap(), zones.zones().len() - 1);
        assert!(warnings.is_empty() && !choir.flags.contains(Flag::Generated));
        assert_eq!(zone_at(&zones, choir.bounds.centre()), choir);
        assert!(choir.portals.len() >= 4);
        for portal in &choir.portals {
            assert!(zones.zones()[portal.target].portals.iter().any(|back| back.target == index));
        }
    }
}

#[test]
fn an_authors_own_portals_are_all_that_a_zone_has() {
    let (zones, _) = merged(
        "zone a { bounds 0 0 0 200 200 200 portal 1 { bounds 200 0 0 200 200 200 } }
         zone b { bounds 200 0 0 400 200 200 portal a { bounds 200 0 0 200 200 200 } }",
        1024,
    );
    let first = zones.zones().len() - 2;
    let targets =
        |zone: &roomtone_zones::Zone| Vec::from_iter(zone.portals.iter().map(|it| it.target));
    assert_eq!(Vec::from_iter(zones.zones()[first..].iter().map(targets)), [[first + 1], [first]]);
    assert!(zones.zones()[..first].iter().flat_map(targets).all(|target| target < first));
}

#[test]
fn a_stray_portal_and_a_zone_outside_the_map_are_warned_of() {
    let (_, warnings) = merged(
        "zone a { bounds 0 0 0 200 200 200 portal far { bounds 500 0 0 500 9 9 } }
         zone far { bounds 9000 0 0 9100 100 100 }",
        1024,
    );
    let expected = [
        "the portal from `a` to `far` touches neither of them",
        "the zone `far` is outside the map",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn authored_zones_that_fill_the_limit_are_refused() {
    let authored = Zones::compile(b"zone a { bounds 0 0 0 9 9 9 }").unwrap();
    let recipe = Recipe { authored: Some(&authored), max_zones: 1, ..Recipe::default() };
    let error = bake(&level(&abbey()), &recipe).unwrap_err();
    assert_eq!(error, BakeError::NoRoom { authored: 1, limit: 1 });
}

#[test]
fn a_rule_sets_the_material_preset_and_flags_of_its_own_zones_alone() {
    let rules = MaterialMap::parse(b"*/STEEL soft preset hallway outdoor\nvelvet soft").unwrap();
    let baked = baked(&abbey(), Recipe { materials: &rules, ..Recipe::default() });
    let [duct, nave] = [DUCT, NAVE].map(|at| zone_at(&baked.zones, at));
    assert_eq!(
        (duct.material, duct.preset, duct.is_outdoor()),
        (Material::Soft, Preset::Hallway, true)
    );
    assert_eq!(
        (nave.material, nave.preset, nave.is_outdoor()),
        (Material::Stone, Preset::Hall, false)
    );
    let [warning] = &baked.warnings[..] else { panic!("{:?}", baked.warnings) };
    assert!(warning.to_string().contains("`velvet` on line 2"));
}

#[test]
fn a_rules_preset_parts_its_room_from_one_that_would_sound_the_same() {
    let rooms = MapBuilder::new().room([0; 3], [2400, 800, 500], "stone_wall");
    let rooms = rooms.room([2432, 0, 0], [2800, 800, 500], "stone_vault");
    let rules = MaterialMap::parse(b"vault stone preset room").unwrap();
    let zones = baked(&rooms, Recipe { materials: &rules, ..Recipe::default() }).zones;
    let presets = [400.0, 2600.0].map(|x| zone_at(&zones, [x, 400.0, 50.0]).preset);
    assert_eq!(presets, [Preset::Hall, Preset::Room]);
}

#[test]
fn the_survey_gives_each_shader_its_share_and_its_evidence() {
    let rules = MaterialMap::parse(b"brick metal weight 8").unwrap();
    let shaders = survey_shaders(level(&abbey()).map(), &rules);
    assert!((shaders.iter().map(|it| it.share).sum::<f32>() - 1.0).abs() < 1e-5);
    assert_eq!((&*shaders[0].name, shaders[0].material), ("textures/abbey/brick", Material::Metal));
    let expected = "rule `brick` on line 1 (metal 8), `brick` in its name (stone 1)";
    assert_eq!(shaders[0].evidence, expected);
}

#[test]
fn generated_zones_change_for_merged_ones_only_at_the_limit_and_then_with_a_warning() {
    let plain = |zones: &Zones| {
        let generated = zones.zones().iter().filter(|it| it.flags.contains(Flag::Generated));
        Vec::from_iter(generated.map(|it| (it.bounds, it.preset, it.material)))
    };
    let alone = plain(&baked(&abbey(), Recipe::default()).zones);
    let many =
        (0..40).map(|it| format!("zone z{it} {{ bounds {} 0 0 {} 9 9 }}", 10 * it, 10 * it + 9));
    let many = String::from_iter(many);
    let (zones, warnings) = merged(&many, 1024);
    assert!(plain(&zones) == alone && warnings.is_empty());
    let (zones, warnings) = merged(&many, 43);
    assert!(
        plain(&zones).len() <= 3 && warnings[0].contains("over the limit of 43"),
        "{warnings:?}"
    );
}

#[test]
fn an_override_leaves_the_audits_rays_alone_everywhere_else() {
    let level = level(&abbey());
    let [before, after] = ["9000 0 0 9009 9 9", "0 0 0 500 1024 512"].map(|bounds| {
        Fidelity::measure(
            &level,
            &merged(&format!("zone a {{ bounds {bounds} preset outdoors }}"), 1024).0,
        )
    });
    let pairs = before.places.iter().zip(&after.places);
    let (inside, outside): (Vec<_>, Vec<_>) = pairs.partition(|it| it.0.position[0] <= 500.0);
    assert!(inside.len() > 50 && inside.iter().all(|(before, after)| before != after));
    assert!(outside.len() > 50 && outside.iter().all(|(before, after)| before == after));
}

#[test]
fn the_mends_of_many_spots_together_put_each_of_those_right() {
    let level = level(&abbey());
    let zones =
        Zones::compile(b"zone all { bounds -99 -99 -200 3200 1200 600 preset room }").unwrap();
    let before = Fidelity::measure(&level, &zones);
    let troubles = before.troubles(&zones);
    let mends = before.mends(&troubles, &level, &zones);
    let mended = Zones::new([zones.zones(), &mends.concat()].concat()).unwrap();
    let left = troubles.iter().zip(&mends).filter(|it| it.1.is_empty());
    let left = Vec::from_iter(left.flat_map(|it| before.places_of(it.0)));
    let after = Fidelity::measure(&level, &mended);
    assert!(before.wrong() > 80.0 && after.wrong() < 10.0);
    assert!(after.places.iter().all(|it| it.fault.is_none() || left.contains(&it)));
}
