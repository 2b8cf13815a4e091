//! Plays the Tents and Trees board on the attached phone.
//!
//! `cargo run --release --example tents_bot`
//!
//! This is the least that a bot needs. `gamevision play tents` also learns the tap cycle and goes
//! from level to level.

use gamevision_adb::{Gesture, Plan, Player, Server, image::RgbImage};
use gamevision_tents::TapCycle;

fn plan(screen: &RgbImage) -> Plan {
    let reading = match gamevision_tents::read(screen) {
        Ok(reading) if reading.doubts().is_empty() => reading,
        Ok(reading) => return Plan::Wait(reading.doubts()[0].to_string()),
        Err(error) => return Plan::Wait(error.to_string()),
    };
    let outcome = reading.puzzle().solve();
    match outcome.solution().map(|solution| reading.taps(solution, TapCycle::GrassFirst)) {
        None => Plan::Wait("no solution".to_owned()),
        Some(taps) if taps.is_empty() => Plan::Solved,
        Some(taps) => Plan::Act(taps.into_iter().map(Gesture::tap).collect()),
    }
}

fn main() -> anyhow::Result<()> {
    let mut phone = Server::from_env()?.phone()?;
    println!("{}", Player::new().play(&mut phone, &mut plan)?);
    Ok(())
}
