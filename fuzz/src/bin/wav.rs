//! WAV and AIFF files, with each way of marking a loop.

#![no_main]

use roomtone_fuzz::seed;
use roomtone_fuzz::sound::{self, chunk, wav, words};

fn seeds() {
    let samples = Vec::from_iter(0..160);
    let sampler = chunk(b"smpl", &words(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 3, 30, 0, 0]));
    let cue = chunk(b"cue ", &words(&[1, 7, 0, u32::from_le_bytes(*b"data"), 0, 0, 5]));
    let region = [b"adtl", &chunk(b"ltxt", &words(&[7, 20, 0, 0, 0]))[..]].concat();
    seed("sampler", wav(&samples, &sampler));
    seed("cue", wav(&samples, &cue));
    seed("region", wav(&samples, &[cue, chunk(b"LIST", &region)].concat()));
}

libfuzzer_sys::fuzz_target!(init: seeds(), |file: &[u8]| {
    if [b"RIFF", b"RIFX", b"RF64", b"FORM"].iter().any(|id| file.starts_with(*id)) {
        sound::check(file);
    }
});
