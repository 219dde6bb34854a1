//! The engine in real maps. `ROOMTONE_MAPS` names a folder of them.

use std::path::PathBuf;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};
use roomtone::zones::{Acoustics, Preset, Zones};
use roomtone::{Config, Engine, Layout, Level, Listener};
use roomtone_acoustics::{
    BOUNCES, Piece, Propagation, RayTally, STEP, Scatter, Scene, Shape, Source,
};
use roomtone_bake::Fidelity;
use roomtone_level::{Map, UNITS_PER_METRE};

use crate::RATE;

/// Each map, with some places that its players walk and swim to.
fn maps(places: usize) -> impl Iterator<Item = (PathBuf, roomtone_level::Level, Vec<Vec3>)> {
    let folder = std::env::var_os("ROOMTONE_MAPS").expect("ROOMTONE_MAPS must name a folder");
    let mut paths = crate::files(folder.as_ref());
    paths.retain(|path| path.extension().is_some_and(|it| it == "bsp"));
    paths.sort();
    assert!(!paths.is_empty());
    paths.into_iter().map(move |path| {
        let level = roomtone_level::Level::new(Map::load(&path).unwrap());
        let nowhere = Zones::compile(b"zone far { bounds 1e8 0 0 2e8 1 1 }").unwrap();
        let places = Fidelity::measure_at(&level, &nowhere, places).places;
        (path, level, places.iter().map(|place| place.position.into()).collect())
    })
}

fn percentage(count: usize, whole: usize) -> f32 {
    100.0 * count as f32 / whole as f32
}

#[test]
#[ignore = "needs ROOMTONE_MAPS"]
fn after_half_a_second_the_estimated_room_suits_nearly_every_place() {
    let (mut wrong, mut tried, mut scatter) = (0, 0, Scatter::new(99));
    for (path, level, places) in maps(60) {
        let mut audio = Engine::offline(Config::quake().with_layout(Layout::Mono));
        audio.set_level(Level::load(path).unwrap());
        for ear in places {
            let listener = Listener { position: ear.into(), ..audio.listener() };
            audio.set_listener(listener);
            audio.render(&mut [0.0; RATE as usize / 2]);
            let cast = |from, direction| level.wall(from, direction);
            let ray =
                |_| RayTally::follow(cast, ear, scatter.direction(), BOUNCES, 0.1, &mut scatter);
            let tally = (0..128).map(ray).fold(RayTally::default(), |all, it| all + it);
            let truth =
                Acoustics { sky: tally.sky(), free_path: tally.mean_free_path() / UNITS_PER_METRE };
            let suits = audio.estimated_room().is_some_and(|it| match level.is_liquid(ear) {
                true => it.preset == Preset::Underwater,
                false => truth.misfit(it.preset).is_none(),
            });
            (wrong, tried) = (wrong + usize::from(!suits), tried + 1);
        }
    }
    println!("wrong at {:.2}% of {tried} places", percentage(wrong, tried));
    assert!(percentage(wrong, tried) < 4.0);
}

/// The energy at 1 kHz of all the paths, in decibels, and the direction of their mean intensity.
fn heard(ear: Vec3, source: &Source) -> (f32, Vec3) {
    let found = source.propagation();
    let toward = |point: [f32; 3], energy: [f32; 3]| {
        (Vec3::from(point) - ear).normalize_or_zero().extend(1.0) * energy[1]
    };
    let diffracted: Vec4 = found.diffraction.iter().map(|it| toward(it.arrival, it.energy)).sum();
    let paths = diffracted + toward(source.position, found.transmission);
    let reflected = found.reverberation.energy()[1] * found.distance.powi(2);
    (10.0 * (paths.w + reflected).log10(), paths.truncate())
}

fn scene_of(level: &roomtone_level::Level) -> Scene {
    let surfaces = level.map().shaders().iter().map(|it| it.finish().surface(None, false));
    let shape = Shape::new(Arc::new(level.clone()), Vec::from_iter(surfaces));
    let to_metres = Affine3A::from_scale(Vec3::splat(UNITS_PER_METRE.recip()));
    Scene::new([Piece::new(shape, to_metres)], [0.0, 0.0, 1.0], 0)
}

/// A listener who has stood at `ear` for half a second.
fn settled(scene: &Scene, ear: Vec3, sources: &mut [Source]) -> roomtone_acoustics::Listener {
    let mut listener = roomtone_acoustics::Listener::default();
    (0..15).for_each(|_| _ = listener.simulate(scene, ear.into(), sources, STEP));
    listener
}

#[test]
#[ignore = "needs ROOMTONE_MAPS"]
fn with_guessed_materials_nine_in_ten_indoor_places_have_a_likely_rt60() {
    let mut times = Vec::new();
    for (_, level, places) in maps(12) {
        let scene = scene_of(&level);
        for ear in places.into_iter().filter(|&it| !level.is_liquid(it)) {
            let mut sources = [Source::new((ear / UNITS_PER_METRE).into(), 0.0)];
            let listener = settled(&scene, ear / UNITS_PER_METRE, &mut sources);
            if listener.survey().escaped < 0.1 * listener.survey().upward {
                times.push(sources[0].propagation().reverberation.decay_time[1]);
            }
        }
    }
    times.sort_by(f32::total_cmp);
    let likely =
        percentage(times.iter().filter(|it| (0.3..=4.0).contains(*it)).count(), times.len());
    println!(
        "{likely:.1}% of {} places; the median is {:.2} s",
        times.len(),
        times[times.len() / 2]
    );
    assert!(likely >= 90.0);
}

#[test]
#[ignore = "needs ROOMTONE_MAPS"]
fn occluded_sources_have_a_diffracted_path_and_seldom_jump_in_a_step() {
    let [mut hidden, mut lost, mut steps, mut jumps, mut swerves] = [0; 5];
    for (_, level, places) in maps(40) {
        let scene = scene_of(&level);
        for &start in places.iter().step_by(5) {
            let near = places.iter().filter(|it| it.distance(start) < 20.0 * UNITS_PER_METRE);
            let sources = near.filter(|&&it| !level.is_clear(start, it)).take(4);
            let mut sources =
                Vec::from_iter(sources.map(|&it| Source::new((it / UNITS_PER_METRE).into(), 0.0)));
            let mut listener = settled(&scene, start / UNITS_PER_METRE, &mut sources);
            let mut last: Vec<(f32, Vec3)> = Vec::new();
            let walk = (0..8)
                .map(|step| start + Vec3::new(0.08, 0.06, 0.0) * UNITS_PER_METRE * step as f32);
            for ear in walk.take_while(|&ear| level.is_clear(start, ear + (ear - start) * 0.5)) {
                let ear = ear / UNITS_PER_METRE;
                (0..2).for_each(|_| _ = listener.simulate(&scene, ear.into(), &mut sources, STEP));
                let is_lost =
                    |it: &Propagation| it.diffraction.is_empty() && it.transmission[1] < 0.1;
                hidden += sources.len();
                lost += sources.iter().filter(|it| is_lost(it.propagation())).count();
                let now: Vec<_> = sources.iter().map(|it| heard(ear, it)).collect();
                for (before, after) in last.iter().zip(&now) {
                    steps += 1;
                    jumps += usize::from((before.0 - after.0).abs() > 2.0);
                    swerves += usize::from(before.1.angle_between(after.1) > 15_f32.to_radians());
                }
                last = now;
            }
        }
    }
    let [lost, jumps, swerves] =
        [(lost, hidden), (jumps, steps), (swerves, steps)].map(|it| percentage(it.0, it.1));
    println!(
        "{hidden} hidden: {lost:.1}% with no diffracted path; of steps, {jumps:.1}% jump and {swerves:.1}% swerve"
    );
    assert!(lost < 5.0 && jumps < 5.0 && swerves < 5.0);
}
