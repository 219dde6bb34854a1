//! The index against a plain scan that follows the format's rules word for word.

use std::array;

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Blend, Index, Location};
use crate::limits::{MAX_PORTALS, MAX_ZONES};
use crate::{Bounds, Curve, Name, Portal, Zone, Zones};

fn scan(zones: &[Zone], point: [f32; 3]) -> Option<Location> {
    let mut winner: Option<(usize, &Zone)> = None;
    for (index, zone) in zones.iter().enumerate() {
        let Bounds { min, max } = zone.bounds;
        let beats = |(_, best): (usize, &Zone)| {
            zone.priority > best.priority
                || zone.priority == best.priority && zone.bounds.volume() < best.bounds.volume()
        };
        if (0..3).all(|i| (min[i]..=max[i]).contains(&point[i])) && winner.is_none_or(beats) {
            winner = Some((index, zone));
        }
    }
    let (zone, Zone { portals, .. }) = winner?;
    let mut blend: Option<Blend> = None;
    for portal in portals.iter().filter(|portal| portal.target != zone) {
        let (target, amount) = (portal.target, amount(portal, point));
        if amount > blend.map_or(0.0, |best| best.amount) {
            blend = Some(Blend { target, amount });
        }
    }
    Some(Location { zone, blend })
}

fn amount(portal: &Portal, point: [f32; 3]) -> f32 {
    let Bounds { min, max } = portal.bounds;
    let [x, y, z] = array::from_fn(|i| (min[i] - point[i]).max(point[i] - max[i]).max(0.0));
    let distance = (x * x + y * y + z * z).sqrt();
    if distance >= portal.blend_distance {
        return 0.0;
    }
    let p = 1.0 - distance / portal.blend_distance;
    let curved = match portal.curve {
        Curve::Smooth => p * p * (3.0 - 2.0 * p),
        Curve::Linear => p,
        Curve::EaseIn => p * p,
        Curve::EaseOut => 1.0 - (1.0 - p) * (1.0 - p),
    };
    match curved * portal.openness {
        amount if amount <= portal.min_blend => 0.0,
        amount => amount.min(portal.max_blend),
    }
}

/// The best that this processor has, and those below it that take another path.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let between = best.as_sse4_2().map(Level::Sse4_2);
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let between = None;
    between.into_iter().chain([best, Level::baseline()]).collect()
}

/// Tries the points, and those on and just beside each zone's corners.
fn check(zones: &[Zone], points: &[[f32; 3]]) {
    let mut points = points.to_vec();
    for Bounds { min, max } in zones.iter().map(|zone| zone.bounds) {
        points.push(array::from_fn(|axis| min[axis].midpoint(max[axis])));
        for corner in [min, max, [min[0], max[1], min[2]]] {
            points.extend([corner, corner.map(f32::next_up), corner.map(f32::next_down)]);
        }
    }
    let indices: Vec<_> = levels().into_iter().map(|l| Index::with_level(zones, l)).collect();
    for point in points {
        let expected = scan(zones, point);
        for index in &indices {
            assert_eq!(index.locate(point), expected, "{point:?}, {:?}", index.level);
            assert_eq!(index.winner(point), expected.map(|it| it.zone), "{point:?}");
        }
    }
}

/// Coordinates of a level: on a coarse grid, where borders and volumes tie, or anywhere.
fn ordinary() -> BoxedStrategy<f32> {
    let on_grid = (-4..=4_i8).prop_map(|step| f32::from(step) * 64.0);
    prop_oneof![on_grid, -300.0..300.0_f32].boxed()
}

fn extreme() -> BoxedStrategy<f32> {
    use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![
        ordinary(),
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO,
        select(&[f32::MIN, f32::MAX, f32::MIN_POSITIVE][..]),
    ]
    .boxed()
}

/// The same kind of level, but shrunk or swollen, or so far out that floats are coarse.
fn coordinates() -> impl Strategy<Value = BoxedStrategy<f32>> {
    let moved = |scale: f32, shift: f32| ordinary().prop_map(move |x| x * scale + shift).boxed();
    select(vec![
        ordinary(),
        extreme(),
        prop_oneof![50 => ordinary(), 1 => extreme()].boxed(),
        moved(1e-42, 0.0),
        moved(1e-5, 1.0),
        moved(1e36, 0.0),
        moved(1.0, -1e9),
        moved(1e30, 3e38),
    ])
}

fn bounds(coordinate: &BoxedStrategy<f32>) -> impl Strategy<Value = Bounds> + use<> {
    let corner = || array::from_fn::<_, 3, _>(|_| coordinate.clone());
    (corner(), corner()).prop_map(|(a, b)| Bounds::new(a, b))
}

fn portal(coordinate: &BoxedStrategy<f32>) -> impl Strategy<Value = Portal> + use<> {
    let fraction = || prop_oneof![0.0..1.0_f32, select(&[-0.0, 0.0, 1e-42, 0.45, 1.0][..])];
    let limits = (prop_oneof![Just(0.0), fraction()], fraction());
    let shape = (fraction(), 1.0..700.0_f32, limits, select(Curve::ALL));
    (0..MAX_ZONES, bounds(coordinate), shape).prop_map(|(target, bounds, shape)| {
        let (openness, blend_distance, (min_blend, max_blend), curve) = shape;
        Portal { target, bounds, openness, blend_distance, min_blend, max_blend, curve }
    })
}

/// Valid zones, and points among them of which a few are not finite.
fn level(most_zones: usize, most_portals: usize) -> impl Strategy<Value = (Zones, Vec<[f32; 3]>)> {
    coordinates().prop_flat_map(move |coordinate| {
        let solid = bounds(&coordinate).prop_filter("flat", |bounds| !bounds.is_flat());
        let portals = vec(portal(&coordinate), 0..=most_portals);
        let zone = (solid, -1..=1, portals).prop_map(|(bounds, priority, portals)| Zone {
            priority,
            portals,
            ..Zone::new(Name::new("zone").unwrap(), bounds)
        });
        let zones = vec(zone, 1..=most_zones).prop_map(|mut zones| {
            let count = zones.len();
            for portal in zones.iter_mut().flat_map(|zone| &mut zone.portals) {
                portal.target %= count;
            }
            Zones::new(zones).unwrap()
        });
        let lost = select(&[f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY][..]);
        let anywhere = prop_oneof![30 => coordinate, 1 => extreme(), 1 => lost];
        (zones, vec(proptest::array::uniform3(anywhere), 200))
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn agrees_with_a_scan_of_few_zones_with_many_portals((zones, points) in level(24, MAX_PORTALS)) {
        check(zones.zones(), &points);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn agrees_with_a_scan_of_many_zones((zones, points) in level(MAX_ZONES, 2)) {
        check(zones.zones(), &points);
    }
}

#[test]
fn finds_every_one_of_the_most_zones_allowed() {
    let cube = |index| Bounds::new([index as f32; 3], [index as f32 + 0.5; 3]);
    let zone = |index| Zone::new(Name::new("cube").unwrap(), cube(index));
    let zones: Vec<Zone> = (0..MAX_ZONES).map(zone).collect();
    check(&zones, &[]);
}

#[test]
#[ignore = "needs ROOMTONE_SHIPPED_ZONES, a folder of .azb files"]
fn agrees_with_a_scan_of_the_shipped_sidecars() {
    let folder = std::env::var_os("ROOMTONE_SHIPPED_ZONES").expect("the variable is not set");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sidecars: Vec<_> = paths.filter(|path| path.extension() == Some("azb".as_ref())).collect();
    assert!(!sidecars.is_empty());
    for path in sidecars {
        let zones = Zones::load(path).unwrap();
        let portals = zones.zones().iter().flat_map(|zone| &zone.portals);
        let near =
            |portal: &Portal| [-170.3, -40.1, 0.0, 90.7].map(|d| portal.bounds.min.map(|x| x + d));
        check(zones.zones(), &portals.flat_map(near).collect::<Vec<_>>());
    }
}
