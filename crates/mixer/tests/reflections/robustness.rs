//! What holds for the whole mixer holds with reflections too.

use roomtone_mixer::*;

use crate::measure::*;
use crate::rig::*;

/// Voices that come and go, with everything about them changing.
fn busy_scene(rig: &mut Rig) -> Vec<f32> {
    let (mut dice, mut slots) = (Dice(7), Vec::new());
    rig.run(16, |rig, update| {
        for bus in Bus::ALL.into_iter().cycle().take(if update < 10 { 12 } else { 0 }) {
            slots.push(rig.play_on(bus, noise(dice.between(500.0, 8_000.0) as usize, false), OPEN));
        }
        rig.remote.push(Command::Orientation([(); 3].map(|()| dice.vector(1.0))));
        rig.remote.push(Command::Bus(
            Bus::Music,
            BusChange::Gain(dice.between(0.0, 1.0), Tween::seconds(0.02)),
        ));
        rig.remote
            .push(Command::Bus(Bus::Ambience, BusChange::Paused(update % 4 == 2, Tween::INSTANT)));
        for &slot in slots.iter().skip(update % 2) {
            let tone = Tone { low: dice.between(0.5, 4.0), high: dice.between(0.05, 1.5) };
            let tone = if update % 5 > 2 { Tone::FLAT } else { tone };
            rig.place(slot, Mix { tone, reflected: dice.between(0.0, 1.0), ..OPEN });
            let wanted =
                Reverberation { late_direction: dice.vector(0.5), ..room(dice.between(0.1, 0.5)) };
            rig.remote.set_reverberation(slot, wanted);
            let taps = [0, 1].map(|id| tap(id, dice.between(0.0, 0.006), dice.vector(1.0)));
            rig.remote.set_taps(slot, &taps[..slot.index() % 3]);
        }
    })
}

#[test]
fn the_output_does_not_depend_on_the_callbacks_and_ends_in_zeros() {
    for (layout, rate) in
        [(Layout::Stereo, RATE), (Layout::Ambisonic, 8_000), (Layout::Binaural, 192_000)]
    {
        let [whole, parts] = [&[4_096][..], &[1, 31, 7, 100, 257]].map(|callbacks| {
            let mut rig = Rig { callbacks, ..Rig::with(config(layout, rate)) };
            [busy_scene(&mut rig), rig.render(2.5).remove(0)].concat()
        });
        assert!(energy(&whole).is_normal());
        assert_eq!(whole.iter().zip(&parts).position(|(a, b)| a != b), None, "{layout}");
        assert!(whole[whole.len() - 1_000..].iter().all(|&sample| sample == 0.0));
    }
}

#[test]
fn every_simd_level_sounds_the_same() {
    let [widest, others @ ..] =
        [Vectors::Widest, Vectors::Avx2, Vectors::Baseline].map(|vectors| {
            busy_scene(&mut Rig::with(MixerConfig { vectors, ..config(Layout::Stereo, RATE) }))
        });
    for other in others {
        let difference: Vec<f32> = widest.iter().zip(other).map(|(a, b)| a - b).collect();
        let level = decibels(energy(&difference) / energy(&widest));
        assert!(level < -70.0, "{level}");
    }
}

#[test]
fn voices_that_use_none_of_it_sound_the_same_bit_for_bit() {
    let [plain, enabled] = [false, true].map(|is_enabled| {
        let mut rig = Rig::without_acoustics(config(Layout::Stereo, RATE));
        let filtered = Mix { direct: Filter::low_pass(0.4), sends: [Filter::OPEN; 2], ..OPEN };
        rig.run(6, |rig, update| {
            if is_enabled && update == 2 {
                rig.remote.enable_acoustics();
            }
            rig.play(noise(5_000 + update, false), if update < 3 { OPEN } else { filtered });
        })
    });
    assert!(plain == enabled);
}

#[test]
fn voices_that_were_already_playing_gain_tone_and_reflections() {
    let mut rig = Rig::without_acoustics(config(Layout::Mono, RATE));
    let slot = rig.play(sine(4_000), Mix { tone: Tone { low: 1.0, high: 0.25 }, ..OPEN });
    let before = energy(&rig.render(0.1)[0]);
    rig.remote.enable_acoustics();
    rig.render(0.02);
    assert!((decibels(energy(&rig.render(0.1)[0]) / before) + 12.0).abs() < 1.5);
    rig.remote.set_taps(slot, &[tap(0, 0.01, AHEAD)]);
    rig.render(0.1);
    assert!(energy(&rig.render(0.1)[0]) > 0.5 * before);
}

#[test]
fn lanes_that_are_added_later_have_reflections() {
    let mut rig = Rig::new(Layout::Mono);
    rig.render(0.01);
    rig.channels = 1_000;
    let slots: Vec<_> = (0..1_000).map(|_| rig.play(click(RATE), HIDDEN)).collect();
    slots.into_iter().for_each(|slot| rig.remote.set_reverberation(slot, room(0.5)));
    assert!((levels(&rig.render(0.6)[0], RATE)[1] - 60.0).abs() < 0.3);
}

#[test]
fn reflections_survive_a_new_output_even_while_on_their_way() {
    for is_on_its_way in [false, true] {
        let mut rig = Rig::new(Layout::Stereo);
        let [reverberant, echoing] = [300, 700].map(|hertz| rig.play(sine(hertz), HIDDEN));
        rig.remote.set_reverberation(reverberant, room(0.5));
        rig.remote.set_taps(echoing, &[tap(0, 0.05, LEFT)]);
        rig.remote.push(Command::ReverberationGain(0.5));
        if is_on_its_way {
            rig.send();
        } else {
            rig.render(0.1);
        }
        rig.mixer.configure(44_100, Layout::Ambisonic);
        rig.render(0.01);
        rig.render(0.5);
        let out = rig.render(1.0);
        let [pressure, left] = [0, 1].map(|channel| spectrum(&out[channel], 44_100));
        assert!((left[700].norm() / 22_050.0 - 1.0).abs() < 0.01);
        assert!(pressure[300].norm() / 22_050.0 > 0.02);
    }
}

#[test]
fn a_new_voice_does_not_inherit_its_slots_reflections() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = echoing_click(&mut rig);
    rig.render(2.0);
    rig.remote.take_finished();
    assert_eq!(rig.play(click(RATE), HIDDEN), slot);
    assert_eq!(energy(&rig.render(0.2)[0]), 0.0);
}

fn echoing_click(rig: &mut Rig) -> Slot {
    let slot = rig.play(click(RATE), HIDDEN);
    rig.remote.set_reverberation(slot, room(0.2));
    rig.remote.set_taps(slot, &[tap(0, 0.01, AHEAD)]);
    slot
}

#[test]
fn values_out_of_range_are_clamped() {
    for wild in [-1e6, -1.0, 0.0, 1e-40, 1e6] {
        let mut rig = Rig::new(Layout::Binaural);
        let slot =
            rig.play(noise(3_000, true), Mix { tone: Tone { low: wild, high: wild }, ..OPEN });
        let out = rig.run(6, |rig, update| {
            let three = [wild, if update % 2 == 0 { wild } else { 1.0 }, wild];
            let wanted = Reverberation {
                early: three,
                late: three,
                decay_time: three,
                early_direction: three,
                late_direction: three,
            };
            rig.remote.set_reverberation(slot, wanted);
            rig.remote.set_taps(slot, &[Tap { gains: three, ..tap(0, wild, AHEAD) }; 9]);
        });
        assert!(out.iter().all(|sample| sample.is_finite()), "{wild}");
    }
}
