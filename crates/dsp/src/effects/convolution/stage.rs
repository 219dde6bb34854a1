//! Uniformly partitioned overlap-save convolution, for one stretch of an impulse response.
//!
//! A stage whose partitions have P frames takes the response from frame P on. So its output is not
//! needed until a whole partition of input has come.

use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

/// What all the channels of a stage share.
pub struct Stage {
    /// The frames in a partition.
    pub size: usize,
    partitions: usize,
    /// For each channel of the response, the spectrum of each partition. A spectrum is its real parts
    /// and then its imaginary parts, and the Nyquist bin takes the place of the first of those.
    responses: Vec<Vec<f32>>,
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    time: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

/// One channel's state in a stage.
pub struct Channel {
    /// The last whole partition of input, and then the one that is coming in.
    pub input: Vec<f32>,
    /// What the stage adds to the latter.
    pub output: Vec<f32>,
    /// The spectra of past input: the frequency-domain delay line.
    history: Vec<f32>,
    /// The spectrum of the next output, so far.
    sum: Vec<f32>,
}

impl Stage {
    /// Takes the frames of `responses` from `size` up to `end`, if there are any.
    pub fn new(responses: &[Vec<f32>], size: usize, end: usize) -> Option<Self> {
        let end = Some(end.min(responses[0].len())).filter(|&end| end > size)?;
        let mut planner = RealFftPlanner::new();
        let (forward, inverse) =
            (planner.plan_fft_forward(2 * size), planner.plan_fft_inverse(2 * size));
        let mut stage = Self {
            size,
            partitions: (end - size).div_ceil(size),
            responses: Vec::new(),
            time: forward.make_input_vec(),
            bins: forward.make_output_vec(),
            scratch: vec![
                Complex32::ZERO;
                forward.get_scratch_len().max(inverse.get_scratch_len())
            ],
            forward,
            inverse,
        };
        for response in responses {
            let mut spectra = vec![0.0; 2 * size * stage.partitions];
            for (part, spectrum) in
                response[size..end].chunks(size).zip(spectra.chunks_mut(2 * size))
            {
                stage.time.fill(0.0);
                // The transforms leave out their scale.
                stage.time.iter_mut().zip(part).for_each(|(out, it)| *out = it / (2 * size) as f32);
                stage.transform(spectrum);
            }
            stage.responses.push(spectra);
        }
        Some(stage)
    }

    pub fn channel(&self) -> Channel {
        let silence = |partitions: usize| vec![0.0; partitions * self.size];
        Channel {
            input: silence(2),
            output: silence(1),
            history: silence(2 * self.partitions),
            sum: silence(2),
        }
    }

    #[inline(always)]
    fn transform(&mut self, spectrum: &mut [f32]) {
        _ = self.forward.process_with_scratch(&mut self.time, &mut self.bins, &mut self.scratch);
        let (real, imaginary) = spectrum.split_at_mut(self.size);
        for ((real, imaginary), bin) in real.iter_mut().zip(&mut *imaginary).zip(&self.bins) {
            (*real, *imaginary) = (bin.re, bin.im);
        }
        imaginary[0] = self.bins[self.size].re;
    }

    /// Does the work that is due once `chunk` more frames have brought a channel's input to `frames`.
    ///
    /// The products of older input are spread over the whole partition, which keeps the worst
    /// callback near the mean.
    #[inline(always)]
    pub fn advance(&mut self, channel: &mut Channel, number: usize, frames: u64, chunk: usize) {
        let (size, partitions) = (self.size, self.partitions);
        let newest = ((frames - 1) / size as u64 % partitions as u64) as usize;
        let filled = (frames - 1) as usize % size + 1;
        let spectrum = |index: usize| 2 * size * index..2 * size * (index + 1);
        if filled == size {
            self.time.copy_from_slice(&channel.input);
            channel.input.copy_within(size.., 0);
            self.transform(&mut channel.history[spectrum(newest)]);
        }
        // From the oldest, so that the newest comes last.
        let response = &self.responses[number % self.responses.len()];
        for done in partitions * (filled - chunk) / size..partitions * filled / size {
            let age = partitions - 1 - done;
            let input = &channel.history[spectrum((newest + partitions - age) % partitions)];
            multiply_add(input, &response[spectrum(age)], &mut channel.sum);
        }
        if filled == size {
            let (real, imaginary) = channel.sum.split_at(size);
            for ((bin, &real), &imaginary) in self.bins.iter_mut().zip(real).zip(imaginary) {
                *bin = Complex32::new(real, imaginary);
            }
            (self.bins[0], self.bins[size]) = (real[0].into(), imaginary[0].into());
            _ = self.inverse.process_with_scratch(
                &mut self.bins,
                &mut self.time,
                &mut self.scratch,
            );
            channel.output.copy_from_slice(&self.time[size..]);
            channel.sum.fill(0.0);
        }
    }
}

/// Adds the product of two spectra to a third.
#[inline(always)]
fn multiply_add(one: &[f32], other: &[f32], sum: &mut [f32]) {
    let size = sum.len() / 2;
    let ((a, b), (c, d)) = (one[..2 * size].split_at(size), other[..2 * size].split_at(size));
    let (real, imaginary) = sum[..2 * size].split_at_mut(size);
    let ends = (real[0] + a[0] * c[0], imaginary[0] + b[0] * d[0]);
    for bin in 0..size {
        real[bin] += a[bin] * c[bin] - b[bin] * d[bin];
        imaginary[bin] += a[bin] * d[bin] + b[bin] * c[bin];
    }
    (real[0], imaginary[0]) = ends;
}
