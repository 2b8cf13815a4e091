//! A stand-in Android device on loopback, for tests.
//!
//! An [`Android`] runs a few shell commands over any [`App`], with the quirks and faults of real
//! phones. A [`Rig`] attaches it to a private adb server: the real one, or a simulated one for
//! machines without `adb`. Nothing here uses the client under test, and every socket is on a free
//! loopback port.

mod adbd;
mod android;
mod listener;
mod real_server;
mod rig;
mod screencap;
mod service;
mod shell;
mod simulated_server;

pub use android::{Android, App, Fault, Model, Screen, Touch};
pub use listener::free_port;
pub use real_server::RealServer;
pub use rig::Rig;
