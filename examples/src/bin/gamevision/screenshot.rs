//! `gamevision screenshot`: a device's screen as a file, with no shell's redirection to spoil it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::device::DeviceArguments;
use crate::failure::Status;
use crate::output::{Writer, picture_format};

#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to save it [default: the first of `screen-1.png` and so on that is free]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArguments,
}

pub(crate) fn run(Arguments { out, device }: &Arguments) -> Result<Status> {
    let path = out.clone().unwrap_or_else(|| free_name(Path::new("")));
    picture_format(&path)?;
    Writer::private().write_picture(&path, &device.open()?.screenshot()?)?;
    writeln!(io::stdout(), "{}", path.display())?;
    Ok(Status::Answered)
}

/// The first of `screen-1.png` and so on that is not in `folder`.
pub(crate) fn free_name(folder: &Path) -> PathBuf {
    let mut paths = (1_u64..).map(|number| folder.join(format!("screen-{number}.png")));
    paths.find(|path| !path.exists()).expect("a folder holds fewer files than there are numbers")
}
