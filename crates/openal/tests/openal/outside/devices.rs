//! Listing, pausing, reopening and losing an output.

use std::ffi::{CStr, c_char};
use std::ptr::null;
use std::sync::Mutex;
use std::time::Duration;

use roomtone_testkit::pulse::{Recording, STEREO, Server};
use roomtone_testkit::{eventually, in_forked_child, isolated};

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
    let events = crate::events::listen(&al, &[AL_EVENT_TYPE_DISCONNECTED_SOFT]);
    server.kill();
    eventually(|| al.device_integer(ALC_CONNECTED) == ALC_FALSE);
    eventually(|| events.try_recv() == Ok([AL_EVENT_TYPE_DISCONNECTED_SOFT, 0, 0]));
    let shot = al.hold(0.1);
    std::thread::sleep(Duration::from_millis(50));
    al.set(shot, AL_LOOPING, &[AL_FALSE]);
    eventually(|| al.integer(shot, AL_SOURCE_STATE) == AL_STOPPED);
    server.restart();
    server.add_sink("desk", "Speakers", RATE, STEREO);
    hear(&server.record("desk"), 0.5);
    eventually(|| al.device_integer(ALC_CONNECTED) == ALC_TRUE);
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_device_that_was_opened_by_name_can_be_moved_and_falls_back_to_the_default() {
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let headset = server.add_sink("ears", "Headset", RATE, STEREO);
    let [desk, ears] = ["desk", "ears"].map(|sink| server.record(sink));
    let al = Rig::on(&ROOMTONE, open(c"Speakers"), &[0]);
    let name = || text((al.alcGetString)(al.device, ALC_ALL_DEVICES_SPECIFIER));
    al.hold(0.5);
    hear(&desk, 0.5);

    server.move_only_stream("ears");
    hear(&ears, 0.5);
    hear(&desk, 0.0);
    eventually(|| name() == "Headset");
    drop((al, ears));

    let al = Rig::on(&ROOMTONE, open(c"Headset"), &[0]);
    al.hold(0.25);
    server.control(&["unload-module", &headset]);
    hear(&desk, 0.25);
    eventually(|| al.device_integer(ALC_CONNECTED) == ALC_TRUE);
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_names_and_settings_that_games_give_other_libraries_open_a_device() {
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    server.add_sink("ears", "Headset", RATE, STEREO);
    for (name, output) in [
        (c"'((sampling-rate 44100))", "Speakers"),
        (c"'((devices '(native)))", "Speakers"),
        (c"openal-soft", "Speakers"),
        (c"ALSA Default", "Speakers"),
        (c"OpenAL Soft on Headset", "Headset"),
        (c"Generic Software on Headset", "Headset"),
    ] {
        let device = open(name);
        assert_ne!(device, 0, "{name:?}");
        assert_eq!(text((ROOMTONE.alcGetString)(device, ALC_ALL_DEVICES_SPECIFIER)), output);
        assert!((ROOMTONE.alcCloseDevice)(device));
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_paused_device_silences_its_reverbs_too() {
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let (al, desk) = (Rig::on(&ROOMTONE, open(c""), &[0]), server.record("desk"));
    let (effect, slot) = (al.typed("Effect", AL_EFFECT_REVERB), al.make(SLOT));
    al.set(effect, AL_REVERB_DECAY_TIME, &[20.0_f32]);
    al.set(slot, AL_EFFECTSLOT_EFFECT, &[effect.name()]);
    let source = al.play(al.buffer(&noise(30 * SECOND, 1)));
    al.set(source, AL_AUXILIARY_SEND_FILTER, &[slot.name(), 0, 0]);
    eventually(|| rms(&desk.left()) > 0.01);
    desk.wait_for(SECOND / 2);
    al.function::<extern "C" fn(Handle)>("alcDevicePauseSOFT")(al.device);
    desk.wait_for(SECOND);
    assert!(desk.left().ends_with(&[0.0; 480]));
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_forked_child_closes_what_it_inherited_and_the_parent_plays_on() {
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let al = Rig::on(&ROOMTONE, open(c""), &[0]);
    let source = al.hold(0.5);
    // Enough forks for some to come while the worker has the device's lock.
    for _ in 0..200 {
        al.set(source, AL_GAIN, &[1.0_f32]);
        in_forked_child(|| {
            (al.alSourceStop)(source.1);
            al.function::<extern "C" fn(Handle)>("alcDestroyContext")(al.context);
            assert!((al.alcCloseDevice)(al.device));
            assert_eq!((al.alcGetError)(0), ALC_NO_ERROR);
        });
    }
    hear(&server.record("desk"), 0.5);
}

#[test]
#[ignore = "needs PulseAudio"]
fn headphones_get_the_hrtf_unless_the_game_has_a_preference() {
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let properties = "sink_properties='device.description=Cans device.form_factor=headphone'";
    server.control(&["load-module", "module-null-sink", "sink_name=cans norewinds=1", properties]);
    for (name, attributes, status, mode) in [
        (c"Cans", [0, 0], ALC_HRTF_HEADPHONES_DETECTED_SOFT, ALC_STEREO_HRTF_SOFT),
        (c"Cans", [ALC_HRTF_SOFT, ALC_FALSE], ALC_HRTF_DISABLED_SOFT, ALC_STEREO_BASIC_SOFT),
        (
            c"Cans",
            [ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT],
            ALC_HRTF_DISABLED_SOFT,
            ALC_STEREO_BASIC_SOFT,
        ),
        (c"Speakers", [0, 0], ALC_HRTF_DISABLED_SOFT, ALC_STEREO_BASIC_SOFT),
        (
            c"Speakers",
            [ALC_OUTPUT_MODE_SOFT, ALC_STEREO_HRTF_SOFT],
            ALC_HRTF_ENABLED_SOFT,
            ALC_STEREO_HRTF_SOFT,
        ),
        (c"Speakers", [ALC_OUTPUT_MODE_SOFT, ALC_QUAD_SOFT], ALC_HRTF_DISABLED_SOFT, ALC_QUAD_SOFT),
    ] {
        let al = Rig::on(&ROOMTONE, open(name), &[attributes[0], attributes[1], 0]);
        let read = [ALC_HRTF_STATUS_SOFT, ALC_OUTPUT_MODE_SOFT].map(|key| al.device_integer(key));
        assert_eq!(read, [status, mode], "{name:?} with {attributes:x?}");
    }
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_game_is_told_as_devices_come_and_go_and_the_default_changes() {
    static TOLD: Mutex<Vec<(i32, String)>> = Mutex::new(Vec::new());
    type Tell = extern "C" fn(i32, i32, Handle, i32, *const c_char, usize);
    extern "C" fn tell(
        kind: i32,
        direction: i32,
        _: Handle,
        _: i32,
        message: *const c_char,
        _: usize,
    ) {
        if direction == ALC_PLAYBACK_DEVICE_SOFT {
            TOLD.lock().unwrap().push((kind, text(message)));
        }
    }
    let Some(folder) = isolated() else { return };
    let server = Server::start_in(&folder);
    let kinds @ [added, changed, removed] = [
        ALC_EVENT_TYPE_DEVICE_ADDED_SOFT,
        ALC_EVENT_TYPE_DEFAULT_DEVICE_CHANGED_SOFT,
        ALC_EVENT_TYPE_DEVICE_REMOVED_SOFT,
    ];
    ROOMTONE.function::<extern "C" fn(Tell, usize)>("alcEventCallbackSOFT")(tell, 0);
    assert!(ROOMTONE
        .function::<extern "C" fn(i32, &[i32; 3], bool) -> bool>("alcEventControlSOFT")(
        3, &kinds, true
    ));
    let expect = |kind, name| {
        eventually(|| TOLD.lock().unwrap().iter().any(|it| it.0 == kind && it.1.ends_with(name)))
    };
    let headset = server.add_sink("ears", "Headset", RATE, STEREO);
    expect(added, "Headset");
    server.control(&["set-default-sink", "ears"]);
    expect(changed, "Headset");
    server.control(&["unload-module", &headset]);
    expect(removed, "Headset");
    expect(changed, "Speakers");
    assert_eq!(TOLD.lock().unwrap().len(), 4);
}
