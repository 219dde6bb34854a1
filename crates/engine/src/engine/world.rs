//! The step that brings emitters and areas up to date.

use super::Engine;
use crate::Frame;

impl Engine {
    /// Decides what emitters and areas do up to a frame that is still to come, by where everything
    /// is at this call. It looks two seconds ahead at the most. A game has no need of it, since
    /// [`Self::update`] does this for the present.
    ///
    /// It is for a script or a replay, which knows the future: put things where they will be, plan,
    /// and put them back. With a [`Config::lookahead`](crate::Config::lookahead) of zero, calls and
    /// beds then start on the same frames with a device as without one.
    pub fn plan(&mut self, frame: Frame) {
        let frame = frame.max(self.now()).min(self.after(super::emitters::FURTHEST_AHEAD));
        self.follow_areas(frame.0);
        self.follow_emitters(frame.0);
    }

    pub(super) fn follow_world(&mut self) {
        self.follow_areas(self.remote.now());
        self.begin_fades();
        self.follow_emitters(self.after(self.creatures.lookahead).0);
        self.changes.world = false;
    }
}
