//! Zones that a program makes.

use roomtone_zones::limits::{MAX_NAME_BYTES, MAX_PORTALS, MAX_ZONES};
use roomtone_zones::{Bounds, Flag, InvalidZones, Name, Portal, Preset, Zone, ZoneFault, Zones};

use crate::support::compile;

fn largest_zone() -> Zone {
    let bounds = Bounds::new([0.0; 3], [1.0; 3]);
    Zone {
        portals: vec![Portal::new(0, bounds); MAX_PORTALS],
        ..Zone::new(Name::new([0xff; MAX_NAME_BYTES]).unwrap(), bounds)
    }
}

#[test]
fn zones_can_be_shared_between_threads() {
    let zones = &Zones::new(vec![largest_zone()]).unwrap();
    let copy = zones.clone();
    std::thread::scope(|scope| {
        scope.spawn(move || assert_eq!(zones.locate([0.5; 3]), copy.locate([0.5; 3])));
    });
}

#[test]
fn the_largest_valid_set_can_be_written_and_read_back() {
    let zones = Zones::new(vec![largest_zone(); MAX_ZONES]).unwrap();
    assert!(Zones::from_azb(&zones.to_azb()).unwrap().zones() == zones.zones());
}

#[test]
fn refuses_more_than_a_file_could_hold() {
    let too_many = Zones::new(vec![largest_zone(); MAX_ZONES + 1]);
    assert_eq!(too_many.err(), Some(InvalidZones::Count(1025)));
    assert_eq!(Zones::new(Vec::new()).err(), Some(InvalidZones::Count(0)));

    let mut crowded = largest_zone();
    crowded.portals.push(crowded.portals[0]);
    let error = Zones::new(vec![largest_zone(), crowded]).unwrap_err();
    assert!(matches!(
        error,
        InvalidZones::Zone { index: 1, fault: ZoneFault::PortalCount(17), .. }
    ));
}

#[test]
fn merged_zones_keep_their_targets_and_lose_only_the_generated_flag() {
    let text = |generated: &str, target: usize| {
        let portal = format!("portal {target} {{ bounds 0 0 0 1 1 1 }}");
        format!("zone a {{ bounds 0 0 0 1 1 1 {generated} flag outdoor priority 3 {portal} }}")
    };
    let generated = compile(&text("flag generated", 0));
    let merged = generated.merged_after(generated.zones().to_vec()).unwrap();
    let expected = compile(&(text("flag generated", 0) + &text("", 1)));
    assert_eq!(merged.zones(), expected.zones());
}

#[test]
fn either_the_preset_or_the_flag_makes_a_zone_outdoor_or_underwater() {
    for (setting, expected) in [
        ("preset hall", (false, false)),
        ("preset outdoors", (true, false)),
        ("flag outdoor", (true, false)),
        ("preset underwater", (false, true)),
        ("flag underwater", (false, true)),
    ] {
        let zones = compile(&format!("zone a {{ bounds 0 0 0 1 1 1 {setting} }}"));
        let zone = &zones.zones()[0];
        assert_eq!((zone.is_outdoor(), zone.is_underwater()), expected, "{setting}");
    }
}

#[test]
fn enum_names_parse_as_they_do_in_text() {
    for &preset in Preset::ALL {
        assert_eq!(preset.to_string().to_uppercase().replace('-', "_").parse(), Ok(preset));
    }
    assert_eq!("Water".parse(), Ok(Flag::Underwater));
    let message = "cave".parse::<Preset>().unwrap_err().to_string();
    assert!(message.starts_with("`cave` is not a preset; the choices are small-room, room,"));
}
