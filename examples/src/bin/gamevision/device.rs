//! The flags that choose a device, which `play` and `screenshot` share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gamevision_adb::{Device, Replay, Server};

use crate::seconds;

#[derive(Args)]
#[command(next_help_heading = "Device")]
pub(crate) struct DeviceArguments {
    /// The device, of several, as `adb -s` names it [default: `ANDROID_SERIAL`]
    #[arg(long, short, global = true)]
    serial: Option<String>,
    /// Attach the device at this address, and use it
    #[arg(long, global = true, value_name = "HOST:PORT", conflicts_with = "serial")]
    connect: Option<String>,
    /// Play against a recording in place of a device
    #[arg(long, global = true, value_name = "DIR", conflicts_with_all = ["serial", "connect"])]
    replay: Option<PathBuf>,
    /// Take screenshots as PNG, which suits a slow link
    #[arg(long, global = true)]
    png: bool,
    /// The display to capture and touch [default: the one that is on]
    #[arg(long, global = true, value_name = "ID")]
    display: Option<u64>,
    /// How long a request to the device may take [default: 20]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl DeviceArguments {
    pub(crate) fn open(&self) -> Result<Box<dyn Device>> {
        if let Some(folder) = &self.replay {
            return Ok(Box::new(Replay::open(folder)?));
        }
        let mut server = Server::from_env()?;
        if let Some(timeout) = self.timeout {
            server = server.with_timeout(timeout);
        }
        let connected = self.connect.as_ref().map(|address| server.connect(address)).transpose()?;
        if let Some(serial) = connected.as_ref().or(self.serial.as_ref()) {
            server = server.with_serial(serial);
        }
        let phone = server.phone()?.with_png(self.png);
        Ok(Box::new(if let Some(id) = self.display { phone.with_display(id) } else { phone }))
    }
}
