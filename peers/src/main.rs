//! Times each effect on blocks of stereo noise, and a peer's where one has it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fearless_simd::Level;
use fft_convolver::FFTConvolver;
use firewheel_core::dsp::filter::svf::{SvfCoeff, SvfCoeffSimd, SvfStateSimd};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::delay::DelayBuilder;
use kira::effect::distortion::{DistortionBuilder, DistortionKind};
use kira::effect::eq_filter::{EqFilterBuilder, EqFilterKind};
use kira::effect::{EffectBuilder, filter::FilterBuilder};
use roomtone_dsp::effects::{
    BandShape, Block, Chorus, Compressor, Convolution, Delay, Distortion, Effect, Equaliser,
    FrequencyShifter, ImpulseResponse, MAX_CHANNELS, Pass, PitchShifter, ResonantFilter,
    RingModulator,
};
use roomtone_dsp::{BLOCK, Layout, Plane};

const RATE: u32 = 48_000;
const BLOCKS: usize = 256;

/// Copies in a block of input, and processes it.
type Job = Box<dyn FnMut()>;

fn main() {
    let hertz = (RATE as f32).recip();
    println!(
        "| ns a stereo frame | Roomtone | kira | Firewheel | Times as fast |\n|---|---|---|---|---|"
    );
    row(
        "Filter",
        ours(ResonantFilter::new(Pass::Low, 1_000.0)),
        Some(kira(FilterBuilder::new().cutoff(1_000.0))),
        Some(firewheel_svf(SvfCoeff::lowpass_ord2(1_000.0, 0.7, hertz))),
    );
    row(
        "EQ band",
        ours(Equaliser::new(BandShape::Bell, 1_000.0, 6.0)),
        Some(kira(EqFilterBuilder::new(EqFilterKind::Bell, 1_000.0, 6.0, 0.7))),
        Some(firewheel_svf(SvfCoeff::bell(1_000.0, 0.7, 2.0, hertz))),
    );
    let compressor = CompressorBuilder::new().threshold(-18.0).ratio(4.0);
    row("Compressor", ours(Compressor::default()), Some(kira(compressor)), None);
    let distortion = DistortionBuilder::new().kind(DistortionKind::SoftClip).drive(18.0);
    row("Distortion", ours(Distortion::default()), Some(kira(distortion)), None);
    let delay = DelayBuilder::new().delay_time(Duration::from_millis(250));
    row("Delay", ours(Delay::default()), Some(kira(delay)), None);
    for seconds in [0.1, 1.0, 4.0] {
        let taps = noise((seconds * RATE as f32) as usize);
        let effect = Convolution::new(ImpulseResponse::new(RATE, 1, &taps).unwrap());
        let name = format!("Convolution with {seconds} s");
        row(&name, ours(effect), None, Some(firewheel_convolution(&taps)));
    }
    row("Chorus", ours(Chorus::default()), None, None);
    row("Flanger", ours(Chorus::flanger()), None, None);
    row("Ring modulator", ours(RingModulator::default()), None, None);
    row("Frequency shifter", ours(FrequencyShifter::default().shift(100.0)), None, None);
    row("Pitch shifter", ours(PitchShifter::default().semitones(5.0)), None, None);
}

/// The jobs take turns, and each keeps its fastest run.
fn row(name: &str, ours: Job, kira: Option<Job>, firewheel: Option<Job>) {
    let mut jobs = [Some(ours), kira, firewheel];
    let mut times = [f64::INFINITY; 3];
    for _ in 0..25 {
        for (job, time) in jobs.iter_mut().zip(&mut times) {
            let Some(job) = job else { continue };
            let started = Instant::now();
            (0..BLOCKS).for_each(|_| job());
            *time = time.min(started.elapsed().as_nanos() as f64 / (BLOCKS * BLOCK) as f64);
        }
    }
    let [ours, kira, firewheel] = times;
    let cells = [ours, kira, firewheel, kira.min(firewheel) / ours];
    let cells = cells.map(|it| if it.is_finite() { format!("{it:.2}") } else { String::new() });
    println!("| {name} | {} |", cells.join(" | "));
}

fn noise(count: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(|_| random.f32() - 0.5).collect()
}

fn input() -> [Plane; 2] {
    noise(2 * BLOCK).as_chunks().0.try_into().unwrap()
}

fn ours(mut effect: impl Effect) -> Job {
    effect.prepare(RATE, 2);
    let values = Vec::from_iter(effect.parameters().iter().map(|it| it.initial));
    let (input, level, mut planes, mut now) =
        (input(), Level::new(), [[0.0; BLOCK]; MAX_CHANNELS], 0);
    Box::new(move || {
        planes[..2].copy_from_slice(&input);
        effect.process(&mut Block {
            level,
            layout: Layout::Stereo,
            rate: RATE,
            now,
            frames: BLOCK,
            planes: black_box(&mut planes),
            active: 0b11,
            metered: 0b11,
            sends: 0,
            key: None,
            parameters: [&values; 2],
            period: BLOCK,
            elapsed: 0,
        });
        now += BLOCK as u64;
    })
}

fn kira(builder: impl EffectBuilder) -> Job {
    let (mut effect, info) = (builder.build().0, kira::info::MockInfoBuilder::new().build());
    effect.init(RATE, BLOCK);
    let [left, right] = input();
    let input: [_; BLOCK] = std::array::from_fn(|it| kira::Frame::new(left[it], right[it]));
    Box::new(move || {
        let mut frames = input;
        effect.on_start_processing();
        effect.process(black_box(&mut frames), f64::from(RATE).recip(), &info);
    })
}

/// The loop of Firewheel's SVF node while its parameters are still.
fn firewheel_svf(coefficients: SvfCoeff) -> Job {
    let (coefficients, input) = (SvfCoeffSimd::<2>::splat(coefficients), input());
    let (mut state, mut output) = (SvfStateSimd::default(), input);
    Box::new(move || {
        let ([left, right], mut local) = (black_box(&input), state);
        for frame in 0..BLOCK {
            [output[0][frame], output[1][frame]] =
                local.process([left[frame], right[frame]], &coefficients);
        }
        state = local;
        black_box(&output);
    })
}

/// With the node's default partition.
fn firewheel_convolution(taps: &[f32]) -> Job {
    let (mut convolvers, input) = ([(); 2].map(|()| FFTConvolver::default()), input());
    convolvers.iter_mut().for_each(|it| it.init(1_024, taps).unwrap());
    Box::new(move || {
        for (convolver, input) in convolvers.iter_mut().zip(&input) {
            convolver.process(input, black_box(&mut [0.0; BLOCK])).unwrap();
        }
    })
}
