//! Material maps.

#![no_main]

use roomtone_fuzz::{assert_printable, saved_otherwise, seed};
use roomtone_zones::MaterialMap;

const SEED: &str = r#"# Rugs
textures/keep/*_rug  soft  weight 8
"textures\café wall?"  stone  preset hall  flag outdoor // and a comment
water liquid underwater
"#;

libfuzzer_sys::fuzz_target!(init: seed("rules", SEED), |file: &[u8]| {
    let parsed = MaterialMap::parse(file);
    match &parsed {
        Ok(map) => {
            for rule in map.rules() {
                assert!(map.matching(&rule.pattern).any(|it| it == rule), "{rule:?}");
                assert!((0.1..=64.0).contains(&rule.weight), "{rule:?}");
            }
        }
        Err(error) => assert_printable(&error.draw("file".as_ref())),
    }
    let expected = parsed.map_err(|error| error.line());
    for file in saved_otherwise(file) {
        assert_eq!(MaterialMap::parse(&file).map_err(|error| error.line()), expected);
    }
});
