//! What a job needs of a sound engine, so that each job is written once for every interface.

use std::path::Path;

use roomtone::Layout;

pub const RATE: usize = 48_000;

/// Interleaved 16-bit samples, as their bytes.
#[derive(Clone, Copy)]
pub struct Pcm<'a> {
    pub rate: u32,
    pub channels: u16,
    pub bytes: &'a [u8],
}

impl Pcm<'_> {
    pub fn frames(&self) -> usize {
        self.bytes.len() / (2 * usize::from(self.channels))
    }
}

/// How a voice begins.
#[derive(Clone, Copy)]
pub struct Start {
    /// `None` for music, which has no place.
    pub position: Option<[f32; 3]>,
    pub gain: f32,
    pub pitch: f32,
    /// In frames.
    pub offset: u32,
    /// The gain at 5 kHz of the straight way, if it is filtered.
    pub treble: Option<f32>,
    /// The number of each send's reverb, and its gain at 5 kHz.
    pub sends: [Option<(usize, f32)>; 2],
}

/// Clips, reverbs and voices are each numbered from 0, in the order in which they were made.
pub trait Player {
    fn load(&mut self, pcm: Pcm);
    /// `effect` is one of EFX's types. Only OpenAL is asked for any but the reverb.
    fn add_reverb(&mut self, effect: i32);
    /// Loads a map for a game in metres, and says whether the player can hear one.
    fn load_level(&mut self, map: &Path) -> bool;
    fn move_listener(&mut self, position: [f32; 3]);
    fn play_loop(&mut self, clip: usize, start: &Start);
    /// Plays a clip once, as no numbered voice.
    fn fire(&mut self, clip: usize, start: &Start);
    /// Starts a voice with `buffers` queued.
    fn play_queue(&mut self, buffers: &[Pcm], start: &Start);
    /// Replaces each buffer that a queue has played with a new one.
    fn top_up<'a>(&mut self, voice: usize, next: &mut dyn FnMut() -> Pcm<'a>);
    fn begin_frame(&mut self);
    fn move_voice(&mut self, voice: usize, position: [f32; 3], velocity: [f32; 3]);
    fn end_frame(&mut self);
    /// Fills `out` with interleaved frames.
    fn render(&mut self, out: &mut [f32]);
    /// Panics unless every numbered voice is still being mixed, and no call has failed.
    fn check(&mut self);
}

/// Makes a player for an output, with room for so many voices.
pub type Open<'a> = &'a dyn Fn(Layout, usize) -> Box<dyn Player>;
