//! Compressed buffers, B-format, and the properties that place a source's channels.

use fastrand::Rng;

use crate::library::{Library, OPENAL_SOFT, ROOMTONE};
use crate::rig::*;

fn on_both<T>(run: impl Fn(&'static Library) -> T) -> [T; 2] {
    [&ROOMTONE, &OPENAL_SOFT].map(|library| run(library))
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn compressed_buffers_give_the_same_samples_and_lengths() {
    for (format, alignment, block) in [
        (AL_FORMAT_STEREO_MULAW, 0, 2),
        (AL_FORMAT_STEREO_ALAW_EXT, 0, 2),
        (AL_FORMAT_STEREO_IMA4, 0, 72),
        (AL_FORMAT_STEREO_IMA4, 505, 512),
        (AL_FORMAT_STEREO_MSADPCM_SOFT, 0, 76),
        (AL_FORMAT_STEREO_MSADPCM_SOFT, 500, 512),
    ] {
        // Small codes, so that no decoder clips, after headers that are in range.
        let (mut dice, is_microsoft) = (Rng::with_seed(1), format == AL_FORMAT_STEREO_MSADPCM_SOFT);
        let header: &[u8] = match block {
            2 => &[],
            _ if is_microsoft => &[0, 3, 200, 0, 90, 0, 0, 9, 0, 7, 0, 8, 0, 6],
            _ => &[0, 9, 40, 0, 0, 7, 30, 0],
        };
        let mask = if block == 2 {
            0xff
        } else if is_microsoft {
            0x11
        } else {
            0xbb
        };
        let bytes = Vec::from_iter(
            (0..9_728 / block * block)
                .map(|at| header.get(at % block).copied().unwrap_or(dice.u8(..) & mask)),
        );
        let [ours, theirs] = on_both(|library| {
            let al = Rig::loopback(library, ALC_STEREO_SOFT, &[]);
            let buffer = al.make("Buffer");
            al.set(buffer, AL_UNPACK_BLOCK_ALIGNMENT_SOFT, &[alignment]);
            al.fill(buffer, format, RATE as i32, &bytes);
            let source = al.play(buffer);
            al.set(source, AL_DIRECT_CHANNELS_SOFT, &[AL_TRUE]);
            let samples = al.render(4_000).split_off(2_000);
            let facts =
                [AL_BITS, AL_SIZE, AL_SAMPLE_LENGTH_SOFT].map(|key| al.integer(buffer, key));
            (samples, facts, al.integer(source, AL_BYTE_OFFSET), al.error())
        });
        assert_eq!((ours.1, ours.2, ours.3), (theirs.1, theirs.2, AL_NO_ERROR), "{format:#x}");
        assert_below(&format!("{format:#x}"), furthest(&ours.0, &theirs.0) / peak(&theirs.0), 0.02);
    }
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn a_loopback_devices_b_format_has_the_same_order_and_weights() {
    for (layout, scaling) in [
        (ALC_ACN_SOFT, ALC_SN3D_SOFT),
        (ALC_ACN_SOFT, ALC_N3D_SOFT),
        (ALC_FUMA_SOFT, ALC_FUMA_SOFT),
    ] {
        let [ours, theirs] = on_both(|library| {
            let more = [
                ALC_AMBISONIC_LAYOUT_SOFT,
                layout,
                ALC_AMBISONIC_SCALING_SOFT,
                scaling,
                ALC_AMBISONIC_ORDER_SOFT,
                1,
            ];
            let al = Rig::loopback(library, ALC_BFORMAT3D_SOFT, &more);
            al.set(al.hold(0.5), AL_POSITION, &[0.48, 0.6, -0.64_f32]);
            al.render(SETTLE);
            al.render(1)
        });
        assert_below(&format!("{ours:?} against {theirs:?}"), furthest(&ours, &theirs), 0.01);
    }
}

/// The level of each speaker, in decibels under the loudest that it could be.
fn speaker_levels(al: &Rig) -> Vec<f32> {
    al.render(SETTLE);
    assert_eq!(al.error(), AL_NO_ERROR);
    Vec::from_iter(al.render_channels(SECOND / 4).iter().map(|it| rms(it)))
}

/// The whole level must agree within so many decibels, and each speaker's share of the power within a fifth.
#[track_caller]
fn assert_alike(what: &str, [ours, theirs]: [Vec<f32>; 2], limit: f32) {
    let shares = |levels: &[f32]| {
        Vec::from_iter(levels.iter().map(|it| (it / rms(levels)).powi(2) / levels.len() as f32))
    };
    let what = format!("{what}: {ours:.3?} against {theirs:.3?}");
    assert_below(&what, decibels(rms(&ours) / rms(&theirs)).abs(), limit);
    assert_below(&what, furthest(&shares(&ours), &shares(&theirs)), 0.2);
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn a_b_format_buffer_turns_with_its_source_and_the_listener() {
    // A sound from ahead and to the left.
    let samples = Vec::from_iter(
        noise(SECOND / 4, 1)
            .into_iter()
            .flat_map(|it| [0.707, 0.6, 0.8, 0.0].map(|gain| gain * it)),
    );
    for seed in super::seeds(12) {
        let levels = on_both(|library| {
            let mut dice = Rng::with_seed(seed);
            let al =
                Rig::loopback(library, [ALC_STEREO_SOFT, ALC_QUAD_SOFT][seed as usize % 2], &[]);
            let buffer = al.make("Buffer");
            al.fill(buffer, AL_FORMAT_BFORMAT3D_FLOAT32, RATE as i32, &bytes_of(&samples));
            let source = al.play(buffer);
            for object in [source, LISTENER] {
                let (x, z) = (7.0 * dice.f32()).sin_cos();
                al.set(object, AL_ORIENTATION, &[x, 0.0, z, 0.0, 1.0, 0.0]);
            }
            al.set(source, AL_SOURCE_RELATIVE, &[dice.i32(0..2)]);
            speaker_levels(&al)
        });
        assert_alike(&format!("seed {seed}"), levels, 3.0);
    }
}

#[test]
#[ignore = "needs OpenAL Soft"]
fn a_radius_stereo_angles_and_remixing_spread_a_source_alike() {
    let left_only = |channels: usize, at: usize| {
        let frame = move |sample| (0..channels).map(move |it| if it == at { sample } else { 0.0 });
        bytes_of(&Vec::from_iter(noise(SECOND / 4, 1).into_iter().flat_map(frame)))
    };
    let cases: [(i32, Vec<u8>, i32, &[f32]); 6] = [
        (AL_FORMAT_MONO_FLOAT32, left_only(1, 0), AL_SOURCE_RADIUS, &[0.5]),
        (AL_FORMAT_MONO_FLOAT32, left_only(1, 0), AL_SOURCE_RADIUS, &[20.0]),
        (AL_FORMAT_STEREO_FLOAT32, left_only(2, 0), AL_STEREO_ANGLES, &[-1.5, 1.5]),
        (AL_FORMAT_STEREO_FLOAT32, left_only(2, 1), AL_STEREO_ANGLES, &[2.0, 0.0]),
        (AL_FORMAT_51CHN32, left_only(6, 2), AL_DIRECT_CHANNELS_SOFT, &[]),
        (AL_FORMAT_51CHN32, left_only(6, 4), AL_DIRECT_CHANNELS_SOFT, &[]),
    ];
    for (format, bytes, key, values) in cases {
        let levels = on_both(|library| {
            let al = Rig::loopback(library, ALC_STEREO_SOFT, &[]);
            let buffer = al.make("Buffer");
            al.fill(buffer, format, RATE as i32, &bytes);
            let source = al.play(buffer);
            al.set(source, AL_POSITION, &[-1.0, 0.0, -1.0_f32]);
            match values {
                [] => al.set(source, key, &[AL_REMIX_UNMATCHED_SOFT]),
                _ => al.set(source, key, values),
            }
            speaker_levels(&al)
        });
        assert_alike(&format!("{key:#x} at {values:?}"), levels, 3.0);
    }
}
