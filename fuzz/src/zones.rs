//! What holds of any zones, wherever they were read from.

use roomtone_zones::Zones;
use roomtone_zones::audit::{Audit, Samples};

/// They survive both forms bit for bit, and the index finds what a search of them all does.
pub fn check(zones: &Zones) {
    let sidecar = zones.to_azb();
    assert_eq!(Zones::from_azb(&sidecar).unwrap().to_azb(), sidecar);
    assert_eq!(Zones::compile(&zones.decompile().unwrap()).unwrap().to_azb(), sidecar);

    let (all, ranking) = (zones.zones(), zones.ranking());
    let portals = all.iter().flat_map(|zone| &zone.portals).map(|portal| portal.bounds);
    let boxes = all.iter().map(|zone| zone.bounds).chain(portals);
    for point in boxes.flat_map(|it| [it.min, it.max, it.centre()]) {
        let winner = ranking.iter().copied().find(|&zone| all[zone].bounds.contains(point));
        let location = zones.locate(point);
        assert_eq!(location.map(|it| it.zone), winner, "at {point:?}");
        if let Some(blend) = location.and_then(|it| it.blend) {
            assert!((0.0..=1.0).contains(&blend.amount) && blend.target < all.len(), "{blend:?}");
        }
    }

    let pasted = Zones::compile(all[0].override_text(1).as_bytes()).unwrap();
    assert_eq!(pasted.zones()[0].bounds, all[0].bounds);
    zones.dump(std::io::sink()).unwrap();
    crate::assert_printable(&zones.explain(all[0].bounds.min).to_string());
    assert!((0.0..=1.0).contains(&Audit::new(zones, Samples::new(8).unwrap()).anomaly));
}
