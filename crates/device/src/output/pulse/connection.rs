//! A connection to the sound server: packets, commands and replies.

use std::io::{BufReader, ErrorKind, Read, Write};

use super::error::{ProtocolError, Result};
use super::settings::Settings;
use super::socket::Socket;
use super::tagstruct::{Reader, Writer};
use crate::DeviceError;

/// The commands that are used, by their `PA_COMMAND_` names.
pub mod command {
    pub const ERROR: u32 = 0;
    pub const REPLY: u32 = 2;
    pub const CREATE_PLAYBACK_STREAM: u32 = 3;
    pub const CREATE_RECORD_STREAM: u32 = 5;
    pub const AUTH: u32 = 8;
    pub const SET_CLIENT_NAME: u32 = 9;
    pub const GET_SERVER_INFO: u32 = 20;
    pub const GET_SINK_INFO_LIST: u32 = 22;
    pub const GET_SOURCE_INFO_LIST: u32 = 24;
    pub const REQUEST: u32 = 61;
    pub const UNDERFLOW: u32 = 63;
    pub const PLAYBACK_STREAM_KILLED: u32 = 64;
    pub const RECORD_STREAM_KILLED: u32 = 65;
    pub const SET_PLAYBACK_STREAM_BUFFER_ATTR: u32 = 72;
    pub const PLAYBACK_STREAM_SUSPENDED: u32 = 76;
    pub const PLAYBACK_STREAM_MOVED: u32 = 78;
    pub const RECORD_STREAM_MOVED: u32 = 79;
    pub const PLAYBACK_BUFFER_ATTR_CHANGED: u32 = 94;
}

/// The newest version of the protocol that is spoken. A newer server speaks this one to us.
pub const NEWEST_VERSION: u32 = 35;

/// The first with formats for sources and record streams, which PulseAudio 1.0 has.
const OLDEST_VERSION: u32 = 22;

/// `PA_INVALID_INDEX`. As a channel it marks a command, and as a size it lets the server choose.
pub const UNSET: u32 = u32::MAX;

/// Room for any packet that comes during play, so that reading one does not allocate.
const USUAL_PACKET: usize = 64 * 1024;

/// No server sends more.
const LARGEST_PACKET: usize = 16 << 20;

/// What comes before each packet: its length, its channel, and an offset and flags that are zero.
pub type Header = [[u8; 4]; 5];

pub fn header(length: usize, channel: u32) -> Header {
    [length as u32, channel, 0, 0, 0].map(u32::to_be_bytes)
}

pub enum Packet<'a> {
    /// With its arguments.
    Command(u32, Reader<'a>),
    /// Of a record stream.
    Sound(&'a [u8]),
}

pub struct Connection {
    reader: BufReader<Socket>,
    packet: Vec<u8>,
    /// The version of the protocol that both ends speak.
    pub version: u32,
    sequence: u32,
}

impl Connection {
    /// Logs in at the first of the servers that accepts a connection.
    pub fn open(settings: &Settings) -> std::result::Result<Self, DeviceError> {
        let mut refusals = Vec::new();
        for address in settings.servers.as_ref().map_err(Clone::clone)? {
            match address.connect() {
                Ok(socket) => return Ok(Self::log_in(socket, settings)?),
                Err(error) => refusals.push(match error.kind() {
                    ErrorKind::NotFound => format!("{address}: no such socket"),
                    ErrorKind::ConnectionRefused => format!("{address}: connection refused"),
                    _ => format!("{address}: {error}"),
                }),
            }
        }
        Err(DeviceError::NoServer(refusals.join("; ")))
    }

    fn log_in(socket: Socket, settings: &Settings) -> Result<Self> {
        let mut connection = Self {
            reader: BufReader::new(socket),
            packet: Vec::with_capacity(USUAL_PACKET),
            version: NEWEST_VERSION,
            sequence: 0,
        };
        let greeting = Writer::default().u32(NEWEST_VERSION).bytes(&settings.cookie());
        // The upper half has flags for shared memory, which is not used.
        let version = connection.ask(command::AUTH, greeting)?.u32()? & 0xffff;
        if version < OLDEST_VERSION {
            return Err(ProtocolError::TooOld(version));
        }
        connection.version = version.min(NEWEST_VERSION);
        let properties = settings.properties.iter().map(|(key, value)| (&**key, &**value));
        connection.ask(command::SET_CLIENT_NAME, Writer::default().properties(properties))?;
        Ok(connection)
    }

    /// A command as it is sent.
    pub fn encode(&mut self, command: u32, arguments: Writer) -> Vec<u8> {
        self.sequence += 1;
        let body = [Writer::default().u32(command).u32(self.sequence).0, arguments.0].concat();
        [header(body.len(), UNSET).as_flattened(), &body].concat()
    }

    /// Sends a command and waits for its reply.
    pub fn ask(&mut self, command: u32, arguments: Writer) -> Result<Reader<'_>> {
        let packet = self.encode(command, arguments);
        self.send(&packet)?;
        let unread = loop {
            match self.receive()? {
                (command::REPLY, fields) => break fields.0.len(),
                (command::ERROR, mut fields) => return Err(ProtocolError::Refused(fields.u32()?)),
                _ => {}
            }
        };
        Ok(Reader(&self.packet[self.packet.len() - unread..]))
    }

    pub fn send(&mut self, packet: &[u8]) -> Result<()> {
        Ok(self.reader.get_mut().write_all(packet)?)
    }

    /// Waits for a packet, for any length of time: a suspended sink asks for nothing.
    pub fn wait(&self) -> Result<()> {
        if self.reader.buffer().is_empty() {
            self.socket().wait()?;
        }
        Ok(())
    }

    /// Reads one whole packet, and gives its command and arguments.
    pub fn receive(&mut self) -> Result<(u32, Reader<'_>)> {
        match self.receive_any()? {
            Packet::Command(command, fields) => Ok((command, fields)),
            Packet::Sound(_) => Err(ProtocolError::Malformed),
        }
    }

    pub fn receive_any(&mut self) -> Result<Packet<'_>> {
        let mut header = Header::default();
        self.reader.read_exact(header.as_flattened_mut())?;
        let length = u32::from_be_bytes(header[0]) as usize;
        if length > LARGEST_PACKET {
            return Err(ProtocolError::Malformed);
        }
        self.packet.resize(length, 0);
        self.reader.read_exact(&mut self.packet)?;
        if u32::from_be_bytes(header[1]) != UNSET {
            return Ok(Packet::Sound(&self.packet));
        }
        let mut fields = Reader(&self.packet);
        let (command, _sequence) = (fields.u32()?, fields.u32()?);
        Ok(Packet::Command(command, fields))
    }

    pub fn socket(&self) -> &Socket {
        self.reader.get_ref()
    }
}
