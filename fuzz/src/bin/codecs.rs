//! Ogg Vorbis, FLAC and MP3 files.

#![no_main]

/// Makes each Ogg page's checksum right, or no change to a page would reach the codec.
fn sign_pages(mut file: &mut [u8]) -> Option<()> {
    while file.starts_with(b"OggS") {
        let segments = file.get(27..27 + usize::from(*file.get(26)?))?;
        let length = segments.iter().fold(27, |sum, &bytes| sum + 1 + usize::from(bytes));
        let page;
        (page, file) = file.split_at_mut_checked(length)?;
        page[22..26].fill(0);
        let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
    Some(())
}

/// Symphonia panics on some damage, which the engine catches. Such a panic is a find only if it
/// gets out, where libFuzzer would have stopped at once.
fn allow_caught_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_in = |folder| panic.location().is_some_and(|it| it.file().contains(folder));
        if !(is_in("symphonia") || is_in("library/core")) {
            abort(panic);
        }
    }));
}

libfuzzer_sys::fuzz_target!(init: allow_caught_panics(), |file: &[u8]| {
    let mut file = file.to_vec();
    sign_pages(&mut file);
    roomtone_fuzz::sound::check(&file);
});
