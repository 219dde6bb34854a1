//! Sources with size.

use glam::Vec3;
use roomtone::{Attenuation, Extent, Layout, Play};

use crate::kit::*;

/// With no fall with distance.
fn wide(position: [f32; 3], extent: Extent) -> Play {
    Play::at(position)
        .extent(extent)
        .attenuation(Attenuation { rolloff: 0.0, ..Attenuation::default() })
}

/// The mean direction that is heard, in the default axes.
fn direction(position: [f32; 3], extent: Extent) -> Vec3 {
    let mut audio = engine(Layout::Ambisonic);
    audio.hold(1.0, wide(position, extent));
    let [w, left, up, ahead] = *audio.record(SETTLE).last_chunk().unwrap();
    Vec3::new(-left, up, -ahead) / w
}

/// The same for many points, by the inverse-square law.
fn mean_of(points: impl Iterator<Item = Vec3>) -> Vec3 {
    let (flow, energy) = points.fold((Vec3::ZERO, 0.0), |(flow, energy), it| {
        (flow + it.normalize() / it.length_squared(), energy + it.length_squared().recip())
    });
    flow / energy
}

#[test]
fn a_source_with_a_radius_is_heard_on_both_sides_from_within_and_on_one_from_afar() {
    let right_against_left = |x: f32, radius| {
        let mut audio = engine(Layout::Stereo);
        audio.hold(1.0, wide([x, 0.0, 0.0], Extent::sphere(radius)));
        let [left, right] = *audio.record(SETTLE).last_chunk().unwrap();
        decibels(right / left)
    };
    assert_below("a point 5 cm to the left, dB", right_against_left(-0.05, 0.0), -60.0);
    assert_near("with a radius", right_against_left(-0.05, 0.5), 0.0, 2.0);
    assert_below("from afar", right_against_left(-20.0, 0.5), -60.0);
}

#[test]
fn a_source_that_surrounds_the_listener_is_about_as_loud_as_a_point_in_every_layout() {
    for layout in Layout::ALL {
        let level = |position, radius| {
            band_gain(
                &response(config(layout), wide(position, Extent::sphere(radius))),
                200.0..8_000.0,
            )
        };
        assert_near(&format!("in {layout}, dB"), level([0.0; 3], 1.0), level(AHEAD, 0.0), 3.0);
    }
}

#[test]
fn a_line_and_a_box_come_from_where_many_points_would() {
    let shares = || (0..400).map(|it| (it as f32 + 0.5) / 400.0 - 0.5);
    for (centre, span) in
        [([0.0, 0.0, -5.0], [60.0, 0.0, 0.0]), ([20.0, -2.0, 3.0], [30.0, 0.0, 40.0])]
    {
        let points = shares().map(|it| Vec3::from(centre) + Vec3::from(span) * it);
        assert_below(
            "a line's error",
            direction(centre, Extent::line(span)).distance(mean_of(points)),
            0.02,
        );
    }
    let (centre, size) = (Vec3::new(8.0, 0.0, -12.0), Vec3::new(24.0, 0.0, 16.0));
    let points = shares().flat_map(|x| shares().map(move |z| centre + size * Vec3::new(x, 0.0, z)));
    assert_below(
        "a box's error",
        direction(centre.into(), Extent::cuboid(size.to_array())).distance(mean_of(points)),
        0.25,
    );
}

#[test]
fn a_river_fades_from_its_nearest_point_and_a_walk_into_a_crowd_makes_no_jump() {
    let mut audio = mono();
    audio.hold(1.0, Play::at([150.0, 0.0, -4.0]).extent(Extent::line([400.0, 0.0, 0.0])));
    assert_near("level", audio.level(), 0.25, 1e-3);

    let crowd = Extent::cuboid([10.0, 2.0, 10.0]).with_radius(0.5);
    let walk = Vec::from_iter((0..90).map(|step| direction([1.0, 0.0, -0.1 * step as f32], crowd)));
    assert_below(
        "a step of 10 cm",
        walk.windows(2).map(|it| it[0].distance(it[1])).fold(0.0, f32::max),
        0.08,
    );
    assert!(walk[0].length() < 0.05 && walk[89].z < -0.5);
}
