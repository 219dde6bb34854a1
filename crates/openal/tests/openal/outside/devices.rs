//! Listing, pausing, reopening and losing an output.

use std::ffi::{CStr, c_char};
use std::ptr::null;
use std::time::Duration;

use roomtone_testkit::pulse::{Recording, STEREO, Server};
use roomtone_testkit::{eventually, isolated};

use crate::library::{Handle, ROOMTONE, text};
use crate::rig::*;

fn open(name: &CStr) -> Handle {
    ROOMTONE.function::<extern "C" fn(*const c_char) -> Handle>("alcOpenDevice")(name.as_ptr())
}

/// Waits until a level that is held straight ahead is heard as `level`.
#[track_caller]
fn hear(recording: &Recording, level: f32) {
    eventually(|| recording.left().last().is_some_and(|it| (it - 0.5957 * level).abs() < 1e-3));
}

#[test]
#[ignore = "needs PulseAudio"]
fn calls_are_heard_with_no_update_and_a_device_can_pause_and_move() {
    let Some(folder) = isolated() else {
        return;
    };
    assert_eq!((open(c""), (ROOMTONE.alcGetError)(0)), (0, ALC_INVALID_VALUE));
    let server = Server::start_in(&folder);
    server.add_sink("ears", "Headset", 44_100, STEREO);
    let list = (ROOMTONE.alcGetString)(0, ALC_ALL_DEVICES_SPECIFIER);
    assert_eq!([0, 9, 17].map(|at| text(list.wrapping_add(at))), ["Speakers", "Headset", ""]);
    assert_eq!(open(c"Trumpet"), 0);

    let al = Rig::on(&ROOMTONE, open(c"Speakers"), &[0]);
    let desk = server.record("desk");
    let source = al.play(al.buffer(&vec![0.5; 60 * SECOND]));
    hear(&desk, 0.5);
    al.set(source, AL_GAIN, &[0.5_f32]);
    hear(&desk, 0.25);
    assert!((0.005..0.2).contains(&al.get::<f64>(source, AL_SEC_OFFSET_LATENCY_SOFT)[1]));

    al.function::<extern "C" fn(Handle)>("alcDevicePauseSOFT")(al.device);
    hear(&desk, 0.0);
    let offset = al.integer(source, AL_SAMPLE_OFFSET);
    desk.wait_for(SECOND / 4);
    assert_eq!(
        [AL_SOURCE_STATE, AL_SAMPLE_OFFSET].map(|key| al.integer(source, key)),
        [AL_PLAYING, offset]
    );
    al.function::<extern "C" fn(Handle)>("alcDeviceResumeSOFT")(al.device);
    hear(&desk, 0.25);

    let reopen = al.function::<extern "C" fn(Handle, *const c_char, *const i32) -> bool>(
        "alcReopenDeviceSOFT",
    );
    assert!(!reopen(al.device, c"Trumpet".as_ptr(), null()));
    assert!(reopen(al.device, c"Headset".as_ptr(), null()));
    assert_eq!(al.device_integer(ALC_FREQUENCY), 44_100);
    assert_eq!(text((al.alcGetString)(al.device, ALC_ALL_DEVICES_SPECIFIER)), "Headset");
    hear(&server.record("ears"), 0.25);
    hear(&desk, 0.0);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_lost_device_reads_as_disconnected_and_plays_again_when_it_is_back() {
    let Some(folder) = isolated() else {
        return;
    };
    let mut server = Server::start_in(&folder);
    let al = Rig::on(&ROOMTONE, open(c"OpenAL Soft"), &[0]);
    al.hold(0.5);
    assert_eq!(al.device_integer(ALC_CONNECTED), ALC_TRUE);
    server.kill();
    eventually(|| al.device_integer(ALC_CONNECTED) == ALC_FALSE);
    let shot = al.hold(0.1);
    std::thread::sleep(Duration::from_millis(50));
    al.set(shot, AL_LOOPING, &[AL_FALSE]);
    eventually(|| al.integer(shot, AL_SOURCE_STATE) == AL_STOPPED);
    server.restart();
    server.add_sink("desk", "Speakers", RATE, STEREO);
    hear(&server.record("desk"), 0.5);
    eventually(|| al.device_integer(ALC_CONNECTED) == ALC_TRUE);
}
