//! The server's outputs and inputs. A source is described as a sink is, and is called one here.

use super::channels;
use super::connection::{Connection, command};
use super::error::Result;
use super::tagstruct::{Reader, Writer};
use crate::Device;
use crate::output::backend::Direction;

/// `PA_DEVICE_PORT_TYPE_HEADPHONES` and `PA_DEVICE_PORT_TYPE_HEADSET`.
const HEADPHONE_PORT_TYPES: [u32; 2] = [3, 6];

pub struct Sink {
    pub index: u32,
    pub channel_map: Vec<u8>,
    pub device: Device,
}

/// Every sink. The default is the one that `preferred` names, or else the server's.
pub fn list(
    connection: &mut Connection,
    direction: Direction,
    preferred: Option<&str>,
) -> Result<Vec<Sink>> {
    let mut server = connection.ask(command::GET_SERVER_INFO, Writer::default())?;
    let (listing, before_default) = match direction {
        // Its package, version, user, host and sample specification; then the default sink.
        Direction::Playback => (command::GET_SINK_INFO_LIST, 5),
        Direction::Capture => (command::GET_SOURCE_INFO_LIST, 6),
    };
    server.skip(before_default)?;
    let servers_default = text(server.string()?);
    let default = preferred.or(servers_default.as_deref());

    let version = connection.version;
    let mut fields = connection.ask(listing, Writer::default())?;
    let mut sinks = Vec::new();
    while !fields.is_empty() {
        sinks.push(read(&mut fields, version)?);
    }
    let named = sinks.iter().position(|it| Some(&*it.device.id) == default);
    let numbered =
        || sinks.iter().position(|it| Some(it.index) == preferred.and_then(|it| it.parse().ok()));
    if let Some(position) = named.or_else(numbered) {
        sinks[position].device.is_default = true;
    }
    Ok(sinks)
}

fn text(bytes: Option<&[u8]>) -> Option<String> {
    bytes.map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

/// Reads one `pa_sink_info`. Its state and formats are skipped unread, since servers keep
/// adding values for them.
fn read(fields: &mut Reader, version: u32) -> Result<Sink> {
    let index = fields.u32()?;
    let id = text(fields.string()?).unwrap_or_else(|| index.to_string());
    let description = text(fields.string()?).filter(|it| !it.is_empty()).unwrap_or(id.clone());
    let (channels, rate) = fields.sample_spec()?;
    let channel_map = fields.channel_map()?.to_vec();
    // Its module, volume, mute, monitor's index and name, latency, driver and flags.
    fields.skip(8)?;
    let form_factor = fields.property("device.form_factor")?;
    // Its configured latency, base volume, state, volume steps and card.
    fields.skip(5)?;
    let mut headphone_ports = Vec::new();
    for _ in 0..fields.u32()? {
        let name = fields.string()?;
        // A description and a priority; then whether it is available; then a group, and a type.
        fields.skip(2 + usize::from(version >= 24) + usize::from(version >= 34))?;
        let has_their_type = version >= 34 && HEADPHONE_PORT_TYPES.contains(&fields.u32()?);
        if has_their_type || name == Some(b"analog-output-headphones") {
            headphone_ports.push(name);
        }
    }
    let is_headphones = headphone_ports.contains(&fields.string()?)
        || matches!(form_factor, Some(b"headphone" | b"headset"));
    let formats = fields.u8()?;
    fields.skip(formats.into())?;

    let (channels, layout) = (channels.into(), channels::best_layout(&channel_map));
    let device =
        Device { id, description, channels, layout, rate, is_default: false, is_headphones };
    Ok(Sink { index, channel_map, device })
}

#[cfg(test)]
mod tests {
    use roomtone_dsp::Layout;

    use super::*;

    /// A sink with a state, a port, a speaker and an encoding that PulseAudio 16 does not define.
    fn strange_sink(version: u32, state: i32) -> Vec<u8> {
        sink_with(version, state, ("port", 99), "gone")
    }

    /// Takes the name and type of its one port, and the name of the port that is active.
    fn sink_with(version: u32, state: i32, (port, kind): (&str, u32), active: &str) -> Vec<u8> {
        let raw = |mut fields: Writer, bytes: &[u8]| {
            fields.0.extend(bytes);
            fields
        };
        let sink = Writer::default().u32(7).string(Some("hdmi"));
        let sink = raw(sink, b"tT\xe9l\xe9\0").float_spec(3, 96_000).channel_map(&[1, 2, 200]);
        let sink = sink.u32(0).unity_volumes(3).bools(&[false]).u32(8).string(None);
        let sink = raw(sink, b"U\0\0\0\0\0\0\0\0").string(None).u32(!0).properties([("a", "b")]);
        let sink = raw(sink, b"U\0\0\0\0\0\0\0\0V\0\x01\0\0").u32(state as u32).u32(0).u32(0);
        let mut sink = sink.u32(1).string(Some(port)).string(None).u32(0);
        if version >= 24 {
            sink = sink.u32(9);
        }
        if version >= 34 {
            sink = sink.string(None).u32(kind);
        }
        raw(sink.string(Some(active)).u8(1), b"f").u8(200).properties([]).0
    }

    #[test]
    fn no_state_port_or_format_harms_the_next_sink() {
        for version in [22, 24, 33, 34, 35] {
            let list = [strange_sink(version, -2), strange_sink(version, -3)].concat();
            let mut fields = Reader(&list);
            for _ in 0..2 {
                let Device { id, description, layout, rate, .. } =
                    read(&mut fields, version).unwrap().device;
                assert_eq!((&*id, &*description), ("hdmi", "T\u{fffd}l\u{fffd}"));
                assert_eq!((layout, rate), (Layout::Stereo, 96_000));
            }
            assert!(fields.is_empty());
        }
    }

    #[test]
    fn a_sink_is_headphones_while_their_port_is_active() {
        let is_headphones = |version, port, active| {
            let sink = sink_with(version, 0, port, active);
            read(&mut Reader(&sink), version).unwrap().device.is_headphones
        };
        let jack = "analog-output-headphones";
        assert!(is_headphones(33, (jack, 0), jack) && is_headphones(35, ("usb", 6), "usb"));
        assert!(
            !is_headphones(35, (jack, 3), "speaker") && !is_headphones(35, ("line", 4), "line")
        );
    }

    #[test]
    fn a_sink_that_is_cut_short_is_an_error() {
        let sink = strange_sink(35, 0);
        assert!((0..sink.len()).all(|length| read(&mut Reader(&sink[..length]), 35).is_err()));
    }
}
