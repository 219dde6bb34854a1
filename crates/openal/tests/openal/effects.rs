//! Slots, sends and the effects beside the reverb.

use crate::library::ROOMTONE;
use crate::rig::*;

/// A slot that passes its input on at some gain.
fn passing(al: &Rig, gain: f32) -> Object {
    let effect = al.typed("Effect", AL_EFFECT_DEDICATED_DIALOGUE);
    al.set(effect, AL_DEDICATED_GAIN, &[gain]);
    al.slot(effect)
}

#[test]
fn every_effect_that_has_a_name_sounds_with_no_dry_leak_and_leaves_silence() {
    let value = ROOMTONE.function::<extern "C" fn(*const u8) -> i32>("alGetEnumValue");
    let named = |name| value(format!("AL_EFFECT_{name}\0").as_ptr());
    assert_eq!(named("CONVOLUTION_SOFT"), 0);
    let names = "REVERB EAXREVERB CHORUS DISTORTION ECHO FLANGER FREQUENCY_SHIFTER VOCAL_MORPHER PITCH_SHIFTER \
        RING_MODULATOR AUTOWAH COMPRESSOR EQUALIZER DEDICATED_DIALOGUE";
    let al = Rig::loopback(&ROOMTONE, ALC_STEREO_SOFT, &[]);
    let (source, slot) = (al.play(al.buffer(&noise(SECOND, 1))), al.make(SLOT));
    al.send_only(source, slot, 0);
    for name in names.split(' ') {
        al.set(slot, AL_EFFECTSLOT_EFFECT, &[al.typed("Effect", named(name)).name()]);
        let heard = al.render(SECOND / 2);
        assert!(rms(&heard) > 0.002 && al.error() == AL_NO_ERROR, "{name}");
        assert!(name != "ECHO" || peak(&heard[..SECOND / 10]) == 0.0);
        al.set(slot, AL_EFFECTSLOT_EFFECT, &[0]);
        al.render(SETTLE);
        assert_eq!(peak(&al.render(SETTLE)), 0.0, "{name}");
    }
}

#[test]
fn there_are_sixty_four_slots_and_any_can_be_a_reverb() {
    let al = Rig::mono();
    let reverb = al.typed("Effect", AL_EFFECT_REVERB);
    al.set(reverb, AL_REVERB_DECAY_TIME, &[0.1_f32]);
    let slots = [0; 64].map(|_| al.slot(reverb));
    al.generate(SLOT, 1);
    assert_eq!(al.error(), AL_OUT_OF_MEMORY);
    let source = al.play(al.buffer(&noise(SECOND / 2, 1)));
    let [first, last] = [0, 63].map(|it| {
        al.send_only(source, slots[it], 0);
        al.render(SECOND / 2);
        rms(&al.render(SECOND / 2))
    });
    assert_near("the last against the first", decibels(last / first), 0.0, 0.5);

    // All at once, and sooner than the old ones can fade out.
    let [equaliser, distortion] =
        [AL_EFFECT_EQUALIZER, AL_EFFECT_DISTORTION].map(|it| al.typed("Effect", it));
    for effect in [equaliser, distortion, equaliser, distortion, equaliser] {
        slots.iter().for_each(|&slot| al.set(slot, AL_EFFECTSLOT_EFFECT, &[effect.name()]));
        al.render(1);
    }
    (0..20).for_each(|_| _ = al.render(480));
    assert_near(
        "through a flat equaliser",
        rms(&al.render(SECOND / 2)) / rms(&noise(SECOND / 2, 1)),
        1.0,
        0.01,
    );
}

#[test]
fn a_source_has_as_many_sends_as_were_asked_for_up_to_six() {
    assert_eq!(Rig::mono().device_integer(ALC_MAX_AUXILIARY_SENDS), 2);
    let al = Rig::loopback(&ROOMTONE, ALC_MONO_SOFT, &[ALC_MAX_AUXILIARY_SENDS, 16]);
    assert_eq!(al.device_integer(ALC_MAX_AUXILIARY_SENDS), 6);
    let source = al.hold(0.01);
    (0..7).for_each(|send| al.send_only(source, passing(&al, 2_f32.powi(send)), send));
    assert_eq!(al.error(), AL_INVALID_VALUE);
    assert_near("their sum", al.level(), 0.63, 1e-3);
}

#[test]
fn a_slot_plays_into_its_target_and_no_chain_can_close() {
    let al = Rig::mono();
    let [first, second] = [0.5, 0.2].map(|gain| passing(&al, gain));
    let source = al.hold(1.0);
    al.send_only(source, first, 0);
    let aim = |slot, target: i32| {
        al.set(slot, AL_EFFECTSLOT_TARGET_SOFT, &[target]);
        al.error()
    };
    assert_eq!(aim(first, second.name()), AL_NO_ERROR);
    assert_near("through both", al.level(), 0.1, 1e-4);
    assert_eq!(
        [aim(second, first.name()), aim(first, first.name()), aim(first, 9)],
        [AL_INVALID_OPERATION, AL_INVALID_OPERATION, AL_INVALID_NAME]
    );
    al.with_names("alDeleteAuxiliaryEffectSlots", &[second.1]);
    assert_eq!(al.error(), AL_INVALID_OPERATION);

    for (kind, level) in [(AL_EFFECT_NULL, 0.0), (AL_EFFECT_EQUALIZER, 0.5)] {
        al.set(second, AL_EFFECTSLOT_EFFECT, &[al.typed("Effect", kind).name()]);
        assert_near("with another target", al.level(), level, 1e-3);
    }
    assert_eq!([aim(first, 0), aim(second, first.name())], [AL_NO_ERROR; 2]);
    al.send_only(source, second, 0);
    assert_near("the other way round", al.level(), 0.5, 1e-3);
}

#[test]
fn a_changed_property_keeps_the_echoes_that_are_under_way() {
    let al = Rig::mono();
    let echo = al.typed("Effect", AL_EFFECT_ECHO);
    let (source, slot) = (al.hold(0.5), al.slot(echo));
    al.send_only(source, slot, 0);
    al.render(SETTLE);
    (al.alSourceStop)(source.1);
    al.set(echo, AL_ECHO_FEEDBACK, &[0.0_f32]);
    al.set(slot, AL_EFFECTSLOT_EFFECT, &[echo.name()]);
    assert!(peak(&al.render(SECOND / 4)) > 0.3);
    assert_below("with no feedback", peak(&al.render(SECOND)), 1e-6);
}

#[test]
fn the_compressor_turns_quiet_sound_up_and_loud_sound_down_until_it_is_switched_off() {
    let gains = |is_on| {
        [0.02, 1.0].map(|level| {
            let al = Rig::mono();
            let compressor = al.typed("Effect", AL_EFFECT_COMPRESSOR);
            al.set(compressor, AL_COMPRESSOR_ONOFF, &[is_on]);
            al.send_only(al.hold(level), al.slot(compressor), 0);
            al.render(SECOND / 2);
            decibels(al.level() / level)
        })
    };
    assert_below("on", furthest(&gains(AL_TRUE), &[6.0, -3.0]), 0.2);
    assert_below("off", peak(&gains(AL_FALSE)), 0.01);
}
