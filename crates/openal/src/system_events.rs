//! Changes to the system's devices, found by listing them again for as long as the game wants to know.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crate::device::endpoints::{Direction, Endpoint};
use crate::error::{AlcError, Result};
use crate::events::{Event, Handler, Wanted};
use crate::shared::lock;
use crate::tokens::*;

const INTERVAL: Duration = Duration::from_millis(500);

pub const KINDS: [i32; 3] = [
    ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT,
    ALC_EVENT_TYPE_DEVICE_ADDED_SOFT,
    ALC_EVENT_TYPE_DEVICE_REMOVED_SOFT,
];

pub const DIRECTIONS: [(i32, Direction); 2] = [
    (ALC_PLAYBACK_DEVICE_SOFT, Direction::Playback),
    (ALC_CAPTURE_DEVICE_SOFT, Direction::Capture),
];

pub static HANDLER: Handler = Mutex::new(None);

/// What is wanted, and whether the thread is running.
static WATCH: Mutex<(Wanted, bool)> = Mutex::new((Wanted([false; 3]), false));

pub fn choose(kinds: &[i32], is_wanted: bool) -> Result<(), AlcError> {
    let (wanted, is_watching) = &mut *lock(&WATCH);
    wanted.choose(KINDS, kinds, is_wanted).ok_or(AlcError::Enum)?;
    if wanted.any() && !*is_watching {
        let known = DIRECTIONS.map(|(_, direction)| direction.list().unwrap_or_default());
        let thread = thread::Builder::new().name("roomtone-devices".into());
        thread.spawn(|| watch(known)).or(Err(AlcError::OutOfMemory))?;
        *is_watching = true;
    }
    Ok(())
}

fn watch(mut known: [Vec<Endpoint>; 2]) {
    loop {
        thread::sleep(INTERVAL);
        let mut watch = lock(&WATCH);
        let wanted = watch.0;
        watch.1 = wanted.any();
        drop(watch);
        if !wanted.any() {
            return;
        }
        for ((token, direction), known) in DIRECTIONS.into_iter().zip(&mut known) {
            let Ok(present) = direction.list() else { continue };
            for (kind, what, endpoint) in
                changes(known, &present).filter(|it| wanted.has(KINDS, it.0))
            {
                let message = format!("{what}: {}", endpoint.name);
                lock(&HANDLER)
                    .as_ref()
                    .inspect(|it| it(&Event { kind, object: 0, value: token as u32, message }));
            }
            *known = present;
        }
    }
}

/// Each list has its default first.
fn changes<'a>(
    old: &'a [Endpoint],
    new: &'a [Endpoint],
) -> impl Iterator<Item = (i32, &'static str, &'a Endpoint)> {
    let only_in = |own: &'a [Endpoint], other: &'a [Endpoint]| {
        own.iter().filter(|it| other.iter().all(|other| other.id != it.id))
    };
    let default = new.first().filter(|it| old.first().is_none_or(|old| old.id != it.id));
    let added = only_in(new, old).map(|it| (ALC_EVENT_TYPE_DEVICE_ADDED_SOFT, "Device added", it));
    let removed =
        only_in(old, new).map(|it| (ALC_EVENT_TYPE_DEVICE_REMOVED_SOFT, "Device removed", it));
    added.chain(removed).chain(
        default
            .map(|it| (ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT, "Default device changed", it)),
    )
}
