//! The inputs of every command, at some multiple of the usual size.

use std::path::Path;

use fastrand::Rng;
use roomtone::zones::Zones;
use roomtone_bake::{Recipe, bake};
use roomtone_level::build::MapBuilder;
use roomtone_level::{Level, Map};
use roomtone_testkit::speech::{self, DISC_SECOND};

/// From one room of a town to the next.
const PITCH: i32 = 448;
const SECTOR_BYTES: usize = 2_352;

struct Folder<'a>(&'a Path);

pub fn write(folder: &Path, scale: usize) {
    let folder = Folder(folder);
    folder.town(48 * scale);
    folder.grid(100 * scale);
    folder.games(10 * scale, 2_000 * scale);
    folder.rips(9 * scale);
    folder.scenes(scale);
}

impl Folder<'_> {
    fn add(&self, name: &str, content: impl AsRef<[u8]>) {
        roomtone_files::write(&self.0.join(name), content.as_ref()).unwrap();
    }

    /// A map with its sidecar, an override for every second room, and a rule for every room.
    fn town(&self, rooms: usize) {
        let file = town(rooms, 1);
        let level = Level::new(Map::parse(&file).unwrap());
        self.add("town.azb", bake(&level, &Recipe::default()).unwrap().zones.to_azb());
        self.add("town.bsp", file);
        self.add("own.audiozones", lines(rooms / 2, |it| zone(2 * it, rooms, "")));
        self.add("rules.txt", lines(rooms, |it| format!("textures/*/*_{it} metal")));
    }

    /// Zones side by side, each with portals to four others, as text and as a sidecar.
    fn grid(&self, zones: usize) {
        let portal = |from: usize, step: usize| {
            let ([x, y], to) = (corner(from, zones), (from + step) % zones);
            format!("portal z{to} {{ bounds {x} {y} 0 {x} {} 128 }} ", y + 96)
        };
        let portals = |it| [1, 10, zones - 1, zones - 10].map(|step| portal(it, step)).concat();
        self.add("grid.audiozones", lines(zones, |it| zone(it, zones, &portals(it))));
        self.add("grid.azb", Zones::load(self.0.join("grid.audiozones")).unwrap().to_azb());
    }

    /// Small maps in a folder, with overrides, and among other files in a game's archive.
    fn games(&self, maps: usize, others: usize) {
        let mut packed = Vec::from_iter((0..others).map(|it| (format!("gfx/{it}.tga"), vec![0])));
        for map in 0..maps {
            let file = town(4, map as u64);
            self.add(&format!("maps/m{map}.bsp"), &file);
            self.add(&format!("overrides/m{}.audiozones", 2 * map), zone(0, 4, ""));
            packed.push((format!("maps/m{map}.bsp"), file));
        }
        let arenas = lines(maps, |it| format!("{{ map \"m{it}\" }}"));
        packed.push(("scripts/arenas.txt".into(), arenas.into()));
        self.add("game/pak0.pk3", roomtone_files::pack(packed).unwrap());
    }

    /// A disc's image, a good rip of it, and one with a burst of noise in each track.
    fn rips(&self, tracks: usize) {
        let voices = Vec::from_iter((0..9).map(|seed| speech::line(seed, 7.0)));
        let (mut image, mut sheet) = (Vec::new(), String::from("FILE disc.bin BINARY\n"));
        for (number, line) in (2..).zip(voices.iter().cycle().take(tracks)) {
            let noisy = speech::with_bursts(line, &[(DISC_SECOND + 999 * number, 2_000)]);
            self.add(&format!("noisy/track{number:02}.cdr"), speech::to_bytes(&noisy));
            self.add(&format!("clean/track{number:02}.cdr"), speech::to_bytes(line));
            let at = image.len() / SECTOR_BYTES;
            let start = format!("{:02}:{:02}:{:02}", at / 75 / 60, at / 75 % 60, at % 75);
            sheet += &format!("TRACK {number:02} AUDIO\nINDEX 01 {start}\n");
            image.extend(speech::to_bytes(line));
            image.resize(image.len().next_multiple_of(SECTOR_BYTES), 0);
        }
        self.add("disc.bin", image);
        self.add("disc.cue", sheet);
    }

    /// One scene that grows in voices, and one that grows in length.
    fn scenes(&self, scale: usize) {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: DISC_SECOND as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = hound::WavWriter::create(self.0.join("talk.wav"), spec).unwrap();
        speech::babble(1, 1.0).iter().for_each(|frame| file.write_sample(frame[0]).unwrap());
        file.finalize().unwrap();

        let scene = |seconds: usize, plays: usize, keys: &dyn Fn(usize) -> String| {
            let plays = lines(plays, |it| format!("[[play]]\nsound = \"talk\"\n{}", keys(it)));
            format!(
                "seconds = {seconds}\nreverb = \"hall\"\nsounds.talk.file = \"talk.wav\"\n{plays}"
            )
        };
        let runner =
            |it| format!("looping = true\npath = [[0, {}, 9, 0], [10, 5, -9, 0]]", it % 40);
        let shot = |it| format!("at = {}\nposition = [{}, 3, 0]", it as f64 / 10.0, it % 40);
        self.add("crowd.toml", scene(10, 100 * scale, &runner));
        self.add("long.toml", scene(20 * scale, 200 * scale, &shot));
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// Where one of some rooms begins, when they fill a square.
fn corner(index: usize, rooms: usize) -> [i32; 2] {
    [index % rooms.isqrt(), index / rooms.isqrt()].map(|it| it as i32 * PITCH)
}

fn zone(index: usize, rooms: usize, portals: &str) -> String {
    let [x, y] = corner(index, rooms);
    let preset = ["room", "hall", "hallway"][index % 3];
    let bounds = format!("{x} {y} 0 {} {} {}", x + PITCH, y + PITCH, 128 + index % 7 * 64);
    format!("zone z{index} {{ bounds {bounds} preset {preset} material stone {portals}}}")
}

/// Rooms of any height, with doorways, crates and an item each. Some have sky, a pool or a door.
fn town(rooms: usize, seed: u64) -> Vec<u8> {
    let (mut map, mut random) = (MapBuilder::new(), Rng::with_seed(seed));
    for room in 0..rooms {
        let [x, y] = corner(room, rooms);
        let at = |[east, north, z]: [i32; 3]| [x + east, y + north, z];
        let (height, far) = ([96, 128, 224, 400, 640][random.usize(..5)], PITCH - 32);
        let kind = ["brick", "steel", "carpet", "plain"][random.usize(..4)];
        let shader = &format!("textures/town/{kind}_{room}");
        map = map.room(at([0; 3]), at([far, far, height]), shader);
        if x > 0 {
            map = map.carve(at([-32, 160, 0]), at([0, 256, 88]));
        }
        if y > 0 {
            map = map.carve(at([160, -32, 0]), at([256, 0, 88]));
        }
        for _ in 0..24 {
            let [east, north] = [0; 2].map(|_| random.i32(0..104) + 272 * random.i32(0..2));
            let top = random.i32(8..height);
            map = map.solid(at([east, north, 0]), at([east + 24, north + 24, top]), shader);
        }
        map = match random.u8(..6) {
            0 => map.sky(at([0, 0, height]), at([far, far, height + 16])),
            1 => map.water(at([0; 3]), at([144, 144, 64])),
            2 if x > 0 => map.door(at([-20, 160, 0]), at([-12, 256, 88]), "metal", "door"),
            _ => map,
        };
        let class = if room == 0 { "info_player_deathmatch" } else { "item_health" };
        map = map.entity(class, at([208, 208, 24]), &[]);
    }
    map.bytes()
}
