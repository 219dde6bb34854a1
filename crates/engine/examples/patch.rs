//! A turbine, written as a patch, spools up and down on the default sound device.
//!
//! ```sh
//! cargo run -p roomtone --example patch
//! ```

use std::thread::sleep;
use std::time::{Duration, Instant};

use roomtone::patch::{Control, Envelope, Layer, Lfo, Param, Patch, PatchError, Shape};
use roomtone::{Config, Engine, Event, Play, Tween, VoiceState};

fn turbine() -> Patch {
    let power = |idle, full| Param::control("power", [idle, full]);
    let envelope = Envelope::held(0.5, 1.5);
    let whine = Layer::sine(power(600.0, 2_800.0))
        .fm(0.25, power(0.2, 1.2))
        .vibrato(Lfo::new(Shape::Random, 6.0, 0.05))
        .level(power(0.03, 0.08));
    let shaft = Layer::saw(power(45.0, 120.0)).low_pass(power(200.0, 900.0), 1.0).level(0.15);
    let roar = Layer::noise().low_pass(power(300.0, 3_000.0), 0.7).level(power(0.05, 0.35));
    Patch::new()
        .control(Control::new("power").smoothing(1.5))
        .layer(whine.envelope(envelope))
        .layer(shaft.envelope(envelope))
        .layer(roar.envelope(envelope))
}

fn main() -> Result<(), PatchError> {
    let mut audio = Engine::open(Config::default());
    let (turbine, beep) = (audio.add_patch(&turbine())?, audio.load_patch("beep")?);
    audio.play(beep, Play::flat());
    let voice = audio.play(turbine, Play::at([0.5, 0.0, -1.0]).looping(true));

    let start = Instant::now();
    while audio.state(voice) != VoiceState::Stopped {
        let seconds = start.elapsed().as_secs_f32();
        // The lever jumps, and the control's smoothing gives the turbine its inertia.
        let lever = if (1.5..4.5).contains(&seconds) { 1.0 } else { 0.0 };
        audio.set_control(voice, "power", lever, Tween::INSTANT);
        if seconds > 6.5 {
            audio.set_looping(voice, false);
        }
        audio.update();
        for event in audio.events() {
            if let Event::Device(status) = event {
                println!("{status}");
            }
        }
        sleep(Duration::from_millis(16));
    }
    Ok(())
}
