//! The server's list of devices, and the choice of one from it.

use crate::{Error, Result};

/// Whether a device can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// It can.
    Ready,
    /// It waits for its user to trust this computer.
    Unauthorized,
    /// It is still connecting, has gone silent, or is not running Android.
    Offline,
    /// The system keeps this user from it.
    NoPermission,
}

/// The server's words for the states.
const STATES: [(&str, State); 12] = [
    ("device", State::Ready),
    ("unauthorized", State::Unauthorized),
    ("authorizing", State::Unauthorized),
    ("no permissions", State::NoPermission),
    ("offline", State::Offline),
    ("connecting", State::Offline),
    ("bootloader", State::Offline),
    ("recovery", State::Offline),
    ("rescue", State::Offline),
    ("sideload", State::Offline),
    ("host", State::Offline),
    ("unknown", State::Offline),
];

/// A device that the server knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attached {
    serial: String,
    state: State,
    model: Option<String>,
}

impl Attached {
    /// What tells it from the others.
    pub fn serial(&self) -> &str {
        &self.serial
    }

    /// Whether it can be used.
    pub fn state(&self) -> State {
        self.state
    }

    /// Its model's name, if it has told.
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }
}

pub(super) fn parse(listing: &str) -> Vec<Attached> {
    listing.lines().filter_map(parse_line).collect()
}

/// A serial may hold spaces, so it ends where a state's word starts.
fn parse_line(line: &str) -> Option<Attached> {
    let line = line.trim();
    let mut splits = line.match_indices([' ', '\t']).map(|(at, _)| (&line[..at], &line[at + 1..]));
    let known = splits.clone().find_map(|(serial, rest)| Some((serial, state_at(rest)?)));
    let (serial, state) = known.or_else(|| Some((splits.next()?.0, State::Offline)))?;
    let model = line.split(' ').find_map(|field| field.strip_prefix("model:"));
    Some(Attached { serial: serial.trim_end().to_owned(), state, model: model.map(str::to_owned) })
}

fn state_at(text: &str) -> Option<State> {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', ';']);
    let found = STATES.iter().find(|(name, _)| text.strip_prefix(name).is_some_and(ends_word));
    found.map(|&(_, state)| state)
}

/// The serial of the device that is `wanted`, or of the only one, if it is ready.
pub(super) fn choose(mut devices: Vec<Attached>, wanted: Option<&str>) -> Result<String> {
    devices.retain(|device| wanted.is_none_or(|serial| device.serial == serial));
    if devices.len() > 1 {
        let serials = devices.into_iter().map(|device| device.serial).collect();
        return Err(Error::SeveralDevices { serials });
    }
    let device = devices.pop().ok_or(match wanted {
        Some(serial) => Error::DeviceNotFound { serial: serial.to_owned() },
        None => Error::NoDevice,
    })?;
    match device.state {
        State::Ready => Ok(device.serial),
        State::Unauthorized => Err(Error::Unauthorized),
        State::Offline => Err(Error::Offline),
        State::NoPermission => Err(Error::NoPermission),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "\
        emulator-5554          device product:sdk model:Pixel_7 device:emu transport_id:1\n\
        (no serial number)     unauthorized usb:1-2 transport_id:2\n\
        R58M                   no permissions (user in plugdev group); see [url] usb:1-3\n\
        adb-X (2)._adb-tls-connect._tcp device transport_id:4\n\
        later\tdetached\n";

    #[test]
    fn serials_may_hold_spaces_and_states_may_be_sentences() {
        let devices = parse(LISTING);
        let expected = [
            ("emulator-5554", State::Ready, Some("Pixel_7")),
            ("(no serial number)", State::Unauthorized, None),
            ("R58M", State::NoPermission, None),
            ("adb-X (2)._adb-tls-connect._tcp", State::Ready, None),
            ("later", State::Offline, None),
        ];
        assert!(devices.iter().map(|d| (d.serial(), d.state(), d.model())).eq(expected));
        assert!(matches!(choose(devices, Some("R58M")), Err(Error::NoPermission)));
    }

    #[test]
    fn a_damaged_listing_gives_no_empty_serial() {
        for bytes in crate::fuzz::damaged(LISTING.as_bytes()) {
            assert!(parse(&String::from_utf8_lossy(&bytes)).iter().all(|d| !d.serial.is_empty()));
        }
    }
}
