//! The device's end of adb's transport, to which a real server connects.
//!
//! A message is a 24-byte header and a payload. Each stream has one write in flight at a time.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::TcpStream;

use crate::service::{self, Reply};
use crate::{Android, Fault};

const VERSION: u32 = 0x0100_0001;
const MAX_PAYLOAD: usize = 256 << 10;
const AUTH_TOKEN: u32 = 1;
const AUTH_SIGNATURE: u32 = 2;

/// A stream's id is the same on both sides: the server's choice.
struct Transport {
    socket: TcpStream,
    /// Each open stream's reply, and how much of it has been sent.
    streams: HashMap<u32, (Reply, usize)>,
}

pub(crate) fn serve(android: &Android, socket: TcpStream) -> io::Result<()> {
    let mut transport = Transport { socket, streams: HashMap::new() };
    let model = android.state().model;
    loop {
        let (command, id, payload) = transport.receive()?;
        match (&command, id) {
            (b"CNXN", _) if android.state().is_unplugged => {}
            (b"CNXN", _) if model.is_authorized => {
                let banner =
                    format!("device::ro.product.model=stand_in;features={}", model.features());
                transport.send(b"CNXN", [VERSION, MAX_PAYLOAD as u32], banner.as_bytes())?;
            }
            // No signature is good enough, and nobody accepts the key that follows.
            (b"CNXN", _) | (b"AUTH", AUTH_SIGNATURE) => {
                transport.send(b"AUTH", [AUTH_TOKEN, 0], &[7; 20])?;
            }
            (b"OPEN", _) => {
                let name = String::from_utf8_lossy(&payload);
                transport.open(id, service::open(android, name.trim_end_matches('\0')))?;
            }
            (b"OKAY", _) => transport.send_more(id)?,
            (b"WRTE", _) => transport.send(b"OKAY", [id, id], &[])?,
            (b"CLSE", _) if transport.streams.remove(&id).is_some() => {
                transport.send(b"CLSE", [id, id], &[])?;
            }
            _ => {}
        }
    }
}

impl Transport {
    fn open(&mut self, id: u32, reply: Option<Reply>) -> io::Result<()> {
        let Some(reply) = reply else { return self.send(b"CLSE", [0, id], &[]) };
        self.streams.insert(id, (reply, 0));
        self.send(b"OKAY", [id, id], &[])?;
        self.send_more(id)
    }

    fn send_more(&mut self, id: u32) -> io::Result<()> {
        let Some((reply, sent)) = self.streams.remove(&id) else { return Ok(()) };
        let end = reply.bytes.len().min(sent + MAX_PAYLOAD);
        match reply.fault {
            _ if sent < end => self.send(b"WRTE", [id, id], &reply.bytes[sent..end])?,
            Some(Fault::Freeze) => {}
            Some(Fault::Unplug) => return Err(io::ErrorKind::ConnectionAborted.into()),
            _ => return self.send(b"CLSE", [id, id], &[]),
        }
        self.streams.insert(id, (reply, end));
        Ok(())
    }

    /// A message's command, first argument and payload.
    fn receive(&mut self) -> io::Result<([u8; 4], u32, Vec<u8>)> {
        let mut header = [[0; 4]; 6];
        self.socket.read_exact(header.as_flattened_mut())?;
        let mut payload = Vec::new();
        (&self.socket).take(u32::from_le_bytes(header[3]).into()).read_to_end(&mut payload)?;
        Ok((header[0], u32::from_le_bytes(header[1]), payload))
    }

    fn send(&mut self, command: &[u8; 4], [a, b]: [u32; 2], payload: &[u8]) -> io::Result<()> {
        let command = u32::from_le_bytes(*command);
        let checksum = payload.iter().copied().map(u32::from).sum();
        let header =
            [command, a, b, payload.len() as u32, checksum, !command].map(u32::to_le_bytes);
        self.socket.write_all(&[header.as_flattened(), payload].concat())
    }
}
