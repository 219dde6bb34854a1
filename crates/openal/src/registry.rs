//! The process's devices and contexts, and which context is current.
//!
//! The registry's lock is never held while a device's is taken.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::context::Handle;
use crate::device::{Device, REFRESH};
use crate::error::{AlcError, Result};
use crate::level::Wish;

const INTERVAL: Duration = Duration::from_micros(1_000_000 / REFRESH as u64);

/// The longest that a call waits for an output to start playing.
const OPENING: Duration = Duration::from_secs(2);

static REGISTRY: RwLock<Registry> =
    RwLock::new(Registry { devices: Vec::new(), contexts: Vec::new(), current: None });

/// The error of calls that had no valid device.
pub static STRAY_ERROR: Mutex<Option<AlcError>> = Mutex::new(None);

thread_local! {
    static THREAD_CONTEXT: Cell<Option<Handle>> = const { Cell::new(None) };
}

struct Registry {
    devices: Vec<(Open, Option<Worker>)>,
    contexts: Vec<(Handle, Open)>,
    current: Option<Handle>,
}

/// A thread that keeps a device's engines up to date, until the sender is dropped.
type Worker = (mpsc::Sender<()>, JoinHandle<()>);

/// A device that is open, or was when it was looked up.
#[derive(Clone)]
pub struct Open {
    pub handle: Handle,
    device: Arc<Mutex<Device>>,
}

impl Open {
    pub fn lock(&self) -> MutexGuard<'_, Device> {
        lock(&self.device)
    }

    /// Waits for its output, so that the game reads the true rate and its first sounds are heard.
    pub fn settle(&self) {
        let began = Instant::now();
        while self.lock().is_opening() && began.elapsed() < OPENING {
            thread::sleep(INTERVAL);
        }
    }
}

/// A game's next call is better served than refused, whatever became of the last.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read() -> RwLockReadGuard<'static, Registry> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
}

fn write() -> RwLockWriteGuard<'static, Registry> {
    REGISTRY.write().unwrap_or_else(PoisonError::into_inner)
}

/// Aligned as a real pointer would be, for the bindings that check.
fn new_handle() -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 16);
    Handle::new(NEXT.fetch_add(16, Relaxed)).unwrap_or(Handle::MIN)
}

pub fn open(device: Device) -> Result<Handle, AlcError> {
    let needs_worker = !device.is_loopback();
    let open = Open { handle: new_handle(), device: Arc::new(Mutex::new(device)) };
    let start_worker = |open: Open| {
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("roomtone-openal".into()).spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                open.lock().update();
            }
        });
        thread.map(|thread| (stop, thread)).or(Err(AlcError::OutOfMemory))
    };
    let worker = needs_worker.then(|| start_worker(open.clone())).transpose()?;
    write().devices.push((open.clone(), worker));
    Ok(open.handle)
}

/// Its contexts go with it, and no thread of its own is left.
pub fn close(open: &Open) {
    let mut registry = write();
    registry.contexts.retain(|(_, owner)| owner.handle != open.handle);
    let entry = registry.devices.extract_if(.., |(it, _)| it.handle == open.handle).next();
    drop(registry);
    if let Some((_, Some((stop, thread)))) = entry {
        drop(stop);
        _ = thread.join();
    }
    let contexts = open.lock().take_contexts(|_| true);
    drop(contexts);
}

pub fn device(handle: Option<Handle>) -> Option<Open> {
    read().devices.iter().map(|(open, _)| open).find(|open| Some(open.handle) == handle).cloned()
}

pub fn create_context(open: &Open, attributes: &[[i32; 2]]) -> Result<Handle, AlcError> {
    let (handle, wish) = (new_handle(), Wish::read());
    open.lock().add_context(handle, attributes, wish)?;
    write().contexts.push((handle, open.clone()));
    open.settle();
    Ok(handle)
}

pub fn destroy_context(handle: Option<Handle>) -> Result<(), AlcError> {
    let (handle, open) = context(handle)?;
    write().contexts.retain(|&(own, _)| own != handle);
    let contexts = open.lock().take_contexts(|own| own == handle);
    drop(contexts);
    Ok(())
}

impl Registry {
    fn context(&self, handle: Option<Handle>) -> Option<(Handle, Open)> {
        let handle = handle?;
        self.contexts.iter().find(|&&(own, _)| own == handle).cloned()
    }
}

/// A context, and its device.
pub fn context(handle: Option<Handle>) -> Result<(Handle, Open), AlcError> {
    read().context(handle).ok_or(AlcError::Context)
}

/// This thread's own context, or else the process's.
#[inline]
pub fn current() -> Option<(Handle, Open)> {
    let registry = read();
    registry.context(THREAD_CONTEXT.get()).or_else(|| registry.context(registry.current))
}

/// This also ends the thread's own choice.
pub fn make_current(handle: Option<Handle>) -> Result<(), AlcError> {
    set_thread_context(handle)?;
    THREAD_CONTEXT.set(None);
    write().current = handle;
    Ok(())
}

pub fn set_thread_context(handle: Option<Handle>) -> Result<(), AlcError> {
    if handle.is_some() {
        context(handle)?;
    }
    THREAD_CONTEXT.set(handle);
    Ok(())
}

pub fn thread_context() -> Option<Handle> {
    context(THREAD_CONTEXT.get()).ok().map(|(handle, _)| handle)
}
