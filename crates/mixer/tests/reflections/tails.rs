//! Tails are like decaying noise, and change smoothly.

use roomtone_mixer::{Bus, BusChange, Command, Layout, Mix, Reverberation, Tween};

use crate::measure::*;
use crate::rig::*;

const DECAY_TIMES: [f32; 6] = [0.3, 0.55, 1.1, 2.1, 4.0, 9.0];

fn tail(layout: Layout, decay_time: f32) -> Vec<Vec<f32>> {
    let out = Rig::new(layout).response(HIDDEN, room(decay_time), 0.2 + decay_time);
    out.into_iter().map(|channel| channel[CLICK_AT..].to_vec()).collect()
}

fn deviation(values: &[f32]) -> f32 {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (values.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
}

#[test]
fn tails_are_dense() {
    for decay_time in DECAY_TIMES {
        // Abel and Huang's echo density: the share beyond one deviation, where noise has 31.7%.
        let out = &tail(Layout::Mono, decay_time)[0];
        let density = |milliseconds: usize| {
            let window = &out[48 * milliseconds..][..960];
            let limit = deviation(window);
            window.iter().filter(|it| it.abs() > limit).count() as f32 / 960.0 / 0.317
        };
        // Larger rooms take longer to mix.
        let densities = [10, 80, 80 + (40.0 * decay_time) as usize].map(density);
        println!("{decay_time} s: echo densities {densities:.2?}");
        assert!(densities[0] > 0.5 && densities[1] > 0.5 && densities[2] > 0.8);
    }
}

#[test]
fn tails_have_no_ringing_tones_or_flutter() {
    for decay_time in DECAY_TIMES {
        let out = &tail(Layout::Mono, decay_time)[0][4_800..];
        let bins = spectrum(out, out.len().next_power_of_two());
        let bins = &bins[bins.len() / 120..bins.len() / 12];
        let colour = deviation(&bins.iter().map(|it| decibels(it.norm_sqr())).collect::<Vec<_>>());

        // The envelope's ripple about a straight decay, in steps of 20 ms.
        let band = octave(out, 4_000.0, RATE);
        let levels: Vec<f32> =
            band[..band.len() / 2].chunks_exact(960).map(|it| decibels(energy(it))).collect();
        let ripple = deviation(&levels.windows(2).map(|it| it[1] - it[0]).collect::<Vec<_>>())
            / 2_f32.sqrt();
        println!("{decay_time} s: spectral deviation {colour:.2} dB, ripple {ripple:.2} dB");
        assert!(colour < 6.5 && ripple < 0.9);
    }
}

#[test]
fn left_and_right_are_uncorrelated() {
    for decay_time in DECAY_TIMES {
        let out = tail(Layout::Stereo, decay_time);
        let scale = (energy(&out[0]) * energy(&out[1])).sqrt();
        let at = |lag| dot(&out[0][48..], &out[1][lag..]).abs() / scale;
        let worst = (0..=96).map(at).fold(0.0, f32::max);
        println!("{decay_time} s: correlation {worst:.3}");
        assert!(worst < 0.15);
    }
}

#[test]
fn a_change_of_reverberation_has_no_zipper_noise() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = rig.play(sine(200), HIDDEN);
    let rooms = [room(0.4), room(3.0), Reverberation::NONE];
    let out = rig.run(60, |rig, update| {
        if update % 4 == 0 {
            rig.remote.set_reverberation(slot, rooms[update % 3]);
        }
    });
    let splatter = splatter(&out[RATE as usize..], 200.0, 1_000.0);
    println!("jumps of reverberation splatter {splatter:.1} dB");
    assert!(splatter < -45.0);
}

#[test]
fn a_sounding_voice_glides_to_a_new_reverberation() {
    let mut rig = Rig::new(Layout::Mono);
    let slot = rig.play(noise(9_000, true), HIDDEN);
    rig.render(0.1);
    rig.remote.set_reverberation(slot, Reverberation { late: [0.0; 3], ..room(1.0) });
    let out = rig.render(0.3).remove(0);
    let [start, middle, end, later] =
        [0, 3_000, 7_000, 12_000].map(|at| energy(&out[at..at + 1_000]));
    assert!(start < 0.03 * end && middle < 0.5 * end && decibels(later / end).abs() < 1.5);
}

#[test]
fn gains_apply_before_and_after_the_tail() {
    let level = |bus, mix, commands: Vec<Command>| {
        let mut rig = Rig::new(Layout::Mono);
        commands.into_iter().for_each(|command| rig.remote.push(command));
        let slot = rig.play_on(bus, click(RATE), mix);
        rig.remote.set_reverberation(slot, room(0.5));
        levels(&rig.render(0.6)[0], RATE)[1]
    };
    let half = |bus| vec![Command::Bus(bus, BusChange::Gain(0.5, Tween::INSTANT))];
    let full = level(Bus::Effects, HIDDEN, vec![]);
    assert_eq!(level(Bus::Effects, HIDDEN, half(Bus::Music)), full);
    for halved in [
        level(Bus::Effects, Mix { reflected: 0.5, ..HIDDEN }, vec![]),
        level(Bus::Effects, HIDDEN, vec![Command::ReverberationGain(0.5)]),
        level(Bus::Effects, HIDDEN, half(Bus::Effects)),
        level(Bus::Speech, HIDDEN, half(Bus::Speech)),
        level(Bus::Music, HIDDEN, half(Bus::Master)),
        level(Bus::Master, HIDDEN, half(Bus::Master)),
    ] {
        assert!((full - halved - 6.02).abs() < 0.05, "{halved} against {full}");
    }
}
