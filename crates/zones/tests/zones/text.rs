//! The corners of the text form that the fixtures leave out.

use roomtone_zones::{Bounds, Zones};

use crate::support::{compile, dump};

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, line: usize, cause: &str) {
    let error = Zones::compile(text.as_ref()).unwrap_err();
    assert_eq!(error.line(), Some(line), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

/// A valid zone, with these settings from its second line on.
fn zone_with(settings: &str) -> String {
    format!("zone a {{ bounds 0 0 0 1 1 1\n{settings}\n}}")
}

#[test]
fn draws_the_cause_the_file_and_the_line() {
    let error = Zones::compile(zone_with("  wetHF 0,5 # damp").as_bytes()).unwrap_err();
    let expected = "\
`wetHF` needs a number from 0 to 1, not `0,5`
 --> maps/keep.audiozones:2:9
  |
2 |   wetHF 0,5 # damp
  |         ^^^
  |
  = help: no comma is allowed: put spaces between numbers, and a point before decimals";
    assert_eq!(error.draw("maps/keep.audiozones".as_ref()), expected);
}

#[test]
fn a_mistake_in_a_huge_line_is_drawn_briefly() {
    for text in ["x".repeat(500_000), " ".repeat(500_000) + "x", "x ".repeat(250_000)] {
        let drawn = Zones::compile(text.as_bytes()).unwrap_err().draw("file".as_ref());
        assert!(drawn.len() < 1000, "{} bytes", drawn.len());
    }
}

#[test]
fn counts_lines_alike_however_they_end_and_are_encoded() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "/* one\ntwo */ zone \"th\nree\" { # é\n\nwrong }".replace('\n', end);
        assert_refused(&text, 5, "`wrong`");
        let wide = format!("\u{feff}{text}");
        let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_refused(wide, 5, "`wrong`");
    }
}

#[test]
fn parentheses_count_only_round_a_point() {
    for corners in
        ["bounds (1 2 3)(4 5 6)", "min (1 2 3)max ( 4 5 \"6\" /**/ )", "bounds 1 2 3 (4 5 6)"]
    {
        let zones = compile(&format!("zone (a)b {{ {corners}}}"));
        let zone = &zones.zones()[0];
        assert_eq!(zone.name.to_string(), "(a)b");
        assert_eq!(zone.bounds, Bounds::new([1.0, 2.0, 3.0], [4.0, 5.0, 6.0]));
    }
    assert_refused(zone_with("mins (0 0\n0"), 2, "parenthesis");
    assert_refused(zone_with("bounds (0 0 0 1 1 1)"), 2, "parenthesis");
    assert_refused(zone_with("mins (0 0)"), 2, "not `)`");
    assert_refused(zone_with("mins 0 0 0)"), 2, "not `0)`");
    assert_refused(zone_with("wetHF (1)"), 2, "not `(1)`");
}

#[test]
fn numbers_are_decimal_and_finite() {
    for number in ["inf", "-Infinity", "nan", "1e39", "0x10", "1f", "1e", ".", "1_0", "--1"] {
        assert_refused(zone_with(&format!("mins 0 0 {number}")), 2, number);
        assert_refused(zone_with(&format!("wetHF {number}")), 2, number);
    }
    for number in ["1.0", "1e1", "2147483648", "-2147483649", "+"] {
        assert_refused(zone_with(&format!("priority {number}")), 2, "whole number");
    }
}

#[test]
fn negative_zero_is_in_range_and_keeps_its_sign() {
    let zones = compile(&zone_with("reverbGain -0 transition -0"));
    let read = Zones::from_azb(&zones.to_azb()).unwrap();
    assert!(dump(&read).contains("transition 0 reverbGain -0 "));
}

#[test]
fn blames_the_last_setting_of_those_that_clash() {
    assert_refused(zone_with("mins 0 0 0\nmaxs 1 0 1\npriority 1"), 3, "flat");
    let portal = "portal a { minBlend 0.3\nmaxBlend 0.2\nbounds 0 0 0 0 0 0 }";
    assert_refused(zone_with(portal), 3, "above maxBlend");
}

#[test]
fn the_header_comes_first_or_not_at_all() {
    assert_refused(zone_with("") + "\naudiozones 1", 4, "expected `zone`");
    assert_refused("audiozones 1\naudiozones 1", 2, "expected `zone`");
    assert_refused("\naudiozones\n", 2, "needs a version");
}

#[test]
fn names_the_likely_slip() {
    assert_refused(zone_with("zone b {"), 2, "`}` missing");
    assert_refused(zone_with("priority = 1"), 2, "no `=`");
    assert_refused(zone_with("wetHF \"0,5\""), 2, "comma");
    assert_refused("zone “a b c” {", 1, "quote");
    assert_refused("zone a b {", 1, "double quotes");
    assert_refused("zone 'a b' {", 1, "quote");
    assert_refused("zone \"a {}\nzone \"b\" {}", 2, "closing quote");
    assert_refused(zone_with("\u{3000}priority 1"), 2, "Unicode space");
    assert_refused(zone_with("") + "\u{feff}zone", 3, "byte-order mark");
    assert_refused("\u{1b}[31mzone", 1, "control character");
    assert_refused(b"z\0o\0n\0e\0", 1, "UTF-16");
    assert_refused(b"zone a {\n\xa0bounds", 2, "UTF-8");
}
