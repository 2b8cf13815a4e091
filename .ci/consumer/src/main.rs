//! A dependent's program. It recognises and solves each sample in the folder that it is given, and
//! plays three simulated levels of Tents and of Words.

mod game;
mod levels;

use std::error::Error;
use std::path::{Path, PathBuf};

use gamevision_adb::{Ending, Player};
use gamevision_core::game::Games;
use gamevision_core::play::{Bot, NextButton};

use crate::game::{Game, Level};
use crate::levels::{Tents, WORDS, Words};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let samples = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: consumer FOLDER")?);
    solve(&samples)?;
    play(gamevision_tents::Bot::new(), (0..3).map(Tents::new).collect::<Result<_>>()?)?;
    let bot = gamevision_words::Bot::new().with_list(WORDS.map(String::from).into());
    play(bot, (0..3).map(Words::new).collect::<Result<_>>()?)
}

fn solve(samples: &Path) -> Result<()> {
    let mut games = Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new());
    for (game, picture) in [("tents", "tents.png"), ("set", "set.jpg"), ("words", "words.png")] {
        let seen = games.solve(&std::fs::read(samples.join(picture))?)?;
        let typed = games.solve(&std::fs::read(samples.join(game).with_extension("txt"))?)?;
        assert!(seen.is_answer() && seen.doubts().is_empty(), "{}", seen.json());
        assert_eq!([seen.game(), typed.game()], [game; 2]);
        assert_eq!(sorted_lines(&seen.to_string()), sorted_lines(&typed.to_string()));
    }
    println!("recognised and solved each sample");
    Ok(())
}

/// A list that is printed in columns has no one order.
fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

fn play(bot: impl Bot, levels: Vec<impl Level>) -> Result<()> {
    let mut bot = bot.with_next_button(NextButton::new(&game::next_button())?);
    let player = Player::new().with_levels(levels.len());
    let mut game = Game::new(levels);
    let summary = player.play(&mut game, &mut bot)?;
    assert!(summary.ending() == &Ending::Finished && game.is_cleared(), "{summary}");
    println!("{summary}");
    Ok(())
}
