//! Buffers that are not plain PCM: compressed, ambisonic, or filled by a callback.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::library::ROOMTONE;
use crate::rig::*;

#[test]
fn each_encoding_plays_at_its_level() {
    // G.711's codes for 8,316 and 8,448, and blocks of ADPCM that stay at their headers' 8,192.
    let ima = [&[0, 32, 0, 0][..], &[0; 32]].concat();
    let microsoft = [&[0, 16, 0, 0, 32, 0, 32][..], &[0; 31]].concat();
    for (format, block, frames, level) in [
        (AL_FORMAT_MONO_MULAW, &[0x9f][..], 1, 8_316.0),
        (AL_FORMAT_MONO_ALAW_EXT, &[0xb5], 1, 8_448.0),
        (AL_FORMAT_MONO_DOUBLE_EXT, &0.25_f64.to_ne_bytes(), 1, 8_192.0),
        (AL_FORMAT_MONO_IMA4, &ima, 65, 8_192.0),
        (AL_FORMAT_MONO_MSADPCM_SOFT, &microsoft, 64, 8_192.0),
    ] {
        let al = Rig::mono();
        let buffer = al.make("Buffer");
        al.fill(buffer, format, RATE as i32, &block.repeat(100));
        let source = al.play(buffer);
        assert_near("its level", al.level() * 32_768.0, level, 2.0);
        for object in [buffer, source] {
            assert_eq!(
                [AL_SAMPLE_LENGTH_SOFT, AL_BYTE_LENGTH_SOFT].map(|key| al.integer(object, key)),
                [100 * frames, 100 * block.len() as i32]
            );
        }
    }
}

#[test]
fn adpcm_comes_in_whole_blocks_of_an_alignment_that_the_codec_can_have() {
    let al = Rig::mono();
    let buffer = al.make("Buffer");
    let fill = |format, alignment: i32, bytes| {
        al.set(buffer, AL_UNPACK_BLOCK_ALIGNMENT_SOFT, &[alignment]);
        al.fill(buffer, format, 22_050, &vec![0; bytes]);
        (al.error(), al.integer(buffer, AL_SAMPLE_LENGTH_SOFT))
    };
    assert_eq!(fill(AL_FORMAT_STEREO_IMA4, 505, 1_024), (AL_NO_ERROR, 1_010));
    for (format, alignment, bytes) in [
        (AL_FORMAT_STEREO_IMA4, 505, 1_000),
        (AL_FORMAT_MONO_IMA4, 64, 36),
        (AL_FORMAT_MONO_MSADPCM_SOFT, 65, 38),
        (AL_FORMAT_MONO_IMA4, i32::MAX - 6, 0),
    ] {
        assert_eq!(fill(format, alignment, bytes), (AL_INVALID_VALUE, 1_010));
    }
}

#[test]
fn b_format_comes_out_of_a_loopback_device_as_it_went_in_and_turns_with_the_listener() {
    let more = [
        ALC_AMBISONIC_LAYOUT_SOFT,
        ALC_FUMA_SOFT,
        ALC_AMBISONIC_SCALING_SOFT,
        ALC_FUMA_SOFT,
        ALC_AMBISONIC_ORDER_SOFT,
        1,
    ];
    let al = Rig::loopback(&ROOMTONE, ALC_BFORMAT3D_SOFT, &more);
    let buffer = al.make("Buffer");
    al.fill(
        buffer,
        AL_FORMAT_BFORMAT3D_FLOAT32,
        RATE as i32,
        &bytes_of(&[0.4, 0.3, 0.2, 0.1].repeat(500)),
    );
    al.play(buffer);
    let frame = || al.render(SETTLE).split_off(4 * SETTLE - 4);
    assert_below("as it is", furthest(&frame(), &[0.4, 0.3, 0.2, 0.1]), 1e-3);
    al.set(LISTENER, AL_ORIENTATION, &[-1.0, 0.0, 0.0, 0.0, 1.0, 0.0_f32]);
    assert_below("facing left", furthest(&frame(), &[0.4, 0.2, -0.3, 0.1]), 1e-3);
    assert!(!(al.alcResetDeviceSOFT)(
        al.device,
        attributes(ALC_BFORMAT3D_SOFT, &more[..4]).as_ptr()
    ));
}

/// Gives a level of a half, for as many frames as are left.
extern "C" fn count_down(left: &AtomicUsize, out: *mut f32, bytes: i32) -> i32 {
    let frames = left.load(Relaxed).min(bytes as usize / 4);
    left.fetch_sub(frames, Relaxed);
    // SAFETY: the library has room for so many bytes.
    unsafe { std::slice::from_raw_parts_mut(out, frames) }.fill(0.5);
    4 * frames as i32
}

fn callback_buffer(al: &Rig, left: &AtomicUsize) -> Object {
    type Fill = extern "C" fn(&AtomicUsize, *mut f32, i32) -> i32;
    let buffer = al.make("Buffer");
    let set =
        al.function::<extern "C" fn(u32, i32, i32, Fill, &AtomicUsize)>("alBufferCallbackSOFT");
    set(buffer.1, AL_FORMAT_MONO_FLOAT32, RATE as i32, count_down, left);
    buffer
}

#[test]
fn a_callback_buffer_plays_until_it_gives_less_than_was_asked_for() {
    let (left, al) = (AtomicUsize::new(10_000), Rig::mono());
    let buffer = callback_buffer(&al, &left);
    let source = al.play(buffer);
    let heard = al.render(9_000);
    assert_eq!(
        [AL_SOURCE_STATE, AL_SAMPLE_OFFSET].map(|key| al.integer(source, key)),
        [AL_PLAYING, 9_000]
    );
    let loud = [heard, al.render(3_000)].concat().iter().filter(|&&it| it > 0.25).count();
    assert_eq!(
        (loud, al.integer(source, AL_SOURCE_STATE), al.error()),
        (10_000, AL_STOPPED, AL_NO_ERROR)
    );

    al.set(al.make("Source"), AL_BUFFER, &[buffer.name()]);
    assert_eq!(al.error(), AL_INVALID_OPERATION);
    al.queue(al.make("Source"), &[buffer.1]);
    assert_eq!(al.error(), AL_INVALID_OPERATION);
}

#[test]
fn a_callback_runs_while_its_source_is_muted_and_never_once_it_is_stopped() {
    let (left, al) = (AtomicUsize::new(10 * SECOND), Rig::mono());
    let source = al.play(callback_buffer(&al, &left));
    al.set(source, AL_GAIN, &[0.0_f32]);
    al.render(SECOND);
    assert!((8 * SECOND + 47_000..9 * SECOND).contains(&left.load(Relaxed)), "{left:?}");
    al.set(source, AL_GAIN, &[1.0_f32]);
    assert_near("unmuted", al.level(), 0.5, 1e-3);
    (al.alSourceStop)(source.1);
    let at_stop = left.load(Relaxed);
    assert_below("the step as it fades", step(&al.render(SETTLE)), 0.01);
    assert_eq!(left.load(Relaxed), at_stop);
}
