//! The thread that keeps a device's engines up to date, since OpenAL has no call for that.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use crate::device::Device;
use crate::shared::lock;

/// Dropping it waits for the thread to end.
pub struct Worker {
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(device: Arc<Mutex<Device>>) -> std::io::Result<Self> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let must_stop = Arc::clone(&is_stopped);
        let thread = thread::Builder::new().name("roomtone-openal".into()).spawn(move || {
            while !must_stop.load(Relaxed) {
                let wait = lock(&device).update();
                thread::park_timeout(wait);
            }
        })?;
        Ok(Self { is_stopped, thread: Some(thread) })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}
