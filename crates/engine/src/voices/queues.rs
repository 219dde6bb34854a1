//! Voices that play what the game queues.

use std::sync::Arc;

use roomtone_mixer::{Clip, Format, VoiceSource};

use super::Voices;
use super::starting::Entrance;
use crate::environment::Environment;
use crate::voice::{Playing, Queue};
use crate::{Play, Refusal, Voice};

impl Voices {
    /// Starts a queue on frame `first` of `clips`.
    pub fn play_queue(
        &mut self,
        format: Format,
        clips: Vec<Arc<Clip>>,
        first: u64,
        play: &Play,
        environment: &mut Environment,
    ) -> Result<Voice, Refusal> {
        self.make_room(None, play, environment)?;
        let (mut queue, feed) = Queue::new(format, clips, first);
        queue.set_looping(play.looping);
        let entrance = Entrance { source: VoiceSource::Feed(feed), first, takes_over: false };
        let voice = self.start(Playing::Queue(queue), entrance, play, environment)?;
        self.edit_queue(voice, |_| {});
        Ok(voice)
    }

    /// Gives the mixer more of each queue that it had no room for.
    pub fn top_up_queues(&mut self) {
        for voice in std::mem::take(&mut self.backed_up) {
            self.edit_queue(voice, |queue| queue.is_watched = false);
        }
    }

    /// Changes a voice's queue, if it has one, and gives the mixer what follows from that.
    pub fn edit_queue<T>(&mut self, voice: Voice, edit: impl FnOnce(&mut Queue) -> T) -> Option<T> {
        let Playing::Queue(queue) = &mut self.records.get_mut(voice.0)?.playing else {
            return None;
        };
        let outcome = edit(queue);
        if queue.top_up() && !std::mem::replace(&mut queue.is_watched, true) {
            self.backed_up.push(voice);
        }
        Some(outcome)
    }
}
