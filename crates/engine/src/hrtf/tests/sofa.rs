//! The fixtures hold a model head, whose nearer ear at the side is 12 dB louder and 600 µs earlier.

use std::fs::{self, File};
use std::path::Path;

use glam::Vec3;

use super::*;
use crate::hrtf::design::{Measurement, design};

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/hrtf");
    fs::read(folder.join(name)).unwrap()
}

#[track_caller]
fn assert_is_model_head(hrtf: &Hrtf, azimuth: f32, elevation: f32) {
    let heard = EarSpectra::at(hrtf, azimuth, elevation);
    let leftwards = azimuth.to_radians().sin() * elevation.to_radians().cos();
    assert_near(heard.ild(AUDIBLE), 12.0 * leftwards, 1.5);
    assert_near(heard.itd(), 600.0 * leftwards, 60.0);
}

/// The spherical fixture with every `old` changed to `new`.
fn with_number(old: f64, new: f64) -> Vec<u8> {
    let mut bytes = fixture("sphere.sofa");
    for start in 0..=bytes.len() - 8 {
        let number = &mut bytes[start..][..8];
        if *number == old.to_le_bytes() {
            number.copy_from_slice(&new.to_le_bytes());
        }
    }
    bytes
}

#[test]
fn a_spherical_grid_with_separate_delays_keeps_its_cues_and_loses_its_colour() {
    let hrtf = Hrtf::from_sofa_bytes(&fixture("sphere.sofa")).unwrap();
    for azimuth in (0..360).step_by(30) {
        for elevation in [-90.0, -30.0, 0.0, 60.0] {
            assert_is_model_head(&hrtf, azimuth as f32, elevation);
        }
    }
    assert_uncoloured(&hrtf);
    assert!(is_symmetric(&hrtf), "its symmetry was missed");
}

#[test]
fn a_head_turned_on_the_horizon_with_its_right_ear_first_fills_the_sphere() {
    let hrtf = Hrtf::from_sofa_bytes(&fixture("turntable.sofa")).unwrap();
    for azimuth in (0..360).step_by(30) {
        assert_is_model_head(&hrtf, azimuth as f32, 0.0);
    }
    assert_is_model_head(&hrtf, 0.0, 90.0);
    assert_is_model_head(&hrtf, 0.0, -90.0);
    assert_uncoloured(&hrtf);
}

#[test]
fn an_asymmetric_head_stays_so_and_the_farthest_sources_are_used() {
    let measurement = |index: usize| {
        let is_far = index % 3 == 1;
        Measurement {
            direction: Vec3::X.rotate_z((index / 3) as f32 * TAU / 12.0),
            distance: if is_far { 2.0 } else { 0.5 },
            ears: if is_far { [&[2e-20], &[1e-20]] } else { [&[1.0], &[1.0]] },
            itd: 100e-6,
        }
    };
    let measurements: Vec<_> = (0..36).map(measurement).collect();
    let hrtf = Hrtf::new(design(&measurements, 8_000.0).unwrap());
    for heard in all_round(&hrtf) {
        assert_near(heard.ild(AUDIBLE), 6.0, 0.2);
        assert_near(heard.itd(), 100.0, 15.0);
    }
    assert!(!is_symmetric(&hrtf));
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let cases = [
        (vec![], "not a SOFA file"),
        (fixture("kemar-cues.tsv"), "not a SOFA file"),
        (fixture("weather.nc"), "not a SOFA file"),
        (fixture("sphere.sofa")[..9_000].to_vec(), "cut off: it has 9000 of"),
        (fixture("spectra.sofa"), "DataType is \"TF\""),
        (fixture("one-microphone.sofa"), "Data.IR has the shape [3, 1, 4]"),
        (fixture("too-many.sofa"), "250001 measurements"),
        (fixture("too-long.sofa"), "limit"),
        (with_number(44_100.0, 44.1), "but holds 44.1"),
        (with_number(-0.8, f64::NAN), "Data.IR holds a value"),
        (with_number(-60.0, 9.97e36), "SourcePosition holds a value"),
        (with_number(1.25, 0.0), "measurement 1 has no direction"),
    ];
    for (bytes, cause) in cases {
        let message = Hrtf::from_sofa_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} lacks {cause:?}");
    }
}

#[test]
fn errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ears.sofa");
    let message = || Hrtf::from_sofa(&path).unwrap_err().to_string();
    assert!(message().starts_with(&format!("{}: ", path.display())));
    File::create(&path).unwrap().set_len(257 << 20).unwrap();
    assert_eq!(message(), format!("{}: larger than the limit of 256 MiB", path.display()));
}
