//! What the command and the web page share: pick the game, solve it, build the report.
//!
//! Each game crate's puzzle, reading and outcome is wrapped in an enum of the same name, so that
//! whoever only passes them on needn't know the game.
//!
//! ```
//! use gamevision::{Game, Puzzle, Report, Solver};
//!
//! let puzzle = Puzzle::parse("1 red open oval\n2 red open ovals\n3 red open ovals", None)?;
//! let report = Report::of_puzzle(puzzle, &Solver::default());
//! assert_eq!(report.game(), Game::Set);
//! assert_eq!(serde_json::to_value(&report)?["solution"]["sets"][0][2], 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod game;
mod hint;
mod puzzle;
mod reader;
mod report;
mod solver;

pub use error::{Error, Result};
pub use game::Game;
pub use hint::{Hint, Mark, WordHint};
pub use puzzle::Puzzle;
pub use reader::{Reader, Reading};
pub use report::Report;
pub use solver::{Outcome, Solver};
