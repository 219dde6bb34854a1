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
