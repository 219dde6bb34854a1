//! Plays the beds that the listener's areas ask for, and fades their rooms in and out.

use std::collections::VecDeque;
use std::time::Duration;

use roomtone_mixer::{Bus, Tween};

use super::areas::{Request, Requests};
use crate::console::Time;
use crate::environment::Environment;
use crate::voices::Voices;
use crate::{Event, MAX_LISTENERS, Play, Room, Sound, Voice, VoiceState};

/// A bed that came and went with the crowd of other voices would stutter.
const PRIORITY: i16 = 1_000;

/// The least time between two starts of a bed that will not keep going, such as a broken stream.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Bed {
    sound: Sound,
    voice: Voice,
    /// The gain that the voice was last sent toward.
    request: Option<Request<f32>>,
    /// With no request, when the fade out ends.
    silent_from: Time,
    retry_from: Time,
}

enum Fade {
    Bed(Voice, f32),
    /// For the listener of some number.
    Room(usize, Option<Room>),
}

/// A fade cannot be handed to the mixer ahead of its time, so one that is planned waits here.
type Fades = VecDeque<(Time, Fade, Tween)>;

#[derive(Default)]
pub struct Beds {
    beds: Vec<Bed>,
    rooms: [Option<Request<Room>>; MAX_LISTENERS],
    fades: Fades,
}

impl Beds {
    /// Plans for `requests` to be what is heard from `time` on.
    pub fn plan(
        &mut self,
        requests: &Requests,
        time: Time,
        voices: &mut Voices,
        environment: &mut Environment,
    ) {
        let Self { beds, fades, .. } = self;
        for &(sound, _) in &requests.beds {
            if !beds.iter().any(|bed| bed.sound == sound) {
                beds.push(Bed { sound, ..Bed::default() });
            }
        }
        beds.retain_mut(|bed| match requests.beds.iter().find(|(sound, _)| *sound == bed.sound) {
            Some(&(_, request)) => {
                bed.keep(request, time, fades, voices, environment);
                true
            }
            None => bed.fade_out(time, fades, voices),
        });

        let olds = std::mem::replace(&mut self.rooms, requests.rooms);
        for (who, (old, new)) in olds.into_iter().zip(requests.rooms).enumerate() {
            let [old_room, room] = [old, new].map(|request| request.map(|it| it.what));
            let tween = new.map(|it| it.fade_in).or(old.map(|it| it.fade_out));
            if let Some(tween) = tween.filter(|_| room != old_room) {
                fades.push_back((time, Fade::Room(who, room), tween));
            }
        }
    }

    /// Whether no bed plays, and no area's room is in force.
    pub fn is_idle(&self) -> bool {
        self.beds.is_empty() && self.rooms.iter().all(Option::is_none)
    }

    /// Begins the fades whose time has come.
    pub fn begin_fades(&mut self, voices: &mut Voices, environment: &mut Environment) {
        let clock = voices.console.clock();
        while let Some((_, fade, tween)) = self.fades.pop_front_if(|it| it.0 <= clock.now) {
            match fade {
                Fade::Bed(voice, gain) => voices.set_gain(voice, gain, tween),
                Fade::Room(who, room) => {
                    environment
                        .all_rooms()
                        .nth(who)
                        .into_iter()
                        .for_each(|it| it.set_area_room(room, tween, &clock));
                }
            }
        }
    }
}

impl Bed {
    fn keep(
        &mut self,
        request: Request<f32>,
        time: Time,
        fades: &mut Fades,
        voices: &mut Voices,
        environment: &mut Environment,
    ) {
        if matches!(voices.state(self.voice), VoiceState::Stopping | VoiceState::Stopped) {
            if time < self.retry_from {
                return;
            }
            let clock = voices.console.clock();
            let (sound, at) = (self.sound, clock.frame_of(time));
            let play = Play::flat()
                .bus(voices.sounds.get(sound).and_then(|it| it.bus).unwrap_or(Bus::Ambience))
                .priority(PRIORITY)
                .looping(true);
            let play = Play { is_capped: false, ..play.gain(request.what).start_at(at) };
            let voice = voices.play(sound, play.fade_in(request.fade_in), environment);
            voices.events.push(Event::Bed { sound, at, voice });
            (self.voice, self.retry_from) = (voice.unwrap_or_default(), clock.add(time, RETRY));
        } else if self.request.is_none_or(|old| old.what != request.what) {
            fades.push_back((time, Fade::Bed(self.voice, request.what), request.fade_in));
        }
        self.request = Some(request);
    }

    /// Says whether the bed is still fading.
    fn fade_out(&mut self, time: Time, fades: &mut Fades, voices: &mut Voices) -> bool {
        let clock = voices.console.clock();
        if let Some(Request { fade_out, .. }) = self.request.take() {
            fades.push_back((time, Fade::Bed(self.voice, 0.0), fade_out));
            self.silent_from = clock.add(time, fade_out.duration);
        }
        if time >= self.silent_from {
            voices.stop_at(self.voice, clock.frame_of(time), Tween::INSTANT);
        }
        time < self.silent_from
    }
}
