//! The engine in real maps. `ROOMTONE_MAPS` names a folder of them.

use std::path::PathBuf;

use glam::Vec3;
use roomtone::zones::{Acoustics, Preset, Zones};
use roomtone::{Config, Engine, Layout, Level, Listener};
use roomtone_acoustics::{BOUNCES, Loss, Propagation, RayTally, Scatter, Simulator};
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

/// The loss of treble by the better path, and where that comes from.
fn heard(ear: Vec3, found: &Propagation) -> (f32, Vec3) {
    let whole = |loss: Loss| loss.broadband + loss.treble;
    let round = found.diffraction().map(|it| (whole(it.loss), it.first));
    let (loss, from) = round
        .filter(|it| it.0 < whole(found.transmission_loss()))
        .unwrap_or((whole(found.transmission_loss()), found.source()));
    (loss, (from * UNITS_PER_METRE - ear).normalize())
}

#[test]
#[ignore = "needs ROOMTONE_MAPS"]
fn occluded_sources_have_a_diffracted_path_which_seldom_jumps_in_a_step() {
    let [mut hidden, mut lost, mut steps, mut jumps, mut swerves] = [0; 5];
    for (_, level, places) in maps(40) {
        let simulator = Simulator::new(level.clone().into_scene());
        let mut listener = simulator.listener();
        for &start in &places {
            let near = places.iter().filter(|it| it.distance(start) < 20.0 * UNITS_PER_METRE);
            let sources: Vec<_> = near.filter(|&&it| !level.is_clear(start, it)).take(4).collect();
            let mut last: Vec<(f32, Vec3)> = Vec::new();
            let walk = (0..8)
                .map(|step| start + Vec3::new(0.08, 0.06, 0.0) * UNITS_PER_METRE * step as f32);
            for ear in walk.take_while(|&ear| level.is_clear(start, ear + (ear - start) * 0.5)) {
                (0..if ear == start { 30 } else { 2 })
                    .for_each(|_| simulator.move_listener(&mut listener, ear / UNITS_PER_METRE));
                // Each update has a fresh budget.
                simulator.schedule(&mut listener, []);
                let found: Vec<_> = sources
                    .iter()
                    .map(|&&it| simulator.trace_now(&mut listener, it / UNITS_PER_METRE))
                    .collect();
                hidden += found.len();
                lost += found
                    .iter()
                    .filter(|it| it.diffraction().is_none() && it.transmission_loss() != Loss::NONE)
                    .count();
                let now: Vec<_> = found.iter().map(|it| heard(ear, it)).collect();
                for (before, after) in last.iter().zip(&now) {
                    steps += 1;
                    jumps += usize::from((before.0 - after.0).abs() > 3.0);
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
