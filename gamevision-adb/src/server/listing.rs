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

/// The fields of a listing by which a device may be chosen.
const QUALIFIERS: [&str; 4] = ["usb:", "product:", "model:", "device:"];

/// A device that the server knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attached {
    serial: String,
    state: State,
    /// Such as `usb:1-2` and `model:Pixel_7`.
    qualifiers: Vec<String>,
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
        self.qualifiers.iter().find_map(|qualifier| qualifier.strip_prefix("model:"))
    }

    /// Whether `adb -s` would take `name` for it: a qualifier, or an address without its port.
    fn is_also_called(&self, name: &str) -> bool {
        let address = name.strip_prefix("tcp:").or(name.strip_prefix("udp:")).unwrap_or(name);
        let host = self.serial.rsplit_once(':').map(|(host, _port)| host);
        self.qualifiers.iter().any(|qualifier| qualifier == name)
            || address == self.serial
            || host.is_some_and(|host| [host, host.trim_matches(['[', ']'])].contains(&address))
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
    let is_qualifier = |field: &&str| QUALIFIERS.iter().any(|name| field.starts_with(name));
    let qualifiers = line.split(' ').filter(is_qualifier).map(str::to_owned).collect();
    Some(Attached { serial: serial.trim_end().to_owned(), state, qualifiers })
}

fn state_at(text: &str) -> Option<State> {
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with([' ', ';']);
    let found = STATES.iter().find(|(name, _)| text.strip_prefix(name).is_some_and(ends_word));
    found.map(|&(_, state)| state)
}

/// The serial of the device that is `wanted`, or of the only one, if it is ready.
pub(super) fn choose(mut devices: Vec<Attached>, wanted: Option<&str>) -> Result<String> {
    if let Some(name) = wanted {
        let is_serial = devices.iter().any(|device| device.serial == name);
        devices.retain(|it| if is_serial { it.serial == name } else { it.is_also_called(name) });
    }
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
    fn a_device_is_chosen_by_any_name_that_adb_takes() {
        let listing = "10.0.0.7:5555 device product:p model:Tab device:d transport_id:1\n\
                       [::1]:5555 device model:Tab transport_id:2\n\
                       R58M device usb:1-3 transport_id:3\n";
        let chosen = |name| choose(parse(listing), Some(name));
        for name in ["10.0.0.7", "tcp:10.0.0.7", "tcp:10.0.0.7:5555", "product:p", "device:d"] {
            assert_eq!(chosen(name).unwrap(), "10.0.0.7:5555");
        }
        assert_eq!([chosen("::1").unwrap(), chosen("usb:1-3").unwrap()], ["[::1]:5555", "R58M"]);
        assert!(matches!(chosen("model:Tab"), Err(Error::SeveralDevices { .. })));
        assert!(matches!(chosen("10.0.0.7:1"), Err(Error::DeviceNotFound { .. })));
    }

    #[test]
    fn a_damaged_listing_gives_no_empty_serial() {
        for bytes in crate::fuzz::damaged(LISTING.as_bytes()) {
            assert!(parse(&String::from_utf8_lossy(&bytes)).iter().all(|d| !d.serial.is_empty()));
        }
    }
}
