//! An MP3 file's timeline. Its packets are counted, since its header may be missing or stale.

use super::Timeline;
use super::packets::Packets;
use crate::DecodeError;
use crate::container::Format;
use crate::input::Bytes;

/// A packet's bits may begin 255 bytes back, which at the lowest bit rate is 85 short packets. Two
/// more fill the filter banks.
const LEAD_IN: i64 = (85 + 2) * 576;

pub(super) fn survey(bytes: &Bytes) -> Result<(Packets, Timeline), DecodeError> {
    let mut packets = Packets::open(bytes, Format::Mp3)?;
    let found = packets.last()?.map_or(0, |(_, times)| times.end.max(0));
    let length = match packets.track.num_frames {
        Some(stated) => reconcile(&packets, stated as i64, found)?,
        None => found,
    };
    let timeline = Timeline {
        sound: 0..length,
        lead_in: LEAD_IN,
        // Symphonia's own seek also reads every packet from the start.
        seek_limit: 0,
        tolerance: 0,
    };
    Ok((packets, timeline))
}

/// The length, given what a Xing or VBRI header states and where the packets were found to end.
fn reconcile(packets: &Packets, stated: i64, found: i64) -> Result<i64, DecodeError> {
    let padding = packets.track.padding.map_or(0, i64::from);
    // Encoders that record no delay differ on whether the header's own packet counts.
    let doubt = match packets.track.delay {
        Some(1..) => 0,
        _ => packets.mp3_packet_frames(),
    };
    if found < stated - doubt {
        Err(DecodeError::Truncated(format!("it holds {found} of its {stated} MP3 frames")))
    } else if found > stated + padding {
        // Files were joined, or the encoder never came back to its header.
        Ok(found)
    } else {
        Ok(stated.min(found))
    }
}
