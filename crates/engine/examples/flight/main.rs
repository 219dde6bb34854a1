//! A flight over a small world, as a port of an old game would sound it: over a meadow of goats and
//! bees, across a market, out to sea past a dragon, and into a cave. It takes 32 seconds.
//!
//! ```sh
//! cargo run -p roomtone --example flight                  # on the default sound device
//! cargo run -p roomtone --example flight -- flight.wav    # into a file
//! ```
//!
//! `install` stands in for the game's own folder, and makes it from nothing. All that a port has to
//! write is here, in `sounds.toml` and in `config.ini`.

mod install;

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use roomtone::{Ambience, Area, Axes, Config, Emitter, EndReason, Engine, Event, Line, Listener};
use roomtone::{Play, Room, Sound, SoundIni, Tween};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SECONDS: f32 = 32.0;
/// Along X, in metres a second.
const SPEED: f32 = 12.0;

#[derive(Clone, Copy)]
enum Deed {
    Speak(u8),
    Cast,
    SlayDragon,
}

/// What the player does, and when. Track 9 is not on the disc.
const STORY: [(f32, Deed, &str); 9] = [
    (0.5, Deed::Speak(2), "The narrator begins, over a meadow of goats and bees."),
    (9.0, Deed::Speak(3), "A market."),
    (10.5, Deed::Speak(4), "A new line fades out the last."),
    (17.0, Deed::Cast, "Over the sea, spells trail behind you."),
    (18.0, Deed::Cast, "Another."),
    (21.0, Deed::SlayDragon, "The dragon falls, and any roar that it has begun runs out."),
    (23.0, Deed::Speak(9), "The game asks for a track that is missing."),
    (27.0, Deed::Cast, "In a cave, the same spell rings."),
    (29.0, Deed::Cast, "Another."),
];

struct Game {
    fireball: Sound,
    bees: Vec<Emitter>,
    dragon: Emitter,
    sea: Area,
    deeds_done: usize,
}

impl Game {
    fn new(audio: &mut Engine, folder: &Path) -> Result<Self> {
        let ini = SoundIni::load(folder.join("config.ini"))?;
        ini.problems.iter().for_each(|problem| eprintln!("{problem}"));
        audio.apply_ini(&ini);
        let bank = audio.load_bank(folder.join("sounds.toml"))?;

        audio.set_room(Room::OUTDOORS, Tween::INSTANT);
        let between = |bed: Ambience, from, to| bed.within([from, -99.0, 0.0], [to, 99.0, 99.0]);
        audio.add_area(between(Ambience::bed(bank.sound("crickets")?), -99.0, 100.0));
        audio.add_area(between(Ambience::bed(bank.sound("market")?), 100.0, 170.0));
        let cave = Ambience::bed(bank.sound("drips")?).with_room(Room::CAVE);
        audio.add_area(between(cave, 300.0, 999.0));

        let (goat, bee) = (bank.sound("goat")?, bank.sound("bee")?);
        for index in 0..12 {
            let side = if index % 2 == 0 { 9.0 } else { -9.0 };
            audio.add_emitter(goat, [8.0 * index as f32, side, 0.0]);
        }
        Ok(Self {
            fireball: bank.sound("fireball")?,
            bees: Vec::from_iter((0..200).map(|_| audio.add_emitter(bee, [70.0, 0.0, 5.0]))),
            dragon: audio.add_emitter(bank.sound("dragon")?, [230.0, 30.0, 20.0]),
            sea: audio.add_area(Ambience::bed(bank.sound("sea")?)),
            deeds_done: 0,
        })
    }

    fn frame(&mut self, audio: &mut Engine, seconds: f32) {
        let x = SPEED * seconds;
        audio.set_listener(Listener {
            position: [x, 0.0, 6.0],
            forward: [1.0, 0.0, 0.0],
            up: [0.0, 0.0, 1.0],
            velocity: [SPEED, 0.0, 0.0],
        });
        audio.set_inside(self.sea, is_water(x));
        for (index, &bee) in self.bees.iter().enumerate() {
            let (sine, cosine) = (index as f32 + seconds).sin_cos();
            audio.set_emitter_position(bee, [70.0 + 6.0 * cosine, 6.0 * sine, 5.0]);
        }
        let (sine, cosine) = (TAU * seconds / 12.0).sin_cos();
        audio.set_emitter_position(self.dragon, [230.0 + 30.0 * cosine, 30.0 * sine, 20.0]);

        while let Some(&(_, deed, caption)) =
            STORY.get(self.deeds_done).filter(|it| it.0 <= seconds)
        {
            println!("{seconds:4.1}  {caption}");
            match deed {
                Deed::Speak(track) => _ = audio.speak(Line::track(track)),
                Deed::Cast => _ = audio.play(self.fireball, Play::left_behind()),
                Deed::SlayDragon => audio.remove_emitter(self.dragon),
            }
            self.deeds_done += 1;
        }

        audio.update();
        for event in audio.events() {
            match event {
                Event::Device(status) => println!("      {status}"),
                Event::Ended { reason: EndReason::Failed(error), .. } => println!("      {error}"),
                _ => {}
            }
        }
    }
}

/// The game's own terrain. Its coast is ragged, so the answer flickers as the player crosses it.
fn is_water(x: f32) -> bool {
    (170.0..300.0).contains(&(x + 5.0 * (2.0 * x).sin()))
}

fn main() -> Result {
    let folder = tempfile::tempdir()?;
    install::write(folder.path())?;
    let config = Config { axes: Axes::RightHandedZUp, real_voices: 30, ..Config::default() };
    match std::env::args_os().nth(1) {
        Some(file) => record(config, folder.path(), file.as_ref()),
        None => play(config, folder.path()),
    }
}

fn play(config: Config, folder: &Path) -> Result {
    let mut audio = Engine::open(config);
    let (mut game, start) = (Game::new(&mut audio, folder)?, Instant::now());
    while start.elapsed().as_secs_f32() < SECONDS {
        game.frame(&mut audio, start.elapsed().as_secs_f32());
        sleep(Duration::from_millis(16));
    }
    Ok(())
}

fn record(config: Config, folder: &Path, file: &Path) -> Result {
    let mut audio = Engine::offline(config);
    let mut game = Game::new(&mut audio, folder)?;
    let sample_format = hound::SampleFormat::Float;
    let format =
        hound::WavSpec { channels: 2, sample_rate: 48_000, bits_per_sample: 32, sample_format };
    let mut writer = hound::WavWriter::create(file, format)?;
    for frame in 0..60 * SECONDS as u32 {
        game.frame(&mut audio, frame as f32 / 60.0);
        let mut samples = [0.0; 2 * 48_000 / 60];
        audio.render(&mut samples);
        samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    }
    Ok(writer.finalize()?)
}
