//! The parts of the audit that the expected files leave out.

use roomtone_zones::Zones;
use roomtone_zones::audit::{Audit, Samples, WarningCode};

use crate::support::{compile, fixture};

fn message(fixture_name: &str, code: WarningCode) -> String {
    let zones = Zones::load(fixture(&format!("valid/{fixture_name}.azb"))).unwrap();
    let mut warnings = Audit::new(&zones, Samples::default()).warnings.into_iter();
    warnings.find(|warning| warning.code == code).unwrap().message
}

#[test]
fn warnings_name_the_zones_concerned() {
    use WarningCode::*;
    for (file, code, ending) in [
        ("warn-self-and-one-way", SelfPortal, "see `chute` (zone 0)"),
        ("warn-self-and-one-way", OneWayPortal, "see `chute` (zone 0) to `hopper` (zone 1)"),
        ("warn-equal-priority", EqualPriority, "`stall` (zone 1) with `stall2` (zone 2)"),
        ("warn-generated-no-portals", NoPortals, "see `cell-a` (zone 0), `cell-b` (zone 1)"),
        ("warn-spanning", SpanningZone, "see `moor` (zone 0)"),
        ("warn-spanning", MapScaleLookups, "see `moor` (zone 0)"),
        ("warn-zone-limit", WeakMaterials, "`3` (zone 3) and 1020 more"),
    ] {
        let message = message(file, code);
        assert!(message.ends_with(ending), "{message}");
    }
}

#[test]
fn a_name_cannot_break_a_warning_over_lines() {
    let zones = compile("zone \"a\\nb\rc\" { bounds 0 0 0 1 1 1 }");
    let warning = Audit::new(&zones, Samples::default()).warnings[0].to_string();
    assert!(warning.ends_with(r"`a\nb\rc` (zone 0)"), "{warning}");
}

#[test]
fn a_partial_grid_fills_x_then_y_then_z() {
    let zones = compile("zone floor { bounds 0 0 0 3 3 1 } zone post { bounds 0 0 1 2 1 3 }");
    // Nine points cover the floor, and only the next two of the 27 are in the post.
    for (samples, hits) in [(9, 9), (11, 11), (18, 11), (27, 13)] {
        let profile = Audit::new(&zones, Samples::new(samples).unwrap()).profile;
        assert_eq!((profile.samples, profile.hits), (samples, hits));
    }
}

#[test]
fn samples_number_from_one_to_a_million() {
    for (text, valid) in
        [("0", false), ("1", true), ("1000000", true), ("1000001", false), ("-1", false)]
    {
        assert_eq!(text.parse::<Samples>().is_ok(), valid, "{text}");
    }
}

#[test]
fn numbers_round_ties_to_even_and_keep_negative_zero() {
    let zones = compile("zone a { bounds -0 0.0625 0.1875 1 1 1 }");
    let text = Audit::new(&zones, Samples::default()).text("a".as_ref()).to_string();
    assert!(text.contains("bounds -0.000 0.062 0.188 ->"), "{text}");
}

#[test]
fn volumes_that_overflow_give_no_nan() {
    let zones = compile(
        "zone a { bounds -3e38 0 0 3e38 1 1 } zone b { bounds 0 0 -3e38 1e-30 1e-30 3e38 }",
    );
    let text = Audit::new(&zones, Samples::default()).text("a".as_ref()).to_string();
    assert!(!text.contains("NaN"), "{text}");
}

#[test]
fn measured_fidelity_stands_in_for_the_guesses_and_their_penalty() {
    use WarningCode::*;
    let guesses = [SpanningZone, MapScaleLookups, LowCoverage];
    for (file, penalty) in [("warn-spanning", 0.20), ("warn-low-coverage", 0.0)] {
        let zones = Zones::load(fixture(&format!("valid/{file}.azb"))).unwrap();
        let codes = |audit: &Audit| {
            let codes = audit.warnings.iter().map(|warning| warning.code);
            Vec::from_iter(codes.filter(|code| guesses.contains(code) || *code == PoorFidelity))
        };
        let blind = Audit::new(&zones, Samples::default());
        let [good, poor] =
            [10.0, 10.1].map(|it| Audit::with_fidelity(&zones, Samples::default(), it));
        assert!(!codes(&blind).is_empty() && !codes(&blind).contains(&PoorFidelity));
        assert_eq!((codes(&good), codes(&poor)), (vec![], vec![PoorFidelity]));
        assert!((blind.anomaly - good.anomaly - penalty).abs() < 1e-9);
        assert!((poor.anomaly - good.anomaly - 0.20).abs() < 1e-9);
    }
}
