use roomtone_bake::{Fault, Fidelity};
use roomtone_level::build::MapBuilder;
use roomtone_zones::{Misfit, Preset, Zones};

use crate::{abbey, level};

fn score(map: &MapBuilder, text: &str) -> (Fidelity, Zones) {
    let zones = Zones::compile(text.as_bytes()).unwrap();
    (Fidelity::measure(&level(map), &zones), zones)
}

#[test]
fn each_fault_has_the_share_of_the_floor_that_it_covers() {
    let hall = MapBuilder::new().room([0; 3], [1280, 1024, 512], "a");
    let (fidelity, _) = score(
        &hall,
        "zone right { bounds 0 0 0 256 1024 512 preset hall }
         zone wet { bounds 256 0 0 512 1024 512 preset underwater }
         zone open { bounds 512 0 0 768 1024 512 preset outdoors }
         zone short { bounds 768 0 0 1024 1024 512 preset room }",
    );
    for fault in Fault::ALL {
        assert!((fidelity.wrong_by(fault) - 20.0).abs() < 4.0, "{fault:?}");
    }
    assert!((fidelity.wrong() - 80.0).abs() < 4.0);
    // Four of the 38 or so steps across the hall, and none of those along it.
    assert!((4.8..5.8).contains(&fidelity.flicker), "{}", fidelity.flicker);
}

#[test]
fn a_level_collapsed_into_one_box_is_told_where_it_is_wrong_and_what_would_suit() {
    let (fidelity, zones) =
        score(&abbey(), "zone all { bounds -99 -99 -999 9999 9999 999 preset hall }");
    let troubles = fidelity.troubles(&zones);
    let largest = |misfit| troubles.iter().find(|it| it.fault == Fault::Misfit(misfit)).unwrap();
    let [sky, water, decay] = [Misfit::Sky, Misfit::Water, Misfit::Decay].map(largest);
    assert_eq!(
        [sky.suits, water.suits, decay.suits],
        [Preset::Outdoors, Preset::Underwater, Preset::SmallRoom]
    );
    assert!(sky == &troubles[0] && sky.position[0] > 2048.0 && water.position[2] < 0.0);
    assert!((1024.0..2048.0).contains(&decay.position[0]));
    assert!((troubles.iter().map(|it| it.share).sum::<f32>() - fidelity.wrong()).abs() < 0.01);
}

#[test]
fn places_behind_a_clip_are_not_scored() {
    let hall = MapBuilder::new().room([0; 3], [1280, 1024, 512], "a");
    let fenced = hall.clip([600, 0, 0], [616, 1024, 512]).entity("weapon_x", [99, 99, 16], &[]);
    let (fidelity, _) = score(&fenced, "zone near { bounds 0 0 0 600 1024 512 preset hall }");
    assert_eq!((fidelity.places.len(), fidelity.wrong()), (600, 0.0));
}
