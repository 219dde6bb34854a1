//! Reads head-related impulse responses from SOFA (AES69) files.

mod container;
mod geometry;

use std::path::Path;

use glam::Vec3;
use roomtone_files::ReadError;
use roomtone_mixer::binaural::EarFilters;

use self::container::Container;
use super::design::{Measurement, design};
use super::error::Cause;

/// In bytes, for the file and for each of its arrays once decompressed.
const LARGEST_SIZE: u64 = 256 << 20;
const TOO_LARGE: Cause = Cause::TooLarge { mebibytes: LARGEST_SIZE >> 20 };
const MOST_MEASUREMENTS: usize = 250_000;
const LOWEST_RATE: f32 = 8_000.0;
const HIGHEST_RATE: f32 = 768_000.0;

/// The longest plausible interaural time difference, in seconds. A human head gives about 0.7 ms.
const LONGEST_ITD: f32 = 0.002;

pub(super) fn filters_from_file(path: &Path) -> Result<EarFilters, Cause> {
    let bytes = roomtone_files::read(path, LARGEST_SIZE).map_err(|error| match error {
        ReadError::Io { cause, .. } => Cause::Io(cause),
        ReadError::TooLarge { .. } => TOO_LARGE,
    })?;
    filters_from_bytes(&bytes)
}

pub(super) fn filters_from_bytes(bytes: &[u8]) -> Result<EarFilters, Cause> {
    let set = MeasuredSet::read(bytes)?;
    Ok(design(&set.measurements()?, set.rate)?)
}

/// What a file holds for each of its measurements.
struct MeasuredSet {
    rate: f32,
    offsets: Vec<Vec3>,
    /// Both receivers' responses to each source in turn.
    responses: Vec<f32>,
    /// Samples to add before each receiver's response.
    delays: Vec<[f32; 2]>,
}

impl MeasuredSet {
    fn read(bytes: &[u8]) -> Result<Self, Cause> {
        if bytes.len() as u64 > LARGEST_SIZE {
            return Err(TOO_LARGE);
        }
        let file = Container::open(bytes)?;
        if file.attribute("Conventions")?.as_deref() != Some("SOFA") {
            return Err(Cause::NotSofa);
        }
        if let Some(other) = file.attribute("DataType")?.filter(|kind| kind != "FIR") {
            return Err(Cause::NotImpulseResponses(other));
        }
        let responses = file.required("Data.IR")?;
        let [count @ (1..), 2, (1..)] = responses.shape[..] else {
            return Err(responses.wrong_shape("[measurements, 2 ears, samples]"));
        };
        if count > MOST_MEASUREMENTS {
            return Err(Cause::TooMany { count, limit: MOST_MEASUREMENTS });
        }
        let delays = match file.optional("Data.Delay")? {
            Some(delays) => delays.rows(count, "[1 or measurements, 2 ears]")?,
            None => vec![[0.0; 2]; count],
        };
        Ok(Self {
            rate: rate(&file, count)?,
            offsets: geometry::source_offsets(&file, count)?,
            responses: responses.values,
            delays,
        })
    }

    /// The measurements, less the silent ones with which some sets pad their grid.
    fn measurements(&self) -> Result<Vec<Measurement<'_>>, Cause> {
        let pairs = self.responses.chunks(self.responses.len() / self.offsets.len());
        let mut measurements = Vec::new();
        for ((pair, offset), [left_delay, right_delay]) in
            pairs.zip(&self.offsets).zip(&self.delays)
        {
            let itd = (right_delay - left_delay) / self.rate;
            if itd.abs() > LONGEST_ITD {
                return Err(Cause::Delay { milliseconds: 1000.0 * itd.abs() });
            }
            if pair.iter().any(|&sample| sample != 0.0) {
                measurements.push(Measurement {
                    direction: offset.normalize(),
                    distance: offset.length(),
                    ears: pair.split_at(pair.len() / 2).into(),
                    itd,
                });
            }
        }
        for (side, sign) in [("left", 1.0), ("right", -1.0)] {
            // At least about 15° off the middle.
            if !measurements.iter().any(|measured| sign * measured.direction.y > 0.25) {
                return Err(Cause::OneSided(side));
            }
        }
        put_left_ear_first(&mut measurements);
        Ok(measurements)
    }
}

fn rate(file: &Container, count: usize) -> Result<f32, Cause> {
    let rates = file.required("Data.SamplingRate")?.rows(count, "[1 or measurements]")?;
    let [first] = rates[0];
    let is_wrong =
        |&[rate]: &[f32; 1]| rate != first || !(LOWEST_RATE..=HIGHEST_RATE).contains(&rate);
    match rates.into_iter().find(is_wrong) {
        Some([found]) => Err(Cause::Rate { found, lowest: LOWEST_RATE, highest: HIGHEST_RATE }),
        None => Ok(first),
    }
}

/// The first receiver is normally the left ear, but need not be. The sound settles it more surely
/// than a sign in ReceiverPosition: each ear is the louder for sources on its own side.
fn put_left_ear_first(measurements: &mut [Measurement]) {
    let energy = |ear: &[f32]| ear.iter().map(|&tap| f64::from(tap).powi(2)).sum::<f64>();
    let (mut near, mut far) = (0.0, 0.0);
    for measurement in &*measurements {
        let leftwards = f64::from(measurement.direction.y);
        let own_side = usize::from(leftwards < 0.0);
        near += leftwards.abs() * energy(measurement.ears[own_side]);
        far += leftwards.abs() * energy(measurement.ears[1 - own_side]);
    }
    // The margin leaves alone a set whose ears differ only in time.
    if far > 1.25 * near {
        for measurement in measurements {
            measurement.ears.reverse();
            measurement.itd = -measurement.itd;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPHERE: &[u8] = include_bytes!("../../../tests/fixtures/hrtf/sphere.sofa");

    #[test]
    fn a_set_with_only_one_side_is_refused() {
        let mut set = MeasuredSet::read(SPHERE).unwrap();
        set.offsets.iter_mut().for_each(|offset| offset.y = offset.y.abs());
        let message = set.measurements().err().unwrap().to_string();
        assert!(message.contains("no sound measured from the right"), "{message}");
    }

    #[test]
    fn a_delay_too_long_for_a_head_is_refused() {
        let mut set = MeasuredSet::read(SPHERE).unwrap();
        set.delays[7] = [0.0, 441.0];
        let message = set.measurements().err().unwrap().to_string();
        assert!(message.contains("10 ms apart"), "{message}");
    }

    #[test]
    fn damage_anywhere_causes_no_panic() {
        let mut refused = 0;
        for start in (0..SPHERE.len()).step_by(53) {
            let mut bytes = SPHERE.to_vec();
            bytes[start] ^= 0xA5;
            let set = MeasuredSet::read(&bytes);
            refused += usize::from(!set.is_ok_and(|set| set.measurements().is_ok()));
        }
        assert!(refused > 10);
    }
}
