//! Areas, and the beds and rooms that are heard in them.

use super::Engine;
use crate::{Ambience, Area};

impl Engine {
    /// Adds an area, whose bed or room is heard while the listener is in it.
    ///
    /// ```no_run
    /// # use roomtone::{Ambience, Config, Engine, Room};
    /// # let mut audio = Engine::open(Config::default());
    /// # let is_under_ground = false;
    /// let (crowd, drips) = (audio.load("crowd.wav")?, audio.load("drips.wav")?);
    /// audio.add_area(Ambience::bed(crowd).within([0.0, 0.0, 0.0], [80.0, 30.0, 80.0]));
    /// let caves = audio.add_area(Ambience::bed(drips).with_room(Room::CAVE));
    /// // Each frame:
    /// audio.set_inside(caves, is_under_ground);
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    ///
    /// The fade in begins on entering. The fade out begins once the listener has been outside for
    /// half a second, and by more than half a metre from a box. A bed that is entered again as it
    /// fades comes back without restarting. If the listener is inside at the first update, the fade
    /// takes only 50 ms.
    pub fn add_area(&mut self, ambience: Ambience) -> Area {
        self.world.areas.add(ambience)
    }

    /// Removes an area. What is heard of it fades out.
    pub fn remove_area(&mut self, area: Area) {
        self.world.areas.remove(area);
    }

    /// Removes every area, as on leaving a level.
    pub fn clear_areas(&mut self) {
        self.world.areas.clear();
    }

    /// Says whether the listener is in an area, as the game knows from its own terrain. The answer
    /// may flicker from frame to frame. If the area has a box, being in that counts too.
    pub fn set_inside(&mut self, area: Area, is_inside: bool) {
        if self.world.areas.is_said_inside(area) == Some(!is_inside) {
            self.world.areas.set_inside(area, is_inside);
        }
    }

    /// Whether the listener counts as in an area, as of the last update.
    pub fn is_inside(&self, area: Area) -> bool {
        self.world.areas.contains_listener(area)
    }
}
