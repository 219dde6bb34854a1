//! The same seeded calls on this library and on OpenAL Soft 1.25, whose prefix `OPENAL_SOFT` gives.
//! They keep clear of the deliberate differences, which `docs/openal.md` lists.

mod calls;
mod effects;
mod formats;
mod levels;

/// How many sequences to try. `ROOMTONE_SEEDS` multiplies it.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("ROOMTONE_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}
