use roomtone_bake::{Gait, Route, Waypoint};
use roomtone_level::Vec3;

use super::*;

const SPEED: f32 = 200.0;
const SPAWN: &str = "info_player_deathmatch";

/// Plans a route, and checks what must hold of any.
#[track_caller]
fn route(map: &MapBuilder, seconds: f32) -> Route {
    let level = level(map);
    let route = Route::plan(&level, SPEED, seconds).unwrap();
    for pair in route.points.windows(2).filter(|pair| pair[1].gait != Gait::Jump) {
        let (from, to) = (pair[0], pair[1]);
        let (step, time) = (to.ear - from.ear, to.seconds - from.seconds);
        let (direction, length) = step.normalize_and_length();
        assert!(level.is_open(to.ear) && level.is_clear(from.ear, to.ear), "{pair:?}");
        assert!(length == 0.0 || level.cast_at_clips(from.ear, direction, length).is_none());
        assert!((to.heading - from.heading).abs() <= 5.0 * time + 1e-3, "{pair:?}");
        if to.gait == Gait::Walk {
            assert!(length <= SPEED * time + 0.01, "{pair:?}");
            assert!(step.truncate().normalize().dot(glam::Vec2::from_angle(to.heading)) > 0.999);
            assert!(level.cast(to.ear, -Vec3::Z, 72.0).is_some(), "{pair:?}");
        }
    }
    route
}

fn nearest(route: &Route, point: [f32; 3]) -> f32 {
    route.points.iter().map(|it| it.ear.distance(point.into())).fold(f32::MAX, f32::min)
}

fn jumps(route: &Route) -> usize {
    route.points.iter().filter(|point| point.gait == Gait::Jump).count()
}

fn length(route: &Route) -> f32 {
    route.points.last().unwrap().seconds
}

#[test]
fn a_map_with_no_entities_is_walked_from_end_to_end_and_then_the_walk_is_over() {
    let route = route(&abbey(), 600.0);
    assert!(length(&route) < 200.0);
    for place in [NAVE, DUCT, YARD, POOL] {
        assert!(nearest(&route, place) < 256.0, "{place:?}");
    }
}

#[test]
fn a_short_walk_still_spans_the_level_and_takes_all_its_time() {
    let route = route(&abbey().entity(SPAWN, [100, 100, 24], &[]), 25.0);
    assert!(route.points[0].ear.distance(Vec3::new(100.0, 100.0, 50.0)) < 32.0);
    assert!((25.0..25.5).contains(&length(&route)));
    assert!(route.points.iter().any(|point| point.ear.x > 2100.0));
}

#[test]
fn it_winds_round_walls_and_clips_to_an_item_in_smooth_curves() {
    let map = MapBuilder::new()
        .room([0, 0, 0], [1024, 256, 128], "brick")
        .solid([300, 0, 0], [304, 170, 128], "brick")
        .clip([600, 90, 0], [604, 256, 128])
        .entity("weapon_railgun", [960, 128, 16], &[])
        .entity(SPAWN, [64, 128, 24], &[]);
    let route = route(&map, 6.0);
    assert!(route.points[0].ear.x < 100.0 && jumps(&route) == 0);
    let outward = Vec::from_iter(route.points.iter().take_while(|point| point.ear.x < 800.0));
    assert!(outward.len() < route.points.len());
    // A corner of the grid would make the walker stop and turn.
    assert!(outward[2..].iter().all(|point| point.gait == Gait::Walk));
}

#[test]
fn it_jumps_only_to_what_no_floor_leads_to_and_keeps_out_of_a_pit() {
    let map = MapBuilder::new()
        .room([0, 0, -400], [1024, 512, 256], "brick")
        .solid([0, 0, -400], [400, 512, 0], "brick")
        .solid([700, 0, -400], [1024, 512, 0], "brick")
        .entity(SPAWN, [64, 64, 24], &[])
        .entity("item_quad", [900, 256, 16], &[]);
    let route = route(&map, 12.0);
    assert!(jumps(&route) >= 1 && nearest(&route, [900.0, 256.0, 50.0]) < 64.0);
    assert!(route.points.iter().all(|point| point.ear.z > 0.0));
}

#[test]
fn it_climbs_stairs_and_drops_from_a_ledge_with_no_jump() {
    let hall = MapBuilder::new().room([0, 0, 0], [1024, 128, 400], "brick");
    let stair =
        |map: MapBuilder, step| map.solid([200 + 24 * step, 0, 0], [600, 128, 16 * step], "brick");
    let map = (1..=10).fold(hall, stair).entity(SPAWN, [32, 64, 24], &[]);
    let route = route(&map.entity("item_quad", [990, 64, 16], &[]), 6.5);
    assert_eq!(jumps(&route), 0);
    assert!(nearest(&route, [560.0, 64.0, 210.0]) < 40.0);
    assert!(nearest(&route, [800.0, 64.0, 50.0]) < 40.0);
}

#[test]
fn it_goes_through_a_door_and_not_through_a_wall_that_is_a_model() {
    let map = MapBuilder::new()
        .room([0, 0, 0], [1024, 128, 128], "brick")
        .door([500, 0, 0], [508, 128, 128], "brick", "gate")
        .entity(SPAWN, [64, 64, 24], &[])
        .entity("item_quad", [960, 64, 16], &[]);
    assert_eq!(jumps(&route(&map, 10.0)), 0);

    let mut file = map.bytes();
    let class = file.windows(9).position(|word| word == b"func_door").unwrap();
    file[class..class + 9].copy_from_slice(b"func_wall");
    let route = Route::plan(&Level::new(Map::parse(&file).unwrap()), SPEED, 10.0).unwrap();
    let crosses = |pair: &&[Waypoint]| (pair[0].ear.x < 504.0) != (pair[1].ear.x < 504.0);
    let crossings = Vec::from_iter(route.points.windows(2).filter(crosses));
    assert!(!crossings.is_empty() && crossings.iter().all(|pair| pair[1].gait == Gait::Jump));
}

#[test]
fn a_level_with_no_floor_has_no_route() {
    assert!(Route::plan(&level(&MapBuilder::new()), SPEED, 10.0).is_none());
}

/// The points of a minute's walk, in the mesh's own coordinates.
fn walk_in(gltf: &roomtone_testkit::Gltf) -> Vec<(roomtone_level::Vec3, Gait)> {
    use roomtone_acoustics::{Units, Up};
    use roomtone_level::{Level, Map, MeshFile};
    let map = Map::from_mesh(&MeshFile::from_gltf("", &gltf.glb()).unwrap(), Units::metres(Up::Y));
    let to_own = map.to_own();
    let route = Route::plan(&Level::new(map), 200.0, 60.0).unwrap();
    route.points.iter().map(|it| (to_own.transform_point3(it.ear), it.gait)).collect()
}

#[test]
fn in_a_mesh_with_no_spawns_it_walks_through_doors_and_not_on_roofs_in_blocks_or_to_the_horizon() {
    let mut gltf = roomtone_testkit::Gltf::house();
    gltf.block("Ground", "grass", [-25e3, -0.5, -25e3], [25e3, -0.2, 25e3]);
    gltf.block("Tower", "stone", [14.0, -0.2, 0.0], [18.0, 9.0, 4.0]);
    gltf.block("Stray", "stone", [9e3, 0.0, 9e3], [9000.5, 0.5, 9000.5]);
    let points = walk_in(&gltf);
    points.iter().for_each(|(it, _)| assert!(it.y < 1.5 && it.length() < 35.0, "{it}"));
    assert!(
        !points.iter().any(|(it, _)| (14.0..18.0).contains(&it.x) && (0.0..4.0).contains(&it.z))
    );
    let is_indoors =
        |it: &roomtone_level::Vec3| (0.0..10.2).contains(&it.x) && (0.0..4.0).contains(&it.z);
    let crosses = |[from, to]: &[(roomtone_level::Vec3, Gait); 2]| {
        is_indoors(&to.0) && to.1 == Gait::Walk && (from.0.x < 5.1) != (to.0.x < 5.1)
    };
    assert!(is_indoors(&points[0].0) && points.array_windows().any(crosses));
    assert!(points.iter().any(|(it, _)| !is_indoors(it)));
}

#[test]
fn in_a_mesh_it_starts_at_a_spawn_and_a_plain_cube_is_a_room() {
    let mut gltf = roomtone_testkit::Gltf::default();
    gltf.block("Cube", "", [5e4, 0.0, 0.0], [5e4 + 20.0, 4.0, 20.0]);
    assert!(walk_in(&gltf).iter().all(|(it, _)| (it.y - 1.27).abs() < 0.05));
    gltf.block("PlayerStart", "", [0.0; 3], [0.0; 3])["translation"] =
        vec![5e4 + 15.0, 0.0, 5.0].into();
    assert!(walk_in(&gltf)[0].0.distance([5e4 + 15.0, 1.27, 5.0].into()) < 0.7);
}
