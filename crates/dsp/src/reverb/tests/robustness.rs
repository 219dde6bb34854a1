//! Block sizes, silence, device rates and bad input.

use super::measure::*;
use super::*;

const RATES: [u32; 5] = [8000, 22_050, 44_100, 48_000, 192_000];

#[test]
fn the_output_does_not_depend_on_how_the_frames_are_split() {
    let rooms = [
        room! { decay_time: 0.1, modulation_depth: 1.0, echo_depth: 1.0 },
        room! { decay_time: 0.2, density: 0.1, decay_lf_ratio: 0.5 },
    ];
    // The reverb wakes, changes, falls silent and wakes again, all between chunk boundaries.
    let input = [vec![0.0; 77], noise(9000), vec![0.0; frames(1.6)], noise(9000)].concat();
    let play = |sizes: &[usize]| {
        let (mut recorder, mut sizes) = (Recorder::new(&rooms[0]), sizes.iter().cycle());
        let mut slept = false;
        for (step, mut rest) in input.chunks(1001).enumerate() {
            recorder.reverb.set(&rooms[step % 2]);
            while !rest.is_empty() {
                let block = rest.split_off(..rest.len().min(*sizes.next().unwrap()));
                slept |= !recorder.call(block.unwrap()) && step > 0;
            }
        }
        assert!(slept);
        recorder
    };
    let whole = play(&[BLOCK]);
    for sizes in [&[1][..], &[57], &[0, 1, 128, 31, 0, 33]] {
        assert!(play(sizes).lines().eq(whole.lines()), "{sizes:?}");
    }
}

#[test]
fn a_silent_reverb_writes_nothing() {
    let mut output = ReverbOutput { early: [[7.0; BLOCK]; LINES], late: [[7.0; BLOCK]; LINES] };
    assert!(!Reverb::new(Level::new(), RATE).process(&[0.0; BLOCK], &mut output));
    assert!(output.early == [[7.0; BLOCK]; LINES] && output.late == output.early);
}

#[test]
fn an_impulse_dies_to_exactly_zero_without_turning_denormal() {
    let low_corner =
        room! { decay_time: 0.1, gain_lf: 0.0, gain_hf: 0.0, lf_reference: 20.0, echo_depth: 1.0 };
    for params in PRESETS.iter().chain([&low_corner]) {
        let seconds = 1.5 + 2.5 * params.decay_time * params.decay_hf_ratio.max(1.0);
        let mut heard = Recorder::new(params).play(&impulse(frames(seconds)));
        assert!(!heard.call(&[0.0]), "{params:?}");
        assert!(!heard.lines().flatten().any(|sample| sample.is_subnormal()));
        for line in &heard.late {
            let last = line.iter().rposition(|&sample| sample != 0.0).unwrap_or(0);
            assert!(line[last].abs() < 1e-7, "the tail was cut short");
        }
    }
}

#[test]
fn input_that_is_not_finite_counts_as_silence() {
    let mut input = noise(frames(0.1));
    input[100..104].fill(0.0);
    let clean = Recorder::new(&ReverbParams::ROOM).play(&input);
    input[100..104].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MIN, 1e-40]);
    assert!(Recorder::new(&ReverbParams::ROOM).play(&input).lines().eq(clean.lines()));
}

#[test]
fn every_preset_is_as_loud_at_every_rate() {
    for params in &PRESETS {
        let levels = RATES.map(|rate| {
            let heard =
                Recorder::on(Level::new(), rate, params).play(&impulse(rate as usize * 2 / 3));
            band_level(&heard.stereo(), rate, 100.0..2000.0)
        });
        assert!(range(levels) < 1.0, "{levels:?}: {params:?}");
    }
}

#[test]
fn the_baseline_instruction_set_sounds_the_same() {
    let params = room! { echo_depth: 1.0, modulation_depth: 1.0, decay_lf_ratio: 0.5 };
    let input = noise(frames(0.4));
    let [best, baseline] = [Level::new(), Level::baseline()]
        .map(|level| Recorder::on(level, RATE, &params).play(&input));
    let mut pairs = best.lines().flatten().zip(baseline.lines().flatten());
    assert!(pairs.all(|(best, baseline)| (best - baseline).abs() < 1e-5));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_rooms_stay_bounded_however_they_alternate(
        rooms in [any_params(), any_params()],
        rate in prop::sample::select(&RATES[..]),
        milliseconds in prop::sample::select(&[5, 60, 250, 2000][..]),
    ) {
        let second = rate as usize;
        let input = [noise(second / 2), vec![0.0; second * 3 / 2]].concat();
        let heard = Recorder::on(Level::new(), rate, &rooms[0]).play_changing(&input, second * milliseconds / 1000, |step| rooms[step % 2]);
        // Ten for the greatest late gain, and a few more for the peaks of noise.
        prop_assert!(heard.lines().flatten().all(|sample| sample.abs() < 40.0));
    }

    #[test]
    fn no_tail_grows_however_rooms_alternate(rooms in [any_params(), any_params()], interval in 40_usize..1000) {
        let rooms = rooms.map(|room| ReverbParams { gain: 1.0, late_gain: 1.0, ..room });
        let input = [noise(4000), vec![0.0; 60_000]].concat();
        let late = Recorder::on(Level::new(), 8000, &rooms[0]).play_changing(&input, interval, |step| rooms[step % 2]).late;
        prop_assert!(energy(&late[0][48_000..]) <= energy(&late[0][..16_000]));
    }
}
