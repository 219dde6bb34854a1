//! The offset between two copies of a track.

use realfft::RealFftPlanner;

use crate::{Checked, Error};

/// Frames of each copy that are compared: 11.9 s.
const EXCERPT: usize = 1 << 19;
/// Copies that are less alike than this are not of one recording.
const ALIKE: f64 = 0.9;
/// Copies that are this alike as they stand need no search.
const SAME: f64 = 0.999_99;

/// By how many frames the sound comes later in `copy` than in `reference`, if they are alike.
pub fn offset(reference: &Checked, copy: &Checked) -> Result<Option<i64>, Error> {
    let Some((one, other)) = reference.survey.sound.zip(copy.survey.sound) else {
        return Ok(None);
    };
    let first = one.0.min(other.0).saturating_sub(1_024);
    let (one, other) = (excerpt(reference, first)?, excerpt(copy, first)?);
    let unmoved = likeness(&one, &other, 0);
    if unmoved >= SAME {
        return Ok(Some(0));
    }
    // Bursts leave holes, which can pull the peak a little to one side.
    let peak = strongest_lag(&one, &other);
    let near = (peak - 2..=peak + 2).map(|lag| (likeness(&one, &other, lag), lag));
    let best = near.chain([(unmoved, 0)]).max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(best.filter(|best| best.0 >= ALIKE).map(|best| best.1))
}

/// Both channels together, with NaN for what is unknown.
fn excerpt(copy: &Checked, first: u64) -> Result<Vec<f32>, Error> {
    let length = copy.track.frames().saturating_sub(first).min(EXCERPT as u64);
    let mut frames = vec![[0; 2]; length as usize];
    copy.track.read(first as i64, &mut frames)?;
    let mut sums = Vec::from_iter(frames.iter().map(|it| f32::from(it[0]) + f32::from(it[1])));
    let clamp = |frame: u64| frame.saturating_sub(first).min(length) as usize;
    for burst in copy.bursts() {
        sums[clamp(burst.start)..clamp(burst.end)].fill(f32::NAN);
    }
    Ok(sums)
}

/// The normalised cross-correlation, over the frames that sound in both when `other` is `lag` frames late.
/// It is 0 if those hold little of the sound.
fn likeness(one: &[f32], other: &[f32], lag: i64) -> f64 {
    let skipping = |lag: i64| lag.max(0) as usize;
    let pairs = one.iter().skip(skipping(-lag)).zip(other.iter().skip(skipping(lag)));
    let (mut shared, mut energies) = (0.0, [0.0; 2]);
    for (a, b) in pairs.map(|(&a, &b)| (f64::from(a), f64::from(b))) {
        // A rip that was cut short may have been padded with zeros.
        if (a * b).abs() > 0.0 {
            shared += a * b;
            energies = [energies[0] + a * a, energies[1] + b * b];
        }
    }
    let whole = |all: &[f32]| all.iter().map(|&it| f64::from(it * it).max(0.0)).sum::<f64>();
    let overlap = (energies[0] * energies[1]).sqrt();
    if overlap > 0.1 * whole(one).min(whole(other)) { shared / overlap } else { 0.0 }
}

fn strongest_lag(one: &[f32], other: &[f32]) -> i64 {
    const FITS: &str = "the buffers are the plan's own";
    let length = (one.len() + other.len()).next_power_of_two().max(2);
    let mut planner = RealFftPlanner::<f32>::new();
    let forward = planner.plan_fft_forward(length);
    let [one, mut other] = [one, other].map(|samples| {
        let (mut padded, mut spectrum) = (forward.make_input_vec(), forward.make_output_vec());
        for (slot, &sample) in padded.iter_mut().zip(samples).filter(|it| !it.1.is_nan()) {
            *slot = sample / 65_536.0;
        }
        forward.process(&mut padded, &mut spectrum).expect(FITS);
        spectrum
    });
    for (bin, against) in other.iter_mut().zip(one) {
        *bin *= against.conj();
    }
    let mut correlation = vec![0.0; length];
    planner.plan_fft_inverse(length).process(&mut other, &mut correlation).expect(FITS);
    let peak = (0..length).max_by(|&a, &b| correlation[a].total_cmp(&correlation[b])).unwrap_or(0);
    peak as i64 - if peak > length / 2 { length as i64 } else { 0 }
}
