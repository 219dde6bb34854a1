//! An hour of random play: see `docs/testing.md`.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::sync::LazyLock;

use roomtone::zones::{Material, Zones};
use roomtone::{Blocker, Config, Layout, Level, Load, Slab};
use roomtone_level::build::MapBuilder;
use roomtone_testkit::isolated;

use super::dice::Dice;
use super::game::{Game, keep_some_stale};
use crate::kit::*;

const MINUTES: usize = 60;
const TICKS_A_SECOND: usize = 50;
const FILES: [&str; 4] = ["stereo.ogg", "stereo.flac", "stereo.mp3", "extensible.wav"];

/// Two rooms with a door between them. The dice put things within a few units of the origin, and
/// the level's transform spreads those over both.
static MAP: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (low, high) = ([0, -24, -100], [8, 24, 0]);
    let rooms = MapBuilder::new().room([-300, -200, -100], [300, 200, 100], "plain");
    let rooms = rooms.solid([0, -200, -100], [8, 200, 100], "brick").carve(low, high);
    rooms.door(low, high, "wood", "gate").bytes()
});

struct Soak {
    game: Game,
    blockers: Vec<Blocker>,
    seed: u64,
    loud_ticks: usize,
    voices: usize,
}

impl Soak {
    fn new() -> Self {
        let config = Config { real_voices: 16, voices: 64, ..Config::default() };
        let mut game = Game::new(config);
        let rows = [[40.0, 0.0, 0.0, 0.0], [0.0, 0.0, -40.0, 0.0], [0.0, 40.0, 0.0, 0.0]];
        game.audio.set_level_transform(rows);
        Self { game, blockers: vec![Blocker::default()], seed: 0, loud_ticks: 0, voices: 0 }
    }

    fn play_a_minute(&mut self) {
        for _ in 0..60 * TICKS_A_SECOND {
            self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let is_wild = Dice::tame(!self.seed).below(50) == 0;
            let dice = &mut if is_wild { Dice::wild(self.seed) } else { Dice::tame(self.seed) };
            match dice.below(500) {
                0 => self.load(dice),
                1..20 => self.change_level(dice),
                _ => self.game.act(dice),
            }
            let audio = &mut self.game.audio;
            let loudest = peak(&audio.record(audio.rate() as usize / TICKS_A_SECOND));
            assert!(loudest <= 1.0);
            self.loud_ticks += usize::from(loudest > 1e-4);
            self.voices += audio.voice_count();
            audio.events().for_each(drop);
        }
    }

    fn load(&mut self, dice: &mut Dice) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../decode/tests/fixtures/sounds");
        let load = Load::file(folder.join(dice.pick(&FILES))).streamed(dice.below(4) > 0);
        self.game.sounds.push(self.game.audio.load(load).unwrap());
    }

    fn change_level(&mut self, dice: &mut Dice) {
        let (audio, blocker) = (&mut self.game.audio, dice.pick(&self.blockers));
        let level = || Level::from_map(&MAP).unwrap();
        let zones = || Zones::compile(b"zone west { bounds -300 -200 -100 0 200 100 }").unwrap();
        match dice.below(40) {
            0 => audio.set_level(level()),
            1 => audio.set_level(level().with_zones(zones())),
            2 => audio.clear_level(),
            3 => audio.clear_zones(),
            4..8 => self.blockers.extend(audio.doors().iter().map(|door| audio.door(door.model))),
            8..14 => {
                let slab = Slab::between(dice.vector(), dice.vector(), Material::Metal);
                self.blockers.push(audio.add_blocker(slab));
            }
            14..18 => audio.remove_blocker(blocker),
            18..22 => audio.move_blocker(blocker, dice.vector()),
            22..30 => audio.set_openness(blocker, dice.number(1.0)),
            _ => audio.set_listener(listener_at(dice.vector())),
        }
    }

    /// Brings the game to the same state each time, so that what it holds can be compared.
    fn rest(&mut self) {
        self.game.start_over();
        keep_some_stale(&mut self.blockers);
        let audio = &mut self.game.audio;
        audio.clear_level();
        audio.clear_zones();
        audio.configure(RATE, Layout::Stereo);
        audio.record(SECOND);
        audio.events().for_each(drop);
        assert_eq!(audio.voice_count(), 0);
    }
}

fn threads_and_open_files() -> [usize; 2] {
    ["task", "fd"].map(|list| Path::new("/proc/self").join(list).read_dir().unwrap().count())
}

#[test]
#[ignore = "takes some minutes"]
fn an_hour_of_random_play_is_finite_and_leaks_nothing() {
    // Other tests have threads and files of their own.
    if isolated().is_none() {
        return;
    }
    let before = threads_and_open_files();
    let (mut soak, mut live) = (Soak::new(), 0);
    // The heap at rest and at its fullest, in each minute. Offline, all the work is on this thread.
    let minutes: [[i64; 2]; MINUTES] = std::array::from_fn(|_| {
        let heap = allocation_counter::measure(|| {
            soak.play_a_minute();
            soak.rest();
        });
        assert_eq!(threads_and_open_files(), before);
        let fullest = live + heap.bytes_max as i64;
        live += heap.bytes_current;
        [live, fullest]
    });
    let ticks = MINUTES * 60 * TICKS_A_SECOND;
    println!("{}% has sound, from {} voices", 100 * soak.loud_ticks / ticks, soak.voices / ticks);
    let most =
        |minutes: &[[i64; 2]]| [0, 1].map(|at| minutes.iter().map(|it| it[at]).max().unwrap());
    let tens = Vec::from_iter(minutes.chunks(10).map(most));
    println!("bytes at rest and at most, in each ten minutes: {tens:?}");
    assert!(soak.loud_ticks > ticks / 4);
    // Tables keep the size of their busiest moment. A byte lost in each call would be 120,000.
    assert!(tens[5][0] - tens[1][0] < 60_000);
    // One minute's peak is set by which effects its dice happen to add, so a trend shows in the median.
    let [early, late] = [&minutes[..MINUTES / 2], &minutes[MINUTES / 2..]].map(|half| {
        let mut peaks = Vec::from_iter(half.iter().map(|it| it[1]));
        *peaks.select_nth_unstable(half.len() / 2).1
    });
    println!("the median minute's peak, in each half hour: {early} and {late}");
    assert!(late < early * 5 / 4);
}
