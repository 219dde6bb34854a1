//! ALSA, for machines with no sound server.

mod encoding;
#[allow(unsafe_code)]
mod library;
#[allow(unsafe_code)]
mod pcm;
mod playback;
mod recording;

use std::io::{self, ErrorKind};
use std::sync::Arc;

use rustix::io::Errno;

use super::backend::{Backend, Direction, Opened, position_of};
use super::channels::best_layout;
use super::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};
use library::Library;
use pcm::Pcm;

const DEFAULT: &str = "default";

/// A PCM takes a range of channel counts and rates. The nearest to these count as its own.
const USUAL: (usize, u32) = (2, 48_000);

pub struct Alsa(pub Direction);

/// A PCM that may or may not open.
struct Candidate {
    id: String,
    description: String,
}

impl Backend for Alsa {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        let library = Library::get()?;
        let describe = |it: Candidate| match it.open(library, self.0) {
            Ok((_, device)) => Some(device),
            // It may be this very program that is playing on it.
            Err(error) if error.kind() == ErrorKind::ResourceBusy => Some(it.device(USUAL)),
            Err(_) => None,
        };
        let devices: Vec<_> =
            candidates(library, self.0).into_iter().filter_map(describe).collect();
        if devices.is_empty() { Err(DeviceError::NoDevice) } else { Ok(devices) }
    }

    fn open(
        &self,
        config: &OutputConfig,
        _moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        let library = Library::get()?;
        let name = config.device.as_deref().unwrap_or(DEFAULT);
        let opened = find(library, name, self.0).and_then(|it| it.open(library, self.0));
        let (pcm, device) = opened.map_err(|error| match &config.device {
            Some(name) if is_absence(&error) => DeviceError::NotFound(name.clone()),
            None if is_absence(&error) => DeviceError::NoDevice,
            _ => explain(error),
        })?;
        let (stream, monitor) = match self.0 {
            Direction::Playback => playback::start(pcm, &device, config, slot)?,
            Direction::Capture => recording::start(pcm, config, slot)?,
        };
        Ok(Opened { stream: Box::new(stream), device, monitor })
    }
}

/// The advertised PCMs, and the default, which a configuration need not advertise.
fn candidates(library: &Library, direction: Direction) -> Vec<Candidate> {
    let hints = library.hints(direction).into_iter().filter(|hint| hint.name != "null");
    let mut candidates: Vec<_> = hints
        .map(|hint| Candidate {
            // The first line names the card, and the second tells its PCMs apart.
            description: hint.description.map_or(hint.name.clone(), |it| it.replace('\n', ", ")),
            id: hint.name,
        })
        .collect();
    if candidates.iter().all(|it| it.id != DEFAULT) {
        candidates.insert(0, Candidate { id: DEFAULT.into(), description: "Default".into() });
    }
    candidates
}

/// Finds a PCM without opening any. A card can also be named as `aplay` names it: `hw:1,0`.
fn find(library: &Library, name: &str, direction: Direction) -> io::Result<Candidate> {
    let mut candidates = candidates(library, direction);
    let position = position_of(name, candidates.iter().map(|it| (&*it.id, &*it.description)));
    let card = || candidates.iter().position(|it| it.description.starts_with(&format!("{name}, ")));
    match position.ok().or_else(card) {
        Some(position) => Ok(candidates.swap_remove(position)),
        None if name.starts_with("hw:") || name.starts_with("plughw:") => {
            Ok(Candidate { id: name.into(), description: name.into() })
        }
        None => Err(ErrorKind::NotFound.into()),
    }
}

impl Candidate {
    fn open(&self, library: &'static Library, direction: Direction) -> io::Result<(Pcm, Device)> {
        let mut pcm = Pcm::open(library, &self.id, direction)?;
        let own = pcm.negotiate(USUAL.0, USUAL.1, false).map(|it| (it.channels, it.rate))?;
        Ok((pcm, self.device(own)))
    }

    fn device(&self, (channels, rate): (usize, u32)) -> Device {
        Device {
            id: self.id.clone(),
            description: self.description.clone(),
            channels,
            layout: best_layout(channels),
            rate,
            is_default: self.id == DEFAULT,
            is_headphones: false,
        }
    }
}

fn is_absence(error: &io::Error) -> bool {
    error.kind() == ErrorKind::NotFound || Errno::from_io_error(error) == Some(Errno::NODEV)
}

/// Puts a failure into a player's words.
fn explain(error: io::Error) -> DeviceError {
    DeviceError::Failed(match error.kind() {
        _ if is_absence(&error) => "the device is not connected".to_owned(),
        ErrorKind::ResourceBusy => "another program is using the device".to_owned(),
        _ => format!("the device failed: {error}"),
    })
}
