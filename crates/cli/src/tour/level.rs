//! The demo's level, in inches. The walk runs along +X, which is to the right here.
//!
//! ```text
//! ==facade== +----------+ +-------------+
//!          | | workshop | |  hall       |
//!          | +------ D -+ |   +------+  |
//!   lawn   +--------------+   | pool |  |
//!            cloakroom        +------+  |
//!          +--------------+             |
//!          |              +-------------+
//! ```
//!
//! It has no zones: all that is heard is simulated from these walls.

use anyhow::Result;
use roomtone::Level;
use roomtone_level::build::MapBuilder;

/// The model of the workshop's door.
pub const DOOR: usize = 1;

pub fn level() -> Result<Level> {
    let map = MapBuilder::new()
        .room([-900, -600, 0], [200, 1500, 500], "stone")
        .sky([-900, -600, 500], [200, 1500, 516])
        .sky([-916, -600, 0], [-900, 1500, 500])
        .sky([-900, -616, 0], [200, -600, 500])
        .solid([-900, -600, -16], [200, 1500, 0], "grass")
        .room([576, -500, 0], [1500, 500, 600], "stone")
        .room([216, -70, 0], [560, 40, 100], "curtain")
        .carve([200, -20, 0], [576, 20, 84])
        .room([280, 56, 0], [540, 220, 100], "stone")
        // The wall is lighter than the door, so that once that is shut, the wall is what is heard.
        .carve([280, 40, 0], [420, 56, 100])
        .solid([280, 40, 0], [420, 56, 100], "planks")
        .carve([450, 40, 0], [510, 56, 90])
        .door([450, 44, 0], [510, 52, 90], "stone", "workshop")
        .room([770, -150, -200], [1150, 150, -16], "stone")
        .carve([770, -150, -16], [1150, 150, 0])
        .water([770, -150, -200], [1150, 150, 0]);
    Ok(Level::from_map(&map.bytes())?)
}
