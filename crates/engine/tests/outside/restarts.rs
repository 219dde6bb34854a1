//! The soak on a sound server: see `docs/testing.md`.

use std::f64::consts::TAU;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use roomtone::{Config, DeviceStatus, Engine, Play, Room, SoundData, Tween};
use roomtone_testkit::pulse::{STEREO, Server};
use roomtone_testkit::{RATE, SECOND, isolated};

/// A prime, so that no buffer holds a whole number of cycles.
const HERTZ: f64 = 997.0;
const VOICES: usize = 64;
const MILLISECOND: usize = SECOND / 1_000;
const TAKE: Duration = Duration::from_secs(30);

fn tone(hertz: f64, level: f64, frames: usize) -> Vec<f32> {
    let sample = |frame| level * (TAU * hertz * frame as f64 / f64::from(RATE)).sin();
    (0..frames).map(|frame| sample(frame) as f32).collect()
}

/// The milliseconds at which the tone breaks, counted from when it has faded in. Breaks that are
/// within 0.2 s of each other are one gap.
fn gaps(recording: &[f32]) -> Vec<usize> {
    let onset = recording.iter().position(|it| it.abs() > 0.01).expect("nothing was heard");
    // Each sample of a sine follows from the two before it.
    let twice_cosine = 2.0 * (TAU * HERTZ / f64::from(RATE)).cos() as f32;
    let is_broken =
        |&[a, b, c]: &[f32; 3]| (a - twice_cosine * b + c).abs() > 0.003 || [a, b, c] == [0.0; 3];
    let triples = recording[onset + 6 * MILLISECOND..].array_windows().enumerate();
    let breaks = Vec::from_iter(triples.filter(|it| is_broken(it.1)).map(|it| it.0 / MILLISECOND));
    breaks.chunk_by(|a, b| b - a < 200).map(|gap| gap[0]).collect()
}

#[test]
fn forty_frames_that_are_silenced_added_lost_or_repeated_are_a_gap() {
    let whole = [vec![0.0; 500], tone(HERTZ, 0.4, SECOND)].concat();
    assert!(gaps(&whole).is_empty());
    let (before, after) = whole.split_at(SECOND / 2);
    const GAP: usize = 40;
    for damaged in [
        [before, &[0.0; GAP], &after[GAP..]].concat(),
        [before, &[0.0; GAP], after].concat(),
        [before, &after[GAP..]].concat(),
        [before, &after[..GAP], after].concat(),
    ] {
        assert!(matches!(gaps(&damaged)[..], [480..490]));
    }
}

/// Plays the tone over quiet, low voices that circle in a hall, until `is_over`.
fn play(is_over: &AtomicBool, status: &Mutex<DeviceStatus>) {
    let mut config = Config::default();
    config.output.device = Some("desk".into());
    let mut audio = Engine::open(config);
    audio.set_room(Room::HALL, Tween::INSTANT);
    let [probe, hum] = [(HERTZ, 0.4), (100.0, 0.005)].map(|(hertz, level)| {
        audio.add_sound(SoundData::from_samples(RATE, 1, &tone(hertz, level, SECOND)).unwrap())
    });
    audio.play(probe, Play::flat().looping(true));
    let circling = |index| Play::at([1.0; 3]).looping(true).pitch(0.5 + index as f32 / 50.0);
    let voices: [_; VOICES] = std::array::from_fn(|index| audio.play(hum, circling(index)));
    let began = Instant::now();
    while !is_over.load(Relaxed) {
        for (index, &voice) in voices.iter().enumerate() {
            let (x, z) = (began.elapsed().as_secs_f32() + index as f32).sin_cos();
            audio.set_position(voice, [2.0 * x, 0.0, 2.0 * z]);
        }
        audio.update();
        assert!(voices.iter().all(|&voice| audio.is_real(voice)));
        audio.events().for_each(drop);
        *status.lock().unwrap() = audio.device_status();
        thread::sleep(Duration::from_millis(16));
    }
}

/// Ends the other threads, even if the test fails.
struct Over<'a>(&'a AtomicBool);

impl Drop for Over<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
#[ignore = "needs PulseAudio, and takes ten minutes"]
fn a_busy_machine_has_no_gap_but_the_restarts_of_its_sound_server() {
    let Some(folder) = isolated() else { return };
    let restarts = env::var("ROOMTONE_RESTARTS").map_or(20, |count| count.parse().unwrap());
    let file = folder.join("tone");
    let samples = tone(HERTZ, 0.4, 2 * TAKE.as_secs() as usize * SECOND);
    fs::write(&file, Vec::from_iter(samples.iter().flat_map(|it| it.to_le_bytes()))).unwrap();

    let (is_over, status) = (AtomicBool::new(false), Default::default());
    let (mut ours, mut controls) = (0, 0);
    thread::scope(|scope| {
        let _over = Over(&is_over);
        for _ in 1..thread::available_parallelism().unwrap().get().max(2) {
            scope.spawn(|| {
                while !is_over.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        scope.spawn(|| play(&is_over, &status));
        for take in 0..=restarts {
            // The engine's sink comes last, since a server stands still while it loads one.
            let server = Server::without_sinks(&folder);
            server.add_sink("control", "Control", RATE, STEREO);
            let control = server.record("control");
            let _player = server.play("control", &file, Config::default().output.latency);
            server.add_sink("desk", "Speakers", RATE, STEREO);
            let (ready, recording) = (Instant::now(), server.record("desk"));
            thread::sleep(TAKE.saturating_sub(ready.elapsed()));

            let heard = recording.left();
            let sounding = heard.iter().skip_while(|it| it.abs() < 0.01).count();
            let silence = ready.elapsed().as_secs_f32() - sounding as f32 / SECOND as f32;
            let (found, in_control) = (gaps(&heard), gaps(&control.left()).len());
            println!(
                "take {take}: back in {silence:.2} s; gaps at {found:?} ms; pacat has {in_control}; {}",
                status.lock().unwrap()
            );
            assert!(silence < 2.0);
            (ours, controls) = (ours + found.len(), controls + in_control);
        }
    });
    println!("{ours} gaps in {restarts} restarts, and pacat has {controls}");
    assert_eq!(ours, 0);
}
