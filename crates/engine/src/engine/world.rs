//! Planning emitters and areas ahead of time.

use super::Engine;
use crate::world::Motion;
use crate::{Emitter, Frame, limits};

impl Engine {
    /// Decides what emitters and areas do up to a frame that is still to come, by where everything
    /// is at this call. It looks two seconds ahead at the most. A game has no need of it, since
    /// [`Self::update`] does this for the present.
    ///
    /// It is for a script or a replay, which knows the future: put things where they will be, plan,
    /// and put them back. With a [`Config::lookahead`](crate::Config::lookahead) of zero, calls and
    /// beds then start on the same frames with a device as without one.
    ///
    /// There is no need to move every emitter first. `locate` is asked only about those that are
    /// due to call, and may give the position and the velocity that each has on the frame of its
    /// call.
    pub fn plan(
        &mut self,
        frame: Frame,
        mut locate: impl FnMut(Emitter, Frame) -> Option<[[f32; 3]; 2]>,
    ) {
        let locate = |emitter, at, motion: &mut Motion| {
            if let Some([position, velocity]) = locate(emitter, at) {
                limits::set(&mut motion.position, limits::vector(position));
                limits::set(&mut motion.velocity, limits::vector(velocity));
            }
        };
        self.world.plan(frame, locate, &mut self.voices, &mut self.environment);
    }
}
