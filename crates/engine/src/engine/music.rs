//! Tempo clocks, and what is scheduled on them.

use std::time::Duration;

use roomtone_mixer::Bus;

use super::Engine;
use crate::{Beat, Frame, Play, Sound, Tempo, Voice, limits};

/// The next beat is at least this many seconds off, so that an update reaches the mixer before it.
const NOTICE: f64 = 0.05;

impl Engine {
    /// Starts a clock that counts a bus's beats, or starts it afresh. Beat 0 is on the frame `at`, or
    /// if that is past, on the first frame of whatever is played before the next update.
    ///
    /// The clock pauses and changes speed with its bus, and so does all that is scheduled on it.
    ///
    /// ```no_run
    /// # use roomtone::{Bus, Config, Engine, Play, Tempo};
    /// # let mut audio = Engine::open(Config::default());
    /// # let (calm, battle) = (audio.load("calm.ogg")?, audio.load("battle.ogg")?);
    /// let music = Play::flat().bus(Bus::Music).looping(true);
    /// audio.start_clock(Bus::Music, Tempo::bpm(96.0), audio.now());
    /// let mut track = audio.play(calm, music);
    ///
    /// // When the enemy comes:
    /// if let Some(bar) = audio.next_bar(Bus::Music) {
    ///     track = audio.crossfade(track, battle, music, bar, 4.0);
    /// }
    /// # Ok::<(), roomtone::SoundError>(())
    /// ```
    pub fn start_clock(&mut self, bus: Bus, tempo: Tempo, at: Frame) {
        let before = self.voices.console.beat(bus);
        self.voices.console.set_tempo(bus, tempo, Some(at));
        if let Some((before, after)) = before.zip(self.voices.console.beat(bus)) {
            self.voices.shift_scores(bus, after - before);
        }
    }

    /// Changes a clock's tempo, and keeps its count. One that has not been started starts now.
    pub fn set_tempo(&mut self, bus: Bus, tempo: Tempo) {
        self.voices.console.set_tempo(bus, tempo, None);
    }

    /// The tempo of a bus's clock, if it has one.
    pub fn tempo(&self, bus: Bus) -> Option<Tempo> {
        Some(self.voices.console.bus(bus)?.tempo?.0)
    }

    /// What a bus's clock reads, as of the last frame that was mixed.
    pub fn beat(&self, bus: Bus) -> Option<Beat> {
        Some(Beat { bus, count: self.voices.console.beat(bus)? })
    }

    /// The first multiple of some beats that is 50 ms or more ahead, and so can be scheduled on.
    pub fn next_beat(&self, bus: Bus, multiple: f64) -> Option<Beat> {
        let soonest = self.beat(bus)? + NOTICE * self.voices.console.beats_per_second(bus)?;
        let count = (soonest.count / multiple.abs()).ceil() * multiple.abs();
        Some(if count.is_finite() { Beat { bus, count } } else { soonest })
    }

    /// The same for the start of a bar.
    pub fn next_bar(&self, bus: Bus) -> Option<Beat> {
        self.next_beat(bus, self.tempo(bus)?.beats_per_bar.into())
    }

    /// How long it is until a beat, at the present speed. There is no telling while its bus is paused.
    pub fn time_until(&self, beat: Beat) -> Option<Duration> {
        let console = &self.voices.console;
        let seconds = (beat.clamped_count() - console.beat(beat.bus)?)
            / console.beats_per_second(beat.bus)?;
        Duration::try_from_secs_f64(seconds.max(0.0))
            .ok()
            .filter(|_| !console.is_route_paused(beat.bus))
    }

    /// From some beat, fades a voice out over so many `beats` and ends it. Of two such stops, the one
    /// that ends sooner counts. Until then the voice is playing, so a pause does not end it.
    pub fn stop_on(&mut self, voice: Voice, beat: Beat, beats: f64) {
        self.voices.stop_on(voice, beat, beats);
    }

    /// From some beat, fades a voice to a linear `level` over so many `beats`, as for a layer of a
    /// track. That level is 1 at first, and multiplies the voice's gain.
    ///
    /// All fades on a clock are equal-power. A voice follows one clock: scheduling on another drops
    /// what was waiting.
    pub fn fade_on(&mut self, voice: Voice, beat: Beat, beats: f64, level: f32) {
        if let Some(level) = limits::gain(level) {
            self.voices.fade_on(voice, beat, beats, level);
        }
    }

    /// Starts a sound on a beat, and makes an equal-power crossfade to it from an `old` voice, over so
    /// many `beats`. If the sound is refused, the old voice plays on.
    pub fn crossfade(
        &mut self,
        old: Voice,
        sound: Sound,
        play: Play,
        beat: Beat,
        beats: f64,
    ) -> Voice {
        let new = self.play(sound, play.on_beat(beat, beats));
        if self.voices.get(new).is_some() {
            self.stop_on(old, beat, beats);
        }
        new
    }
}
