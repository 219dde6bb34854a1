//! Zones as text.

#![no_main]

use roomtone_fuzz::{assert_printable, saved_otherwise, zones};
use roomtone_zones::{Zone, Zones};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let compiled = Zones::compile(file);
    match &compiled {
        Ok(read) => zones::check(read),
        Err(error) => assert_printable(&error.draw("file".as_ref())),
    }
    // A line break within a string is kept as it was saved.
    let is_broken = |zone: &Zone| zone.name.as_bytes().contains(&b'\n');
    if compiled.as_ref().is_ok_and(|it| it.zones().iter().any(is_broken)) {
        return;
    }
    let outcome = |compiled: Result<Zones, _>| compiled.map(|it| it.to_azb()).ok();
    let expected = outcome(compiled);
    for file in saved_otherwise(file) {
        assert_eq!(outcome(Zones::compile(&file)), expected);
    }
});
