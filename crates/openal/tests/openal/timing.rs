//! The device's clock, and starts that are planned on it.

use crate::library::Handle;
use crate::rig::*;

fn clock(al: &Rig) -> i64 {
    let mut time = -1;
    al.function::<extern "C" fn(Handle, i32, i32, &mut i64)>("alcGetInteger64vSOFT")(
        al.device,
        ALC_DEVICE_CLOCK_SOFT,
        1,
        &mut time,
    );
    time
}

fn idle_source(al: &Rig) -> Object {
    let source = al.make("Source");
    al.set(source, AL_BUFFER, &[al.buffer(&[0.5; SECOND]).name()]);
    source
}

fn onset(samples: &[f32]) -> Option<usize> {
    samples.iter().position(|&it| it > 0.25)
}

#[test]
fn the_clock_counts_what_has_been_mixed_through_a_change_of_rate() {
    let al = Rig::mono();
    let source = al.play(al.buffer(&[0.5; 2 * SECOND]));
    al.render(SECOND / 2);
    assert_eq!(al.get::<f64>(source, AL_SEC_OFFSET_CLOCK_SOFT)[..2], [0.5, 0.5]);
    assert!((al.alcResetDeviceSOFT)(
        al.device,
        attributes(ALC_MONO_SOFT, &[ALC_FREQUENCY, 8_000]).as_ptr()
    ));
    al.render(8_000);
    assert_eq!(clock(&al), 1_500_000_000);
}

#[test]
fn a_source_starts_on_the_frame_of_its_time_or_at_once_if_that_has_passed() {
    let al = Rig::mono();
    let play_at = al.function::<extern "C" fn(u32, i64)>("alSourcePlayAtTimeSOFT");
    let source = idle_source(&al);
    al.render(1_000);
    play_at(source.1, 700_000_000);
    assert_eq!(onset(&al.render(9_000)), None);
    assert_eq!(
        [AL_SOURCE_STATE, AL_SAMPLE_OFFSET].map(|key| al.integer(source, key)),
        [AL_PLAYING, 0]
    );
    assert_eq!(onset(&al.render(2 * SECOND)), Some(23_600));
    play_at(source.1, 1);
    assert_eq!(onset(&al.render(100)), Some(0));
    play_at(source.1, -1);
    assert_eq!(al.error(), AL_INVALID_VALUE);
    play_at(source.1, i64::MAX);
    assert_eq!((al.level(), al.error()), (0.0, AL_NO_ERROR));
}

#[test]
fn a_negative_offset_counts_up_to_the_start() {
    let al = Rig::mono();
    let source = idle_source(&al);
    al.set(source, AL_SAMPLE_OFFSET, &[-3_000]);
    (al.alSourcePlay)(source.1);
    al.render(1_000);
    assert_eq!(al.integer(source, AL_SAMPLE_OFFSET), -2_000);
    assert_eq!(onset(&al.render(2_500)), Some(2_000));
    assert_eq!(al.integer(source, AL_SAMPLE_OFFSET), 500);
}
