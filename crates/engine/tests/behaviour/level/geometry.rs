use roomtone::zones::{Bounds, Material};
use roomtone::{Geometry, MeshError, Triangle, Units, Up, Wall};
use roomtone_level::Map;

use super::*;

type Soup = (Vec<[f32; 3]>, Vec<Triangle>);

/// A map's visible faces, with each vertex put through `convert`.
fn soup(map: &MapBuilder, convert: impl Fn([f32; 3]) -> [f32; 3]) -> Soup {
    let (map, mut soup) = (Map::parse(&map.bytes()).unwrap(), Soup::default());
    for surface in map.surfaces() {
        for corners in map.triangles(surface) {
            let (first, material) = (soup.0.len() as u32, map.shader(surface.shader).material());
            soup.0.extend(corners.map(|corner| convert(corner.into())));
            soup.1.push(Triangle { corners: [first, first + 1, first + 2], material });
        }
    }
    soup
}

fn mesh((vertices, triangles): &Soup) -> Level {
    plain(Level::from_mesh(vertices, triangles, Units::QUAKE).unwrap())
}

fn assert_alike(heard: Arrival, expected: Arrival) {
    assert_near("bass, dB", heard.bass, expected.bass, 0.5);
    assert_near("treble, dB", heard.treble, expected.treble, 1.0);
    assert_near("degrees", heard.degrees, expected.degrees, 2.5);
}

/// Metres, facing −Z with Y up, as the default axes are.
fn metric([x, y, z]: [f32; 3]) -> [f32; 3] {
    [-y / METRE, z / METRE, -x / METRE]
}

#[test]
fn a_mesh_in_metres_with_y_up_sounds_as_its_map_does() {
    for map in
        [with_doorway(), two_rooms("steel"), two_rooms("a").water([16, 0, 0], [400, 400, 90])]
    {
        let (vertices, triangles) = soup(&map, metric);
        let mut audio = engine(LAYOUT);
        audio.set_level(plain(
            Level::from_mesh(&vertices, &triangles, Units::metres(Up::Y)).unwrap(),
        ));
        stand(&mut audio, metric(WEST));
        let mut original = inside(&level(&map), WEST);
        assert_alike(arrival(&mut audio, metric(EAST)), arrival(&mut original, EAST));
        for audio in [&mut audio, &mut original] {
            audio.clear_zones();
            render(audio, SECOND);
        }
        let [mesh, map] =
            [audio, original].map(|it| it.estimated_room().unwrap().acoustics.unwrap());
        assert_near("free path, m", mesh.free_path, map.free_path, 0.3);
    }
}

#[test]
fn a_transform_lets_a_game_in_metres_use_a_map_as_it_is() {
    let mut audio = engine(LAYOUT);
    audio.set_level_transform([
        [0.0, 0.0, -METRE, 0.0],
        [-METRE, 0.0, 0.0, 0.0],
        [0.0, METRE, 0.0, 0.0],
    ]);
    audio.set_level_transform([[0.0; 4]; 3]);
    audio.set_level(level(&with_doorway()));
    stand(&mut audio, metric(WEST));
    assert_alike(
        arrival(&mut audio, metric(EAST)),
        arrival(&mut inside(&level(&with_doorway()), WEST), EAST),
    );
}

#[test]
fn a_doorway_in_a_wall_at_any_angle_is_found() {
    for degrees in [17.0_f32, 45.0, 71.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let turned = |[x, y, z]: [f32; 3]| [x * cosine - y * sine, x * sine + y * cosine, z];
        let heard =
            arrival(&mut inside(&mesh(&soup(&with_doorway(), turned)), turned(WEST)), turned(EAST));
        let plain = arrival(&mut inside(&level(&with_doorway()), WEST), EAST);
        assert_near("bass, dB", heard.bass, plain.bass, 1.0);
        // Treble depends on how far apart the frame's two edges are found to be.
        assert_near("treble, dB", heard.treble, plain.treble, 3.5);
        assert_near("degrees", heard.degrees, plain.degrees + degrees, 2.5);
    }
}

#[test]
fn a_source_set_into_a_wall_of_a_mesh_is_heard_on_its_own_side() {
    let mut audio = inside(&mesh(&soup(&two_rooms("brick"), |it| it)), WEST);
    let mut loss = |source| level_at(distance(WEST, source)) - arrival(&mut audio, source).treble;
    for source in [[0.0, 0.0, 60.0], [3.0, 0.0, 60.0], [-300.0, 0.0, 0.0], [-300.0, 0.0, -3.0]] {
        assert_below(&format!("loss at {source:?}, dB"), loss(source), 0.3);
    }
    assert!(loss([17.0, 0.0, 60.0]) > 15.0);
}

/// The plane x = 0, with a round hole. `answer` may spoil what it says.
struct Screen(fn(Wall) -> Wall);

impl Geometry for Screen {
    fn cast(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> Option<Wall> {
        let distance = -from[0] / direction[0];
        let [y, z] = [1, 2].map(|axis| from[axis] + direction[axis] * distance);
        let is_hit = distance > 0.0 && distance <= reach && y.hypot(z - EAR) > 24.0;
        is_hit
            .then(|| self.0(Wall { distance, normal: [5.0, 0.0, 0.0], material: Material::Stone }))
    }

    fn bounds(&self) -> Bounds {
        Bounds::new([-400.0; 3], [400.0; 3])
    }
}

#[test]
fn the_games_own_ray_caster_gives_walls_and_corners() {
    let level = Level::from_geometry(Screen(|wall| wall), Units::QUAKE);
    let heard = arrival(&mut inside(&level, WEST), EAST);
    assert_near("degrees", heard.degrees, bearing(WEST, [0.0, 24.0, EAR]), 6.0);
    assert!(heard.treble < heard.bass - 10.0);
}

#[test]
fn a_triangle_that_names_no_vertex_is_refused() {
    let triangle = Triangle { corners: [0, 1, 7], material: Material::Stone };
    let error = Level::from_mesh(&[[0.0; 3]; 3], &[triangle], Units::QUAKE).unwrap_err();
    assert_eq!(error, MeshError::NoSuchVertex { triangle: 0, vertex: 7, vertices: 3 });
}

#[test]
fn a_broken_level_or_a_lost_listener_still_gives_sound_that_is_no_louder() {
    let spoiled = |value: f32, every: usize| {
        let mut soup = soup(&with_doorway(), |it| it);
        soup.0.iter_mut().step_by(every).for_each(|vertex| vertex[0] = value);
        mesh(&soup)
    };
    let levels = [
        level(&with_doorway()),
        mesh(&Soup::default()),
        mesh(&soup(&with_doorway(), |[x, y, _]| [x, y, 0.0])),
        spoiled(f32::NAN, 7),
        spoiled(f32::INFINITY, 1),
        spoiled(3e8, 11),
        Level::from_geometry(Screen(|it| Wall { distance: f32::NAN, ..it }), Units::QUAKE),
        Level::from_geometry(
            Screen(|it| Wall { distance: -1.0, normal: [0.0; 3], ..it }),
            Units::metres(Up::Y),
        ),
    ];
    let places = [WEST, EAST, [8.0, 200.0, EAR], [0.0, 0.0, -9_000.0], [1e12; 3]];
    for (index, level) in levels.iter().enumerate() {
        let mut audio = inside(level, WEST);
        for (ear, source) in places.iter().flat_map(|&ear| places.map(|source| (ear, source))) {
            stand(&mut audio, ear);
            let heard = answer(&mut audio, Play::at(source), 512).concat();
            assert!(heard.iter().all(|it| it.abs() < 1.5), "{index}: {ear:?} {source:?}");
            // Air leaves nothing of a sound from a million kilometres.
            assert!(
                peak(&heard) > 0.0 || distance(ear, source) > 1e9,
                "{index}: {ear:?} {source:?}"
            );
        }
    }
}

#[test]
fn a_listener_who_clips_into_a_wall_hears_from_the_side_that_was_left() {
    let mut audio = inside(&level(&two_rooms("brick")), WEST);
    audio.update();
    stand(&mut audio, [7.0, 200.0, EAR]);
    assert_near("west, dB", arrival(&mut audio, WEST).bass, level_at(167.0), 0.5);
    assert_below("east, dB", arrival(&mut audio, EAST).bass, level_at(193.0) - 15.0);
}
