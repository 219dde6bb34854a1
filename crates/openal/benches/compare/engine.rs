//! Plays through the Rust API.

use std::path::Path;

use arrayvec::ArrayVec;
use roomtone::{
    Config, Engine, Filter, Layout, Listener, Offline, Offset, PcmFormat, Play, Reverb,
    ReverbParams, ReverbSend, SampleFormat, Sound, SoundData, Speaker, Vectors, Voice,
};

use crate::player::{Pcm, Player, Start};

pub struct EnginePlayer {
    audio: Offline,
    sounds: Vec<Sound>,
    reverbs: Vec<Reverb>,
    /// Each with the number of buffers that it keeps queued.
    voices: Vec<(Voice, usize)>,
    prepare: fn(Pcm) -> SoundData,
}

fn prefiltered(Pcm { rate, channels, bytes }: Pcm) -> SoundData {
    SoundData::from_pcm(PcmFormat { sample: SampleFormat::I16, channels, rate }, bytes).unwrap()
}

fn buffer(Pcm { rate, channels, bytes }: Pcm) -> SoundData {
    let speakers = Speaker::usual(channels.into()).unwrap();
    SoundData::buffer(speakers, rate, SampleFormat::I16, bytes).unwrap()
}

impl EnginePlayer {
    pub fn new(layout: Layout, voices: usize, vectors: Vectors) -> Self {
        let usual = Config::default().with_layout(layout);
        let config = Config { real_voices: voices.max(usual.real_voices), vectors, ..usual };
        let audio = Engine::offline(config);
        let (sounds, reverbs, voices) = Default::default();
        Self { audio, sounds, reverbs, voices, prepare: prefiltered }
    }

    /// Loads clips as OpenAL does.
    pub fn unfiltered(self) -> Self {
        Self { prepare: buffer, ..self }
    }

    fn play(&self, start: &Start) -> Play {
        let play = start.position.map_or(Play::flat(), Play::at);
        let sends = start.sends.iter().flatten().map(|&(reverb, treble)| ReverbSend {
            to: self.reverbs[reverb],
            filter: Filter::low_pass(treble),
        });
        // Sends of its own, even none, would take the place of a level's reverb.
        let sends = ArrayVec::<_, 2>::from_iter(sends);
        let play = if self.audio.has_level() { play } else { play.sends(&sends) };
        play.gain(start.gain)
            .pitch(start.pitch)
            .offset(Offset::Frames(start.offset.into()))
            .direct(start.treble.map_or(Filter::OPEN, Filter::low_pass))
    }

    fn queue(&mut self, voice: Voice, pcm: Pcm) {
        self.audio.queue(voice, &buffer(pcm)).unwrap();
    }
}

impl Player for EnginePlayer {
    fn load(&mut self, pcm: Pcm) {
        self.sounds.push(self.audio.add_sound((self.prepare)(pcm)));
    }

    fn add_reverb(&mut self, _: i32) {
        self.reverbs.push(self.audio.add_reverb(ReverbParams::default()).unwrap());
    }

    fn load_level(&mut self, map: &Path) -> bool {
        self.audio.set_level_transform(crate::level::TO_MAP);
        self.audio.load_level(map).unwrap();
        true
    }

    fn move_listener(&mut self, position: [f32; 3]) {
        let listener = Listener { position, ..self.audio.listener() };
        self.audio.set_listener(listener);
    }

    fn play_loop(&mut self, clip: usize, start: &Start) {
        let play = self.play(start).looping(true);
        self.voices.push((self.audio.play(self.sounds[clip], play), 0));
    }

    fn fire(&mut self, clip: usize, start: &Start) {
        let play = self.play(start);
        self.audio.play(self.sounds[clip], play);
    }

    fn play_queue(&mut self, buffers: &[Pcm], start: &Start) {
        let (Pcm { rate, channels, .. }, play) = (buffers[0], self.play(start));
        let voice = self.audio.play_queue(rate, channels.into(), play).unwrap();
        buffers.iter().for_each(|&pcm| self.queue(voice, pcm));
        self.voices.push((voice, buffers.len()));
    }

    fn top_up<'a>(&mut self, voice: usize, next: &mut dyn FnMut() -> Pcm<'a>) {
        let (voice, wanted) = self.voices[voice];
        for _ in self.audio.queue_status(voice).unwrap().pending..wanted {
            self.queue(voice, next());
        }
    }

    fn begin_frame(&mut self) {
        self.audio.events().for_each(drop);
    }

    fn move_voice(&mut self, voice: usize, position: [f32; 3], velocity: [f32; 3]) {
        let (voice, _) = self.voices[voice];
        self.audio.set_position(voice, position);
        self.audio.set_velocity(voice, velocity);
    }

    fn end_frame(&mut self) {
        self.audio.update();
    }

    fn render(&mut self, out: &mut [f32]) {
        self.audio.render(out);
    }

    fn check(&mut self) {
        assert!(self.voices.iter().all(|&(voice, _)| self.audio.is_real(voice)));
    }
}
