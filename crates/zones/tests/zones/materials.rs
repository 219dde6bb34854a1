//! Material maps.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roomtone_zones::{Flag, Flags, Material, MaterialMap, Preset, Rule};
use wildmatch::WildMatch;

const RULES: &str = "\
# The keep
textures/keep/*  Stone // all of it

rug soft weight .5 preset small_room#and no more
\"sky box\" sky outdoors ENVIRONMENT outdoors flag water weight 64
";

fn parse(text: &str) -> MaterialMap {
    MaterialMap::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn each_line_is_a_rule() {
    let plain = |line, pattern: &str, material| {
        let (pattern, flags) = (pattern.to_owned(), Flags::default());
        Rule { line, pattern, material, preset: None, flags, weight: 4.0 }
    };
    let rug =
        Rule { preset: Some(Preset::SmallRoom), weight: 0.5, ..plain(4, "rug", Material::Soft) };
    let mut sky =
        Rule { preset: Some(Preset::Outdoors), weight: 64.0, ..plain(5, "sky box", Material::Sky) };
    sky.flags.set(Flag::Outdoor, true);
    sky.flags.set(Flag::Underwater, true);
    assert_eq!(parse(RULES).rules(), [plain(2, "textures/keep/*", Material::Stone), rug, sky]);
}

#[test]
fn a_map_is_the_same_however_it_was_saved() {
    for saved in
        [RULES.replace('\n', "\r\n"), RULES.replace('\n', "\r"), format!("\u{feff}{RULES}")]
    {
        assert_eq!(parse(saved.trim_end()), parse(RULES));
    }
    let wide = Vec::from_iter(format!("\u{feff}{RULES}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(MaterialMap::parse(&wide).unwrap(), parse(RULES));
    for empty in ["", "\n", "// nothing yet"] {
        assert_eq!(parse(empty), MaterialMap::default());
    }
}

#[test]
fn a_wildcard_matches_the_whole_name_and_any_other_pattern_a_part() {
    for (pattern, expected) in [
        ("floor", true),
        (r"KEEP\Floor", true),
        ("*floor*", true),
        ("*floor", false),
        ("floor*", false),
        ("textures/*_2", true),
        ("textures/keep/floor_?", true),
        ("textures/keep/floor_2?", false),
        ("floor_[0-9]", false),
    ] {
        let map = parse(&format!("{pattern} stone"));
        let found = map.matching(r"Textures\keep/FLOOR_2").count();
        assert_eq!(found, usize::from(expected), "{pattern}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn among_many_rules_each_that_matches_is_found_once_and_in_order(
        patterns in vec("[abé*?]{1,5}", 1..40),
        name in "[abé]{0,8}",
    ) {
        let map = parse(&String::from_iter(patterns.iter().map(|it| format!("{it} stone\n"))));
        let matches = |rule: &&Rule| match rule.pattern.contains(['*', '?']) {
            true => WildMatch::new(&rule.pattern).matches(&name),
            false => name.contains(&rule.pattern),
        };
        let expected = Vec::from_iter(map.rules().iter().filter(matches));
        prop_assert_eq!(Vec::from_iter(map.matching(&name)), expected);
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (rule, cause) in [
        ("rug", "`rug` needs a material"),
        ("rug\u{a0}soft", "no-break space"),
        ("rug wool", "`wool` is not a material"),
        ("rug = soft", "no `=`"),
        ("rug soft loud", "`loud` is not a rule property"),
        ("rug soft preset", "`preset` needs a preset"),
        ("rug soft weight 0.05", "from 0.1 to 64"),
        ("rug soft weight 1,5", "no comma"),
        ("rug soft weight nan", "from 0.1 to 64"),
        ("\"rug soft", "never closed"),
        ("\"\" soft", "cannot be empty"),
    ] {
        let error =
            MaterialMap::parse(format!("a sky\r\n{rule}\r\nhall \"x\"").as_bytes()).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
