//! Measures the bank's own responses, for its calibration table. What a voice hears through the bank
//! is tested in `roomtone-mixer`.

use std::fmt::Write;

use fearless_simd::{Level, dispatch};
use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

use super::blend::*;
use super::calibration::{EARLY_ENERGIES, RUNGS};
use super::*;

const RATE: usize = 48_000;
const CENTRES: [f32; 3] = [250.0, 1_000.0, 4_000.0];

/// Silence before the click, for the octave filters to ring into.
const LEAD_MILLISECONDS: usize = 20;
const LEAD: usize = LEAD_MILLISECONDS * RATE / 1_000;

/// The four uncorrelated responses of one network to a click in all bands.
fn responses(recipe: &Recipe, seconds: f32) -> [Vec<f32>; OUTLETS] {
    let mut bank = ReverbBank::with_recipes(&[*recipe], RATE as u32);
    for band in 0..3 {
        bank.input(0, band * NETWORKS)[CHANNELS - 1][0] = 1.0;
    }
    let mut responses = [(); OUTLETS].map(|()| vec![0.0; LEAD]);
    let mut out = [[0.0; BLOCK]; OUTPUTS];
    for now in (0..(seconds * RATE as f32) as u64).step_by(BLOCK) {
        dispatch!(Level::new(), simd => bank.process(simd, now, BLOCK, &mut out));
        for (response, out) in responses.iter_mut().zip(&out[CHANNELS - 1..]) {
            response.extend(out);
        }
    }
    responses
}

/// Zero-phase octave filters, Gaussian in log frequency, each scaled to pass a click's energy as 1.
fn octaves(samples: &[f32]) -> [Vec<f32>; 3] {
    let (size, mut planner) = ((samples.len() + LEAD).next_power_of_two(), RealFftPlanner::new());
    let forward = planner.plan_fft_forward(size);
    let (mut padded, mut spectrum) = (samples.to_vec(), forward.make_output_vec());
    padded.resize(size, 0.0);
    forward.process(&mut padded, &mut spectrum).unwrap();
    CENTRES.map(|centre| {
        let octaves = |bin| ((bin as f32 * RATE as f32 / size as f32 + 1.0) / centre).log2();
        let weights: Vec<f32> =
            (0..spectrum.len()).map(|bin| (-2.0 * octaves(bin).powi(2)).exp()).collect();
        let scale = (2.0 * size as f32 * weights.iter().map(|it| it * it).sum::<f32>()).sqrt();
        let mut band: Vec<_> =
            spectrum.iter().zip(&weights).map(|(bin, weight)| bin * weight / scale).collect();
        planner.plan_fft_inverse(size).process(&mut band, &mut padded).unwrap();
        padded[..samples.len()].to_vec()
    })
}

/// The energy in each millisecond from the click on.
fn energies(samples: impl Iterator<Item = f32>) -> Vec<f64> {
    let samples: Vec<f64> = samples.map(|it| f64::from(it * it)).collect();
    samples.chunks(RATE / 1_000).skip(LEAD_MILLISECONDS).map(|it| it.iter().sum()).collect()
}

/// T20 by Schroeder's backward integration, from 20 ms on.
fn decay_time(energies: &[f64]) -> f32 {
    let total: f64 = energies[20..].iter().sum();
    let falls = energies[20..].iter().scan(total, |left, energy| {
        Some(10.0 * (std::mem::replace(left, *left - energy) / total).log10())
    });
    let span: Vec<f64> = falls.skip_while(|&it| it > -5.0).take_while(|&it| it >= -25.0).collect();
    let count = span.len() as f64;
    let moment = span.iter().enumerate().map(|(at, fall)| (at as f64 - (count - 1.0) / 2.0) * fall);
    (-0.06 * count * (count * count - 1.0) / 12.0 / moment.sum::<f64>()) as f32
}

/// The rungs of each band from one late network to the next, both included.
fn rungs_from(network: usize) -> [[Rung; STEPS + 1]; 3] {
    let seconds = 0.2 + 0.8 * RECIPES[network + 1].decay_time;
    let [first, second] = [0, 1].map(|it| octaves(&responses(&RECIPES[network + it], seconds)[0]));
    let earliest = octaves(&responses(&RECIPES[0], 0.1)[0]);
    std::array::from_fn(|band| {
        let early_energy: f32 = earliest[band].iter().map(|it| it * it).sum();
        MIXTURES.map(pair_gains).map(|gains| {
            let pairs = first[band].iter().zip(&second[band]);
            let mixed: Vec<f32> = pairs.map(|(a, b)| a * gains[0] + b * gains[1]).collect();
            let mut steps = energies(mixed.iter().copied());
            let total = steps.iter().sum::<f64>() as f32;
            let shares = [0, 1, 2].map(|onset| {
                steps[..50 + onset * ONSET_SPACING as usize].iter().sum::<f64>() as f32 / total
            });
            let decay_times = std::array::from_fn(|column| {
                let late = total * (1.0 - shares[0]);
                let early = late * (column as f32 * CLARITY_SPACING).powi(2);
                let gain = (early_response(early, late, shares[0]) / early_energy).sqrt();
                let start = energies(mixed.iter().zip(&earliest[band]).map(|(a, b)| a + b * gain));
                steps[..start.len() - 1].copy_from_slice(&start[..start.len() - 1]);
                decay_time(&steps)
            });
            (decay_times, [total, shares[0], shares[1], shares[2]])
        })
    })
}

fn early_energies() -> [f32; 3] {
    octaves(&responses(&RECIPES[0], 0.1)[0]).map(|band| band.iter().map(|it| it * it).sum())
}

#[test]
fn the_calibration_table_is_that_of_the_networks() {
    let is_near = |table: &[f32], measured: &[f32]| {
        table.iter().zip(measured).all(|(a, b)| (a - b).abs() <= 0.005 * a + 1e-4)
    };
    assert!(is_near(&EARLY_ENERGIES, &early_energies()));
    // The longest two take seconds to measure, and are checked through the mixer.
    for network in 1..NETWORKS - 3 {
        for (table, measured) in RUNGS.iter().zip(rungs_from(network)) {
            for (table, measured) in table[(network - 1) * STEPS..].iter().zip(measured) {
                let is_same = table.0[0] >= 0.995 * measured.0[0] && is_near(&table.1, &measured.1);
                assert!(is_same, "network {network}: {table:?} is now {measured:?}");
            }
        }
    }
}

#[test]
fn decay_times_rise_along_the_table() {
    for rungs in &RUNGS {
        assert!(
            rungs.is_sorted_by(|below, above| below.0.iter().zip(above.0).all(|(a, b)| *a < b))
        );
    }
}

#[test]
#[ignore = "rewrites calibration.rs"]
fn write_the_calibration_table() {
    let pairs: Vec<_> = (1..NETWORKS - 1).map(rungs_from).collect();
    let mut text = format!(
        "//! The bank's responses at 48 kHz, as measured in the octaves at 250 Hz, 1 kHz and 4 kHz.\n\
         //!\n\
         //! Generated by `cargo test -p roomtone-dsp write_the_calibration_table -- --ignored`.\n\n\
         use super::blend::{{RUNG_COUNT, Rung}};\n\n\
         pub const EARLY_ENERGIES: [f32; 3] = {:.4?};\n\n\
         #[allow(clippy::approx_constant)]\n\
         pub static RUNGS: [[Rung; RUNG_COUNT]; 3] = [\n",
        early_energies()
    );
    for band in 0..3 {
        text += "    [\n";
        let mut least = [0.0; CLARITIES];
        for index in 0..RUNG_COUNT {
            let pair = (index / STEPS).min(pairs.len() - 1);
            let mut rung = pairs[pair][band][index - pair * STEPS];
            // Near the longer network T20 hardly changes, and by chance it may fall a little.
            for (time, least) in rung.0.iter_mut().zip(&mut least) {
                *time = time.max(*least);
                *least = 1.003 * *time;
            }
            writeln!(text, "        {rung:.4?},").unwrap();
        }
        text += "    ],\n";
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/reverb_bank/calibration.rs");
    std::fs::write(path, text + "];\n").unwrap();
}

/// The spectra of a network's four responses.
type Spectra = [Vec<Complex32>; OUTLETS];

/// The sum over an octave band of one spectrum times the conjugate of another.
fn overlap(first: &[Complex32], second: &[Complex32], weights: &[f32]) -> Complex32 {
    first.iter().zip(second).zip(weights).map(|((a, b), weight)| a * b.conj() * weight).sum()
}

/// How far a network is from ideal noise: in the flatness of its third octaves, and in the
/// correlation of its outputs with each other, with the direct sound and with its `neighbours`'.
fn flaw(own: &Spectra, neighbours: &[Spectra], click: &[Complex32], bands: &[Vec<f32>; 3]) -> f32 {
    let mut flaw = 0.0;
    for (weights, importance) in bands.iter().zip([0.15, 1.0, 0.3]) {
        let correlation = |a: &[Complex32], b: &[Complex32]| {
            overlap(a, b, weights) / (overlap(a, a, weights).re * overlap(b, b, weights).re).sqrt()
        };
        flaw += 3.0 * correlation(&own[0], click).norm_sqr();
        for outlet in 1..OUTLETS {
            flaw += importance * correlation(&own[0], &own[outlet]).re.powi(2);
        }
        for other in neighbours {
            flaw += 0.5 * correlation(&own[0], &other[0]).re.powi(2);
            for outlet in 1..OUTLETS {
                let both =
                    correlation(&own[0], &other[outlet]) + correlation(&own[outlet], &other[0]);
                flaw += importance * (0.5 * both.re).powi(2);
            }
        }
    }
    let bin = |third: i32| (2_f32.powf(third as f32 / 3.0) / 24.0 * click.len() as f32) as usize;
    for (spectrum, importance) in own.iter().zip([0.15, 0.04, 0.01, 0.01]) {
        let levels: Vec<f32> = (-10..6)
            .map(|third| &spectrum[bin(third)..bin(third + 1)])
            .map(|bins| {
                (bins.iter().map(Complex32::norm_sqr).sum::<f32>() / bins.len() as f32).ln()
            })
            .collect();
        let mean = levels.iter().sum::<f32>() / levels.len() as f32;
        flaw += importance * levels.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / 16.0;
    }
    flaw
}

#[test]
#[ignore = "takes a minute, and only prints"]
fn search_for_seeds() {
    let mut recipes = RECIPES;
    for network in 0..NETWORKS {
        let seconds = if network == 0 { 0.05 } else { 0.08 + 0.25 * recipes[network].decay_time };
        let size = ((seconds.min(2.5) * RATE as f32) as usize + LEAD + BLOCK).next_power_of_two();
        let forward = RealFftPlanner::new().plan_fft_forward(size);
        let transform = |mut samples: Vec<f32>| {
            let mut spectrum = forward.make_output_vec();
            samples.resize(size, 0.0);
            forward.process(&mut samples, &mut spectrum).unwrap();
            spectrum
        };
        let spectra = |recipe: &Recipe| responses(recipe, seconds.min(2.5)).map(transform);
        let click = transform([vec![0.0; LEAD], vec![1.0]].concat());
        let bands = CENTRES.map(|centre| {
            let ratios = (0..).map(|bin| (bin * RATE) as f32 / size as f32 / centre);
            ratios.take_while(|&it| it < 2.5).map(|it| (-4.0 * it.log2().powi(2)).exp()).collect()
        });
        let neighbours = (0..network).filter(|&other| other == 0 || other + 1 == network);
        let neighbours: Vec<_> = neighbours.map(|other| spectra(&recipes[other])).collect();
        let tries = if network == 0 { 100_000 } else { 20_000_000 / size as u32 };
        let flaws = (0..tries).map(|index| {
            let seed = network as u32 * 100_000 + index;
            (
                flaw(&spectra(&Recipe { seed, ..recipes[network] }), &neighbours, &click, &bands),
                seed,
            )
        });
        let (least, seed) = flaws.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("network {network}: seed {seed}, flaw {least}");
        recipes[network].seed = seed;
    }
}
