//! Arguments, drawn from the fuzzer's bytes. Most are nearly right, so that calls get somewhere.

use std::collections::BTreeSet;
use std::sync::LazyLock;

const HEADERS: [&str; 5] = [
    include_str!("../../../../crates/openal/include/AL/al.h"),
    include_str!("../../../../crates/openal/include/AL/alc.h"),
    include_str!("../../../../crates/openal/include/AL/alext.h"),
    include_str!("../../../../crates/openal/include/AL/efx.h"),
    include_str!("../../../../crates/openal/include/AL/roomtone.h"),
];

/// Each value that the headers give in hexadecimal.
static TOKENS: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let words = HEADERS.iter().flat_map(|header| header.split_whitespace());
    let values = words.filter_map(|word| i32::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    BTreeSet::from_iter(values).into_iter().collect()
});

/// Gives zeros once the bytes have run out.
pub struct Dice<'a>(pub &'a [u8]);

impl Dice<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.byte())
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn token(&mut self) -> i32 {
        let index = u16::from_le_bytes(self.bytes());
        if index == u16::MAX { self.int() } else { TOKENS[usize::from(index) % TOKENS.len()] }
    }

    /// One of `likely`, most often.
    pub fn token_of(&mut self, likely: &[i32]) -> i32 {
        if self.byte() < 224 { self.pick(likely) } else { self.token() }
    }

    pub fn name(&mut self) -> u32 {
        match self.byte() {
            byte @ ..208 => 1 + u32::from(byte % 3),
            byte @ 208..248 => u32::from(byte % 8),
            _ => u32::from_le_bytes(self.bytes()),
        }
    }

    pub fn int(&mut self) -> i32 {
        match self.byte() {
            byte @ ..160 => i32::from(byte % 4),
            160..184 => self.token(),
            184..216 => self.byte().into(),
            216..240 => self.pick(&[-1, 1_000, 44_100, 192_000, i32::MIN, i32::MAX]),
            _ => i32::from_le_bytes(self.bytes()),
        }
    }

    pub fn float(&mut self) -> f32 {
        const EDGES: [f32; 8] =
            [0.0, 1.0, 1e-40, f32::MIN_POSITIVE, 1e19, f32::MAX, f32::INFINITY, f32::NAN];
        match self.byte() {
            byte @ ..80 => f32::from(byte) / 64.0,
            80..120 => f32::from(self.byte() as i8),
            120..200 => self.pick(&EDGES),
            200..224 => -self.pick(&EDGES),
            _ => f32::from_le_bytes(self.bytes()),
        }
    }

    pub fn floats<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.float())
    }

    pub fn double(&mut self) -> f64 {
        if self.byte() < 224 { self.float().into() } else { f64::from_le_bytes(self.bytes()) }
    }

    pub fn long(&mut self) -> i64 {
        if self.byte() < 224 { self.int().into() } else { i64::from_le_bytes(self.bytes()) }
    }

    /// Negative, or at most `most`.
    pub fn count(&mut self, most: usize) -> i32 {
        self.int().min(most as i32)
    }

    /// The array, or now and then null.
    pub fn pointer<T>(&mut self, array: &mut [T]) -> *mut T {
        if self.byte() == u8::MAX { std::ptr::null_mut() } else { array.as_mut_ptr() }
    }
}
