use std::array::from_fn;

use super::*;

/// A row of the table of KEMAR's own cues.
struct Cues {
    azimuth: f32,
    elevation: f32,
    itd: f32,
    ild: f32,
    ild_by_octave: [f32; 7],
    /// Equalised for a diffuse field.
    left_levels: [f32; 7],
}

fn kemar() -> impl Iterator<Item = Cues> {
    let table = include_str!("../../../tests/fixtures/hrtf/kemar-cues.tsv");
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut fields = line.split('\t');
        let mut next = || fields.next().unwrap().parse().unwrap();
        Cues {
            azimuth: next(),
            elevation: next(),
            itd: next(),
            ild: next(),
            ild_by_octave: from_fn(|_| next()),
            left_levels: from_fn(|_| next()),
        }
    })
}

/// The mean size of `error` round the horizon. `--nocapture` shows it.
fn horizon_error(name: &str, rate: u32, error: impl Fn(&EarSpectra, &Cues) -> f32) -> f32 {
    let mean = mean(kemar().filter(|cues| cues.elevation == 0.0).map(|cues| {
        let (left, ahead) = cues.azimuth.to_radians().sin_cos();
        error(&EarSpectra::render(&Hrtf::default(), [ahead, left, 0.0], rate), &cues).abs()
    }));
    println!("{name} at {rate} Hz: {mean:.2}");
    mean
}

#[test]
fn time_differences_follow_kemar_at_every_rate() {
    for rate in [8_000, 22_050, 44_100, 48_000, 192_000] {
        let error = horizon_error("time error", rate, |heard, cues| heard.itd() - cues.itd);
        assert!(error < 25.0);
    }
}

#[test]
fn level_differences_follow_kemar() {
    for rate in [44_100, 48_000, 192_000] {
        let error = |heard: &EarSpectra, cues: &Cues| heard.ild(AUDIBLE) - cues.ild;
        assert!(horizon_error("level error", rate, error) < 1.3);
    }
}

#[test]
fn level_differences_follow_kemar_in_every_octave() {
    for (index, centre) in OCTAVES.into_iter().enumerate() {
        let error =
            horizon_error(&format!("level error round {centre} Hz"), 48_000, |heard, cues| {
                heard.ild(octave(centre)) - cues.ild_by_octave[index]
            });
        assert!(error < 1.6);
    }
}

#[test]
fn front_and_back_and_up_and_down_differ_as_they_do_for_kemar() {
    let levels = |(azimuth, elevation)| {
        let cues = kemar().find(|cues| (cues.azimuth, cues.elevation) == (azimuth, elevation));
        let heard = EarSpectra::at(&Hrtf::default(), azimuth, elevation);
        let ours = OCTAVES.map(|centre| decibels(heard.powers(octave(centre))[0]));
        [ours, cues.unwrap().left_levels]
    };
    for (one, other) in
        [((0.0, 0.0), (180.0, 0.0)), ((0.0, 60.0), (0.0, -30.0)), ((0.0, 90.0), (0.0, 0.0))]
    {
        let [ours, theirs]: [[f32; 7]; 2] = from_fn(|whose| {
            let (one, other) = (levels(one)[whose], levels(other)[whose]);
            from_fn(|band| one[band] - other[band])
        });
        let contrast = mean(theirs.map(f32::abs));
        let error = mean((0..7).map(|band| (ours[band] - theirs[band]).abs()));
        println!("{one:?} less {other:?}: {ours:.1?}, and for KEMAR {theirs:.1?}");
        assert!(error < 0.5 * contrast, "{error} dB off a contrast of {contrast} dB");
    }
}

#[test]
fn a_source_on_the_right_is_louder_on_the_right_in_every_octave() {
    for elevation in [-60.0, -30.0, 0.0, 30.0, 60.0] {
        for azimuth in (30..=150).step_by(15) {
            let heard = EarSpectra::at(&Hrtf::default(), -azimuth as f32, elevation);
            for centre in [125.0].into_iter().chain(OCTAVES) {
                let excess = heard.ild(octave(centre));
                assert!(excess < 0.0, "{excess} dB at {azimuth}, {elevation}, {centre} Hz");
            }
        }
    }
}

#[test]
fn ahead_behind_above_below_and_inside_are_exactly_balanced() {
    for [ahead, up] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [0.0, 0.0]] {
        let EarSpectra([left, right]) =
            EarSpectra::render(&Hrtf::default(), [ahead, 0.0, up], 44_100);
        assert!(left == right && left[0].re > 0.3);
    }
}

#[test]
fn a_diffuse_field_is_not_coloured() {
    assert_uncoloured(&Hrtf::default());
}

#[test]
fn no_direction_is_much_louder_or_quieter_than_the_rest() {
    for heard in all_round(&Hrtf::default()) {
        let by_octave = OCTAVES.map(|centre| heard.powers(octave(centre)).iter().sum());
        assert_near(decibels(mean(by_octave)), -2.8, 2.5);
    }
}

#[cfg(feature = "sofa")]
#[test]
#[ignore = "needs MIT_KEMAR_normal_pinna.sofa, named by ROOMTONE_KEMAR"]
fn the_data_file_is_what_kemar_gives() {
    let path = std::env::var_os("ROOMTONE_KEMAR").expect("ROOMTONE_KEMAR is not set");
    let derived = Hrtf::from_sofa(path).unwrap();
    if std::env::var_os("ROOMTONE_REWRITE_HRTF").is_some() {
        return rewrite_the_data_file(&derived);
    }
    let [derived, built_in] =
        [derived, Hrtf::default()].map(|hrtf| hrtf.filters().ears().as_flattened().concat());
    assert_eq!(derived.len(), built_in.len());
    // Processors round differently.
    for (derived, built_in) in derived.into_iter().zip(built_in) {
        assert_near(derived, built_in, 1e-4);
    }
}

#[cfg(feature = "sofa")]
fn rewrite_the_data_file(hrtf: &Hrtf) {
    assert!(is_symmetric(hrtf), "the file holds only one ear");
    let filters = hrtf.filters();
    let [left, _] = filters.ears();
    let bytes = Vec::from_iter(left.iter().flatten().flat_map(|tap| tap.to_le_bytes()));
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/hrtf/kemar.f32"), bytes).unwrap();
}
