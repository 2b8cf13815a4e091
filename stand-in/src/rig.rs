//! An adb server of a test's own, with its devices attached.

use std::process::Command;

use crate::listener::Listener;
use crate::{Android, RealServer, adbd, simulated_server};

/// A private adb server with stand-in devices. It ends when dropped.
#[derive(Debug)]
pub struct Rig {
    port: u16,
    serials: Vec<String>,
    real: Option<RealServer>,
    _listeners: Vec<Listener>,
}

impl Rig {
    /// With a simulated server, which needs no program.
    pub fn simulated(androids: &[Android]) -> Self {
        let serials: Vec<_> = (1..=androids.len()).map(|n| format!("stand-in-{n}")).collect();
        let devices: Vec<_> = serials.iter().cloned().zip(androids.iter().cloned()).collect();
        let server = Listener::new(move |socket| simulated_server::serve(&devices, socket));
        Self { port: server.port, serials, real: None, _listeners: vec![server] }
    }

    /// With the real server, to which the real client attaches each device.
    ///
    /// # Panics
    /// When `adb` is not installed.
    pub fn real(androids: &[Android]) -> Self {
        let server = RealServer::start();
        let listen = |android: Android| Listener::new(move |socket| adbd::serve(&android, socket));
        let listeners: Vec<_> = androids.iter().cloned().map(listen).collect();
        let serials: Vec<_> = listeners.iter().map(|l| format!("127.0.0.1:{}", l.port)).collect();
        for serial in &serials {
            server.client().args(["connect", serial]).output().expect("`adb` is installed");
        }
        Self { port: server.port(), serials, real: Some(server), _listeners: listeners }
    }

    /// The server's port on 127.0.0.1.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The devices' serials, in order.
    pub fn serials(&self) -> &[String] {
        &self.serials
    }

    /// The real client, pointed at the server if that is real.
    pub fn client(&self) -> Option<Command> {
        self.real.as_ref().map(RealServer::client)
    }
}
