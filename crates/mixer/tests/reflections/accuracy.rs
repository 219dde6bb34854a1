//! A click's response has the level, clarity, decay time and direction that were asked for.

use roomtone_mixer::{Command, Filter, Layout, Mix, Panning, Reverberation};

use crate::measure::*;
use crate::rig::*;

/// The median and 90th percentile of the errors in level, C50, T20 (%) and direction, over random
/// rooms like those that a ray tracer finds. In two of five the source is hidden.
fn errors(rate: u32, rooms: u64) -> [[f32; 2]; 4] {
    let mut errors = [const { Vec::new() }; 4];
    let mut dice = Dice(48_000);
    for index in 0..rooms {
        let middle = 0.35 * dice.between(0.0, 3.0).exp();
        let decay_time =
            [dice.between(0.75, 1.5), 1.0, dice.between(0.55, 0.85)].map(|it| it * middle);
        let clearer = dice.between(-5.0, 3.0);
        let energies = [dice.between(0.5, 1.7), 1.0, dice.between(0.35, 0.85)];
        let ratios = decay_time.map(|it| (0.69 / it).exp_m1() * 10_f32.powf(clearer / 10.0));
        let late: [f32; 3] = std::array::from_fn(|band| energies[band] / (1.0 + ratios[band]));
        let early = std::array::from_fn(|band| energies[band] - late[band]);
        let [early_direction, late_direction] = [0.9, 0.55].map(|most| {
            let length = dice.between(0.0, most);
            dice.vector(length)
        });
        let direct = if index % 5 < 2 { 0.0 } else { dice.between(-3.5, 1.0).exp() };
        let mix = Mix { direct: Filter { gain: direct.sqrt(), ..Filter::OPEN }, ..OPEN };
        let wanted = Reverberation { early, late, decay_time, early_direction, late_direction };
        let out =
            Rig::with(config(Layout::Ambisonic, rate)).response(mix, wanted, 0.3 + 1.3 * middle);

        for (band, centre) in CENTRES.into_iter().enumerate().filter(|it| it.1 < 0.3 * rate as f32)
        {
            let got = Measures::of(&out[0], centre, rate);
            errors[0].push(got.level - decibels(direct + energies[band]));
            errors[1].push(got.clarity - decibels((direct + early[band]) / late[band]));
            errors[2].push(100.0 * (got.decay_time / decay_time[band] - 1.0));
        }
        let flow = std::array::from_fn(|axis| {
            let reflected = early[1] * early_direction[axis] + late[1] * late_direction[axis];
            (direct * AHEAD[axis] + reflected) / (direct + 1.0)
        });
        errors[3].push(distance(direction(&out, rate), flow));
    }
    let figures = errors.map(|errors| percentiles(&errors));
    println!("{rate} Hz: level, C50, T20 and direction are off by {figures:.3?}");
    figures
}

fn assert_within(figures: [[f32; 2]; 4], limits: [[f32; 2]; 4]) {
    let mut pairs = figures.as_flattened().iter().zip(limits.as_flattened());
    assert!(pairs.all(|(figure, limit)| figure <= limit), "{figures:?}");
}

#[test]
fn random_rooms_measure_as_asked() {
    assert_within(errors(RATE, 100), [[0.15, 0.3], [0.25, 0.7], [2.0, 5.0], [0.04, 0.06]]);
}

#[test]
fn the_calibration_holds_at_other_rates() {
    for rate in [8_000, 44_100, 192_000] {
        assert_within(errors(rate, 15), [[0.5, 1.0], [0.9, 2.2], [6.0, 14.0], [0.08, 0.15]]);
    }
}

#[test]
fn decay_times_reach_both_ends_of_their_range() {
    for decay_time in [0.1, 0.15, 0.2, 10.0, 20.0] {
        let wanted = Reverberation { early: [0.0; 3], ..room(decay_time) };
        let out = Rig::new(Layout::Mono).response(OPEN, wanted, 0.2 + 0.8 * decay_time);
        for centre in [250.0, 1_000.0] {
            let got = Measures::of(&out[0], centre, RATE).decay_time;
            assert!(
                (got - decay_time).abs() < 0.02 + 0.05 * decay_time,
                "{got} for {decay_time} at {centre}"
            );
        }
    }
}

#[test]
fn the_level_has_no_step_as_the_decay_time_grows() {
    let level = |step: i32| {
        let decay_time = 0.3 * 1.06_f32.powi(step);
        levels(
            &Rig::new(Layout::Mono).response(HIDDEN, room(decay_time), 0.2 + decay_time)[0],
            RATE,
        )
    };
    for levels in (0..40).map(level) {
        assert!(levels.iter().all(|level| level.abs() < 0.5), "{levels:?}");
    }
}

#[test]
fn a_tail_stays_in_place_as_the_head_turns_after_its_voice_has_ended() {
    let mut rig = Rig::new(Layout::Ambisonic);
    let wanted = Reverberation { late_direction: [0.0, 0.0, -0.8], ..room(2.0) };
    // Y is up and -Z ahead, and then the head turns to the right in a mirrored world.
    rig.remote.push(Command::Orientation([[0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]));
    rig.response(OPEN, wanted, 0.15);
    assert!(rig.remote.take_finished().is_some());
    assert!(distance(direction(&rig.render(0.4), RATE), [0.8, 0.0, 0.0]) < 0.1);
    rig.remote.push(Command::Orientation([[-1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]]));
    rig.render(0.01);
    assert!(distance(direction(&rig.render(0.4), RATE), [0.0, 0.8, 0.0]) < 0.1);
}

#[test]
fn the_ratio_of_direct_to_reflected_sound_is_the_same_in_every_layout() {
    // The built-in head is the engine's, so binaural output cannot be judged here.
    for layout in
        Layout::ALL.into_iter().filter(|&it| it != Layout::Binaural).chain([Layout::Ambisonic])
    {
        let power = |mix, wanted, seconds| -> [f32; 3] {
            let out = Rig::new(layout).response(mix, wanted, seconds);
            CENTRES.map(|centre| out.iter().map(|it| energy(&octave(it, centre, RATE))).sum())
        };
        // A Fibonacci spiral over the sphere.
        let mut direct = [0.0; 3];
        for point in 0..40 {
            let (up, angle) = ((point as f32 + 0.5) / 20.0 - 1.0, point as f32 * 2.4);
            let radius = (1.0 - up * up).sqrt();
            let direction = [radius * angle.cos(), radius * angle.sin(), up];
            let mix = Mix { panning: Panning::Point { direction, channel_gain: 1.0 }, ..OPEN };
            let powers = power(mix, Reverberation::NONE, 0.06);
            direct.iter_mut().zip(powers).for_each(|(sum, power)| *sum += power / 40.0);
        }
        let ratios = |late_direction| -> [f32; 3] {
            let wanted =
                Reverberation { early: [0.0; 3], late: [1.0; 3], late_direction, ..room(1.5) };
            let reflected = power(HIDDEN, wanted, 1.2);
            std::array::from_fn(|band| decibels(reflected[band] / direct[band]))
        };
        let (diffuse, plane) = (ratios([0.0; 3]), [AHEAD, LEFT, [0.0, 0.0, 1.0]].map(ratios));
        println!("{layout}: {diffuse:.2?} dB when diffuse, and {plane:.1?} as plane waves");
        assert!(diffuse.iter().all(|ratio| ratio.abs() < 1.0), "{layout}");
    }
}
