//! What holds of any sound file.

use std::cell::RefCell;

use roomtone::{Config, Engine, Load, Offline, Offset, Play, SoundData, Tween};

thread_local! {
    /// Making one takes far longer than a run does.
    static AUDIO: RefCell<Offline> =
        Engine::offline(Config { real_voices: 4, voices: 4, ..Config::default() }).into();
}

/// It is refused in words, or it loops with finite output, both from memory and as a stream.
pub fn check(file: &[u8]) {
    let [whole, streamed] = [false, true].map(|is_streamed| {
        let loaded = SoundData::load(Load::bytes("sound", file).streamed(is_streamed));
        loaded.inspect_err(|error| crate::assert_printable(&error.to_string())).ok()
    });
    if let Some(whole) = &whole {
        let [whole, streamed] = [whole, streamed.as_ref().unwrap()].map(SoundData::info);
        assert_eq!((whole.frames, whole.rate), (streamed.frames, streamed.rate));
    }
    // A stream decodes a second ahead, which takes as long as many other runs.
    let streamed = streamed.filter(|_| crate::is_one_in(8, file));
    for data in [whole, streamed].into_iter().flatten() {
        AUDIO.with_borrow_mut(|audio| play(audio, data));
    }
}

fn play(audio: &mut Offline, data: SoundData) {
    let frames = data.info().frames;
    let sound = audio.add_sound(data);
    let voice = audio.play(sound, Play::flat().looping(true).pitch(3.0));
    let mut out = [0.0; 2 * 300];
    for frame in [frames.saturating_sub(20), frames / 2] {
        audio.render(&mut out);
        assert!(out.iter().all(|sample| sample.is_finite()));
        audio.seek(voice, Offset::Frames(frame), Tween::INSTANT);
    }
    audio.unload(sound);
    audio.render(&mut out);
    audio.events().for_each(drop);
}

/// A RIFF chunk.
pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// Little-endian fields.
pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A WAV file in a CD's format, with further `chunks` after its samples.
pub fn wav(samples: &[u8], chunks: &[u8]) -> Vec<u8> {
    let format = chunk(b"fmt ", &words(&[1 | 2 << 16, 44_100, 4 * 44_100, 4 | 16 << 16]));
    chunk(b"RIFF", &[b"WAVE", &format[..], &chunk(b"data", samples), chunks].concat())
}
