//! Quake III maps, and the rays, paths and zones of those that are accepted.

#![no_main]

use std::sync::Arc;

use roomtone_acoustics::glam::Affine3A;
use roomtone_acoustics::{Listener, Piece, STEP, Scene, Shape, Source};
use roomtone_bake::{Recipe, bake};
use roomtone_fuzz::{assert_printable, is_one_in, seed, zones};
use roomtone_level::build::MapBuilder;
use roomtone_level::{FAR, Level, Map, UNITS_PER_METRE, Vec3};

/// On either side of the seed's wall.
const WEST: Vec3 = Vec3::new(20.0, 20.0, 50.0);
const EAST: Vec3 = Vec3::new(170.0, 30.0, 40.0);

fn seeds() {
    let room = || MapBuilder::new().room([0; 3], [192, 128, 96], "brick");
    let sheet = std::array::from_fn(|at| [at % 3, at / 3, at % 2].map(|it| it as f32 * 30.0));
    seed("pool", room().water([0; 3], [64; 3]).curve(sheet, "metal").bytes());
    let doorway = room().solid([88, 0, 0], [104, 80, 96], "wood");
    let door = doorway.door([88, 80, 0], [104, 128, 96], "metal", "gate");
    seed("door", door.entity("info_player_start", [30; 3], &[]).bytes());
}

fn check(level: Level, is_baked: bool) {
    for direction in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        if let Some(hit) = level.cast(WEST, direction, FAR) {
            assert!((0.0..=FAR).contains(&hit.distance) && hit.normal.is_finite(), "{hit:?}");
        }
    }
    if is_baked && let Ok(baked) = bake(&level, &Recipe::default()) {
        zones::check(&baked.zones);
    }
    let surfaces = level.map().shaders().iter().map(|it| it.finish().surface(None, false));
    let (surfaces, metres) = (Vec::from_iter(surfaces), UNITS_PER_METRE.recip());
    let to_scene = Affine3A::from_scale(Vec3::splat(metres));
    let scene = Scene::new(
        [Piece::new(Shape::new(Arc::new(level), surfaces), to_scene)],
        [0.0, 0.0, 1.0],
        0,
    );
    let (mut listener, mut sources) =
        (Listener::default(), [Source::new((EAST * metres).into(), 0.0)]);
    listener.set_quality(0.125);
    listener.simulate(&scene, (WEST * metres).into(), &mut sources, STEP);
    let found = sources[0].propagation();
    let energies = [found.transmission, found.reverberation.energy()].into_iter();
    let mut energies = energies.chain(found.diffraction.iter().map(|it| it.energy)).flatten();
    assert!(energies.all(|it| it.is_finite() && it >= 0.0), "{found:?}");
}

libfuzzer_sys::fuzz_target!(init: seeds(), |file: &[u8]| match Map::parse(file) {
    // A bake takes as long as a hundred other runs, so few files get one.
    Ok(map) => check(Level::new(map), is_one_in(32, file)),
    Err(error) => assert_printable(&error.to_string()),
});
