//! The way to a worker thread.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{mem, process, thread};

/// Sends to a thread that runs until this is dropped.
pub struct Mailbox<T> {
    sender: Option<Sender<T>>,
    /// The process that has the thread.
    process: u32,
}

impl<T: Send + 'static> Mailbox<T> {
    /// Starts the thread. If it cannot be started, every send fails.
    pub fn spawn(name: &str, work: impl FnOnce(Receiver<T>) + Send + 'static) -> Self {
        let (sender, arriving) = mpsc::channel();
        _ = thread::Builder::new().name(name.into()).spawn(move || work(arriving));
        Self { sender: Some(sender), process: process::id() }
    }

    /// Gives the message back if there is no thread to take it.
    pub fn send(&self, message: T) -> Result<(), T> {
        match &self.sender {
            Some(sender) => sender.send(message).map_err(|unsent| unsent.0),
            None => Err(message),
        }
    }
}

impl<T> Drop for Mailbox<T> {
    fn drop(&mut self) {
        // Closing the channel takes a lock, which the thread may have held when a child was forked.
        if self.process != process::id() {
            mem::forget(self.sender.take());
        }
    }
}
