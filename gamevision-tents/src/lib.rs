//! Tents and Trees: read a board from a picture, solve it, explain it.
//!
//! Tents and trees pair off one to one, each pair side by side. No two tents touch, even at a
//! corner. A clue counts the tents in its row or column.
//!
//! ```
//! use gamevision_tents::Puzzle;
//!
//! let puzzle: Puzzle = "
//!       2 0 0
//!     1 . T .
//!     0 . . .
//!     1 A T ."
//!     .parse()?;
//! let outcome = puzzle.solve();
//! assert!(outcome.is_unique());
//! assert_eq!(outcome.solution().unwrap().to_string(), "AT.\n...\nAT.");
//! println!("{}", puzzle.hint());
//! # Ok::<(), gamevision_tents::Error>(())
//! ```
//!
//! Answers and explanations come from two engines. [`Puzzle::solve`] is built for speed and settles
//! any board; [`Puzzle::hint`] and [`Puzzle::explain`] reason a step at a time, as a person does.
//! Pictures need the default feature `vision`.
//!
//! [The manual](https://docs.rs/gamevision-core/latest/gamevision_core/manual/tents/) has more.

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "vision")]
mod bot;
mod cause;
mod deduce;
mod difficulty;
mod error;
mod format;
mod game;
mod generate;
mod line;
mod matching;
mod outcome;
mod puzzle;
mod sheet;
mod solve;
mod verify;
#[cfg(feature = "vision")]
mod vision;

pub use cause::Cause;
pub use deduce::{Explanation, Hint, Refutation, Rule, Step};
pub use difficulty::Difficulty;
pub use error::{Error, Result};
pub use gamevision_core::{self, Budget, Cell, Doubt, DoubtKind, ErrorKind};
#[cfg(feature = "vision")]
pub use gamevision_core::{
    Stages, game::Mark, geometry::Quad, geometry::Vector, image, ocr, open, play,
};
pub use generate::Generator;
pub use line::Line;
pub use outcome::{Outcome, Solution};
pub use puzzle::{Puzzle, Tile};
pub use verify::Violation;
#[cfg(feature = "vision")]
pub use {bot::Bot, vision::*};

#[cfg(all(doctest, feature = "vision"))]
#[doc = include_str!("../README.md")]
struct Readme;
