//! Sequences of OpenAL calls on a loopback device. Pointers are valid or null, and all else may be
//! anything. No call is made that would reach a real device or a file.

#![no_main]

mod dice;
mod game;
mod library;
mod properties;

use dice::Dice;
use game::Game;

fn seeds() {
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..200 {
        let input = Vec::from_iter(std::iter::repeat_with(|| random.u8(..)).take(400));
        roomtone_fuzz::seed(&format!("random-{index}"), input);
    }
}

libfuzzer_sys::fuzz_target!(init: seeds(), |input: &[u8]| {
    let mut dice = Dice(input);
    let mut game = Game::new(&mut dice);
    while !dice.0.is_empty() {
        game.act(&mut dice);
    }
    game.render(300);
});
