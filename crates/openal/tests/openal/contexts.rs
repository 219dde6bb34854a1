//! Loopback devices, contexts, threads and names.

use std::ffi::CString;
use std::thread;

use crate::library::{Library, ROOMTONE, text};
use crate::loader::our_path;
use crate::rig::*;

#[test]
fn it_names_itself_and_exports_all_that_its_headers_declare() {
    let al = Rig::mono();
    assert_eq!([AL_VENDOR, AL_RENDERER].map(|key| text((al.alGetString)(key))), ["Roomtone"; 2]);
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/include/AL")).unwrap();
    let headers =
        String::from_iter(folder.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()));
    let names = Vec::from_iter(
        headers
            .split("_APIENTRY al")
            .skip(1)
            .map(|rest| format!("al{}", rest.split_once('(').unwrap().0)),
    );
    assert!(names.len() > 100);
    for name in names {
        let address = (al.alcGetProcAddress)(0, CString::new(&*name).unwrap().as_ptr());
        assert_eq!(address, al.function::<extern "C" fn()>(&name) as usize, "{name}");
    }
}

#[test]
fn each_type_of_sample_has_its_scale_and_clips_at_full_scale() {
    let types: [(i32, &[u8], &[u8]); 6] = [
        (ALC_BYTE_SOFT, &[64], &[127]),
        (ALC_UNSIGNED_BYTE_SOFT, &[192], &[255]),
        (ALC_SHORT_SOFT, &[0, 64], &[255, 127]),
        (ALC_UNSIGNED_SHORT_SOFT, &[0, 192], &[255, 255]),
        (ALC_INT_SOFT, &[0, 0, 0, 64], &[255, 255, 255, 127]),
        (ALC_UNSIGNED_INT_SOFT, &[0, 0, 0, 192], &[255; 4]),
    ];
    for (of, half, full) in types {
        let al = Rig::loopback(
            &ROOMTONE,
            ALC_MONO_SOFT,
            &[ALC_FORMAT_TYPE_SOFT, of, ALC_OUTPUT_LIMITER_SOFT, 0],
        );
        for (level, expected) in [(0.501, half), (2.0, full)] {
            al.hold(level);
            let mut out = vec![0; SETTLE * expected.len()];
            (al.alcRenderSamplesSOFT)(al.device, out.as_mut_ptr(), SETTLE as i32);
            assert_eq!(out.last(), expected.last(), "{of:#x}");
        }
    }
}

#[test]
fn a_reset_switches_the_limiter_and_the_hrtf_while_sources_play_on() {
    let al = Rig::loopback(&ROOMTONE, ALC_STEREO_SOFT, &[]);
    let source = al.play(al.buffer(&Vec::from_iter(noise(SECOND, 1).iter().map(|it| it * 20.0))));
    al.set(source, AL_POSITION, &[1.0_f32, 0.0, 0.0]);
    let left = |out: &[f32]| rms(&Vec::from_iter(out.iter().step_by(2).copied()));
    let out = al.render(SETTLE);
    assert!(peak(&out) > 2.0 && left(&out) < 1e-3);

    let wanted =
        attributes(ALC_STEREO_SOFT, &[ALC_HRTF_SOFT, ALC_TRUE, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE]);
    assert!((al.alcResetDeviceSOFT)(al.device, wanted.as_ptr()));
    let out = al.render(SETTLE);
    assert!(peak(&out) <= 1.0 && left(&out) > 0.02);
    assert_eq!(al.device_integer(ALC_HRTF_STATUS_SOFT), ALC_HRTF_ENABLED_SOFT);
    assert!(text((al.alcGetString)(al.device, ALC_HRTF_SPECIFIER_SOFT)).contains("KEMAR"));
    let [offset, latency, ..] = al.get::<i64>(source, AL_SAMPLE_OFFSET_LATENCY_SOFT);
    assert_eq!((offset >> 32, latency), (2 * SETTLE as i64, 1_333_333));
}

#[test]
fn contexts_share_buffers_and_have_their_own_listeners() {
    let al = Rig::mono();
    let buffer = al.buffer(&[0.4; 500]);
    al.play(buffer);
    let second = (al.alcCreateContext)(al.device, attributes(ALC_MONO_SOFT, &[]).as_ptr());
    assert!((al.alcSetThreadContext)(second));
    assert_eq!(al.play(buffer).1, 1);
    al.set(LISTENER, AL_GAIN, &[0.5_f32]);
    assert_near("both", al.level(), 0.6, 1e-3);
    (al.alcDestroyContext)(al.context);
    assert_near("the second", al.level(), 0.2, 1e-3);
}

#[test]
fn threads_can_call_while_another_renders_and_each_has_its_own_error() {
    let al = Rig::mono();
    thread::scope(|scope| {
        let work = || {
            assert!((al.alcSetThreadContext)(al.context));
            for _ in 0..300 {
                let buffer = al.buffer(&[0.1; 100]);
                let source = al.play(buffer);
                assert_eq!(al.integer(source, AL_SOURCE_STATE), AL_PLAYING);
                al.with_names("alDeleteSources", &[source.1]);
                al.with_names("alDeleteBuffers", &[buffer.1]);
            }
            al.hold(0.1);
            assert_eq!(al.error(), AL_NO_ERROR);
        };
        (al.alEnable)(7);
        let workers = [0; 3].map(|_| scope.spawn(work));
        while !workers.iter().all(|worker| worker.is_finished()) {
            al.render(64);
        }
    });
    assert_eq!(al.error(), AL_INVALID_VALUE);
    assert_near("what is left", al.level(), 0.3, 1e-3);
}

#[test]
fn a_call_goes_to_the_context_that_another_thread_has_just_made_current() {
    // A copy has a current context of its own, which the other tests do not see.
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(libloading::library_filename("copy"));
    std::fs::copy(our_path(), &copy).unwrap();
    let library: &Library = Box::leak(Box::new(Library::load(copy)));
    let [first, second] = [100.0, 200.0].map(|speed| {
        let al = Rig::loopback(library, ALC_MONO_SOFT, &[]);
        (al.alSpeedOfSound)(speed);
        al
    });
    let speed_after = |call: extern "C" fn(usize) -> bool, handle| {
        assert!(thread::spawn(move || call(handle)).join().unwrap());
        (library.alGetDouble)(AL_SPEED_OF_SOUND)
    };
    assert_eq!(speed_after(library.alcMakeContextCurrent, first.context), 200.0, "its own");
    assert!((library.alcSetThreadContext)(0));
    assert_eq!((library.alGetDouble)(AL_SPEED_OF_SOUND), 100.0);
    assert_eq!(speed_after(library.alcMakeContextCurrent, second.context), 200.0);
    assert_eq!(speed_after(library.alcCloseDevice, second.device), 0.0);
}
