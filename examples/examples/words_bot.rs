//! Plays three levels of the word search on the attached phone.
//!
//! `cargo run --release --example words_bot -- next-button.png`

use anyhow::{Context, Result};
use gamevision::bots::{NextButton, WordsBot};
use gamevision_adb::{Player, Server};
use gamevision_words::{Commonness, Search};

fn main() -> Result<()> {
    let button = std::env::args_os().nth(1).context("usage: words_bot BUTTON.png")?;
    let bot = WordsBot::new().with_search(Search::new().with_rarest(Commonness::Uncommon));
    let mut bot = NextButton::new(bot, &gamevision_words::open(button)?)?;

    let mut phone = Server::from_env()?.phone()?;
    println!("{}", Player::new().with_levels(3).play(&mut phone, &mut bot)?);
    Ok(())
}
