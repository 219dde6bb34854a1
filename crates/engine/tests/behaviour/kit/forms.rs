//! The same samples, in each form that the mixer reads in its own way.

use roomtone::{Load, Offline, Play, SampleFormat, SoundData, Speaker, Voice};

use super::wav_at;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Clip,
    /// Not prefiltered, as an OpenAL buffer is at first.
    Buffer,
    Stream,
    /// In pieces of 700 frames, and closed.
    Queue,
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Clip, Self::Buffer, Self::Stream, Self::Queue];

    /// Plays interleaved `samples`.
    pub fn play(
        self,
        audio: &mut Offline,
        (rate, channels): (u32, usize),
        samples: &[f32],
        play: Play,
    ) -> Voice {
        let data = match self {
            Self::Clip => SoundData::from_samples(rate, channels, samples),
            Self::Buffer => {
                let bytes = Vec::from_iter(samples.iter().flat_map(|it| it.to_le_bytes()));
                let speakers = Speaker::usual(channels).unwrap();
                SoundData::buffer(speakers, rate, SampleFormat::F32, &bytes)
            }
            Self::Stream => {
                let file = wav_at(rate, channels, samples);
                SoundData::load(Load::bytes("stream.wav", file).streamed(true))
            }
            Self::Queue => {
                let queue = audio.play_queue(rate, channels, play).unwrap();
                for piece in samples.chunks(700 * channels) {
                    audio.queue_samples(queue, piece).unwrap();
                }
                audio.close_queue(queue);
                return queue;
            }
        };
        audio.play_data(data.unwrap(), play)
    }
}
