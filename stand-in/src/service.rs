//! The services that a client may open on the device, and the bytes that each answers with.

use crate::shell::{self, Output};
use crate::{Android, Fault};

const PACKET_BYTES: usize = 60_000;

/// The bytes to send, and what goes wrong after them.
pub(crate) struct Reply {
    pub(crate) bytes: Vec<u8>,
    pub(crate) fault: Option<Fault>,
}

/// Runs a service such as `shell,v2,raw:COMMAND` or `exec:COMMAND`, if the device has it.
pub(crate) fn open(android: &Android, service: &str) -> Option<Reply> {
    let mut device = android.state();
    let (name, line) = service.split_once(':').filter(|_| !device.model.refuses_services)?;
    let is_v2 = name.starts_with("shell,v2");
    if !(matches!(name, "exec" | "shell") || (is_v2 && !device.model.features().is_empty())) {
        return None;
    }
    let (output, fault) = shell::run(&mut device, line);
    let mut bytes = if is_v2 { packets(&output) } else { [output.stderr, output.stdout].concat() };
    match fault {
        Some(Fault::Freeze) => bytes.clear(),
        Some(_) => bytes.truncate(bytes.len() / 2),
        None => {}
    }
    device.is_unplugged |= fault == Some(Fault::Unplug);
    Some(Reply { bytes, fault })
}

fn packets(output: &Output) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (id, stream) in [(2, &output.stderr[..]), (1, &output.stdout), (3, &[output.status])] {
        for payload in stream.chunks(PACKET_BYTES) {
            bytes.push(id);
            bytes.extend((payload.len() as u32).to_le_bytes());
            bytes.extend(payload);
        }
    }
    bytes
}
