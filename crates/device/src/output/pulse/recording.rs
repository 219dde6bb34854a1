//! A record stream, and the thread that reads it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::audio_thread::{Route, frame_bytes};
use super::connection::{Connection, Packet, UNSET, command};
use super::error::{ProtocolError, Result};
use super::playback::{PulseStream, Routing, bytes};
use super::sinks::Sink;
use super::tagstruct::Writer;
use super::{Pulse, channels};
use crate::output::feed::{CHUNK, Feed, FeedMonitor};
use crate::output::format::Format;
use crate::output::slot::RendererSlot;
use crate::output::threads::{raise_priority, spawn};
use crate::{DeviceError, OutputConfig};

/// Creates a stream from `source`, in the game's own format, and starts to read it.
pub fn start(
    server: &Pulse,
    mut connection: Connection,
    config: &OutputConfig,
    source: &Sink,
    routing: Routing,
    slot: &Arc<RendererSlot>,
) -> std::result::Result<(PulseStream, FeedMonitor), DeviceError> {
    let (format, latency) = (config.format(Some(&source.device)), config.buffer() / 2);
    let channels = format.layout.channels() as u8;
    let properties = server.settings.properties.iter().map(|(key, value)| (&**key, &**value));
    let arguments = Writer::default()
        .float_spec(channels, format.rate)
        .channel_map(&channels::stream_map(format.layout, &source.channel_map))
        .u32(if routing == Routing::FollowsDefault { UNSET } else { source.index })
        .string(None) // The source's name.
        .u32(UNSET) // maxlength
        .bools(&[false]) // corked
        .u32(bytes(format, latency)) // fragsize
        .bools(&[false; 5]) // no_remap, no_remix, fix_format, fix_rate, fix_channels
        .bools(&[routing == Routing::Pinned]) // no_move
        .bools(&[false, false, true]) // variable_rate, peak_detect, adjust_latency
        .properties(properties)
        .u32(UNSET) // direct_on_input
        .bools(&[false; 3]) // early_requests, dont_inhibit_auto_suspend, fail_on_suspend
        .u8(0) // How many compressed formats follow.
        .unity_volumes(channels)
        .bools(&[false; 5]); // muted, volume_set, muted_set, relative_volume, passthrough
    let mut reply = connection.ask(command::CREATE_RECORD_STREAM, arguments)?;
    // Its channel, index, maxlength, fragsize, sample specification and channel map.
    reply.skip(6)?;
    let (first_sink, route) = (reply.u32()?, Arc::<Route>::default());
    route.sink.store(first_sink, Relaxed);
    route.latency_micros.store(latency.as_micros() as u64, Relaxed);

    let socket = connection.socket().try_clone().map_err(ProtocolError::Io)?;
    let ((feed, monitor), shared) = (Feed::new(slot, format, latency), route.clone());
    let thread =
        Some(spawn("roomtone-capture", move || Ok(read(connection, format, feed, &shared)?))?);
    Ok((
        PulseStream {
            server: server.clone(),
            socket,
            thread,
            route,
            first_sink,
            known_sink: source.index,
        },
        monitor,
    ))
}

/// Reads the stream until it fails. Closing the socket makes it fail.
fn read(mut connection: Connection, format: Format, mut feed: Feed, route: &Route) -> Result<()> {
    raise_priority();
    let mut samples = vec![0.0; CHUNK * format.layout.channels()];
    loop {
        connection.wait()?;
        match connection.receive_any()? {
            Packet::Sound(bytes) => {
                for piece in bytes.chunks(CHUNK * frame_bytes(format)) {
                    let samples = &mut samples
                        [..piece.len() / frame_bytes(format) * format.layout.channels()];
                    samples
                        .iter_mut()
                        .zip(piece.as_chunks().0)
                        .for_each(|(out, it)| *out = f32::from_le_bytes(*it));
                    feed.deliver(samples);
                }
            }
            Packet::Command(command::RECORD_STREAM_MOVED, mut fields) => {
                fields.skip(1)?; // The stream's channel.
                route.sink.store(fields.u32()?, Relaxed);
            }
            Packet::Command(command::RECORD_STREAM_KILLED, _) => return Err(ProtocolError::Killed),
            Packet::Command(..) => {}
        }
    }
}
