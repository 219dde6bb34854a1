//! Clamping and blending.

use super::*;

#[test]
fn clamping_mends_each_field_alone() {
    let wild = room! {
        density: -1.0, decay_time: 100.0, gain: f32::NAN, hf_reference: f32::INFINITY, diffusion: 0.5,
        late_pan: [0.0, 3.0, -4.0], reflections_pan: [0.5, f32::NAN, 0.0],
    };
    let mended =
        room! { density: 0.0, decay_time: 20.0, diffusion: 0.5, late_pan: [0.0, 0.6, -0.8] };
    assert_eq!(wild.clamped(), mended);
    assert_eq!(mended.clamped(), mended);
}

#[test]
fn the_presets_are_within_range() {
    assert_eq!(PRESETS.map(ReverbParams::clamped), PRESETS);
}

#[test]
fn half_a_blend_is_half_way_to_the_ear() {
    let from = room! { decay_time: 1.0, gain: 0.0, diffusion: 0.0 };
    let to = room! { decay_time: 4.0, gain: 1.0, late_pan: [1.0, 0.0, 0.0] };
    let half = room! { decay_time: 2.0, gain: 0.25, diffusion: 0.5, late_pan: [0.5, 0.0, 0.0] };
    assert_eq!(from.blend(&to, 0.5), half);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_blend_is_exact_at_its_ends_and_between_equals(from in any_params(), to in any_params(), amount in 0.0_f32..1.0) {
        prop_assert_eq!(from.blend(&to, 0.0), from);
        prop_assert_eq!(from.blend(&to, f32::NAN), from);
        prop_assert_eq!(from.blend(&to, 1.0), to);
        prop_assert_eq!(from.blend(&from, amount), from);
    }
}
