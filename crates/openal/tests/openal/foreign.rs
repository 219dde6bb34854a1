//! A build for another system, which `.ci/windows` or `.ci/i686` has made and named in the environment.

use std::process::Command;

use crate::outside::{Stage, sounding};
use crate::rig::*;

#[test]
#[ignore = "needs PulseAudio, and a build for another system"]
fn a_c_program_is_heard_each_time_that_it_loads_the_library() {
    let [runner, program, library] =
        ["RUNNER", "RELOAD", "LIBRARY"].map(|it| std::env::var(format!("ROOMTONE_{it}")).unwrap());
    let heard = sounding(&Stage::new().run(Command::new(runner).args([program, library])).1);
    let bursts =
        Vec::from_iter(heard.split(|it| it.abs() < 1e-5).filter(|it| it.len() > SECOND / 10));
    assert_eq!(bursts.len(), 10);
    for burst in bursts {
        let middle = &burst[1_200..10_800];
        assert_near("its pitch", frequency(middle), 500.0, 1.0);
        assert_near("its level, direct and sent", rms(middle), 2.0 * 0.25 * 0.5957, 0.01);
    }
}
