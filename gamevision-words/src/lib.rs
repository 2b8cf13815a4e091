//! Word search: read a letter grid from a picture and find its words.
//!
//! One walk serves every search: it steps from tile to tile and through a finite-state index of
//! words together, and turns back once no word starts that way. The English index is embedded
//! ready-made, so nothing is parsed at start-up.
//!
//! ```
//! use gamevision_words::{Cell, Puzzle};
//!
//! let puzzle: Puzzle = "BGZN\nPAWW\nDWRX\nFRLK".parse()?;
//! let outcome = puzzle.solve();
//! let bark = outcome.words().iter().find(|found| found.word() == "BARK").unwrap();
//! assert_eq!(bark.cells(), [0, 1, 2, 3].map(|i| Cell::new(i, i)));
//! # Ok::<(), gamevision_words::Error>(())
//! ```
//!
//! [`Search`] holds the options. Without the default `vision` feature the crate is the rules, the
//! text formats and the search.
//!
//! [The manual](https://docs.rs/gamevision-core/latest/gamevision_core/manual/words/) has more.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod bonus;
#[cfg(feature = "vision")]
mod bot;
mod dictionary;
mod error;
mod game;
mod generate;
mod hint;
mod letters;
mod offensive;
mod outcome;
mod pattern;
mod puzzle;
mod rules;
mod score;
mod search;
mod sheet;
mod spelling;
mod table;
mod text;
#[cfg(feature = "vision")]
mod transcription;
#[cfg(feature = "vision")]
mod vision;

pub use bonus::Bonus;
pub use dictionary::{Commonness, Dictionary};
pub use error::{Error, Result};
pub use gamevision_core::{self, Budget, Cell, Doubt, DoubtKind, ErrorKind};
pub use generate::Generator;
pub use hint::{Hint, HintKind};
pub use outcome::{Found, Missing, NearMiss, Outcome, Solution, Word};
pub use pattern::Pattern;
pub use puzzle::Puzzle;
pub use rules::{Direction, Rules};
pub use score::Score;
pub use search::Search;
pub use text::parse_word_list;
#[cfg(feature = "vision")]
pub use {
    bot::Bot,
    gamevision_core::{game::Mark, geometry::Quad, geometry::Vector, play},
    vision::*,
};

#[cfg(all(doctest, feature = "vision"))]
#[doc = include_str!("../README.md")]
struct Readme;
