//! The direct path's tone.

use roomtone_mixer::{Filter, Layout, Mix, Reverberation, Tone};

use crate::measure::*;
use crate::rig::*;

fn toned(low: f32, high: f32) -> Mix {
    Mix { tone: Tone { low: 10_f32.powf(low / 20.0), high: 10_f32.powf(high / 20.0) }, ..OPEN }
}

fn response(mix: Mix, rate: u32) -> Vec<f32> {
    Rig::with(config(Layout::Mono, rate)).response(mix, Reverberation::NONE, 0.25).remove(0)
}

fn worst_error(tones: &[(f32, f32)], rate: u32) -> f32 {
    let errors = tones.iter().flat_map(|&(low, high)| {
        let got = levels(&response(toned(low, high), rate), rate);
        [got[0] - low, got[1], got[2] - high].map(f32::abs)
    });
    errors.fold(0.0, f32::max)
}

#[test]
fn each_octave_has_its_gain() {
    let mild: Vec<_> =
        [-6.0, 0.0, 3.0, 6.0].iter().flat_map(|&it| [(it, -6.0), (it, 0.0), (it, 6.0)]).collect();
    let steep = [
        (15.0, -25.0),
        (12.0, -12.0),
        (10.0, -20.0),
        (15.0, 0.0),
        (0.0, -20.0),
        (5.0, -25.0),
        (-12.0, 12.0),
    ];
    for rate in [22_050, RATE, 192_000] {
        let errors = [worst_error(&mild, rate), worst_error(&steep, rate)];
        println!("{rate} Hz: tones are off by up to {errors:.2?} dB");
        assert!(errors[0] < 0.3 && errors[1] < 2.0);
    }
}

#[test]
fn treble_goes_on_falling() {
    for high in [-6.0, -20.0] {
        let level = decibels(energy(&octave(&response(toned(0.0, high), RATE), 10_000.0, RATE)));
        assert!(level < 1.5 * high, "{level}");
    }
}

#[test]
fn it_adds_to_the_direct_filter_and_spares_the_sends() {
    let direct = Filter::low_pass(0.3);
    let [both, alone] =
        [toned(6.0, -6.0), OPEN].map(|it| levels(&response(Mix { direct, ..it }, RATE), RATE));
    assert!((both[0] - alone[0] - 6.0).abs() < 0.3 && (both[2] - alone[2] + 6.0).abs() < 1.5);

    let wet = |mix| response(Mix { direct: Filter::CLOSED, sends: [Filter::OPEN; 2], ..mix }, RATE);
    assert!(distance(levels(&wet(toned(6.0, -20.0)), RATE), levels(&wet(OPEN), RATE)) < 0.01);
}

#[test]
fn it_changes_with_no_click() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = rig.play(sine(200), OPEN);
    let tones = [OPEN, toned(15.0, -25.0), toned(-6.0, 6.0), OPEN, OPEN, toned(6.0, -6.0)];
    let out = rig.run(30, |rig, update| rig.place(slot, tones[update % tones.len()]));
    let splatter = splatter(&out, 200.0, 2_000.0);
    println!("jumps of tone splatter {splatter:.1} dB");
    assert!(splatter < -55.0);
}

#[test]
fn every_tone_is_stable_at_every_rate() {
    for rate in [8_000, 192_000] {
        for (low, high) in [(-200.0, -200.0), (-200.0, 60.0), (60.0, -200.0), (60.0, 60.0)] {
            let out = response(toned(low, high), rate);
            assert!(energy(&out).is_normal() && out[out.len() - 100..].iter().all(|&it| it == 0.0));
        }
    }
}
