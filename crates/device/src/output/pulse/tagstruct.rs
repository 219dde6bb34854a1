//! The tagstruct, PulseAudio's wire format: big-endian values, each after a byte for its type.
//!
//! A value can be skipped by its tag alone, so nothing is refused for a field that we do not use.

use super::error::{ProtocolError, Result};

const STRING: u8 = b't';
const NULL_STRING: u8 = b'N';
const U8: u8 = b'B';
const U32: u8 = b'L';
const U64: u8 = b'R';
const I64: u8 = b'r';
const TRUE: u8 = b'1';
const FALSE: u8 = b'0';
const BYTES: u8 = b'x';
const TIMEVAL: u8 = b'T';
const MICROSECONDS: u8 = b'U';
const SAMPLE_SPEC: u8 = b'a';
const CHANNEL_MAP: u8 = b'm';
const VOLUME: u8 = b'V';
const CHANNEL_VOLUMES: u8 = b'v';
const PROPERTIES: u8 = b'P';
const FORMAT_INFO: u8 = b'f';

/// `PA_SAMPLE_FLOAT32LE`
const FLOAT_SAMPLES: u8 = 5;

/// `PA_VOLUME_NORM`
const UNITY_VOLUME: u32 = 0x10000;

/// Reads values in order. It never allocates.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or(ProtocolError::Malformed)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().or(Err(ProtocolError::Malformed))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    fn tagged<const N: usize>(&mut self, tag: u8) -> Result<[u8; N]> {
        if self.byte()? == tag { self.array() } else { Err(ProtocolError::Malformed) }
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.tagged(U8).map(u8::from_be_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.tagged(U32).map(u32::from_be_bytes)
    }

    pub fn microseconds(&mut self) -> Result<u64> {
        self.tagged(MICROSECONDS).map(u64::from_be_bytes)
    }

    /// Without its terminator. It need not be UTF-8.
    pub fn string(&mut self) -> Result<Option<&'a [u8]>> {
        match self.byte()? {
            STRING => self.until_terminator().map(Some),
            NULL_STRING => Ok(None),
            _ => Err(ProtocolError::Malformed),
        }
    }

    fn until_terminator(&mut self) -> Result<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == 0).ok_or(ProtocolError::Malformed)?;
        Ok(&self.take(length + 1)?[..length])
    }

    /// The channel count and the rate of a sample specification.
    pub fn sample_spec(&mut self) -> Result<(u8, u32)> {
        let [_format, channels, rate @ ..] = self.tagged::<6>(SAMPLE_SPEC)?;
        Ok((channels, u32::from_be_bytes(rate)))
    }

    /// A `pa_channel_position_t` for each channel.
    pub fn channel_map(&mut self) -> Result<&'a [u8]> {
        let [channels] = self.tagged(CHANNEL_MAP)?;
        self.take(channels.into())
    }

    /// Skips values of any type.
    pub fn skip(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let length = match self.byte()? {
                NULL_STRING | TRUE | FALSE => 0,
                U8 => 1,
                U32 | VOLUME => 4,
                SAMPLE_SPEC => 6,
                U64 | I64 | TIMEVAL | MICROSECONDS => 8,
                CHANNEL_MAP => self.byte()?.into(),
                CHANNEL_VOLUMES => 4 * usize::from(self.byte()?),
                BYTES => u32::from_be_bytes(self.array()?) as usize,
                STRING => self.until_terminator().map(|_| 0)?,
                PROPERTIES => self.search_properties("").map(|_| 0)?,
                FORMAT_INFO => {
                    let _encoding = self.u8()?;
                    self.property("").map(|_| 0)?
                }
                _ => return Err(ProtocolError::Malformed),
            };
            self.take(length)?;
        }
        Ok(())
    }

    /// Reads a list of properties, and gives the text of one.
    pub fn property(&mut self, key: &str) -> Result<Option<&'a [u8]>> {
        self.tagged::<0>(PROPERTIES)?;
        self.search_properties(key)
    }

    fn search_properties(&mut self, wanted: &str) -> Result<Option<&'a [u8]>> {
        let mut found = None;
        while let Some(key) = self.string()? {
            let _length = self.u32()?;
            let length = u32::from_be_bytes(self.tagged(BYTES)?);
            let value = self.take(length as usize)?;
            if key == wanted.as_bytes() {
                found = value.strip_suffix(&[0]);
            }
        }
        Ok(found)
    }
}

/// Writes values in order.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    fn tagged(mut self, tag: u8, parts: &[&[u8]]) -> Self {
        self.0.push(tag);
        self.0.extend(parts.concat());
        self
    }

    pub fn u8(self, value: u8) -> Self {
        self.tagged(U8, &[&[value]])
    }

    pub fn u32(self, value: u32) -> Self {
        self.tagged(U32, &[&value.to_be_bytes()])
    }

    pub fn bools(self, values: &[bool]) -> Self {
        values.iter().fold(self, |it, &value| it.tagged(if value { TRUE } else { FALSE }, &[]))
    }

    pub fn string(self, text: Option<&str>) -> Self {
        match text {
            Some(text) => self.tagged(STRING, &[text.replace('\0', "").as_bytes(), &[0]]),
            None => self.tagged(NULL_STRING, &[]),
        }
    }

    pub fn bytes(self, bytes: &[u8]) -> Self {
        self.tagged(BYTES, &[&(bytes.len() as u32).to_be_bytes(), bytes])
    }

    /// A sample specification for little-endian floats.
    pub fn float_spec(self, channels: u8, rate: u32) -> Self {
        self.tagged(SAMPLE_SPEC, &[&[FLOAT_SAMPLES, channels], &rate.to_be_bytes()])
    }

    pub fn channel_map(self, positions: &[u8]) -> Self {
        self.tagged(CHANNEL_MAP, &[&[positions.len() as u8], positions])
    }

    pub fn unity_volumes(self, channels: u8) -> Self {
        let volumes = UNITY_VOLUME.to_be_bytes().repeat(channels.into());
        self.tagged(CHANNEL_VOLUMES, &[&[channels], &volumes])
    }

    /// A property list of strings.
    pub fn properties<'a>(self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let list = pairs.into_iter().fold(self.tagged(PROPERTIES, &[]), |list, (key, text)| {
            let value = [text.as_bytes(), &[0]].concat();
            list.string(Some(key)).u32(value.len() as u32).bytes(&value)
        });
        list.string(None)
    }
}
