//! An engine that updates itself.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use crate::Engine;

const INTERVAL: Duration = Duration::from_millis(5);

/// An [`Engine`] that any thread can use, with a worker that calls [`Engine::update`] about every
/// 5 ms: for programs that have no frame loop. Clones share the engine, and it stops with the last.
///
/// The audio thread never takes this lock.
///
/// ```no_run
/// # use roomtone::{Config, Engine, Play, Pump};
/// let audio = Pump::start(Engine::open(Config::default()))?;
/// let chime = audio.lock().load("chime.wav")?;
/// audio.lock().play(chime, Play::flat());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pump(Arc<Mutex<Engine>>);

impl Pump {
    /// Starts the worker.
    ///
    /// # Errors
    ///
    /// If the system cannot start a thread.
    pub fn start(engine: Engine) -> std::io::Result<Self> {
        let pump = Self(Arc::new(Mutex::new(engine)));
        let engine = Arc::downgrade(&pump.0);
        thread::Builder::new().name("roomtone-pump".into()).spawn(move || {
            while let Some(pump) = Weak::upgrade(&engine).map(Self) {
                pump.lock().update();
                drop(pump);
                thread::sleep(INTERVAL);
            }
        })?;
        Ok(pump)
    }

    /// The engine. All that is done under one lock takes effect on one sample.
    pub fn lock(&self) -> MutexGuard<'_, Engine> {
        // A panic in the game's own code between two calls leaves the engine whole.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
