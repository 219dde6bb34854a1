use roomtone_level::Map;
use roomtone_level::build::MapBuilder;

use super::*;

const SPAWN: &str = "info_player_deathmatch";

fn hall() -> MapBuilder {
    let room = MapBuilder::new().room([0, 0, 0], [1024, 1024, 512], "textures/brick");
    room.entity(SPAWN, [900, 900, 24], &[])
}

/// With a gallery over its west half.
fn galleried_hall() -> MapBuilder {
    hall().solid([0, 0, 240], [512, 1024, 256], "textures/oak").entity(SPAWN, [99, 99, 280], &[])
}

fn zones(text: &str) -> Zones {
    Zones::compile(text.as_bytes()).unwrap()
}

fn plan(map: &MapBuilder, zones: &Zones) -> Plan {
    Plan::of_zones(&Level::new(Map::parse(&map.bytes()).unwrap()), zones).unwrap()
}

fn everywhere() -> Zones {
    zones("zone all { bounds -9999 -9999 -9999 9999 9999 9999 }")
}

fn shape_at(storey: &Storey, point: Vec2) -> Option<&Shape> {
    storey.shapes.iter().rev().find(|shape| shape.contains(point))
}

/// Boxes that overlap in every way, at few priorities, and points that are on none of their faces.
fn jumble(count: usize) -> (Zones, Vec<Vec2>) {
    let mut random = fastrand::Rng::with_seed(3);
    let text = String::from_iter((0..count).map(|_| {
        let [x, y, z] = [900, 900, 300].map(|most| random.i32(-50..most));
        let [east, north, top] = [x, y, z].map(|least| least + random.i32(30..400));
        let priority = random.i32(0..3);
        format!("zone a {{ bounds {x} {y} {z} {east} {north} {top} priority {priority} }}\n")
    }));
    let points = (0..2000).map(|_| Vec2::from([0; 2].map(|_| random.i32(0..1024) as f32 + 0.5)));
    (zones(&text), points.collect())
}

/// Slivers are left out of the drawing, so a few points may lie on nothing.
#[track_caller]
fn assert_shows_the_winners(storey: &Storey, ear: f32, zones: &Zones, points: &[Vec2]) {
    let mut missing = 0;
    for &point in points {
        let winner = zones.winner(point.extend(ear).into());
        match shape_at(storey, point) {
            Some(shape) => assert_eq!((shape.zone, shape.ear.round()), (winner, ear.round())),
            None => missing += usize::from(winner.is_some()),
        }
    }
    assert!(missing * 100 < points.len(), "{missing}");
}

#[test]
fn each_floor_shows_the_zone_that_wins_at_the_ear() {
    let (zones, mut points) = jumble(80);
    let plan = plan(&galleried_hall(), &zones);
    assert_eq!(plan.storeys.len(), 2);
    assert_eq!(plan.title(1), ["Floor 2", "z 256"]);
    assert_shows_the_winners(&plan.storeys[0], 50.0, &zones, &points);
    assert!(shape_at(&plan.storeys[1], Vec2::new(513.0, 300.0)).is_none());
    points.retain(|point| point.x < 512.0);
    assert_shows_the_winners(&plan.storeys[1], 306.0, &zones, &points);
    assert_eq!([50.0, 306.0, 9999.0].map(|ear| plan.storey_of(ear)), [0, 1, 1]);
}

#[test]
fn with_no_level_each_slice_shows_the_zone_that_wins_at_its_height() {
    let (zones, points) = jumble(1024);
    let plan = Plan::of_boxes(&zones);
    assert!(plan.storeys.len() > 3);
    plan.storeys.iter().for_each(|it| assert_shows_the_winners(it, it.ears[0], &zones, &points));
}

#[test]
fn a_pillar_is_cut_out_of_the_floor_and_a_lintel_and_the_roof_are_not_drawn() {
    let map = hall().solid([200, 200, 0], [300, 300, 512], "textures/brick");
    let plan = plan(&map.solid([600, 0, 100], [700, 1024, 512], "textures/oak"), &everywhere());
    let [Storey { shapes, .. }] = &plan.storeys[..] else { panic!("{plan:?}") };
    assert_eq!(Vec::from_iter(shapes.iter().map(|it| it.area)), [1024.0 * 1024.0 - 100.0 * 100.0]);
    assert_eq!(plan.frame, [Vec2::ZERO, Vec2::splat(1024.0)]);
}

#[test]
fn stairs_that_hide_nothing_stay_on_one_storey() {
    let stair = |map: MapBuilder, step: i32| {
        map.solid([0, 0, 0], [640 - 32 * step, 1024, 16 * step], "textures/brick")
    };
    let plan = plan(&(1..16).fold(hall(), stair), &everywhere());
    assert_eq!((plan.storeys.len(), plan.storeys[0].ears), (1, [50.0, 290.0]));
}

#[test]
fn a_floor_that_cannot_be_seen_is_drawn_all_the_same() {
    let map = hall().clip([0, 0, 240], [512, 1024, 256]).entity(SPAWN, [99, 99, 280], &[]);
    let plan = plan(&map, &everywhere());
    assert_eq!(shape_at(&plan.storeys[1], Vec2::splat(300.0)).unwrap().ear.round(), 306.0);
}

#[test]
fn a_vast_zone_is_only_the_backdrop_to_the_others() {
    let plan = Plan::of_boxes(&zones(
        "zone world { bounds -3e38 -3e38 -3e38 3e38 3e38 3e38 }
         zone hut { bounds 0 0 0 256 256 96 }",
    ));
    assert_eq!(plan.frame, [Vec2::splat(-64.0), Vec2::splat(320.0)]);
    let zone_at = |at| shape_at(&plan.storeys[0], Vec2::splat(at)).unwrap().zone;
    assert_eq!([-10.0, 10.0].map(zone_at), [Some(0), Some(1)]);

    let nave = zones("zone nave { bounds 0 0 0 4096 4096 512 } zone font { bounds 0 0 0 9 9 9 }");
    assert_eq!(Plan::of_boxes(&nave).frame, [Vec2::ZERO, Vec2::splat(4096.0)]);
}
