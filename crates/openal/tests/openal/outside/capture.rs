//! Recording from an input.

use std::ffi::{CStr, c_char};

use roomtone_testkit::pulse::Server;
use roomtone_testkit::{eventually, isolated};

use crate::library::{Handle, ROOMTONE, text};
use crate::rig::*;

fn open(name: &CStr, rate: i32, format: i32) -> Handle {
    let open = ROOMTONE
        .function::<extern "C" fn(*const c_char, i32, i32, i32) -> Handle>("alcCaptureOpenDevice");
    open(name.as_ptr(), rate, format, 2 * rate)
}

#[test]
#[ignore = "needs PulseAudio"]
fn an_input_is_recorded_in_the_games_format_and_only_between_start_and_stop() {
    let Some(folder) = isolated() else { return };
    let (server, al) = (Server::start_in(&folder), &*ROOMTONE);
    server.add_microphone("Webcam", 440);
    assert_eq!(text((al.alcGetString)(0, ALC_CAPTURE_DEFAULT_DEVICE_SPECIFIER)), "Webcam");
    for (name, rate, format, error) in [
        (c"Trumpet", 16_000, AL_FORMAT_MONO16, ALC_INVALID_VALUE),
        (c"", 16_000, AL_FORMAT_MONO_IMA4, ALC_INVALID_ENUM),
        (c"", 100, AL_FORMAT_MONO16, ALC_INVALID_VALUE),
    ] {
        assert_eq!((open(name, rate, format), (al.alcGetError)(0)), (0, error));
    }

    let device = open(c"", 16_000, AL_FORMAT_STEREO16);
    let call = |name| al.function::<extern "C" fn(Handle)>(name)(device);
    let read = al.function::<extern "C" fn(Handle, *mut [i16; 2], i32)>("alcCaptureSamples");
    let available = || {
        let mut frames = -1;
        (al.alcGetIntegerv)(device, ALC_CAPTURE_SAMPLES, 1, &mut frames);
        frames
    };
    let is_recorded = || server.control(&["list", "short", "source-outputs"]).contains("native");
    assert_eq!(text((al.alcGetString)(device, ALC_CAPTURE_DEVICE_SPECIFIER)), "Webcam");
    assert!(!is_recorded() && available() == 0);
    call("alcCaptureStart");
    eventually(|| is_recorded() && available() > 20_000);
    call("alcCaptureStop");
    eventually(|| !is_recorded());

    let mut frames = vec![[0; 2]; available() as usize + 1];
    read(device, frames.as_mut_ptr(), available() + 1);
    assert_eq!((al.alcGetError)(device), ALC_INVALID_VALUE);
    read(device, frames.as_mut_ptr(), available());
    let right = Vec::from_iter(frames[12_000..20_000].iter().map(|it| f32::from(it[1]) / 32_768.0));
    assert_near("its pitch", frequency(&right) * 16_000.0 / RATE as f32, 440.0, 1.0);
    assert_near("its level", peak(&right), 0.5, 0.02);
    assert_eq!(available(), 0);

    assert_eq!(((al.alcCreateContext)(device, &0), (al.alcCloseDevice)(device)), (0, false));
    assert!(al.function::<extern "C" fn(Handle) -> bool>("alcCaptureCloseDevice")(device));
}
