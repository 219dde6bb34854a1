//! A recording PCM, and the thread that reads it.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::explain;
use super::pcm::Pcm;
use super::playback::{AlsaStream, PERIODS, WAIT};
use crate::output::channels::Downmix;
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::{DeviceError, OutputConfig};

/// Configures `pcm` as near to `config` as its hardware allows, and starts to read it.
pub fn start(
    mut pcm: Pcm,
    config: &OutputConfig,
    slot: &Arc<RendererSlot>,
) -> Result<(AlsaStream, FeedMonitor), DeviceError> {
    let wanted = config.format(None);
    let params = pcm.negotiate(wanted.layout.channels(), wanted.rate, false).map_err(explain)?;
    let (format, channels, encoding) =
        (Format { rate: params.rate, ..wanted }, params.channels, params.encoding);
    // A long buffer adds no delay to capture, as each period is read when it comes.
    let period = format.frames(config.buffer()) / 2;
    let buffer = format.duration(params.install(period, 4 * PERIODS * period).map_err(explain)?);
    let (feed, monitor) = Feed::new(slot, format, format.duration(period));
    let mut downmix = Downmix::new(feed, format.layout, channels);
    let (mut bytes, mut recorded_to) =
        (vec![0; CHUNK * channels * encoding.bytes()], Instant::now());
    let stream = AlsaStream::start(pcm, format.duration(period), move |pcm, _| {
        // Reading is what starts it.
        let count = match pcm.read(&mut bytes) {
            Ok(0) => return pcm.wait(WAIT).map(|_| std::thread::sleep(Duration::from_millis(1))),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return pcm.wait(WAIT).map(drop),
            outcome => outcome?,
        };
        downmix
            .deliver(bytes[..count].chunks_exact(encoding.bytes()).map(|it| encoding.decode(it)));
        // The `null` and `file` plug-ins have no clock and are always full, so time would race.
        let now = Instant::now();
        recorded_to += format.duration(count / channels / encoding.bytes());
        recorded_to = recorded_to.clamp(now.checked_sub(buffer).unwrap_or(now), now + 2 * buffer);
        std::thread::sleep(recorded_to.saturating_duration_since(now + buffer).mul_f32(0.9));
        Ok(())
    })?;
    Ok((stream, monitor))
}
