//! Playing a scene on a device.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use roomtone::{Config, DeviceError, DeviceStatus, Engine};

use super::{Act, Commentary, direct, step};
use crate::console::Progress;
use crate::director::Director;
use crate::preferences;
use crate::scene::{self, Scene};

const STEP: Duration = Duration::from_millis(4);

/// How long this thread can stall, beyond the device's latency, without making a start late.
const SLACK: Duration = Duration::from_millis(200);

/// The longest wait for a device to open.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);

/// An engine, once its device is playing.
pub fn open(config: &Config) -> Result<Engine, DeviceError> {
    let (engine, began) = (Engine::open(config.clone()), Instant::now());
    while began.elapsed() < OPEN_TIMEOUT {
        match engine.device_status() {
            DeviceStatus::Opening => sleep(STEP),
            DeviceStatus::Unavailable { reason } => return Err(reason),
            _ => return Ok(engine),
        }
    }
    Err(DeviceError::NotAnswering)
}

/// Plays a scene to its end. If the device is lost, time runs on until it is back.
pub fn play(scene: &Scene, mut engine: Engine, commentary: impl Commentary) -> Result<()> {
    preferences::apply_if_saved(&mut engine);
    let lead = scene::time((scene.config.output.latency + SLACK).as_secs_f64());
    let director = Director::new(scene, &mut engine, lead);
    perform(&mut engine, scene.length as u64, direct(director, commentary))
}

/// Runs an act of `length` frames at the device's pace.
pub fn perform(engine: &mut Engine, length: u64, mut act: impl Act) -> Result<()> {
    let mut progress = Progress::new("playing", length);
    while !step(&mut act, engine, &mut progress)? {
        sleep(STEP);
    }
    Ok(())
}
