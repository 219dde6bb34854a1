//! The continuous layers, as sound.

use roomtone::Bus;
use roomtone_cockpit::Cockpit;
use roomtone_testkit::SECOND;
use roomtone_testkit::measure::*;

use super::studio::*;
use super::*;

/// Every layer sounds until 99 s.
fn everything(now: f64) -> Snapshot {
    at(now, State { warp: warp(1, 0.0, 0.0, 99.0).warp, ..hard_at_work() })
}

#[test]
fn the_engine_grows_louder_and_brighter_with_thrust() {
    let heard = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| steady(thrust(share)));
    let figures = heard.map(|it| (level(&it), Spectrum::of(&it).centroid()));
    println!("level in dB and centroid in Hz: {figures:.1?}");
    for pair in figures.windows(2) {
        assert_below("rise in level", 1.5, pair[1].0 - pair[0].0);
        assert_below("rise in centroid", 1.15, pair[1].1 / pair[0].1);
    }
}

#[test]
fn coasting_is_the_bed_however_fast() {
    let mut audio = engine();
    let bed = audio.add_patch(&patch("reactor")).unwrap();
    audio.play(bed, roomtone::Play::flat().looping(true));
    let bed = level(&record(&mut audio, 5 * SECOND)[SECOND..]);
    let burn_and_coast = |now: f64| {
        Some(at(now, State { position_km: [900.0 * now, 0.0, 0.0], ..thrust((now < 0.5).into()) }))
    };
    assert_near("coasting", level(&layers(6, burn_and_coast)[2 * SECOND..]), bed, 1.0);
}

#[test]
fn mining_is_heard_over_the_bed_and_under_the_engine_and_grows_with_its_miners() {
    let [bed, module, drones, engine] =
        [state!(), state!(mining: 1), state!(drones_mining: 5), thrust(1.0)]
            .map(|it| level(&steady(it)));
    assert_below("bed against one module", bed - module, -6.0);
    assert_below("one module against five drones", module - drones, -1.5);
    assert_below("five drones against the engine", drones - engine, 0.0);
}

#[test]
fn the_warp_layer_is_low_and_builds_and_ends_with_the_warp() {
    let heard = layers(10, |now| Some(at(now, warp(1, 1.0, 4.0, 8.0))));
    let second = |second: usize| &heard[second * SECOND..][..SECOND];
    let [before, early, late, travel, after] = [0, 1, 4, 6, 9].map(|it| level(second(it)));
    assert!(before + 4.0 < early && early + 3.0 < late && late < travel);
    assert_near("afterwards", after, before, 2.0);
    assert_below("share above 600 Hz", Spectrum::of(second(6)).outside(0.0..600.0), -15.0);
}

#[test]
fn stale_state_reaches_silence_and_fresh_state_ends_it() {
    let stalled =
        |now: f64| Snapshot { at: now, ..everything(if now < 5.0 { now.min(1.0) } else { now }) };
    let heard = layers(6, |now| Some(stalled(now)));
    assert!(level(&heard[28 * SECOND / 10..3 * SECOND]) > -37.0);
    assert_eq!(peak(&heard[35 * SECOND / 10..5 * SECOND]), 0.0);
    assert!(level(&heard[11 * SECOND / 2..]) > -37.0);
}

#[test]
fn a_disconnection_reaches_silence_with_no_click() {
    let network = |now| Some(if now < 2.0 { everything(now) } else { gone(now) });
    let heard = layers(3, network);
    assert!(step(&heard[2 * SECOND..]) < 1.2 * step(&heard[..2 * SECOND]));
    assert_eq!(peak(&heard[5 * SECOND / 2..]), 0.0);

    let mut audio = engine();
    assert_eq!(peak(&fly(&mut audio, 4, network)[3 * SECOND..]), 0.0);
    assert_eq!(audio.voice_count(), 0);
}

#[test]
fn layers_are_ambience_and_cues_are_effects_and_both_can_be_unloaded() {
    let mut audio = engine();
    let mut cockpit = Cockpit::new(&mut audio);
    cockpit.receive(&mut audio, &everything(0.0));
    record(&mut audio, SECOND / 10);
    let heard = |audio: &roomtone::Engine| Bus::ALL.map(|bus| audio.bus_meter(bus).peak > 0.0);
    assert_eq!(heard(&audio), [true, false, false, false, true]);
    cockpit.update(&mut audio, 0.1);
    record(&mut audio, SECOND / 10);
    assert_eq!(heard(&audio), [true, true, false, false, true]);
    cockpit.unload(&mut audio);
    record(&mut audio, SECOND / 10);
    assert_eq!(audio.voice_count(), 0);
}
