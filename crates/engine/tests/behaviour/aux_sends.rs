//! A voice's sends into buses that are not its own.

use roomtone::{AuxSend, Bus, Engine, Falloff, Filter, Layout, Play};

use crate::callbacks::call_back;
use crate::kit::*;

const UNHEARD: Filter = Filter { gain: 0.0, ..Filter::OPEN };

#[test]
fn a_send_falls_off_as_it_is_told_to_and_passes_through_its_own_bus_alone() {
    for (falloff, level) in [(Falloff::Direct, 0.05), (Falloff::Diffuse { room_rolloff: 0.0 }, 0.2)]
    {
        let mut audio = mono();
        let radio = audio.add_bus("radio", Bus::Master).unwrap();
        audio.set_bus_gain(radio, 0.5, INSTANT);
        audio.set_bus_muted(Bus::Effects, true);
        let voice = audio.hold(0.8, Play::at([4.0, 0.0, 0.0]));
        audio.set_aux_sends(voice, &[AuxSend { falloff, ..AuxSend::new(radio, 0.5) }]);
        assert_near("level", audio.level(), level, 1e-3);
    }
}

#[test]
fn a_send_with_no_focus_surrounds_the_listener() {
    for (focus, expected) in [(1.0, [0.0, 1.0]), (0.0, [0.5, 0.5])] {
        let mut audio = engine(Layout::Stereo);
        let voice = audio.hold(1.0, Play::at(RIGHT).direct(UNHEARD));
        audio.set_aux_sends(voice, &[AuxSend { focus, ..AuxSend::new(Bus::Ambience, 1.0) }]);
        let frame = audio.record(SETTLE).split_off(2 * SETTLE - 2);
        assert_below("the speakers' error", difference(&frame, &expected), -50.0);
    }
}

#[test]
fn sends_come_go_and_move_with_no_click_and_no_use_of_the_heap() {
    let (mut audio, mut renderer) = Engine::with_renderer(config(Layout::Mono));
    let [one, other] = ["one", "other"].map(|name| audio.add_bus(name, Bus::Master).unwrap());
    let sound = audio.add_sound(clip(&[0.5; 1_000]));
    let (voice, mut out) = (audio.play(sound, LOOPING.direct(UNHEARD)), Vec::new());
    for (buses, level) in [
        (&[][..], 0.0),
        (&[one], 0.5),
        (&[other], 0.5),
        (&[one, other], 1.0),
        (&[], 0.0),
        (&[one], 0.5),
    ] {
        audio.set_aux_sends(voice, &Vec::from_iter(buses.iter().map(|&it| AuxSend::new(it, 1.0))));
        audio.update();
        out.extend(call_back(&mut renderer, SETTLE, 100));
        assert_near("level", out[out.len() - 1], level, 1e-3);
    }
    audio.remove_bus(one, INSTANT);
    audio.update();
    out.extend(call_back(&mut renderer, SETTLE, 100));
    assert_eq!(out[out.len() - 1], 0.0);
    assert_below("the greatest step", step(&out), 0.01);
}
