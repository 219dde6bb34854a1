//! A copy of the test's process, with only the calling thread.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rustix::process::{Pid, WaitOptions, waitpid};

/// How long a child may take before it counts as hung, in seconds.
const PATIENCE: u32 = 20;

/// Runs `work` in the child of a `fork`, and fails the test if it panics or hangs there. Call it
/// from an [isolated](crate::isolated) test, so that no other test's thread holds a lock.
#[track_caller]
#[expect(unsafe_code)]
pub fn in_forked_child(work: impl FnOnce()) {
    // SAFETY: the child runs `work` alone, and then ends without returning or running destructors.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(PATIENCE);
            libc::_exit(catch_unwind(AssertUnwindSafe(work)).is_err().into());
        }
        child
    };
    assert!(child > 0, "the process cannot fork");
    let (_, status) = waitpid(Pid::from_raw(child), WaitOptions::empty()).unwrap().unwrap();
    assert_eq!(status.exit_status(), Some(0), "the child panicked or hung");
}
