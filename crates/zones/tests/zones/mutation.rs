//! Damaged files: each is refused with a message, or gives zones that are wholly usable.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use roomtone_zones::Zones;
use roomtone_zones::audit::{Audit, Samples};

use crate::support::{dump, files, fixture};

const PIECES: &[&str] = &[
    "",
    "{",
    "}",
    "\"",
    "\\",
    "(",
    ")",
    "/*",
    "*/",
    "#",
    "\r",
    "\n",
    "\t",
    "\0",
    "-",
    "9",
    "e38",
    "e-44",
    " zone ",
    " portal ",
    "\u{feff}",
    "地下",
    "\u{301}",
    "\u{202e}",
    "🎧",
    "\u{1b}[2J",
];

/// Runs the check on small fixtures, each with a few runs of bytes replaced.
fn for_mutants(folders: &[&str], extension: &str, check: impl Fn(&[u8])) {
    let paths = folders.iter().flat_map(|folder| files(&fixture(folder), extension));
    let originals = paths.map(|path| fs::read(path).unwrap());
    let originals: Vec<_> = originals.filter(|file| file.len() < 2000).collect();
    let replacement = prop_oneof![
        vec(any::<u8>(), 0..5),
        any::<f32>().prop_map(|float| float.to_le_bytes().to_vec()),
        (select(PIECES), select(&[1, 1, 1, 150][..])).prop_map(|(piece, n)| piece.repeat(n).into()),
    ];
    let removed = proptest::option::weighted(0.3, 0..40_usize);
    let edits = vec((any::<Index>(), removed, replacement), 1..4);
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(5000)
    });
    let result = runner.run(&(select(originals), edits), |(mut file, edits)| {
        for (place, removed, bytes) in edits {
            let start = place.index(file.len() + 1);
            let end = (start + removed.unwrap_or(bytes.len())).min(file.len());
            file.splice(start..end, bytes);
        }
        check(&file);
        Ok(())
    });
    result.unwrap();
}

fn assert_usable(zones: &Zones) {
    let file = zones.to_azb();
    assert_eq!(Zones::from_azb(&file).unwrap().to_azb(), file);
    assert!(zones.zones().iter().all(|zone| zones.locate(zone.bounds.max).is_some()));
    assert!(dump(zones).lines().count() > zones.zones().len());
    let audit = Audit::new(zones, Samples::new(30).unwrap());
    assert!((0.0..=1.0).contains(&audit.anomaly));
    assert!(audit.text("file".as_ref()).to_string().ends_with('\n'));
}

#[test]
fn damaged_text_compiles_or_is_blamed_on_a_line() {
    for_mutants(&["valid", "invalid", "saved"], "audiozones", |file| match Zones::compile(file) {
        Ok(zones) => assert_usable(&zones),
        Err(error) => {
            let drawn = error.draw("file".as_ref());
            assert!(drawn.contains(&format!("file:{}", error.line().unwrap())), "{drawn}");
            assert!(!drawn.contains(|c: char| c.is_control() && c != '\n'), "{drawn:?}");
        }
    });
}

#[test]
fn a_damaged_sidecar_is_read_or_refused_in_one_line() {
    for_mutants(&["valid", "legacy"], "azb", |file| match Zones::from_azb(file) {
        Ok(zones) => assert_usable(&zones),
        Err(error) => assert_eq!(error.to_string().lines().count(), 1),
    });
}
