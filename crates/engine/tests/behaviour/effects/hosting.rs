//! What holds for every effect, a game's own included.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use roomtone::{BusError, Config, MAX_EFFECTS, Room, Tween};

use super::*;
use crate::callbacks::call_back;

/// An effect of a game's own, which counts its calls.
struct Own<F>(F, Arc<AtomicUsize>);

impl<F: FnMut(&mut f32) + Send + 'static> Effect for Own<F> {
    fn process(&mut self, block: &mut Block) {
        self.1.fetch_add(1, Relaxed);
        block.channels().flat_map(|it| it.1).for_each(&mut self.0);
    }
}

#[test]
fn no_effect_depends_on_the_size_of_the_callbacks_or_touches_the_heap() {
    let render = |index: usize, config: Config, size| {
        let (mut audio, mut renderer) = Engine::with_renderer(config);
        let effect = every_effect().swap_remove(index);
        let (parameters, bus) = (effect.parameters(), audio.add_bus("own", Bus::Effects).unwrap());
        let insert = audio.add_effect(bus, effect).unwrap();
        audio.set_room(Room::ROOM, INSTANT);
        let sound = audio.add_sound(clip(&noise(3_000)));
        audio.play(sound, Play::at([1.0, 0.5, -1.0]).bus(bus).looping(true));
        let mut out = Vec::new();
        for stage in 0..4 {
            match stage {
                1 => parameters.iter().for_each(|it| {
                    audio.set_parameter(
                        insert,
                        it.name,
                        0.8 * it.initial + 0.001,
                        Tween::seconds(0.03),
                    )
                }),
                2 => audio.remove_effect(insert),
                3 => audio.remove_bus(bus, INSTANT),
                _ => {}
            }
            audio.update();
            out.extend(call_back(&mut renderer, if stage < 2 { 4_500 } else { 1_500 }, size));
        }
        out
    };
    for index in 0..every_effect().len() {
        let configs =
            for_each_vector_width(Layout::Stereo).into_iter().chain([config(Layout::Binaural)]);
        for (config, sizes) in configs.zip([[1, 441], [7, 256], [63, 1_000], [33, 257]]) {
            let whole = render(index, config.clone(), 4_500);
            for size in sizes {
                assert_below(
                    &format!("effect {index} in callbacks of {size}"),
                    difference(&render(index, config.clone(), size), &whole),
                    -110.0,
                );
            }
        }
    }
}

#[test]
fn every_effect_keeps_a_sound_where_it_is_in_every_layout() {
    for layout in LAYOUTS {
        let balance = |effect: Option<Box<dyn Effect>>| {
            let mut audio = engine(layout);
            effect.into_iter().for_each(|it| _ = audio.add_effect(Bus::Effects, it).unwrap());
            // Low, where an HRTF changes little with the frequency.
            audio.start(&tone(200.0, 0.3), Play::at([0.9, 0.2, -0.3]).looping(true));
            let levels = Vec::from_iter(
                channels(&audio.record(SECOND / 8), layout).iter().map(|it| rms(&it[2_000..])),
            );
            assert!(peak(&levels) > 0.003, "{layout}");
            Vec::from_iter(levels.iter().map(|it| it / peak(&levels)))
        };
        for (index, effect) in in_place_effects().into_iter().enumerate() {
            assert_below(
                &format!("effect {index} in {layout}"),
                peak(&subtract(&balance(Some(effect)), &balance(None))),
                0.15,
            );
        }
    }
}

#[test]
fn no_jump_of_a_parameter_and_no_coming_or_going_of_an_effect_clicks() {
    for (index, effect) in every_effect().into_iter().enumerate() {
        let (mut audio, parameters) = (mono(), effect.parameters());
        audio.start(&tone(100.0, 0.2), LOOPING);
        let mut out = audio.record(1_111);
        let insert = audio.add_effect(Bus::Effects, effect).unwrap();
        out.extend(audio.record(1_111));
        for Parameter { name, initial, .. } in parameters {
            for value in [initial * 0.4 + 0.01, initial] {
                audio.set_parameter(insert, name, value, INSTANT);
                out.extend(audio.record(2_222));
            }
        }
        for is_bypassed in [true, false] {
            audio.set_bypassed(insert, is_bypassed);
            out.extend(audio.record(2_222));
        }
        audio.remove_effect(insert);
        out.extend(audio.record(2_222));
        // A step shows in the second difference, where a low tone hardly does.
        let slopes = subtract(&out[1..], &out[..out.len() - 1]);
        assert_below(
            &format!("the sharpest corner of effect {index}, dB"),
            decibels(step(&slopes) / peak(&out)),
            -50.0,
        );
    }
}

#[test]
fn an_effect_is_not_called_in_silence_or_while_bypassed() {
    let (mut audio, calls) = (mono(), Arc::new(AtomicUsize::new(0)));
    let insert =
        audio.add_effect(Bus::Effects, Own(|it: &mut f32| *it *= 0.5, calls.clone())).unwrap();
    let is_called = |audio: &mut roomtone::Offline| {
        audio.record(SECOND / 5);
        calls.store(0, Relaxed);
        audio.record(SETTLE);
        calls.load(Relaxed) > 0
    };
    assert!(!is_called(&mut audio));
    let voice = audio.hold(0.8, Play::flat());
    assert!(is_called(&mut audio));
    assert_near("level", audio.level(), 0.4, 1e-4);
    audio.set_bypassed(insert, true);
    assert!(!is_called(&mut audio));
    assert_near("bypassed", audio.level(), 0.8, 1e-4);
    audio.set_bypassed(insert, false);
    audio.stop(voice, INSTANT);
    assert!(!is_called(&mut audio));
}

#[test]
fn every_effect_comes_to_exact_silence() {
    for (index, effect) in every_effect().into_iter().enumerate() {
        assert_eq!(
            peak(&through(effect, &noise(500), 2 * SECOND)[SECOND * 3 / 2..]),
            0.0,
            "effect {index}"
        );
    }
}

#[test]
fn an_effect_that_gives_nan_is_bypassed_and_counted() {
    let render = |bad: Option<f32>| {
        let mut audio = Engine::offline(Config { limiter: true, ..config(Layout::Binaural) });
        audio.set_room(Room::HALL, INSTANT);
        bad.into_iter().for_each(|bad| {
            _ = audio.add_effect(Bus::Effects, Own(move |it: &mut f32| *it = bad, Arc::default()))
        });
        audio.start(&noise(3_000), Play::at(RIGHT));
        (audio.record(SECOND / 4), audio.audio_load().effect_faults)
    };
    for bad in [f32::NAN, f32::NEG_INFINITY, 1e30] {
        let (out, faults) = render(Some(bad));
        assert!(faults > 0 && out == render(None).0);
    }
}

#[test]
fn a_filter_on_the_master_or_on_a_voices_bus_muffles_its_reverb_in_a_room_and_in_a_level() {
    let tail = |bus: Option<Bus>, has_level: bool| {
        let mut audio = mono();
        audio.set_room(Room::HALL, INSTANT);
        if has_level {
            let hall = crate::level::built::Built::default();
            audio.set_level(
                hall.room([-9.0; 3], [9.0; 3], roomtone::AcousticMaterial::STONE).level(),
            );
        }
        bus.into_iter()
            .for_each(|bus| _ = audio.add_effect(bus, ResonantFilter::new(Pass::Low, 500.0)));
        audio.record(SECOND / 2);
        audio.start(&impulse(), Play::at(AHEAD));
        let tail = [audio.record(SECOND).split_off(SECOND / 4)];
        [200.0..300.0, 3_600.0..4_400.0].map(|band| band_gain(&tail, band))
    };
    for (bus, has_level) in
        [Bus::Master, Bus::Effects].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let (open, muffled) = (tail(None, has_level), tail(Some(bus), has_level));
        assert_near("bass, dB", muffled[0] - open[0], 0.0, 1.5);
        assert_below(&format!("treble under {bus:?}, dB"), muffled[1] - open[1], -30.0);
    }
}

#[test]
fn a_cutoff_tweens_by_octaves_and_is_clamped() {
    let mut audio = mono();
    let insert = audio.add_effect(Bus::Master, ResonantFilter::new(Pass::Low, 4_000.0)).unwrap();
    audio.start(&tone(1_000.0, 0.5), LOOPING);
    audio.set_parameter(insert, "cutoff", 250.0, Tween::seconds(1.0));
    assert_near(
        "halfway, dB",
        decibels(peak(&audio.record(SECOND)[SECOND / 2 - 24..][..48]) / 0.5),
        -3.0,
        0.1,
    );
    for (value, kept) in [(f32::NAN, 250.0), (-5.0, 10.0), (1e30, 24_000.0)] {
        audio.set_parameter(insert, "cutoff", value, INSTANT);
        assert_eq!(audio.parameter(insert, "cutoff"), Some(kept));
    }
    assert_eq!(audio.parameter(insert, "colour"), None);
}

#[test]
fn an_effect_follows_the_output_to_another_rate_even_while_it_is_on_its_way() {
    for is_sent_first in [true, false] {
        let mut audio = mono();
        audio
            .add_effect(Bus::Master, Delay::default().time(0.1).dry(0.0).wet(1.0).feedback(0.0))
            .unwrap();
        if is_sent_first {
            audio.update();
        }
        audio.configure(96_000, Layout::Mono);
        audio.record(SECOND / 10);
        audio.play_generator(96_000, 1, Samples(vec![1.0].into_iter()), Play::flat()).unwrap();
        assert_eq!(audio.record(SECOND).iter().position(|&it| it > 0.99), Some(9_600));
    }
}

#[test]
fn effects_past_the_limit_are_refused_until_some_are_removed() {
    let mut audio = mono();
    let bus = audio.add_bus("full", Bus::Master).unwrap();
    (0..MAX_EFFECTS).for_each(|_| _ = audio.add_effect(bus, Equaliser::default()).unwrap());
    assert_eq!(audio.add_effect(Bus::Music, Equaliser::default()), Err(BusError::TooManyEffects));
    audio.remove_bus(bus, INSTANT);
    assert_eq!(audio.add_effect(bus, Equaliser::default()), Err(BusError::Stale));
    audio.record(SETTLE);
    assert!(audio.add_effect(Bus::Music, Equaliser::default()).is_ok());
}
