//! A sound system that a test can break. Its device takes sound whenever it is polled.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use roomtone_dsp::Layout;

use super::eventually;
use crate::output::backend::position_of;
use crate::output::backend::{Backend, Opened, Stream};
use crate::output::feed::Feed;
use crate::output::slot::RendererSlot;
use crate::{Device, DeviceError, OutputConfig};

const BUFFER: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct World {
    /// The first is the default.
    pub devices: Vec<Device>,
    pub server_is_down: bool,
    pub open_hangs: bool,
    pub streams_die: bool,
    pub suspended: bool,
    pub opens: usize,
    pub heard: Vec<f32>,
}

#[derive(Clone, Default)]
pub struct Mock(Arc<Mutex<World>>);

pub fn device(description: &str, rate: u32, layout: Layout) -> Device {
    Device {
        id: format!("card.{}", description.to_lowercase()),
        description: description.to_owned(),
        channels: layout.channels(),
        layout,
        rate,
        is_default: false,
        is_headphones: false,
    }
}

impl Mock {
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().unwrap()
    }
}

impl World {
    fn devices(&self) -> Result<&[Device], DeviceError> {
        if self.server_is_down {
            Err(DeviceError::NoServer("mock".into()))
        } else {
            Ok(&self.devices)
        }
    }

    fn route(&self, name: Option<&str>) -> Result<Device, DeviceError> {
        let names = self.devices()?.iter().map(|it| (&*it.id, &*it.description));
        let position = name.map_or(Ok(0), |name| position_of(name, names))?;
        let device = self.devices.get(position);
        device.cloned().ok_or(DeviceError::NoDevice)
    }
}

impl Backend for Mock {
    fn devices(&self) -> Result<Vec<Device>, DeviceError> {
        self.world().devices().map(Vec::from)
    }

    fn open(
        &self,
        config: &OutputConfig,
        _moved_to: Option<&Device>,
        slot: &Arc<RendererSlot>,
    ) -> Result<Opened, DeviceError> {
        self.world().opens += 1;
        eventually(|| !self.world().open_hangs);
        let device = self.world().route(config.device.as_deref())?;
        let format = config.format(Some(&device));
        let (mut feed, monitor) = Feed::new(slot, format, BUFFER);
        let mut buffer = vec![f32::NAN; format.frames(BUFFER) * format.layout.channels()];
        // Like a real one, it fills its buffer at once, even if it will never play it.
        feed.fill(&mut buffer);
        let stream = Box::new(MockStream {
            mock: self.clone(),
            name: config.device.clone(),
            device: device.clone(),
            feed,
            buffer,
        });
        Ok(Opened { stream, device, monitor })
    }
}

struct MockStream {
    mock: Mock,
    name: Option<String>,
    device: Device,
    feed: Feed,
    buffer: Vec<f32>,
}

impl Stream for MockStream {
    fn poll(&mut self) -> Result<Option<Device>, DeviceError> {
        let mut world = self.mock.world();
        if world.streams_die {
            return Err(DeviceError::Failed(format!("error {}", world.opens)));
        }
        let device = world.route(self.name.as_deref())?;
        if !world.suspended {
            self.feed.fill(&mut self.buffer);
            world.heard.extend(&self.buffer);
        }
        let previous = std::mem::replace(&mut self.device, device.clone());
        Ok((previous != device).then_some(device))
    }

    fn latency(&self) -> Duration {
        BUFFER
    }
}
