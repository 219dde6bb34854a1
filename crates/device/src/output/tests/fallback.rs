//! The choice between a sound server and the hardware, both of them mocks.

use std::time::Duration;

use roomtone_dsp::Layout::Stereo;

use super::mock::{Mock, device};
use super::{Game, eventually};
use crate::output::backend::Backend;
use crate::output::fallback::Fallback;
use crate::{DeviceError, OutputConfig};

fn with(description: &str) -> Mock {
    let mock = Mock::default();
    mock.world().devices = vec![device(description, 48_000, Stereo)];
    mock
}

fn start(server: &Mock, hardware: &Mock, restart: Duration) -> Game {
    let backend = Fallback::new(server.clone(), hardware.clone(), restart);
    Game::start(backend, Duration::from_millis(5), OutputConfig::default())
}

#[test]
fn the_hardware_plays_only_while_there_is_no_server() {
    let (server, hardware) = (with("Sink"), with("Card"));
    server.world().server_is_down = true;
    let listed = Fallback::new(server.clone(), hardware.clone(), Duration::ZERO).devices();
    assert_eq!(listed, hardware.devices());
    let game = start(&server, &hardware, Duration::from_millis(20));
    for (is_down, name) in [(true, "Card"), (false, "Sink"), (true, "Card")] {
        server.world().server_is_down = is_down;
        game.expect_playing(name, 48_000, Stereo);
    }
}

#[test]
fn a_server_that_is_empty_or_restarting_keeps_its_hardware() {
    let (server, hardware) = (Mock::default(), with("Card"));
    let game = start(&server, &hardware, Duration::from_secs(3600));
    game.expect_failure(DeviceError::NoDevice);
    server.world().server_is_down = true;
    let opens = server.world().opens;
    eventually(|| server.world().opens > opens + 3);
    assert_eq!(hardware.world().opens, 0);
}
