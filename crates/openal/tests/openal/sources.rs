//! What sources play, and what they report.

use crate::library::ROOMTONE;
use crate::rig::*;

fn progress(al: &Rig, source: Object) -> [i32; 3] {
    [AL_SOURCE_STATE, AL_SAMPLE_OFFSET, AL_BUFFERS_PROCESSED].map(|key| al.integer(source, key))
}

#[test]
fn a_source_goes_through_its_states_on_the_very_frame() {
    let al = Rig::mono();
    let source = al.make("Source");
    al.set(source, AL_BUFFER, &[al.buffer(&noise(1_000, 1)).name()]);
    al.set(source, AL_SAMPLE_OFFSET, &[100]);
    (al.alSourcePlay)(source.1);
    assert_eq!(progress(&al, source), [AL_PLAYING, 100, 0]);
    al.render(441);
    (al.alSourcePause)(source.1);
    al.render(SETTLE);
    assert_eq!(progress(&al, source), [AL_PAUSED, 541, 0]);
    (al.alSourcePlay)(source.1);
    al.render(458);
    assert_eq!(progress(&al, source), [AL_PLAYING, 999, 0]);
    al.render(1);
    assert_eq!(progress(&al, source), [AL_STOPPED, 0, 0]);
}

#[test]
fn a_stream_that_refills_three_buffers_comes_out_whole() {
    let (al, samples) = (Rig::mono(), noise(30_000, 1));
    let (source, mut pieces) = (al.make("Source"), samples.chunks(1_000));
    al.queue(source, &[0; 3].map(|_| al.buffer(pieces.next().unwrap()).1));
    (al.alSourcePlay)(source.1);
    let mut out = Vec::new();
    while al.integer(source, AL_SOURCE_STATE) == AL_PLAYING {
        out.extend(al.render(750));
        let played = al.unqueue(source, al.integer(source, AL_BUFFERS_PROCESSED));
        for (name, piece) in played.into_iter().zip(&mut pieces) {
            al.fill(Object("Buffer", name), AL_FORMAT_MONO_FLOAT32, RATE as i32, &bytes_of(piece));
            al.queue(source, &[name]);
        }
    }
    assert_eq!(al.error(), AL_NO_ERROR);
    assert_below("difference", difference(&out, &samples), -70.0);
}

#[test]
fn music_can_leave_its_intro_behind_and_loop_with_no_seam() {
    let (al, samples) = (Rig::mono(), noise(5_000, 1));
    let source = al.make("Source");
    al.queue(source, &[al.buffer(&samples[..2_000]).1, al.buffer(&samples[2_000..]).1]);
    (al.alSourcePlay)(source.1);
    let mut out = al.render(2_500);
    al.unqueue(source, 1);
    al.set(source, AL_LOOPING, &[AL_TRUE]);
    out.extend(al.render(8_500));
    let expected = [&samples, &samples[2_000..], &samples[2_000..]].concat();
    assert_below("difference", difference(&out, &expected), -70.0);
}

#[test]
fn a_refilled_buffer_plays_its_new_sound() {
    let al = Rig::mono();
    let buffer = al.buffer(&[0.25; 500]);
    let first = al.play(buffer);
    assert_near("before", al.level(), 0.25, 1e-3);
    al.with_names("alDeleteSources", &[first.1]);
    al.fill(buffer, AL_FORMAT_MONO8, 22_050, &[192; 500]);
    al.play(buffer);
    assert_near("after", al.level(), 0.5, 1e-3);
}

#[test]
fn stopping_pausing_and_seeking_do_not_click() {
    let tone = Vec::from_iter(
        (0..SECOND).map(|at| 0.9 * (at as f32 * std::f32::consts::TAU / 480.0).sin()),
    );
    let actions: [fn(&Rig, Object); 4] = [
        |al, source| (al.alSourceStop)(source.1),
        |al, source| (al.alSourcePause)(source.1),
        |al, source| al.set(source, AL_SAMPLE_OFFSET, &[360]),
        |al, source| al.with_names("alDeleteSources", &[source.1]),
    ];
    for action in actions {
        let al = Rig::mono();
        let source = al.play(al.buffer(&tone));
        let mut out = al.render(1_080);
        action(&al, source);
        out.extend(al.render(SETTLE));
        assert_below("step", step(&out), 0.02);
    }
}

#[test]
fn a_sound_is_at_its_level_from_its_first_frame() {
    let (al, samples) = (Rig::mono(), noise(1_000, 1));
    al.set(LISTENER, AL_GAIN, &[0.5_f32]);
    let source = al.play(al.buffer(&samples));
    al.set(source, AL_GAIN, &[0.5_f32]);
    let expected = Vec::from_iter(samples.iter().map(|sample| sample / 4.0));
    assert_below("difference", difference(&al.render(900), &expected[..900]), -70.0);
}

#[test]
fn every_source_that_was_asked_for_is_mixed_and_can_restart_at_once() {
    let al =
        Rig::loopback(&ROOMTONE, ALC_MONO_SOFT, &[ALC_MONO_SOURCES, 5_000, ALC_STEREO_SOURCES, 0]);
    let buffer = al.buffer(&[1e-4; 1_000]);
    let names = Vec::from_iter((0..5_000).map(|_| al.play(buffer).1));
    assert_eq!((al.error(), al.make("Source").1, al.error()), (AL_NO_ERROR, 0, AL_OUT_OF_MEMORY));
    for _ in 0..5 {
        al.render(1);
        al.with_names("alSourcePlayv", &names);
    }
    al.render(SETTLE);
    assert_near("the sum", al.level(), 0.5, 1e-3);
}

#[test]
fn deferred_changes_are_read_back_at_once_and_heard_when_processed() {
    let al = Rig::mono();
    let source = al.hold(1.0);
    al.set(source, AL_GAIN, &[0.5_f32]);
    (al.alDeferUpdatesSOFT)();
    al.set(source, AL_GAIN, &[0.25_f32]);
    al.set(LISTENER, AL_GAIN, &[0.5_f32]);
    assert_eq!(al.get::<f32>(source, AL_GAIN)[0], 0.25);
    assert_near("deferred", al.level(), 0.5, 1e-3);
    (al.alProcessUpdatesSOFT)();
    assert_near("processed", al.level(), 0.125, 1e-3);
}

#[test]
fn a_send_rings_for_as_long_as_its_slot_has_a_reverb() {
    let al = Rig::mono();
    let (effect, slot) = (al.typed("Effect", AL_EFFECT_REVERB), al.make(SLOT));
    let source = al.play(al.buffer(&noise(5_000, 1)));
    al.set(source, AL_AUXILIARY_SEND_FILTER, &[slot.name(), 1, AL_FILTER_NULL]);
    al.render(SETTLE);
    al.set(effect, AL_REVERB_DECAY_TIME, &[3.0_f32]);
    al.set(slot, AL_EFFECTSLOT_EFFECT, &[effect.name()]);
    al.render(SECOND / 2);
    (al.alSourceStop)(source.1);
    al.render(SETTLE);
    assert_near("decay", decay_time(&al.render(3 * SECOND), 250.0..1_000.0), 3.0, 0.3);
    al.set(slot, AL_EFFECTSLOT_EFFECT, &[AL_EFFECT_NULL]);
    assert_eq!(al.level(), 0.0);
}

#[test]
fn a_buffer_sounds_the_same_each_time_and_keeps_its_loop_points() {
    let al = Rig::mono();
    let (source, buffer) = (al.make("Source"), al.buffer(&noise(2_000, 1)));
    al.set(buffer, AL_LOOP_POINTS_SOFT, &[500, 1_500]);
    al.set(source, AL_BUFFER, &[buffer.name()]);
    al.set(source, AL_PITCH, &[0.8_f32]);
    // The first time, it is not yet prefiltered.
    let [first, second] = [(); 2].map(|()| {
        al.set(source, AL_LOOPING, &[AL_FALSE]);
        (al.alSourcePlay)(source.1);
        let mut out = al.render(100);
        al.set(source, AL_LOOPING, &[AL_TRUE]);
        out.extend(al.render(4_901));
        assert_eq!(progress(&al, source), [AL_PLAYING, 1_000, 0]);
        (al.alSourceStop)(source.1);
        al.render(SETTLE);
        out
    });
    assert_below("difference", difference(&first, &second), -75.0);
}
