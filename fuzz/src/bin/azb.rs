//! Binary sidecars.

#![no_main]

use roomtone_fuzz::{assert_printable, zones};
use roomtone_zones::Zones;

libfuzzer_sys::fuzz_target!(|file: &[u8]| match Zones::from_azb(file) {
    Ok(read) => zones::check(&read),
    Err(error) => assert_printable(&error.to_string()),
});
