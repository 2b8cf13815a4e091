//! A bot for a fourth game, on the public API of `gamevision-core` and `gamevision-adb` alone.
//!
//! `cargo run --release --example sudoku_bot [RECORDING]`
//!
//! It plays against a recording, by default the one beside it. For a phone, take the device from
//! `Server::from_env()?.phone()?`.

mod bot;

use gamevision_adb::{Player, Replay};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sudoku_bot/recording");

fn main() -> gamevision_adb::Result<()> {
    let mut device = Replay::open(std::env::args_os().nth(1).unwrap_or(RECORDING.into()))?;
    println!("{}", Player::new().play(&mut device, &mut bot::plan)?);
    Ok(())
}
