//! The bots play whole games on a stand-in device: simulated ones, and Simon Tatham's real one.

mod command;
mod games;
mod simulated;
mod sudoku;
#[cfg(target_os = "linux")]
mod tatham;
mod tracking;

use std::path::Path;
use std::process::{Command, Output};

use gamevision_stand_in::Rig;

/// `gamevision play`, in `folder` and pointed at the test's own server.
fn play_command(rig: &Rig, folder: &Path, arguments: &str) -> Command {
    command(rig, folder, &format!("play {arguments}"))
}

fn command(rig: &Rig, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamevision"));
    command.env("ADB_SERVER_SOCKET", format!("tcp:127.0.0.1:{}", rig.port()));
    command.env_remove("ANDROID_SERIAL").current_dir(folder);
    command.args(arguments.split(' '));
    command
}

/// All that the command printed, once its exit status has been checked.
#[track_caller]
fn said(output: Output, status: i32) -> String {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}
