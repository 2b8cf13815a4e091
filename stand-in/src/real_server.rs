//! The real adb server, kept to itself: its own port and keys, and no search for other devices.

use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::free_port;

const POLL: Duration = Duration::from_millis(20);

/// Half a minute: making its key is slow on a busy machine.
const MAX_POLLS: usize = 1500;

/// A private instance of the `adb` on `PATH`, which ends when this is dropped.
#[derive(Debug)]
pub struct RealServer {
    port: u16,
    home: TempDir,
    process: Option<Child>,
}

impl RealServer {
    /// Chooses a port and a home, but starts nothing.
    pub fn stopped() -> Self {
        Self { port: free_port(), home: TempDir::new().unwrap(), process: None }
    }

    pub(crate) fn start() -> Self {
        let mut server = Self::stopped();
        let mut command = server.client();
        command.args(["nodaemon", "server"]).stdout(Stdio::null()).stderr(Stdio::null());
        server.process = Some(command.spawn().expect("`adb` is installed"));
        let is_up = (0..MAX_POLLS).any(|_| {
            thread::sleep(POLL);
            TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).is_ok()
        });
        assert!(is_up, "the adb server did not start");
        server
    }

    /// The port on which it listens.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The variables that keep an `adb` process to itself.
    pub fn environment(&self) -> [(&'static str, String); 5] {
        let home = || self.home.path().display().to_string();
        let off = |name| (name, "0".to_owned());
        [("HOME", home()), ("TMPDIR", home()), off("ADB_MDNS"), off("ADB_EMU"), off("ADB_USB")]
    }

    /// The real client, pointed at this server.
    pub fn client(&self) -> Command {
        let mut command = Command::new("adb");
        command.envs(self.environment()).env_remove("ANDROID_SERIAL").stdin(Stdio::null());
        command.args(["-L", &format!("tcp:{}", self.port)]);
        command
    }
}

impl Drop for RealServer {
    fn drop(&mut self) {
        let _ = match &mut self.process {
            Some(process) => process.kill().and_then(|()| process.wait()),
            // Its test may have started it.
            None => self.client().arg("kill-server").stderr(Stdio::null()).status(),
        };
    }
}
