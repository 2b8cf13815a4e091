//! Where the server listens, read from the same variables as `adb` reads.

use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::num::NonZeroU16;
use std::sync::mpsc;
use std::{fmt, io, thread};

use super::wire::Deadline;
use crate::{Error, Result};

const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: u16 = 5037;

#[derive(Clone, Debug)]
pub(super) struct Address {
    host: String,
    port: u16,
}

impl Address {
    pub(super) fn new(host: String, port: u16) -> Self {
        Self { host: host.trim_matches(['[', ']']).to_owned(), port }
    }

    pub(super) fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let name = "ADB_SERVER_SOCKET";
        if let Some(value) = variable(name) {
            let expected = "tcp:PORT or tcp:HOST:PORT";
            return Self::from_socket(&value).ok_or(Error::BadAddress { name, value, expected });
        }
        let name = "ANDROID_ADB_SERVER_PORT";
        let port = variable(name).map_or(Ok(DEFAULT_PORT), |value| {
            parse_port(&value).ok_or(Error::BadAddress { name, value, expected: "a port number" })
        })?;
        Ok(Self::new(variable("ANDROID_ADB_SERVER_ADDRESS").unwrap_or(DEFAULT_HOST.into()), port))
    }

    fn from_socket(socket: &str) -> Option<Self> {
        let rest = socket.strip_prefix("tcp:")?;
        let (host, port) = rest.rsplit_once(':').unwrap_or((DEFAULT_HOST, rest));
        Some(Self::new(host.to_owned(), parse_port(port)?))
    }

    pub(super) fn port(&self) -> u16 {
        self.port
    }

    pub(super) fn is_local(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub(super) fn is_default(&self) -> bool {
        self.is_local() && self.port == DEFAULT_PORT
    }

    pub(super) fn connect(&self, deadline: Deadline) -> io::Result<TcpStream> {
        let mut failure = io::ErrorKind::NotFound.into();
        for address in self.resolve(deadline)? {
            match TcpStream::connect_timeout(&address, deadline.remaining()?) {
                Ok(stream) => return stream.set_nodelay(true).map(|()| stream),
                Err(cause) => failure = cause,
            }
        }
        Err(failure)
    }

    fn resolve(&self, deadline: Deadline) -> io::Result<Vec<SocketAddr>> {
        if let Ok(ip) = self.host.parse() {
            return Ok(vec![SocketAddr::new(ip, self.port)]);
        }
        // The system's resolver takes no deadline, so it gets a thread that can be left behind.
        let (name, (sender, receiver)) = ((self.host.clone(), self.port), mpsc::channel());
        thread::Builder::new().spawn(move || sender.send(name.to_socket_addrs()))?;
        let found =
            receiver.recv_timeout(deadline.remaining()?).or(Err(io::ErrorKind::TimedOut))?;
        Ok(found?.collect())
    }
}

fn parse_port(text: &str) -> Option<u16> {
    text.trim().parse().ok().map(NonZeroU16::get)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}
