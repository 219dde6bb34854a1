use roomtone_acoustics::Scatter;
use roomtone_level::build::MapBuilder;
use roomtone_level::{FAR, Vec3};

use crate::{cube, level};

#[test]
fn a_ray_stops_at_the_nearest_face_with_its_normal_and_shader() {
    let level = level(&cube(512).solid([300, 0, 0], [316, 512, 512], "textures/test/plate"));
    let hit = level.cast(Vec3::splat(100.0), Vec3::X, FAR).unwrap();
    assert_eq!((hit.distance, hit.normal), (200.0, -Vec3::X));
    assert_eq!(level.map().shader(hit.surface).name, "textures/test/plate");
    assert_eq!(level.cast(Vec3::splat(100.0), Vec3::X, 199.0), None);
}

#[test]
fn rays_find_what_trying_every_box_finds() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut corner = |range: i32| [0; 3].map(|_| random.i32(1..range));
    let boxes: Vec<_> = (0..700)
        .map(|_| (corner(4000), corner(300)))
        .map(|(min, size)| (min, [0, 1, 2].map(|axis| min[axis] + size[axis])))
        .collect();
    let level = level(&boxes.iter().fold(MapBuilder::new(), |map, it| map.solid(it.0, it.1, "a")));
    let vector = |corner: [i32; 3]| Vec3::from(corner.map(|it| it as f32));
    let (mut scatter, mut hits) = (Scatter::new(1), 0);
    for _ in 0..2000 {
        let (from, direction) = (vector(corner(4000)) + 0.3, scatter.direction());
        let entries = boxes.iter().filter_map(|&(min, max)| {
            let [a, b] = [min, max].map(|corner| (vector(corner) - from) / direction);
            let entry = a.min(b).max_element().max(0.0);
            (entry <= a.max(b).min_element()).then_some(entry)
        });
        let expected = entries.reduce(f32::min);
        let found = level.cast(from, direction, FAR).map(|hit| hit.distance);
        assert!((found.unwrap_or(FAR) - expected.unwrap_or(FAR)).abs() < 0.01, "{from}");
        assert_eq!(level.is_clear(from, from + direction * 500.0), expected.unwrap_or(FAR) > 500.0);
        hits += usize::from(found.is_some());
    }
    assert!((200..1800).contains(&hits), "{hits}");
}

#[test]
fn any_number_of_brushes_in_one_place_are_no_trouble() {
    let heap = (0..3000).fold(MapBuilder::new(), |map, _| map.solid([0; 3], [64; 3], "a"));
    assert_eq!(level(&heap).cast(Vec3::new(-10.0, 5.0, 5.0), Vec3::X, FAR).unwrap().distance, 10.0);
}

#[test]
fn a_ray_from_inside_a_wall_goes_nowhere() {
    let (level, inside) = (level(&cube(256)), Vec3::new(-8.0, 100.0, 100.0));
    assert_eq!(level.cast(inside, Vec3::X, FAR).unwrap().distance, 0.0);
    assert!(!level.is_open(inside));
    assert!(level.is_open(Vec3::splat(100.0)));
}

#[test]
fn a_ray_that_is_not_finite_hits_nothing() {
    let level = level(&cube(256));
    assert_eq!(level.cast(Vec3::NAN, Vec3::X, FAR), None);
    assert_eq!(level.cast(Vec3::splat(9.0), Vec3::INFINITY, FAR), None);
}

#[test]
fn a_curve_stops_rays_from_both_sides_and_has_no_cracks() {
    let arch = [0.0, 128.0, 256.0].map(|y| [[0.0, y, 0.0], [128.0, y, 256.0], [256.0, y, 0.0]]);
    let level = level(&MapBuilder::new().curve(arch.as_flattened().try_into().unwrap(), "a"));
    for (x, y) in (1..64).flat_map(|x| (1..16).map(move |y| (x as f32 * 4.0, y as f32 * 16.0))) {
        let height = x * (256.0 - x) / 128.0;
        let below = level.cast(Vec3::new(x, y, -1.0), Vec3::Z, FAR).unwrap();
        let above = level.cast(Vec3::new(x, y, 300.0), -Vec3::Z, FAR).unwrap();
        assert!((below.distance - 1.0 - height).abs() <= 8.01, "{x} {y}");
        assert!(below.normal.z < 0.0 && above.normal.z > 0.0);
    }
}

#[test]
fn water_and_clips_let_sound_through() {
    let level = level(&cube(512).water([0; 3], [512, 512, 128]).clip([0, 0, 300], [512, 512, 310]));
    let under = Vec3::splat(100.0);
    assert_eq!(level.cast(under, Vec3::Z, FAR).unwrap().distance, 412.0);
    assert_eq!(level.cast_at_clips(under, Vec3::Z, FAR).unwrap().distance, 200.0);
    assert!(level.is_liquid(under) && !level.is_liquid(Vec3::splat(129.0)));
}
