//! A server's address, and a socket that is connected to it.

use std::net::{TcpStream, ToSocketAddrs};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{SendFlags, Shutdown, send, shutdown};

/// How long the server has to answer. It may have to start, or to wake a device.
const TIMEOUT: Duration = Duration::from_secs(2);

const DEFAULT_PORT: u16 = 4713;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Unix(PathBuf),
    Tcp(String, u16),
}

impl Address {
    /// Reads `unix:PATH`, `/PATH` or `[tcp:]HOST[:PORT]`, any of which may follow a `{machine}`.
    pub fn parse(server: &str) -> Option<Self> {
        let address = match server.strip_prefix('{') {
            Some(rest) => rest.split_once('}')?.1,
            None => server,
        };
        let path = address.strip_prefix("unix:").or(address.starts_with('/').then_some(address));
        if let Some(path) = path {
            return Some(Self::Unix(path.into()));
        }
        let schemes = ["tcp:", "tcp4:", "tcp6:"];
        let address = schemes.iter().find_map(|it| address.strip_prefix(it)).unwrap_or(address);
        let (host, port) = match address.strip_prefix('[') {
            Some(rest) => rest.split_once(']')?,
            None => address.split_at(address.find(':').unwrap_or(address.len())),
        };
        let port =
            if port.is_empty() { DEFAULT_PORT } else { port.strip_prefix(':')?.parse().ok()? };
        (!host.is_empty()).then(|| Self::Tcp(host.to_owned(), port))
    }

    pub fn connect(&self) -> io::Result<Socket> {
        let socket = Socket(match self {
            Self::Unix(path) => UnixStream::connect(path)?.into(),
            Self::Tcp(host, port) => {
                let mut outcome = Err(io::ErrorKind::HostUnreachable.into());
                for address in (host.as_str(), *port).to_socket_addrs()? {
                    outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
                }
                let stream = outcome?;
                stream.set_nodelay(true)?;
                stream.into()
            }
        });
        for direction in [Timeout::Recv, Timeout::Send] {
            set_socket_timeout(&socket.0, direction, Some(TIMEOUT))?;
        }
        Ok(socket)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unix(path) => path.display().fmt(formatter),
            Self::Tcp(host, port) => write!(formatter, "{host}:{port}"),
        }
    }
}

/// A stream socket of either kind. A read or a write fails with `WouldBlock` after [`TIMEOUT`].
pub struct Socket(OwnedFd);

impl Socket {
    pub fn try_clone(&self) -> io::Result<Self> {
        self.0.try_clone().map(Self)
    }

    /// Waits for something to read, for any length of time. A blocked read would be woken for
    /// nothing each time that the server takes what was sent.
    pub fn wait(&self) -> io::Result<()> {
        retry_on_intr(|| poll(&mut [PollFd::new(&self.0, PollFlags::IN)], None))?;
        Ok(())
    }

    /// Ends the connection, and so any wait on it.
    pub fn close(&self) {
        _ = shutdown(&self.0, Shutdown::Both);
    }
}

impl io::Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(rustix::io::read(&self.0, buffer)?)
    }
}

impl io::Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A C program does not ignore SIGPIPE, and would die with the server.
        Ok(send(&self.0, bytes, SendFlags::NOSIGNAL)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Address::{self, Tcp, Unix};

    #[test]
    fn addresses_are_read_as_libpulse_writes_them() {
        for text in ["unix:/a", "/a", "{0f3c}unix:/a"] {
            assert_eq!(Address::parse(text), Some(Unix("/a".into())));
        }
        for (text, host, port) in [
            ("den", "den", 4713),
            ("tcp:den:99", "den", 99),
            ("tcp4:den", "den", 4713),
            ("tcp6:[::1]", "::1", 4713),
            ("[::1]:99", "::1", 99),
        ] {
            assert_eq!(Address::parse(text), Some(Tcp(host.into(), port)));
        }
        for text in ["{unclosed", "tcp:", "den:port", "[::1"] {
            assert_eq!(Address::parse(text), None);
        }
    }
}
