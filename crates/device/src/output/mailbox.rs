//! Orders from the game to the supervisor, and the status in return.
//! Neither holds the lock while it waits for anything.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{DeviceError, DeviceStatus, OutputConfig};

/// What the game wants of the supervisor. A newer order replaces one not yet taken.
pub enum Order {
    Reopen(OutputConfig),
    Stop,
}

#[derive(Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    ordered: Condvar,
}

#[derive(Default)]
struct Contents {
    order: Option<Order>,
    status: DeviceStatus,
    change: Option<DeviceStatus>,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn status(&self) -> DeviceStatus {
        self.lock().status.clone()
    }

    /// Never waits: a change that is being written is there for the next call.
    pub fn take_change(&self) -> Option<DeviceStatus> {
        self.contents.try_lock().ok()?.change.take()
    }

    pub fn reopen(&self, config: OutputConfig) {
        *self.lock() = Contents {
            order: Some(Order::Reopen(config)),
            status: DeviceStatus::Opening,
            change: None,
        };
        self.ordered.notify_one();
    }

    pub fn stop(&self) {
        self.lock().order = Some(Order::Stop);
        self.ordered.notify_one();
    }

    /// Waits up to `limit` for an order.
    pub fn take_order(&self, limit: Duration) -> Option<Order> {
        let waited = self.ordered.wait_timeout_while(self.lock(), limit, |it| it.order.is_none());
        let (mut contents, _) = waited.unwrap_or_else(PoisonError::into_inner);
        contents.order.take()
    }

    /// Sets the status, unless an order is waiting: the status is then that of an outdated
    /// configuration.
    pub fn publish(&self, status: DeviceStatus) {
        let mut contents = self.lock();
        if contents.order.is_some() || contents.status == status {
            return;
        }
        if is_news(&contents.status, &status) {
            contents.change = Some(status.clone());
        }
        contents.status = status;
    }

    pub fn fail(&self, reason: DeviceError) {
        self.publish(DeviceStatus::Unavailable { reason });
    }
}

/// Neither another reason for an outage nor another latency is worth an event.
fn is_news(old: &DeviceStatus, new: &DeviceStatus) -> bool {
    use DeviceStatus::{Playing, Unavailable};
    match (old, new) {
        (Unavailable { .. }, Unavailable { .. }) => false,
        (Playing { name, rate, layout, .. }, &Playing { latency, .. }) => {
            *new != Playing { name: name.clone(), rate: *rate, layout: *layout, latency }
        }
        _ => true,
    }
}
