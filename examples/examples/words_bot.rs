//! Plays three levels of the word search on the attached phone, on the published crates alone.
//!
//! `cargo run --release --example words_bot -- next-button.png`

use gamevision_adb::{Player, Server};
use gamevision_words::play::{Bot as _, NextButton};
use gamevision_words::{Bot, Commonness, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let button = std::env::args_os().nth(1).ok_or("usage: words_bot BUTTON.png")?;
    let button = NextButton::new(&gamevision_words::open(button)?)?;
    let bot = Bot::new().with_search(Search::new().with_rarest(Commonness::Uncommon));
    let mut bot = bot.with_next_button(button);

    let mut phone = Server::from_env()?.phone()?;
    println!("{}", Player::new().with_levels(3).play(&mut phone, &mut bot)?);
    Ok(())
}
