//! The games that the command and the web page know.
//!
//! ```
//! let report = gamevision::games().solve_text("1 red open oval\n2 red open ovals\n3 red open ovals")?;
//! assert_eq!(report.board().game(), gamevision::SET);
//! # Ok::<(), gamevision_core::Error>(())
//! ```

use gamevision_core::game::{Game, Games};

/// Tents and Trees.
pub const TENTS: Game = Game::of::<gamevision_tents::Puzzle>();
/// The card game SET.
pub const SET: Game = Game::of::<gamevision_set::Puzzle>();
/// Word search.
pub const WORDS: Game = Game::of::<gamevision_words::Puzzle>();

/// Each with its default reader. With one more line here, `solve` and `watch` take another game.
pub fn games() -> Games {
    Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new())
}
