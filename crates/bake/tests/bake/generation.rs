use roomtone_bake::{BakeError, Fidelity, Recipe, bake};
use roomtone_level::build::MapBuilder;
use roomtone_level::{Level, Map, Vec3};
use roomtone_zones::audit::{Audit, Samples};
use roomtone_zones::{Bounds, Flag, Material, Preset, Zones};

use crate::{DUCT, NAVE, POOL, YARD, abbey, baked, level, zone_at};

fn zones(map: &MapBuilder) -> Zones {
    baked(map, Recipe::default()).zones
}

#[test]
fn each_place_gets_its_preset_and_material_with_or_without_entities() {
    for map in [abbey(), abbey().entity("info_player_deathmatch", [200, 200, 24], &[])] {
        let zones = zones(&map);
        let found =
            [NAVE, DUCT, POOL].map(|at| zone_at(&zones, at)).map(|it| (it.preset, it.material));
        let expected = [
            (Preset::Hall, Material::Stone),
            (Preset::SmallRoom, Material::Metal),
            (Preset::Underwater, Material::Liquid),
        ];
        assert_eq!(found, expected);
        let yard = zone_at(&zones, YARD);
        assert!(yard.preset == Preset::Outdoors && yard.flags.contains(Flag::Outdoor));
        assert!(Fidelity::measure(&level(&map), &zones).wrong() < 1.5);
    }
}

#[test]
fn a_room_that_nobody_walks_to_is_measured_too() {
    let attic = abbey().room([0, 0, 600], [128, 128, 696], "a");
    let zones = zones(&attic.entity("info_player_start", [200, 200, 24], &[]));
    assert_eq!(zone_at(&zones, [64.0, 64.0, 650.0]).preset, Preset::SmallRoom);
}

#[test]
fn a_deep_shaft_is_indoors_at_its_foot_and_outdoors_in_the_air_at_its_top() {
    let shaft = MapBuilder::new().room([0; 3], [512, 512, 1100], "a");
    let zones = zones(&shaft.sky([0, 0, 1100], [512, 512, 1116]));
    let presets = [50.0, 1050.0].map(|height| zone_at(&zones, [256.0, 256.0, height]).preset);
    assert_eq!(presets, [Preset::Hall, Preset::Outdoors]);
}

#[test]
fn the_air_under_a_low_roof_goes_with_its_room_and_not_with_the_terrace_on_top() {
    let yard = MapBuilder::new().room([0; 3], [1400, 1400, 700], "a");
    let hut = yard.sky([0, 0, 700], [1400, 1400, 716]).room([300, 300, 0], [900, 900, 150], "a");
    let spawns = [[100, 100, 24], [600, 600, 24], [600, 600, 190]];
    let zones = zones(&spawns.iter().fold(hut, |map, &at| map.entity("item_x", at, &[])));
    let is_outdoors = |z: f32| zone_at(&zones, [600.0, 600.0, z]).preset == Preset::Outdoors;
    assert_eq!([50.0, 145.0, 216.0].map(is_outdoors), [false, false, true]);
}

#[test]
fn one_plain_room_is_one_zone() {
    assert_eq!(zones(&MapBuilder::new().room([0; 3], [900, 700, 400], "a")).zones().len(), 1);
}

#[test]
fn rooms_of_one_size_are_parted_by_material_and_soft_walls_send_less() {
    let rooms = MapBuilder::new().room([0; 3], [800, 800, 500], "stone");
    let zones = zones(&rooms.room([832, 0, 0], [1632, 800, 500], "carpet"));
    let [stone, soft] = [400.0, 1200.0].map(|x| zone_at(&zones, [x, 400.0, 50.0]));
    assert_eq!((stone.material, soft.material), (Material::Stone, Material::Soft));
    assert!(soft.reverb_gain < stone.reverb_gain && soft.wet_hf < stone.wet_hf);
    assert!(zones.zones().iter().all(|zone| zone.portals.is_empty()), "a wall is no opening");
}

#[test]
fn a_pool_of_two_brushes_is_one_exact_box_with_a_portal_at_its_surface() {
    let zones = zones(&abbey());
    let pool = zone_at(&zones, POOL);
    assert_eq!(pool.bounds, Bounds::new([2560.0, 640.0, -128.0], [2816.0, 896.0, -8.0]));
    assert!(pool.portals.iter().any(|portal| portal.bounds.min[2] == -8.0));
    let over = zones.locate([2700.0, 700.0, 40.0]).unwrap();
    assert!(over.blend.is_none_or(|blend| !zones.zones()[blend.target].is_underwater()));
}

#[test]
fn the_air_over_a_sloping_liquid_is_dry_and_all_of_the_liquid_is_wet() {
    let hall = MapBuilder::new().room([0; 3], [1024, 512, 512], "a");
    let chute = hall.water([0; 3], [1024, 512, 256]).sloped();
    let zones = zones(&chute);
    for x in (4..1000).step_by(7).map(|x| x as f32) {
        let surface = 256.0 - x / 4.0;
        let is_wet = |z: f32| zone_at(&zones, [x, 200.0, z]).is_underwater();
        assert_eq!([surface - 1.0, surface + 10.0].map(is_wet), [true, false], "{x}");
    }
    let few = baked(&chute, Recipe { max_zones: 6, ..Recipe::default() }).zones;
    let is_wet = |z: f32| zone_at(&few, [900.0, 200.0, z]).is_underwater();
    assert_eq!([20.0, 140.0].map(is_wet), [true, false]);
}

#[test]
fn portals_go_both_ways_touch_both_zones_and_stand_in_the_open() {
    let (level, zones) = (level(&abbey()), zones(&abbey()));
    for (index, zone) in zones.zones().iter().enumerate() {
        assert!(zone.priority < 0 && zone.flags.contains(Flag::Generated));
        for portal in &zone.portals {
            let target = &zones.zones()[portal.target];
            assert!(
                target.portals.iter().any(|it| (it.target, it.bounds) == (index, portal.bounds))
            );
            assert!(
                [zone, target].iter().all(|it| it.bounds.intersection(&portal.bounds).is_some())
            );
            assert!(level.is_open(portal.bounds.centre().into()), "{portal:?}");
        }
    }
    assert_eq!(Audit::new(&zones, Samples::default()).warnings, []);
}

#[test]
fn the_sound_blends_at_each_change_of_preset_on_a_walk() {
    let zones = zones(&abbey());
    let preset = |zone: usize| zones.zones()[zone].preset;
    let walk: Vec<_> = (100..750).map(|x| zones.locate([x as f32 * 4.0, 512.0, 50.0])).collect();
    let changes = walk.windows(2).map(|it| (it[0].unwrap(), it[1].unwrap()));
    let changes: Vec<_> =
        changes.filter(|(before, after)| preset(before.zone) != preset(after.zone)).collect();
    assert!(changes.len() >= 2);
    for (before, after) in changes {
        assert_eq!(before.blend.map(|blend| preset(blend.target)), Some(preset(after.zone)));
    }
}

#[test]
fn any_limit_is_kept_and_leaves_nowhere_uncovered() {
    for max_zones in 1..8 {
        let zones = baked(&abbey(), Recipe { max_zones, ..Recipe::default() }).zones;
        assert!(zones.zones().len() <= max_zones);
        assert!([NAVE, DUCT, YARD, POOL].iter().all(|&at| zones.locate(at).is_some()));
        if max_zones >= 4 {
            assert!(Fidelity::measure(&level(&abbey()), &zones).wrong() < 2.0, "{max_zones}");
        }
    }
}

#[test]
fn the_same_map_gives_the_same_bytes() {
    assert_eq!(
        zones(&abbey()).to_azb(),
        std::thread::spawn(|| zones(&abbey()).to_azb()).join().unwrap()
    );
}

#[test]
fn a_vast_field_is_walked_with_longer_steps() {
    let field = MapBuilder::new().room([-30_000, -30_000, 0], [30_000, 30_000, 2000], "a");
    let zones = zones(&field.sky([-30_000, -30_000, 2000], [30_000, 30_000, 2016]));
    assert_eq!(zone_at(&zones, [29_000.0, 0.0, 50.0]).preset, Preset::Outdoors);
}

#[test]
fn an_empty_map_is_refused_and_a_solid_one_gets_a_zone() {
    let empty = bake(&level(&MapBuilder::new()), &Recipe::default());
    assert_eq!(empty.unwrap_err(), BakeError::NoSpace);
    assert_eq!(zones(&MapBuilder::new().solid([0; 3], [64; 3], "a")).zones().len(), 1);
}

#[test]
fn a_damaged_map_that_can_be_read_can_be_baked_and_scored() {
    let cell = MapBuilder::new().room([0; 3], [128; 3], "a").water([0; 3], [64; 3]);
    let (file, mut random) =
        (cell.entity("item_x", [90; 3], &[]).bytes(), fastrand::Rng::with_seed(2));
    let planes = u32::from_le_bytes(file[24..28].try_into().unwrap()) as usize;
    for _ in 0..60 {
        let mut file = file.clone();
        let distance = random.choice([0.0, -1e30, 1e30, 0.001, 127.99, -300.0_f32]).unwrap();
        file[planes + random.usize(..42) * 16 + 12..][..4].copy_from_slice(&distance.to_le_bytes());
        let level = Level::new(Map::parse(&file).unwrap());
        let zones = bake(&level, &Recipe::default()).unwrap().zones;
        let places = Fidelity::measure_at(&level, &zones, 20).places;
        assert!(places.iter().all(|place| Vec3::from(place.position).is_finite()));
    }
}
