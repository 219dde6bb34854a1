//! Arena files.

#![no_main]

// The bake keeps it private, and reaches it only through a folder of archives.
#[path = "../../../crates/bake/src/paks/arenas.rs"]
mod arenas;

use roomtone_fuzz::{saved_otherwise, seed};

const SEED: &str = "// One\n{\nmap \"keep\" longname \"A b\"\n}\n/* two */ { MAP café }\n";

libfuzzer_sys::fuzz_target!(init: seed("arenas", SEED), |file: &[u8]| {
    let maps = arenas::maps(file);
    let written = String::from_iter(maps.iter().map(|name| format!("{{ map \"{name}\" }}")));
    assert_eq!(arenas::maps(written.as_bytes()), maps);
    for file in saved_otherwise(file) {
        // A line break within a string is kept as it was saved.
        let found = arenas::maps(&file).into_iter().map(|name| name.replace('\r', ""));
        assert_eq!(Vec::from_iter(found), maps);
    }
});
