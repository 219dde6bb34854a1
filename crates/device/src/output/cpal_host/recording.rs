//! A cpal input stream.

use std::sync::Arc;
use std::time::Duration;

use cpal::traits::DeviceTrait;
use cpal::{FromSample, SampleFormat, SizedSample, StreamConfig};

use super::explain;
use super::playback::{Reporter, Running};
use crate::output::backend::Direction;
use crate::output::channels::Downmix;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::{DeviceError, OutputConfig};

/// The usual period of WASAPI and of Core Audio.
const PERIOD: Duration = Duration::from_millis(10);

/// Starts a stream in the input's own format, which leaves its clock as it is for other programs.
pub fn start(
    input: &cpal::Device,
    request: &OutputConfig,
    slot: &Arc<RendererSlot>,
) -> Result<(Running, FeedMonitor), DeviceError> {
    let own = input.default_input_config().map_err(explain)?;
    let format = Format { rate: own.sample_rate(), ..request.format(None) };
    let (feed, monitor) = Feed::new(slot, format, PERIOD);
    let downmix = Downmix::new(feed, format.layout, own.channels().into());
    let build = match own.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        _ => build::<f32>,
    };
    let open = |reporter| build(input, own.config(), downmix, reporter);
    Ok((Running::start(Direction::Capture, slot, open, |_| PERIOD)?, monitor))
}

fn build<T: SizedSample>(
    input: &cpal::Device,
    config: StreamConfig,
    mut downmix: Downmix,
    mut reporter: Reporter,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let most = CHUNK * usize::from(config.channels);
    let read = move |samples: &[T], _: &_| {
        samples.chunks(most).for_each(|it| downmix.deliver(it.iter().map(|it| it.to_sample())));
    };
    input.build_input_stream(config, read, move |error| reporter.report(error), None)
}
