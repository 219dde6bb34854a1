//! The words for why a zone wins.

use crate::support::compile;

const KEEP: &str = "
zone moor { bounds -999 -999 -999 999 999 999 preset outdoors priority -1 }
zone hall { bounds 0 0 0 200 100 100 preset hall }
zone nook {
    bounds 0 0 0 100 100 100 material soft flag generated
    portal moor { bounds 0 0 0 0 100 100 open 1 radius 20 }
    portal hall { bounds 0 0 0 0 0 0 open 1 radius 20 }
    portal hall { bounds 100 0 0 100 100 100 open 0.5 radius 100 curve linear }
    portal twin { bounds 60 0 0 60 100 100 open 1 maxBlend 0.2 }
    portal nook { bounds 0 0 80 100 100 80 open 1 }
    portal moor { bounds 0 0 85 100 100 85 }
    portal moor { bounds 0 0 90 100 100 90 open 0.01 }
}
zone twin { bounds 0 0 0 100 100 100 }";

#[test]
fn each_rival_and_each_portal_has_its_reason() {
    let expected = "\
zone 2 `nook` wins: preset small-room, material soft, generated
  bounds 0 0 0  100 100 100, priority 0
  it beats zone 3 `twin`, small-room, at the same priority and volume, by coming first in the file
  it beats zone 1 `hall`, hall, at the same priority, by its smaller volume: 1000000 to 2000000
  it beats zone 0 `moor`, outdoors, by its higher priority: 0 to -1
blend 0.375 toward zone 1 `hall`
  portal to zone 3 `twin`, 15.0 away: 0.200, its maxBlend
  portal to zone 1 `hall`, 25.0 away: 0.375
  portal to zone 2 `nook`, 30.0 away: it leads back into this zone
  portal to zone 0 `moor`, 35.0 away: shut, as its openness is 0
  portal to zone 0 `moor`, 40.0 away: not above its minBlend of 0.02
  portal to zone 0 `moor`, 75.0 away: past its blendDistance of 20
  and 1 more out of reach
";
    assert_eq!(compile(KEEP).explain([75.0, 50.0, 50.0]).to_string(), expected);
}

#[test]
fn a_point_in_no_zone_is_told_the_nearest() {
    let text = compile(KEEP).explain([1002.0, -1003.0, 0.0]).to_string();
    assert_eq!(text, "no zone holds the point\n  the nearest is zone 0 `moor`, 5.0 away\n");
}
