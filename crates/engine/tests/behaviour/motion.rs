//! Things that move: the Doppler shift, and no wobble or zipper noise.

use roomtone::{Doppler, Engine, Layout, Listener, Play};

use crate::kit::*;

/// The frequency of a 1 kHz tone that is ahead, given each one's speed ahead in metres a second.
fn shifted(doppler: Doppler, listener: f32, source: f32, place: fn([f32; 3]) -> Play) -> f32 {
    const UNITS: f32 = 39.37;
    let velocity = |speed: f32| AHEAD.map(|axis| axis * speed * UNITS);
    let mut audio = mono();
    audio.set_units_per_metre(UNITS);
    audio.set_doppler(doppler);
    audio.set_listener(Listener { velocity: velocity(listener), ..listener_at([0.0; 3]) });
    let play = place([0.0, 0.0, -100.0]).velocity(velocity(source));
    audio.start(&tone(1_000.0, 0.9), play.looping(true));
    frequency(&audio.record(SECOND / 4))
}

#[test]
fn closing_at_a_tenth_of_the_speed_of_sound_raises_the_pitch() {
    let (air, speed) = (Doppler::default(), 34.33);
    assert_near("source moves", shifted(air, 0.0, -speed, Play::at), 1_111.1, 0.1);
    assert_near("listener moves", shifted(air, speed, 0.0, Play::at), 1_100.0, 0.1);
    assert_near("both move", shifted(air, speed, speed, Play::at), 1_000.0, 0.1);
    assert_near("carried", shifted(air, speed, 0.0, Play::relative), 1_000.0, 0.1);
    let off = Doppler { factor: 0.0, ..air };
    assert_near("turned off", shifted(off, speed, -speed, Play::at), 1_000.0, 0.1);
    let water = Doppler { speed_of_sound: 1_500.0, ..air };
    assert_near("in water", shifted(water, 150.0, 0.0, Play::at), 1_100.0, 0.1);
}

#[test]
fn supersonic_speeds_shift_by_two_octaves_at_most() {
    let speeds = [-1e30, -1_000.0, -343.3, 0.0, 343.3, 1_000.0, 1e30];
    for listener in speeds {
        for source in speeds {
            let hertz = shifted(Doppler::default(), listener, source, Play::at);
            assert!((249.0..4_001.0).contains(&hertz), "{hertz} Hz");
        }
    }
}

#[test]
fn a_teleport_neither_clicks_nor_shifts_the_pitch() {
    let mut audio = mono();
    let voice = audio.start(&tone(100.0, 0.9), Play::at(AHEAD).looping(true));
    let out = audio.run(30, |audio, tick| {
        audio.set_position(voice, [[1.0, 1e4][tick % 2], 0.0, 0.0]);
    });
    assert_below("step on a teleport", step(&out), 0.02);
    assert_near("pitch of a teleport", frequency(&out), 100.0, 0.1);
}

#[test]
fn a_sound_that_travels_with_the_listener_does_not_wobble() {
    for layout in [Layout::Stereo, Layout::Binaural] {
        for lead in [0.0, 0.3] {
            let mut audio = engine(layout);
            let velocity = [10.0, 0.0, 0.0];
            let play = Play::at([0.0; 3]).velocity(velocity).looping(true);
            let voice = audio.start(&tone(600.0, 0.5), play);
            let out = audio.run(30, |audio, tick| {
                let along = 1_000.0 + tick as f32 / 6.0;
                audio.set_listener(Listener { velocity, ..listener_at([along, 0.0, 0.0]) });
                audio.set_position(voice, [along, 0.0, -lead]);
            });
            let ears = channels(&out, layout);
            let cycles = ears[0].chunks(80).zip(ears[1].chunks(80));
            let leans: Vec<_> = cycles.skip(4).map(|(l, r)| decibels(rms(l) / rms(r))).collect();
            assert_below("wobble", peak(&leans), 1.0);
        }
    }
}

#[test]
fn a_frames_changes_wait_for_the_update_and_land_together() {
    let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Stereo));
    let sound = audio.add_sound(clip(&[0.5; 1_000]));
    let voice = audio.play(sound, Play::at(RIGHT).looping(true));
    audio.update();
    let mut out = vec![0.0; 2 * SETTLE];
    renderer.render(&mut out);
    let steady = out.clone();
    for tick in 1..10 {
        audio.set_listener(listener_at([5.0 * tick as f32, 0.0, 0.0]));
        renderer.render(&mut out[..SETTLE]);
        audio.set_position(voice, [5.0 * tick as f32 + 1.0, 0.0, 0.0]);
        audio.update();
        renderer.render(&mut out[SETTLE..]);
        assert_below("change in mid-frame", difference(&out, &steady), -80.0);
    }
}

#[test]
fn a_spinning_listener_hears_no_zipper_noise() {
    let stereo = for_each_vector_width(Layout::Stereo);
    for config in Layout::ALL.map(config).into_iter().chain(stereo) {
        let mut audio = Engine::offline(config);
        audio.start(&tone(200.0, 0.9), Play::at(AHEAD).looping(true));
        let out = audio.run(60, |audio, tick| {
            let (sine, cosine) = (tick as f32 * 12.0).to_radians().sin_cos();
            let forward = [sine, 0.0, -cosine];
            audio.set_listener(Listener { forward, ..listener_at([0.0; 3]) });
        });
        let left = &channels(&out, audio.layout())[0];
        assert_below(&format!("zipper in {}", audio.layout()), roughness(left), -60.0);
    }
}

#[test]
fn a_pitch_that_flips_makes_no_zipper_noise() {
    for config in for_each_vector_width(Layout::Mono) {
        let mut audio = Engine::offline(config);
        let voice = audio.start(&tone(200.0, 0.9), LOOPING);
        let out = audio.run(60, |audio, tick| {
            audio.set_pitch(voice, [1.0, 1.001][tick % 2], INSTANT);
        });
        assert_below("zipper of pitch", roughness(&out), -60.0);
    }
}
