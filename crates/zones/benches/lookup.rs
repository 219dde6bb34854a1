//! Times a lookup with its blend, and the building of the index.
//!
//! The zones are generated, unless `ROOMTONE_SHIPPED_ZONES` names a folder of `.azb` files.
//! An iteration makes 1,000 lookups, so its microseconds read as nanoseconds a lookup.

use std::array;
use std::fmt;
use std::sync::LazyLock;

use divan::{AllocProfiler, Bencher, black_box};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use roomtone_zones::limits::{MAX_PORTALS, MAX_ZONES};
use roomtone_zones::{Bounds, Curve, Name, Portal, Zone, Zones};

const BATCH: usize = 1000;
/// Together, too many points for a branch predictor to learn.
const BATCHES: u32 = 64;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// Points anywhere in the box round all the zones.
#[divan::bench(args = &*LEVELS, sample_size = BATCHES)]
fn scattered(bencher: Bencher, level: &Level) {
    let (mut random, bounds) = (seeded(), level.bounds());
    level.time(bencher, || point_in(bounds, &mut random));
}

/// Each point in a different zone, so that every lookup hits and none resembles the last.
#[divan::bench(args = &*LEVELS, sample_size = BATCHES)]
fn inside(bencher: Bencher, level: &Level) {
    let mut random = seeded();
    level.time(bencher, || level.point_in_a_zone(&mut random));
}

/// The audit's sweep: a grid over all the zones, with X varying fastest.
#[divan::bench(args = &*LEVELS, sample_size = BATCHES)]
fn grid(bencher: Bencher, level: &Level) {
    const SIDE: usize = 40;
    let (mut cells, bounds) = (0.., level.bounds());
    level.time(bencher, || {
        let cell: usize = cells.next().unwrap();
        let share =
            |axis: usize| ((cell / SIDE.pow(axis as u32) % SIDE) as f32 + 0.5) / SIDE as f32;
        array::from_fn(|axis| bounds.min[axis] + bounds.size()[axis] * share(axis))
    });
}

/// Straight lines from zone to zone, at a Quake player's 320 units a second and 60 frames.
#[divan::bench(args = &*LEVELS, sample_size = BATCHES)]
fn walking(bencher: Bencher, level: &Level) {
    const STEP: f32 = 320.0 / 60.0;
    let mut random = seeded();
    let [mut here, mut goal] = [level.point_in_a_zone(&mut random); 2];
    level.time(bencher, || {
        let way: [f32; 3] = array::from_fn(|axis| goal[axis] - here[axis]);
        let distance = way.iter().map(|length| length * length).sum::<f32>().sqrt();
        if distance < STEP {
            goal = level.point_in_a_zone(&mut random);
        } else {
            here = array::from_fn(|axis| here[axis] + way[axis] * STEP / distance);
        }
        here
    });
}

/// Validating the zones and indexing them.
#[divan::bench(args = &*LEVELS)]
fn build(bencher: Bencher, level: &Level) {
    let zones = || level.zones.zones().to_vec();
    bencher.with_inputs(zones).bench_values(Zones::new);
}

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let Some(folder) = std::env::var_os("ROOMTONE_SHIPPED_ZONES") else {
        return vec![
            Level::generate("rooms-128", 128, room),
            Level::generate("rooms-512", 512, room),
            Level::generate("rooms-1024", MAX_ZONES, room),
            Level::generate("nested-1024", MAX_ZONES, nested),
        ];
    };
    let entries = std::fs::read_dir(folder).expect("ROOMTONE_SHIPPED_ZONES should name a folder");
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == "azb"))
        .map(|path| Level {
            name: path.file_stem().unwrap().display().to_string(),
            zones: Zones::load(path).unwrap_or_else(|error| panic!("{error}")),
        })
        .collect()
});

/// Boxes of a room's size, strewn over a large arena.
fn room(_: usize, random: &mut TestRng) -> Bounds {
    let min = point_in(Bounds::new([0.0; 3], [4096.0, 4096.0, 768.0]), random);
    let size = point_in(Bounds::new([64.0; 3], [640.0, 640.0, 320.0]), random);
    Bounds::new(min, array::from_fn(|axis| min[axis] + size[axis]))
}

/// A hard case: every box overlaps every other, and their borders crowd together.
fn nested(index: usize, _: &mut TestRng) -> Bounds {
    let reach = 1.01_f32.powi(index as i32);
    Bounds::new([-reach; 3], [reach; 3])
}

struct Level {
    name: String,
    zones: Zones,
}

impl Level {
    fn generate(name: &str, count: usize, place: fn(usize, &mut TestRng) -> Bounds) -> Self {
        let random = &mut seeded();
        let zone = |index| {
            let mut zone = Zone::new(Name::new(name).unwrap(), place(index, random));
            // As in real levels, most zones have a few portals and some have all that they may.
            let portals = random.random::<f32>().powi(3) * MAX_PORTALS as f32;
            for _ in 0..portals.ceil() as usize {
                let corners = [(); 2].map(|()| point_in(zone.bounds, random));
                let opening = Bounds::new(corners[0], corners[1]);
                zone.portals.push(Portal {
                    openness: random.random(),
                    curve: Curve::ALL[random.random_range(0..Curve::ALL.len())],
                    ..Portal::new(random.random_range(0..count), opening)
                });
            }
            zone
        };
        Self { zones: Zones::new((0..count).map(zone).collect()).unwrap(), name: name.to_owned() }
    }

    fn bounds(&self) -> Bounds {
        let boxes = self.zones.zones().iter().map(|zone| zone.bounds);
        boxes.reduce(Bounds::union).unwrap()
    }

    fn point_in_a_zone(&self, random: &mut TestRng) -> [f32; 3] {
        let zones = self.zones.zones();
        point_in(zones[random.random_range(0..zones.len())].bounds, random)
    }

    fn time(&self, bencher: Bencher, next_point: impl FnMut() -> [f32; 3]) {
        let points: Vec<_> =
            std::iter::repeat_with(next_point).take(BATCH * BATCHES as usize).collect();
        let mut batches = points.chunks(BATCH).cycle();
        bencher.bench_local(|| {
            for &point in batches.next().unwrap() {
                if let Some(location) = self.zones.locate(point) {
                    let blend =
                        location.blend.map_or((0, 0.0), |blend| (blend.target, blend.amount));
                    black_box((location.zone, blend));
                }
            }
        });
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

fn seeded() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::default())
}

fn point_in(bounds: Bounds, random: &mut impl Rng) -> [f32; 3] {
    array::from_fn(|axis| bounds.min[axis] + bounds.size()[axis] * random.random::<f32>())
}
