//! The adb server, which owns the devices. Each request to it is a connection of its own.

mod address;
mod launch;
mod listing;
pub(crate) mod wire;

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use self::address::Address;
pub use self::listing::{Attached, State};
use self::wire::{Connection, Deadline};
use crate::error::excerpt;
use crate::{Error, Result};

/// Several times what a large screenshot takes over a slow link.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// Where an adb server is, and how long to wait for it. Making one connects to nothing.
#[derive(Clone, Debug)]
pub struct Server {
    address: Address,
    serial: Option<String>,
    program: Option<PathBuf>,
    timeout: Duration,
}

impl Server {
    /// The server that `adb` itself would use, by `ADB_SERVER_SOCKET`, or else
    /// `ANDROID_ADB_SERVER_ADDRESS` and `ANDROID_ADB_SERVER_PORT`. `ANDROID_SERIAL` chooses the
    /// device. If that is the default server and it is not running, `adb` on `PATH` starts it.
    ///
    /// # Errors
    /// When a variable makes no sense.
    pub fn from_env() -> Result<Self> {
        Self::from_variables(|name| env::var(name).ok())
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let address = Address::from_variables(variable)?;
        let program = address.is_default().then(|| "adb".into());
        Ok(Self { address, serial: variable("ANDROID_SERIAL"), program, timeout: DEFAULT_TIMEOUT })
    }

    /// The server at `host` and `port`, whatever the environment says.
    pub fn at(host: impl Into<String>, port: u16) -> Self {
        let address = Address::new(host.into(), port);
        Self { address, serial: None, program: None, timeout: DEFAULT_TIMEOUT }
    }

    /// Chooses the device that [`Self::phone`] gives. As for `adb -s`, an address needs no port,
    /// and `usb:`, `product:`, `model:` or `device:` may name it instead.
    #[must_use]
    pub fn with_serial(self, serial: impl Into<String>) -> Self {
        Self { serial: Some(serial.into()), ..self }
    }

    /// The `adb` program that starts the server if it is on this computer and not running.
    #[must_use]
    pub fn with_program(self, program: impl Into<PathBuf>) -> Self {
        Self { program: Some(program.into()), ..self }
    }

    /// How long a request may take: 20 s by default. Gestures get time of their own on top.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Every device that the server knows, ready or not.
    ///
    /// # Errors
    /// When the server can't be reached.
    pub fn devices(&self) -> Result<Vec<Attached>> {
        Ok(listing::parse(&self.query("host:devices-l")?))
    }

    /// Attaches the device at `address`, which is `host` or `host:port`, and gives its serial.
    ///
    /// # Errors
    /// When the server or the device can't be reached.
    pub fn connect(&self, address: &str) -> Result<String> {
        // The server says `OKAY` to a failure too: only its sentence tells.
        let said = self.query(&format!("host:connect:{address}"))?;
        match said.trim().trim_start_matches("already ").strip_prefix("connected to ") {
            Some(serial) => Ok(serial.to_owned()),
            None if said.starts_with("failed to authenticate") => Err(Error::Unauthorized),
            None => Err(Error::ConnectFailed { reason: excerpt(said.as_bytes()) }),
        }
    }

    /// The serial of the chosen device, or else of the only one.
    pub(crate) fn chosen_serial(&self) -> Result<String> {
        listing::choose(self.devices()?, self.serial.as_deref())
    }

    /// The deadline of a request that starts now, and has `work` to do besides.
    pub(crate) fn deadline(&self, work: Duration) -> Deadline {
        Deadline::after(self.timeout.saturating_add(work))
    }

    pub(crate) fn open(&self, deadline: Deadline) -> Result<Connection> {
        let mut stream = self.address.connect(deadline);
        if let (Err(cause), Some(program)) = (&stream, &self.program)
            && cause.kind() == ErrorKind::ConnectionRefused
            && self.address.is_local()
        {
            stream = launch::start_server(program, self.address.port(), deadline)
                .and_then(|()| self.address.connect(deadline));
        }
        let address = self.address.to_string();
        let stream =
            stream.map_err(|cause| Error::NoServer { address, reason: cause.to_string() })?;
        Ok(Connection::new(stream, deadline))
    }

    pub(crate) fn query(&self, request: &str) -> Result<String> {
        let mut connection = self.open(self.deadline(Duration::ZERO))?;
        wire::request(&mut connection, request)?;
        wire::read_text(&mut connection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only parses: nothing here connects.
    fn server(variables: &[(&str, &str)]) -> Result<Server> {
        let value = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|p| p.1.into());
        Server::from_variables(value)
    }

    #[test]
    fn adbs_variables_name_the_server_and_only_the_default_one_is_started() {
        let port = ("ANDROID_ADB_SERVER_PORT", "7000");
        for (variables, address, is_started) in [
            (&[][..], "127.0.0.1:5037", true),
            (&[("ADB_SERVER_SOCKET", "")], "127.0.0.1:5037", true),
            (&[port], "127.0.0.1:7000", false),
            (&[port, ("ADB_SERVER_SOCKET", "tcp:8000")], "127.0.0.1:8000", false),
            (&[("ADB_SERVER_SOCKET", "tcp:[::1]:8000")], "[::1]:8000", false),
            (&[("ANDROID_ADB_SERVER_ADDRESS", "lab.invalid")], "lab.invalid:5037", false),
        ] {
            let server = server(variables).unwrap();
            assert_eq!(server.address.to_string(), address);
            assert_eq!(server.program.is_some(), is_started, "{address}");
        }
        assert_eq!(server(&[("ANDROID_SERIAL", "x")]).unwrap().serial.as_deref(), Some("x"));
    }

    #[test]
    fn a_senseless_variable_is_named() {
        for variable in [
            ("ANDROID_ADB_SERVER_PORT", "70000"),
            ("ANDROID_ADB_SERVER_PORT", "0"),
            ("ADB_SERVER_SOCKET", "localabstract:adb"),
            ("ADB_SERVER_SOCKET", "tcp:host"),
        ] {
            assert!(server(&[variable]).unwrap_err().to_string().starts_with(variable.0));
        }
    }
}
