//! Areas, and the beds and rooms that are heard in them.

use std::collections::VecDeque;
use std::time::Duration;

use roomtone_mixer::{Bus, Tween, retime};

use super::Engine;
use crate::units::frames_in;
use crate::world::{Areas, Wish};
use crate::{Ambience, Area, Event, Frame, Play, Room, Sound, Voice, VoiceState};

/// A bed that came and went with the crowd of other voices would stutter.
const PRIORITY: i16 = 1_000;

/// The least time between two starts of a bed that will not keep going, such as a broken stream.
const RETRY: Duration = Duration::from_secs(1);

struct Bed {
    sound: Sound,
    voice: Voice,
    /// The gain that the voice was last sent toward.
    wish: Option<Wish<f32>>,
    /// With no wish, when the fade out ends.
    silent_from: u64,
    retry_from: u64,
}

/// A fade cannot be handed to the mixer ahead of its time, so one that is planned waits here.
enum Fade {
    Bed(Voice, f32),
    Room(Option<Room>),
}

#[derive(Default)]
pub(super) struct Places {
    areas: Areas,
    beds: Vec<Bed>,
    /// The latest frame that the listener has been looked for on.
    followed_to: u64,
    fades: VecDeque<(u64, Fade, Tween)>,
    room_wish: Option<Wish<Room>>,
    /// The room of the listener's area, once its fade has begun.
    pub area_room: Option<Room>,
    /// The room outside every area.
    pub outer_room: Room,
}

impl Places {
    /// Keeps its plans as long in seconds when the rate changes by `ratio` at `now`.
    pub fn retime(&mut self, now: u64, ratio: f64) {
        self.areas.retime(now, ratio);
        let beds = self.beds.iter_mut().flat_map(|bed| [&mut bed.silent_from, &mut bed.retry_from]);
        let fades = self.fades.iter_mut().map(|(frame, ..)| frame);
        for frame in beds.chain(fades).chain([&mut self.followed_to]) {
            *frame = retime(*frame, now, ratio);
        }
    }
}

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
        self.changes.world = true;
        self.places.areas.add(ambience)
    }

    /// Removes an area. What is heard of it fades out.
    pub fn remove_area(&mut self, area: Area) {
        self.changes.world = true;
        self.places.areas.remove(area);
    }

    /// Removes every area, as on leaving a level.
    pub fn clear_areas(&mut self) {
        self.changes.world = true;
        self.places.areas.clear();
    }

    /// Says whether the listener is in an area, as the game knows from its own terrain. The answer
    /// may flicker from frame to frame. If the area has a box, being in that counts too.
    pub fn set_inside(&mut self, area: Area, is_inside: bool) {
        self.changes.world |= self.places.areas.set_inside(area, is_inside);
    }

    /// Whether the listener counts as in an area, as of the last update.
    pub fn is_inside(&self, area: Area) -> bool {
        self.places.areas.holds_listener(area)
    }

    /// Plans what areas do at `frame`, unless a later one has been planned.
    pub(super) fn follow_areas(&mut self, frame: u64) {
        if frame < self.places.followed_to {
            return;
        }
        self.places.followed_to = frame;
        let rate = self.rate();
        let wishes = self.places.areas.follow(&self.ears, frame, rate);

        let mut beds = std::mem::take(&mut self.places.beds);
        for &(sound, _) in &wishes.beds {
            if !beds.iter().any(|bed| bed.sound == sound) {
                let voice = Voice::default();
                beds.push(Bed { sound, voice, wish: None, silent_from: 0, retry_from: 0 });
            }
        }
        beds.retain_mut(|bed| match wishes.beds.iter().find(|(sound, _)| *sound == bed.sound) {
            Some(&(_, wish)) => {
                self.keep_bed(bed, wish, frame);
                true
            }
            None => self.let_bed_go(bed, frame),
        });
        self.places.beds = beds;

        let old = std::mem::replace(&mut self.places.room_wish, wishes.room);
        let [old_room, room] = [old, wishes.room].map(|wish| wish.map(|it| it.what));
        let tween = wishes.room.map(|it| it.fade_in).or(old.map(|it| it.fade_out));
        if let Some(tween) = tween.filter(|_| room != old_room) {
            self.places.fades.push_back((frame, Fade::Room(room), tween));
        }
    }

    fn keep_bed(&mut self, bed: &mut Bed, wish: Wish<f32>, frame: u64) {
        if matches!(self.state(bed.voice), VoiceState::Stopping | VoiceState::Stopped) {
            if frame < bed.retry_from {
                return;
            }
            let (sound, at) = (bed.sound, Frame(frame));
            let play = Play::flat().bus(Bus::Ambience).priority(PRIORITY).looping(true);
            let play = Play { is_capped: false, ..play.gain(wish.what).start_at(at) };
            let voice = self.try_play(sound, play.fade_in(wish.fade_in));
            self.events.push(Event::Bed { sound, at, voice });
            (bed.voice, bed.retry_from) =
                (voice.unwrap_or_default(), frame + frames_in(RETRY, self.rate()));
        } else if bed.wish.is_none_or(|old| old.what != wish.what) {
            self.places.fades.push_back((frame, Fade::Bed(bed.voice, wish.what), wish.fade_in));
        }
        bed.wish = Some(wish);
    }

    /// Says whether the bed is still fading.
    fn let_bed_go(&mut self, bed: &mut Bed, frame: u64) -> bool {
        if let Some(Wish { fade_out, .. }) = bed.wish.take() {
            self.places.fades.push_back((frame, Fade::Bed(bed.voice, 0.0), fade_out));
            bed.silent_from = frame.saturating_add(frames_in(fade_out.duration, self.rate()));
        }
        if frame >= bed.silent_from {
            self.stop_at(bed.voice, Frame(frame), Tween::INSTANT);
        }
        frame < bed.silent_from
    }

    /// Begins the fades whose time has come.
    pub(super) fn begin_fades(&mut self) {
        let now = self.remote.now();
        while let Some((_, fade, tween)) = self.places.fades.pop_front_if(|it| it.0 <= now) {
            match fade {
                Fade::Bed(voice, gain) => self.set_gain(voice, gain, tween),
                Fade::Room(room) => {
                    self.places.area_room = room;
                    self.use_fallback_room(tween);
                }
            }
        }
    }
}
