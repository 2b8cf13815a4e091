//! The few requests of an adb server that a client makes. The tests that use it also run against
//! the real server, which keeps it honest.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};

use crate::{Android, Fault, service};

pub(crate) fn serve(devices: &[(String, Android)], mut socket: TcpStream) -> io::Result<()> {
    let request = receive(&mut socket)?;
    let find = |serial: &str| devices.iter().find(|device| device.0 == serial).map(|d| &d.1);
    let features_of =
        request.strip_prefix("host-serial:").and_then(|r| r.strip_suffix(":features"));
    if request == "host:devices-l" {
        let line = |(serial, android): &(String, _)| {
            format!("{serial:22} {} model:stand_in transport_id:1\n", state(android))
        };
        send(&mut socket, "OKAY", &devices.iter().map(line).collect::<String>())
    } else if let Some(address) = request.strip_prefix("host:connect:") {
        let verdict =
            if find(address).is_some() { "already connected" } else { "failed to connect" };
        send(&mut socket, "OKAY", &format!("{verdict} to {address}"))
    } else if let Some(android) = features_of.and_then(find) {
        send(&mut socket, "OKAY", android.state().model.features())
    } else if let Some(android) = request.strip_prefix("host:transport:").and_then(find) {
        match state(android) {
            "device" => relay(android, socket),
            state => send(&mut socket, "FAIL", &format!("device {state}")),
        }
    } else {
        send(&mut socket, "FAIL", "device not found")
    }
}

fn state(android: &Android) -> &'static str {
    match &*android.state() {
        device if device.is_unplugged => "offline",
        device if device.model.is_authorized => "device",
        _ => "unauthorized",
    }
}

fn relay(android: &Android, mut socket: TcpStream) -> io::Result<()> {
    socket.write_all(b"OKAY")?;
    let Some(reply) = service::open(android, &receive(&mut socket)?) else {
        return send(&mut socket, "FAIL", "closed");
    };
    socket.write_all(b"OKAY")?;
    socket.write_all(&reply.bytes)?;
    if reply.fault != Some(Fault::Freeze) {
        socket.shutdown(Shutdown::Write)?;
    }
    // Closing with bytes unread would reset the connection, and lose the reply.
    io::copy(&mut socket, &mut io::sink()).map(drop)
}

fn receive(socket: &mut TcpStream) -> io::Result<String> {
    let mut read = |length| io::read_to_string(Read::take(&mut *socket, length));
    let length = u64::from_str_radix(&read(4)?, 16).map_err(io::Error::other)?;
    read(length)
}

fn send(socket: &mut TcpStream, status: &str, text: &str) -> io::Result<()> {
    write!(socket, "{status}{:04x}{text}", text.len())
}
