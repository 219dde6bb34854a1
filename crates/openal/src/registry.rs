//! The process's devices and contexts, and which context is current.
//!
//! The registry's lock is never held while a device's is taken.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread;
use std::time::{Duration, Instant};

use crate::context::Handle;
use crate::device::{Device, Role};
use crate::error::{AlcError, Result};
use crate::level::Wish;
use crate::pace::INTERVAL;
use crate::shared::lock;
use crate::worker::Worker;

/// The longest that a call waits for an output to start playing.
const OPENING: Duration = Duration::from_secs(2);

static REGISTRY: RwLock<Registry> =
    RwLock::new(Registry { devices: Vec::new(), contexts: Vec::new(), current: None });

/// Counts the changes that may make another context current on some thread.
static VERSION: AtomicUsize = AtomicUsize::new(0);

/// The error of calls that had no valid device.
pub static NULL_DEVICE_ERROR: Mutex<Option<AlcError>> = Mutex::new(None);

thread_local! {
    static THREAD_CONTEXT: Cell<Option<Handle>> = const { Cell::new(None) };
    /// A cache. Looking it up for each call would triple the atomic operations, which are most of
    /// its cost.
    static LAST_CURRENT: Cell<Option<Current>> = const { Cell::new(None) };
}

/// A thread's current context, valid until [`VERSION`] changes.
struct Current {
    version: usize,
    context: Handle,
    open: OpenDevice,
}

struct Registry {
    devices: Vec<(OpenDevice, Option<Worker>)>,
    contexts: Vec<(Handle, OpenDevice)>,
    current: Option<Handle>,
}

/// A device that is open, or was when it was looked up.
#[derive(Clone)]
pub struct OpenDevice {
    pub handle: Handle,
    device: Arc<Mutex<Device>>,
}

impl OpenDevice {
    pub fn lock(&self) -> MutexGuard<'_, Device> {
        lock(&self.device)
    }

    /// Waits for its output, so that the game reads the true rate and its first sounds are heard.
    pub fn wait_for_output(&self) {
        let began = Instant::now();
        while self.lock().is_opening() && began.elapsed() < OPENING {
            thread::sleep(INTERVAL);
        }
    }
}

fn read() -> RwLockReadGuard<'static, Registry> {
    REGISTRY.read().unwrap_or_else(PoisonError::into_inner)
}

fn write() -> RwLockWriteGuard<'static, Registry> {
    let registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    VERSION.fetch_add(1, Relaxed);
    registry
}

/// Aligned as a real pointer would be, for the bindings that check.
fn new_handle() -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(1 << 16);
    Handle::new(NEXT.fetch_add(16, Relaxed)).unwrap_or(Handle::MIN)
}

/// The process-wide locks, which are held across a `fork` so that the child finds them free.
#[cfg(unix)]
pub struct ForkGuard {
    registry: RwLockWriteGuard<'static, Registry>,
    _null_device_error: MutexGuard<'static, Option<AlcError>>,
}

#[cfg(unix)]
impl ForkGuard {
    pub fn take() -> Self {
        Self { registry: write(), _null_device_error: lock(&NULL_DEVICE_ERROR) }
    }

    /// In the child, leaks each device that has a worker: the thread is gone, and may have held the
    /// device's lock. An empty device takes its place, so that its handles can still be closed.
    pub fn release_in_child(mut self) {
        let Registry { devices, contexts, .. } = &mut *self.registry;
        for (open, worker) in devices.iter_mut().filter(|(_, worker)| worker.is_some()) {
            let empty = Arc::new(Mutex::new(Device::new(Role::Loopback)));
            std::mem::forget((worker.take(), std::mem::replace(&mut open.device, empty)));
            for (_, owner) in contexts.iter_mut().filter(|(_, it)| it.handle == open.handle) {
                *owner = open.clone();
            }
        }
    }
}

pub fn open(device: Device) -> Result<Handle, AlcError> {
    let needs_worker = device.require_output().is_ok();
    let open = OpenDevice { handle: new_handle(), device: Arc::new(Mutex::new(device)) };
    let worker = needs_worker.then(|| Worker::start(open.device.clone()));
    let worker = worker.transpose().or(Err(AlcError::OutOfMemory))?;
    write().devices.push((open.clone(), worker));
    Ok(open.handle)
}

/// Closes a device, destroys its contexts and joins its threads.
pub fn close(open: &OpenDevice) {
    let mut registry = write();
    registry.contexts.retain(|(_, owner)| owner.handle != open.handle);
    let entry = registry.devices.extract_if(.., |(it, _)| it.handle == open.handle).next();
    drop(registry);
    drop(entry);
    // Other threads may have it cached until their next call, so it is emptied now.
    let device = std::mem::replace(&mut *open.lock(), Device::new(Role::Loopback));
    drop(device);
}

pub fn device(handle: Option<Handle>) -> Option<OpenDevice> {
    read().devices.iter().map(|(open, _)| open).find(|open| Some(open.handle) == handle).cloned()
}

pub fn create_context(open: &OpenDevice, attributes: &[[i32; 2]]) -> Result<Handle, AlcError> {
    let (handle, wish) = (new_handle(), Wish::read());
    open.lock().add_context(handle, attributes, wish)?;
    write().contexts.push((handle, open.clone()));
    open.wait_for_output();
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
    fn context(&self, handle: Option<Handle>) -> Option<(Handle, OpenDevice)> {
        let handle = handle?;
        self.contexts.iter().find(|&&(own, _)| own == handle).cloned()
    }
}

/// A context, and its device.
pub fn context(handle: Option<Handle>) -> Result<(Handle, OpenDevice), AlcError> {
    read().context(handle).ok_or(AlcError::Context)
}

/// Gives `call` this thread's own context, or else the process's, and its device.
#[inline]
pub fn with_current<T>(call: impl FnOnce(Handle, &OpenDevice) -> Option<T>) -> Option<T> {
    // A game may still call while its thread ends, from a destructor or from `atexit`.
    let last = LAST_CURRENT.try_with(Cell::take).ok().flatten();
    let current = last.filter(|it| it.version == VERSION.load(Relaxed)).or_else(find_current)?;
    let outcome = call(current.context, &current.open);
    _ = LAST_CURRENT.try_with(|last| last.set(Some(current)));
    outcome
}

#[cold]
fn find_current() -> Option<Current> {
    let registry = read();
    let (context, open) =
        registry.context(THREAD_CONTEXT.get()).or_else(|| registry.context(registry.current))?;
    Some(Current { version: VERSION.load(Relaxed), context, open })
}

/// This also clears the calling thread's own context.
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
    _ = LAST_CURRENT.try_with(Cell::take);
    Ok(())
}

pub fn thread_context() -> Option<Handle> {
    context(THREAD_CONTEXT.get()).ok().map(|(handle, _)| handle)
}
