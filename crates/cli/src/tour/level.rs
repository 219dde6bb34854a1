//! The demo's level, in inches. The walk runs along +X, which is to the right here.
//!
//! ```text
//!            +----------+ +-------------+
//! +--------+ | workshop | |  hall       |
//! | court- | +------ D -+ |   +------+  |
//! | yard   +--------------+   | pool |  |
//! |            hallway        +------+  |
//! |        +--------------+             |
//! +--------+              +-------------+
//! ```

use anyhow::Result;
use roomtone::Level;
use roomtone::zones::Zones;
use roomtone_level::build::MapBuilder;

/// The model of the workshop's door.
pub const DOOR: usize = 1;

pub fn level() -> Result<Level> {
    let map = MapBuilder::new()
        .room([-600, -600, 0], [200, 600, 400], "stone")
        .sky([-600, -600, 400], [200, 600, 416])
        .room([576, -500, 0], [1500, 500, 600], "stone")
        .room([216, -40, 0], [560, 40, 100], "stone")
        .carve([200, -40, 0], [576, 40, 100])
        .room([280, 56, 0], [540, 220, 100], "stone")
        // The wall is lighter than the door, so that once that is shut, the wall is what is heard.
        .carve([280, 40, 0], [420, 56, 100])
        .solid([280, 40, 0], [420, 56, 100], "planks")
        .carve([450, 40, 0], [510, 56, 90])
        .door([450, 44, 0], [510, 52, 90], "stone", "workshop")
        .room([770, -150, -200], [1150, 150, -16], "stone")
        .carve([770, -150, -16], [1150, 150, 0])
        .water([770, -150, -200], [1150, 150, 0]);
    let zones = Zones::compile(include_bytes!("tour.audiozones"))?;
    Ok(Level::from_map(&map.bytes())?.with_zones(zones))
}
