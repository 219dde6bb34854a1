//! From zones to text and back.

use proptest::collection::vec;
use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use roomtone_zones::limits::{MAX_FILE_BYTES, MAX_PORTALS, MAX_ZONES};
use roomtone_zones::{Bounds, Curve, Flag, Material, Name, Portal, Preset, Zone, Zones};

use crate::support::{compile, files, fixture};

#[track_caller]
fn assert_round_trip(zones: &Zones) -> Vec<u8> {
    let text = zones.decompile().unwrap();
    let again = Zones::compile(&text).unwrap_or_else(|error| panic!("{error}"));
    assert!(again.to_azb() == zones.to_azb());
    text
}

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![
        POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO,
        select(&[0.0, -0.0, 1.0, 0.02, 0.45, 192.0, 100.5, 12e6, f32::MAX, f32::MIN][..]),
        -1.0..2.0_f32,
    ]
}

fn bounds() -> impl Strategy<Value = Bounds> {
    [number(), number(), number(), number(), number(), number()]
        .prop_map(|[a, b, c, x, y, z]| Bounds::new([a, b, c], [x, y, z]))
}

fn name() -> impl Strategy<Value = Name> {
    let awkward = ["a", "0", "-1", "zone", "{", "\"", "\\", "\\n", "\r\n", "//", "/*", "a/", "\t"];
    let awkward = select(awkward.map(|name| name.as_bytes().to_vec()).to_vec());
    prop_oneof![awkward, vec(any::<u8>(), 1..=63)].prop_map(|bytes| Name::new(bytes).unwrap())
}

fn portal() -> impl Strategy<Value = Portal> {
    (0..MAX_ZONES, bounds(), [number(), number(), number(), number()], select(Curve::ALL)).prop_map(
        |(target, bounds, [openness, blend_distance, min_blend, max_blend], curve)| Portal {
            target,
            bounds,
            openness,
            blend_distance,
            min_blend,
            max_blend,
            curve,
        },
    )
}

fn zone() -> impl Strategy<Value = Zone> {
    let solid = bounds().prop_filter("flat", |bounds| !bounds.is_flat());
    let kinds = (select(Preset::ALL), select(Material::ALL), vec(select(Flag::ALL), 0..3));
    let wholes = (0..12_000_u32, any::<i32>());
    (name(), solid, kinds, vec(number(), 6), wholes, vec(portal(), 0..4)).prop_map(
        |(name, bounds, (preset, material, flags), gains, (transition_ms, priority), portals)| {
            let plain = Zone::new(name, bounds);
            let mut zone = Zone { preset, material, transition_ms, priority, portals, ..plain };
            let Zone { reverb_gain, occlusion, direct_lf, direct_hf, wet_lf, wet_hf, .. } =
                &mut zone;
            let fields = [reverb_gain, occlusion, direct_lf, direct_hf, wet_lf, wet_hf];
            fields.into_iter().zip(gains).for_each(|(field, gain)| *field = gain);
            flags.into_iter().for_each(|flag| zone.flags.set(flag, true));
            zone
        },
    )
}

fn for_any_zones(cases: u32, count: usize, check: impl Fn(Vec<Zone>)) {
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    };
    let result = TestRunner::new(ProptestConfig { max_shrink_iters: 50, ..config }).run(
        &vec(zone(), 1..count),
        |mut zones| {
            let count = zones.len();
            zones
                .iter_mut()
                .flat_map(|zone| &mut zone.portals)
                .for_each(|portal| portal.target %= count);
            check(zones);
            Ok(())
        },
    );
    result.unwrap();
}

/// Fills the list with zones that each have every portal that they may.
fn crowded(mut zones: Vec<Zone>, portal: Portal) -> Zones {
    let mut filler = Zone::new(Name::new("filler").unwrap(), Bounds::new([0.0; 3], [1.0; 3]));
    filler.portals = vec![portal; MAX_PORTALS];
    zones.resize(MAX_ZONES, filler);
    Zones::new(zones).unwrap()
}

#[test]
fn every_fixture_comes_back_the_same() {
    for path in ["valid", "legacy"].iter().flat_map(|folder| files(&fixture(folder), "azb")) {
        assert_round_trip(&Zones::load(path).unwrap());
    }
}

#[test]
fn any_zones_come_back_bit_for_bit() {
    for_any_zones(500, 8, |zones| _ = assert_round_trip(&Zones::new(zones).unwrap()));
}

#[test]
fn zones_that_are_too_many_to_lay_out_are_written_tightly() {
    let portal = Portal { openness: 0.5, blend_distance: 1e3, ..Portal::new(0, Bounds::default()) };
    for_any_zones(8, 200, |zones| {
        assert!(
            assert_round_trip(&crowded(zones, Portal { curve: Curve::EaseIn, ..portal }))
                .starts_with(b"zone")
        );
    });
}

#[test]
fn zones_that_no_text_can_hold_are_refused() {
    let portal = Portal::new(0, Bounds::new([-1234.567; 3], [7654.321; 3]));
    let zones = crowded(Vec::new(), portal);
    assert!(zones.to_azb().len() <= MAX_FILE_BYTES);
    assert!(zones.decompile().unwrap_err().to_string().contains("the limit is 1024 KiB"));
}

#[test]
fn the_text_is_laid_out_for_editing() {
    let text = r#"audiozones 1

zone "nave" {
  bounds -0 0 0  1024 512.5 3e38
  environment stone-room
  flag outdoor
  wetHF 0.8
  portal 2 { bounds 0 0 0  0 64 96  openness 0.75  curve ease-in }
}

zone "porch" {  # index 1
  bounds 0 0 0  1 1 1
  environment small-room
}

zone "porch" {  # index 2
  bounds 0 0 0  1 1 1
  environment small-room
  portal "nave" { bounds 0 0 0  0 64 96 }
}
"#;
    assert_eq!(String::from_utf8(compile(text).decompile().unwrap()).unwrap(), text);
}

#[test]
fn a_zone_pasted_as_an_override_sounds_the_same_at_the_priority_given() {
    for_any_zones(200, 2, |zones| {
        let mut zone = Zones::new(zones).unwrap().zones()[0].clone();
        let pasted = compile(&zone.override_text(7)).zones()[0].clone();
        zone.flags.set(Flag::Generated, false);
        let (name, priority) = (pasted.name.clone(), 7);
        assert_eq!(pasted, Zone { name, priority, portals: Vec::new(), ..zone });
    });
}
