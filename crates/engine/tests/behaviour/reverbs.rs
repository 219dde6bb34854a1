//! Reverbs, and the sends that reach them.

use roomtone::{Bus, Filter, Layout, Play, Reverb, ReverbParams, ReverbSend, Room};

use crate::kit::*;

fn tail(params: ReverbParams) -> Vec<Vec<f32>> {
    let frames = (params.decay_time * RATE as f32) as usize;
    reverb_response(Layout::Stereo, params, Play::at(AHEAD), frames)
}

#[test]
fn each_room_decays_in_its_decay_time() {
    for Room { reverb, .. } in ROOMS {
        let measured = decay_time(&tail(reverb)[0], 250.0..1_000.0);
        assert_near("decay over its parameter", measured / reverb.decay_time, 1.0, 0.1);
    }
}

#[test]
fn the_treble_decays_by_its_ratio() {
    for decay_hf_ratio in [0.3, 0.6, 1.0] {
        let params =
            ReverbParams { decay_hf_ratio, decay_hf_limit: false, ..ReverbParams::default() };
        let measured = decay_time(&tail(params)[0], 4_800.0..5_200.0) / params.decay_time;
        assert_near("treble decay over its ratio", measured / decay_hf_ratio, 1.0, 0.15);
    }
}

#[test]
fn the_tail_is_dense_and_decorrelated_with_no_ringing_tone() {
    let sides = tail(ReverbParams::HALL);
    let [left, right] = [0, 1].map(|side| &sides[side][SECOND / 4..SECOND / 2]);
    let product: f32 = left.iter().zip(right).map(|(left, right)| left * right).sum();
    let correlation = product / left.len() as f32 / (rms(left) * rms(right));
    assert_below("correlation", correlation.abs(), 0.1);

    // Of Gaussian noise, 31.7% lies beyond one standard deviation.
    let deviation = rms(left);
    let outliers = left.iter().filter(|sample| sample.abs() > deviation);
    assert_near("echo density", outliers.count() as f32 / left.len() as f32 / 0.317, 1.0, 0.1);

    let spectrum = Spectrum::of(&sides[0][SECOND / 2..]);
    let mean = spectrum.within(&(200.0..1_000.0)) / 80.0;
    let bands = (20..100).map(|index| 10.0 * index as f32);
    let loudest = bands.map(|low| spectrum.within(&(low..low + 10.0))).fold(0.0, f64::max);
    assert_below("loudest 10 Hz", 10.0 * (loudest / mean).log10() as f32, 8.0);
}

#[test]
fn swapping_rooms_on_every_frame_makes_no_zipper_noise() {
    for config in for_each_vector_width(Layout::Stereo) {
        let mut audio = roomtone::Engine::offline(config);
        audio.start(&tone(200.0, 0.5), Play::at(AHEAD).looping(true));
        let out = audio.run(90, |audio, tick| audio.set_room(ROOMS[tick * 3 % 8], INSTANT));
        let left = &channels(&out, Layout::Stereo)[0];
        assert_below("zipper of rooms", roughness(&left[SECOND / 2..]), -60.0);
    }
}

#[test]
fn swapping_a_reverbs_preset_and_direction_makes_no_zipper_noise() {
    let mut audio = engine(Layout::Stereo);
    let (reverb, play) = through_reverb(&mut audio, ReverbParams::ROOM, LOOPING);
    audio.start(&tone(200.0, 0.5), play.fade_in(roomtone::Tween::seconds(0.1)));
    let out = audio.run(90, |audio, tick| {
        let late_pan = [[-1.0, 0.0, 1.0][tick % 3], 0.0, 0.0];
        audio.set_reverb(reverb, ReverbParams { late_pan, ..ROOMS[tick * 3 % 8].reverb });
    });
    let left = &channels(&out, Layout::Stereo)[0];
    assert_below("zipper of presets", roughness(&left[SECOND / 2..]), -60.0);
}

#[test]
fn two_sends_reach_two_reverbs_and_take_nothing_from_the_room() {
    let render = |gains: [f32; 2], room| {
        let mut audio = mono();
        audio.set_room(room, INSTANT);
        let sends = [(ReverbParams::CAVE, gains[0]), (ReverbParams::ROOM, gains[1])].map(
            |(params, gain)| ReverbSend {
                to: audio.add_reverb(params).unwrap(),
                filter: Filter { gain, ..Filter::OPEN },
            },
        );
        audio.start(&noise(2_000), Play::at(AHEAD).direct(Filter::CLOSED).sends(&sends));
        audio.record(SECOND / 2)
    };
    let [first, second] = [[0.5, 0.0], [0.0, 1.0]].map(|gains| render(gains, Room::DRY));
    assert!(peak(&first).min(peak(&second)) > 0.005);
    let rest = subtract(&render([0.5, 1.0], Room::HALL), &first);
    assert_below("error of two sends", difference(&rest, &second), -120.0);
}

#[test]
fn there_are_seven_reverbs_and_a_send_to_a_removed_one_is_silent() {
    let mut audio = mono();
    let (removed, play) = through_reverb(&mut audio, ReverbParams::CAVE, Play::flat());
    assert_eq!(audio.reverb(removed), Some(ReverbParams::CAVE));
    assert_eq!(std::iter::from_fn(|| audio.add_reverb(ReverbParams::HALL)).count(), 6);
    audio.remove_reverb(removed);
    assert!(audio.add_reverb(ReverbParams::HALL).is_some_and(|next| next != removed));
    audio.start(&noise(2_000), play);
    assert_eq!(peak(&audio.record(SECOND / 4)), 0.0);
}

#[test]
fn interface_sounds_music_and_speech_get_nothing_from_the_room() {
    let render = |play, room, reverb_gain| {
        let mut audio = mono();
        audio.set_room(room, INSTANT);
        audio.set_reverb_gain(Reverb::ROOM, reverb_gain);
        audio.start(&noise(2_000), play);
        audio.record(SECOND / 4)
    };
    let placed = Play::at(AHEAD);
    for play in [Play::flat(), placed.bus(Bus::Music), placed.bus(Bus::Speech)] {
        assert_eq!(render(play, Room::UNDERWATER, 1.0), render(play, Room::DRY, 1.0));
    }
    assert!(peak(&render(placed, Room::HALL, 1.0)[3_000..]) > 0.005);
    assert_eq!(render(placed, Room::HALL, 0.0), render(placed, Room::DRY, 1.0));
}

#[test]
fn after_one_impulse_the_output_reaches_exactly_zero_and_is_never_denormal() {
    for layout in Layout::ALL {
        let mut audio =
            roomtone::Engine::offline(roomtone::Config { limiter: true, ..config(layout) });
        audio.set_room(Room::SMALL_ROOM, INSTANT);
        let filter = Filter { gain: 1.0, high: 0.1, low: 0.1 };
        // The voice plays on in silence, so that its filters have time to decay.
        let mut samples = impulse();
        samples.resize(4 * SECOND, 0.0);
        audio.start(&samples, Play::at(RIGHT).direct(filter));
        let out = audio.record(4 * SECOND);
        assert!(!out.iter().any(|sample| sample.is_subnormal()));
        let last = out.iter().rposition(|&sample| sample != 0.0).unwrap() / layout.channels();
        assert_below("seconds to silence", last as f32 / RATE as f32, 3.5);
    }
    let half_of_least = std::hint::black_box(f32::MIN_POSITIVE) / 2.0;
    assert!(half_of_least.to_bits() != 0, "the floating-point mode has changed");
}

#[test]
fn setting_an_unchanged_value_changes_nothing() {
    let render = |repeats: usize| {
        let mut audio = engine(Layout::Stereo);
        let reverb = audio.add_reverb(ReverbParams::CAVE).unwrap();
        let sends = [reverb, Reverb::ROOM].map(|to| ReverbSend { to, filter: Filter::OPEN });
        let voice = audio.start(&noise(3_000), Play::at(RIGHT).looping(true));
        let slow = roomtone::Tween::seconds(0.2);
        audio.run(20, |audio, tick| {
            if tick < repeats {
                audio.set_reverb(reverb, ReverbParams::HALL);
                audio.set_reverb_gain(reverb, 0.5);
                audio.set_room(Room::ROOM, INSTANT);
                audio.set_sends(voice, Some(&sends));
                audio.set_listener(listener_at(AHEAD));
                audio.set_position(voice, AHEAD);
                audio.set_pitch(voice, 2.0, slow);
                audio.set_bus_gain(Bus::Master, 0.5, slow);
            }
        })
    };
    assert!(render(20) == render(1));
}

#[test]
fn a_reverb_that_wakes_again_does_not_depend_on_the_size_of_callbacks() {
    let [whole, parts] = [SECOND, 25].map(|size| {
        let mut audio = mono();
        let short = ReverbParams { decay_time: 0.1, ..ReverbParams::ROOM };
        let (reverb, play) = through_reverb(&mut audio, short, Play::flat());
        audio.start(&noise(100), play);
        for _ in 0..2 * SECOND / size {
            audio.record(size);
        }
        audio.start(&noise(9_000), play);
        audio.record(3_000);
        audio.set_reverb(reverb, ReverbParams::HALL);
        audio.record(6_000)
    });
    assert_below("change on waking", difference(&whole, &parts), -120.0);
}
