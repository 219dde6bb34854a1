//! A connection to the sound server: packets, questions and answers.

use std::ffi::CString;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use pulseaudio::protocol::{
    self, AuthParams, AuthReply, Command, CommandReply, CommandTag, Prop, Props, ProtocolError,
    PulseError, SetClientNameReply, TagStructReader,
};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use crate::output::DeviceError;

/// How long the server has to answer. It may have to start, or to wake a device.
const TIMEOUT: Duration = Duration::from_secs(2);

/// Room for any packet that comes during play, so that reading one does not allocate.
const USUAL_PACKET: usize = 16 * 1024;

pub const COOKIE_LENGTH: usize = 256;

pub struct Connection {
    reader: BufReader<UnixStream>,
    packet: Vec<u8>,
    version: u16,
    sequence: u32,
}

impl Connection {
    /// Logs in at the first of `sockets` that accepts.
    pub fn open(sockets: &[PathBuf], cookie: Vec<u8>) -> Result<Self, DeviceError> {
        let mut refusals = Vec::new();
        for path in sockets {
            match UnixStream::connect(path) {
                Ok(socket) => return Self::log_in(socket, cookie).map_err(explain),
                Err(error) => {
                    let why = match error.kind() {
                        ErrorKind::NotFound => "no such socket".to_owned(),
                        kind => kind.to_string(),
                    };
                    refusals.push(format!("{}: {why}", path.display()));
                }
            }
        }
        Err(DeviceError::NoServer(refusals.join("; ")))
    }

    fn log_in(socket: UnixStream, cookie: Vec<u8>) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut connection = Self {
            reader: BufReader::new(socket),
            packet: Vec::with_capacity(USUAL_PACKET),
            version: protocol::MAX_VERSION,
            sequence: 0,
        };
        let server: AuthReply = connection.exchange(&Command::Auth(AuthParams {
            version: protocol::MAX_VERSION,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        }))?;
        connection.version = server.version.min(protocol::MAX_VERSION);
        let mut properties = Props::new();
        properties.set(Prop::ApplicationName, program_name());
        connection.exchange::<SetClientNameReply>(&Command::SetClientName(properties))?;
        Ok(connection)
    }

    /// Sends a command and waits for its reply.
    pub fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T, DeviceError> {
        self.exchange(command).map_err(explain)
    }

    /// A command as it is sent.
    pub fn encode(&mut self, command: &Command) -> Result<Vec<u8>, ProtocolError> {
        self.sequence += 1;
        let mut message = Vec::new();
        protocol::write_command_message(&mut message, self.sequence, command, self.version)?;
        Ok(message)
    }

    fn exchange<T: CommandReply>(&mut self, command: &Command) -> Result<T, ProtocolError> {
        let message = self.encode(command)?;
        self.socket().write_all(&message)?;
        loop {
            let version = self.version;
            let (tag, mut body) = self.receive()?;
            let mut fields = TagStructReader::new(&mut body, version);
            match tag {
                Some(CommandTag::Reply) => return fields.read(),
                Some(CommandTag::Error) => {
                    return Err(ProtocolError::ServerError(fields.read_enum()?));
                }
                _ => {}
            }
        }
    }

    /// Waits for a packet, for any length of time. A blocked read would be woken for nothing each
    /// time that the server takes what was sent.
    pub fn wait(&self) -> Result<(), ProtocolError> {
        if self.reader.buffer().is_empty() {
            let socket = &mut [PollFd::new(self.socket(), PollFlags::IN)];
            retry_on_intr(|| poll(socket, None)).map_err(std::io::Error::from)?;
        }
        Ok(())
    }

    /// Reads one whole packet, and gives its command, if it is a known one, and what follows.
    pub fn receive(&mut self) -> Result<(Option<CommandTag>, &[u8]), ProtocolError> {
        let length = protocol::read_descriptor(&mut self.reader)?.length as usize;
        if length > protocol::MAX_MEMBLOCKQ_LENGTH {
            return Err(ProtocolError::Invalid(format!("a packet of {length} bytes")));
        }
        self.packet.resize(length, 0);
        self.reader.read_exact(&mut self.packet)?;
        let mut body = &self.packet[..];
        let mut header = TagStructReader::new(&mut body, self.version);
        let tag = header.read_enum().ok();
        let _sequence = header.read_u32()?;
        Ok((tag, body))
    }

    pub fn socket(&self) -> &UnixStream {
        self.reader.get_ref()
    }
}

/// The name under which the desktop's volume control lists the game, and remembers its volume.
fn program_name() -> CString {
    let name = std::env::current_exe()
        .ok()
        .and_then(|path| CString::new(path.file_name()?.as_bytes()).ok());
    name.unwrap_or_else(|| c"Roomtone".to_owned())
}

/// Puts a failure into a player's words.
pub fn explain(error: ProtocolError) -> DeviceError {
    DeviceError::Failed(match error {
        ProtocolError::Io(error) if error.kind() == ErrorKind::WouldBlock => {
            return DeviceError::NotAnswering;
        }
        ProtocolError::Io(_) => "the sound server closed the connection".to_owned(),
        ProtocolError::ServerError(PulseError::Killed) => {
            "the sound server ended the stream".to_owned()
        }
        ProtocolError::ServerError(error) => format!("the sound server refused: {error}"),
        error => format!("the sound server cannot be understood: {error}"),
    })
}
