//! Wrong calls.

use std::ptr::{null, null_mut};

use crate::access;
use crate::rig::*;

#[test]
fn a_null_pointer_is_an_invalid_value() {
    let al = Rig::mono();
    let source = al.make("Source");
    for name in ["alGenBuffers", "alDeleteSources", "alGenEffects", "alSourcePlayv"] {
        al.function::<extern "C" fn(i32, *const u32)>(name)(1, null());
        assert_eq!(al.error(), AL_INVALID_VALUE, "{name}");
    }
    for object in
        [source, LISTENER, al.make("Buffer"), al.make("Filter"), al.make("Effect"), al.make(SLOT)]
    {
        access!(al, object, "al{}{}v" f32, AL_GAIN => i32, null() => *const f32);
        assert_eq!(al.error(), AL_INVALID_VALUE, "{object:?}");
        access!(al, object, "alGet{}{}" i32, AL_GAIN => i32, null_mut() => *mut i32);
        assert_eq!(al.error(), AL_INVALID_VALUE, "{object:?}");
    }
    (al.alSourceQueueBuffers)(source.1, 1, null());
    assert_eq!(al.error(), AL_INVALID_VALUE);
    (al.alSourceUnqueueBuffers)(source.1, 1, null_mut());
    assert_eq!(al.error(), AL_INVALID_VALUE);
    (al.alcRenderSamplesSOFT)(al.device, null_mut(), 1);
    assert_eq!((al.alcGetError)(al.device), ALC_INVALID_VALUE);
    (al.alcGetIntegerv)(al.device, ALC_FREQUENCY, 1, null_mut());
    assert_eq!((al.alcGetError)(al.device), ALC_INVALID_VALUE);
}

#[test]
fn a_call_that_fails_changes_nothing() {
    let al = Rig::mono();
    let (source, buffer) = (al.make("Source"), al.buffer(&[0.0; 10]));
    al.queue(source, &[buffer.1, 99]);
    assert_eq!((al.error(), al.integer(source, AL_BUFFERS_QUEUED)), (AL_INVALID_NAME, 0));
    al.with_names("alSourcePlayv", &[source.1, 99]);
    assert_eq!((al.error(), al.integer(source, AL_SOURCE_STATE)), (AL_INVALID_NAME, AL_INITIAL));
    al.set(source, AL_POSITION, &[1.0, f32::NAN, 1.0]);
    assert_eq!((al.error(), al.get(source, AL_POSITION)), (AL_INVALID_VALUE, [0.0_f32; 6]));
    al.fill(buffer, AL_FORMAT_MONO16, 999, &[0; 2]);
    assert_eq!((al.error(), al.integer(buffer, AL_SIZE)), (AL_INVALID_VALUE, 40));
    al.with_names("alDeleteBuffers", &[buffer.1, 99]);
    assert_eq!((al.error(), al.integer(buffer, AL_SIZE)), (AL_INVALID_NAME, 40));
    al.set(source, AL_SEC_OFFSET, &[f32::NAN]);
    assert_eq!(al.error(), AL_INVALID_VALUE);
}

#[test]
fn absurd_sizes_are_refused() {
    let al = Rig::mono();
    let mut name = 0;
    al.function::<extern "C" fn(i32, *mut u32)>("alGenBuffers")(i32::MAX, &mut name);
    assert_eq!((name, al.error()), (0, AL_OUT_OF_MEMORY));
    (al.alBufferData)(al.make("Buffer").1, AL_FORMAT_MONO8, null(), i32::MAX, 8_000);
    assert_eq!(al.error(), AL_OUT_OF_MEMORY);
}

#[test]
fn the_largest_and_smallest_values_leave_the_output_finite() {
    let al = Rig::mono();
    let (source, slot) = (al.play(al.buffer(&noise(1_000, 1))), al.make(SLOT));
    al.set(slot, AL_EFFECTSLOT_EFFECT, &[al.typed("Effect", AL_EFFECT_EAXREVERB).name()]);
    al.set(source, AL_AUXILIARY_SEND_FILTER, &[slot.name(), 0, 0]);
    let keys = Vec::from_iter((AL_CONE_INNER_ANGLE..=AL_MAX_DISTANCE).chain([AL_METERS_PER_UNIT]));
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let value = |_| dice.choice([0.0, 1e-38, 1.0, f32::MAX, f32::MIN]).unwrap();
        let values = [0; 6].map(value);
        al.set(dice.choice([source, LISTENER]).unwrap(), *dice.choice(&keys).unwrap(), &values);
        dice.choice([al.alSpeedOfSound, al.alDopplerFactor]).unwrap()(values[1]);
        (al.alDistanceModel)(dice.i32(AL_INVERSE_DISTANCE..=AL_EXPONENT_DISTANCE_CLAMPED));
        assert!(al.render(64).iter().all(|sample| sample.is_finite()));
    }
}

#[test]
fn wrong_and_stale_handles_are_errors() {
    let al = Rig::mono();
    let stale = (al.alcLoopbackOpenDeviceSOFT)(null());
    assert!((al.alcCloseDevice)(stale));
    for handle in [stale, 1, al.context] {
        assert_eq!((al.alcCreateContext)(handle, null()), 0);
        assert!(!(al.alcCloseDevice)(handle));
        assert_eq!((al.alcGetError)(0), ALC_INVALID_DEVICE);
    }
    assert!(!(al.alcSetThreadContext)(al.device));
    assert_eq!((al.alcGetError)(0), ALC_INVALID_CONTEXT);
    let open = al.function::<extern "C" fn(usize, u32, i32, i32) -> usize>("alcCaptureOpenDevice");
    assert_eq!((open(0, RATE, AL_FORMAT_MONO16, 100), (al.alcGetError)(0)), (0, ALC_INVALID_VALUE));
}
