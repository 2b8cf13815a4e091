//! Plays the Tents and Trees board on the attached phone.
//!
//! `cargo run --release --example tents_bot`
//!
//! This is the least that a bot needs. `gamevision play tents` also learns the tap cycle and goes
//! from level to level.

use gamevision_adb::{Gesture, Plan, Player, Server, image::RgbImage};
use gamevision_tents::{Move, TapCycle};

fn plan(screen: &RgbImage) -> Plan {
    let reading = match gamevision_tents::read(screen) {
        Ok(reading) if reading.doubts().is_empty() => reading,
        Ok(reading) => return Plan::Wait(reading.doubts()[0].to_string()),
        Err(error) => return Plan::Wait(error.to_string()),
    };
    let outcome = reading.puzzle().solve();
    // Two moves and then another look, so that a call or an advert gets few taps.
    match outcome.solution().map(|solution| reading.moves(solution)) {
        None => Plan::Wait("no solution".to_owned()),
        Some(moves) if moves.is_empty() => Plan::Solved,
        Some(moves) => Plan::Act(moves.iter().take(2).flat_map(taps).collect()),
    }
}

fn taps(planned: &Move) -> Vec<Gesture> {
    vec![Gesture::tap(planned.point()); planned.taps(TapCycle::GrassFirst)]
}

fn main() -> anyhow::Result<()> {
    let mut phone = Server::from_env()?.phone()?;
    println!("{}", Player::new().play(&mut phone, &mut plan)?);
    Ok(())
}
