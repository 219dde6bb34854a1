//! What the `.azb` reader refuses, and what it mends.

use roomtone_zones::{AzbError, Bounds, Flag, Zones};

use crate::support::{compile, dump, fixture};

// Offsets into `sample`.
const VERSION: usize = 4;
const COUNT: usize = 8;
const MAX_X: usize = 24;
const PRESET: usize = 36;
const NAME_LENGTH: usize = 72;
const MATERIAL: usize = 74;
const PORTAL_COUNT: usize = 76;
const TARGET: usize = 78;
const BLEND_DISTANCE: usize = 110;
const CURVE: usize = 122;

fn sample() -> Vec<u8> {
    let portals = "portal a { bounds 0 0 0 1 1 1 }".repeat(2);
    compile(&format!("zone a {{ bounds 0 0 0 1 1 1 {portals} }}")).to_azb()
}

fn patched(offset: usize, bytes: &[u8]) -> Result<Zones, AzbError> {
    let mut file = sample();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    Zones::from_azb(&file)
}

#[test]
fn refuses_each_field_that_is_out_of_range() {
    for (offset, bytes, cause) in [
        (0, &b"RIFF"[..], "FQAZ"),
        (VERSION, &[0], "version 0"),
        (VERSION, &[4], "version 4"),
        (COUNT, &[0], "there are 0"),
        (COUNT, &[1, 4], "there are 1025"),
        (COUNT, &[0xff; 4], "there are 4294967295"),
        (MAX_X, &[0; 4], "zone 0, `a`: the zone's box is flat"),
        (PRESET, &[7], "zone 0: preset 7"),
        (NAME_LENGTH, &[0], "name length 0"),
        (NAME_LENGTH, &[64], "name length 64"),
        (MATERIAL, &[7], "material 7"),
        (PORTAL_COUNT, &[17], "portal count 17"),
        (TARGET, &[1], "leads to zone 1"),
        (CURVE, &[4], "curve 4"),
    ] {
        let message = patched(offset, bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}, not {cause}");
    }
}

#[test]
fn refuses_any_float_that_is_not_finite() {
    let runs = [COUNT + 4..PRESET, PRESET + 4..PRESET + 28, TARGET + 4..CURVE];
    for offset in runs.into_iter().flat_map(|run| run.step_by(4)) {
        for float in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let error = patched(offset, &float.to_le_bytes()).unwrap_err();
            assert!(error.to_string().contains("not finite"), "{offset}: {error}");
        }
    }
}

#[test]
fn refuses_a_file_cut_anywhere_or_lengthened() {
    let mut file = sample();
    for length in 0..file.len() {
        assert_eq!(Zones::from_azb(&file[..length]).err(), Some(AzbError::Truncated));
    }
    file.push(0);
    assert_eq!(Zones::from_azb(&file).err(), Some(AzbError::TrailingBytes(1)));
}

#[test]
fn clamps_portal_tuning_and_then_orders_the_limits() {
    let tuning = [0.0_f32, 7.0, 0.25].map(f32::to_le_bytes);
    let portal = patched(BLEND_DISTANCE, tuning.as_flattened()).unwrap().zones()[0].portals[0];
    let mended = (portal.blend_distance, portal.min_blend, portal.max_blend);
    assert_eq!(mended, (1.0, 0.25, 1.0));
}

#[test]
fn mends_the_corners_and_gains_of_version_1() {
    let zones = Zones::load(fixture("legacy/v1-unclamped.azb")).unwrap();
    let mended = "bounds 0 0 0 -> 300 200 100 priority -3 transition 10000 reverbGain 4 \
                  occlusion 0 directLF/HF 1/0 wetLF/HF 1/0.5 flags 0";
    assert!(dump(&zones).contains(mended), "{}", dump(&zones));
}

#[test]
fn mends_the_flags_and_portals_of_version_2_and_writes_version_3() {
    let old = Zones::load(fixture("legacy/v2-unclamped.azb")).unwrap();
    let zone = &old.zones()[0];
    let mut flags = zone.flags;
    flags.set(Flag::Generated, false);
    assert_eq!(flags, Default::default());
    let opening = Bounds { min: [200.0, 20.0, 10.0], max: [200.0, 180.0, 150.0] };
    assert_eq!(zone.portals[0].bounds, opening);
    assert_eq!([zone.portals[0].openness, zone.portals[1].openness], [1.0, 0.0]);

    let new = Zones::from_azb(&old.to_azb()).unwrap();
    assert_eq!((old.version(), new.version()), (2, 3));
    assert_eq!(new.zones(), old.zones());
}
