//! The card game SET: read a table from a photo and find its sets.
//!
//! A [`Card`] is a point with four coordinates modulo three, and a set is a line. So any two cards
//! have exactly one [`third`], and finding every set takes one look-up for each pair.
//!
//! ```
//! use gamevision_set::Puzzle;
//!
//! let table: Puzzle = "one red solid oval, two green solid ovals, 1 red open diamond
//!                      three filled purple pills"
//!     .parse()?;
//! assert_eq!(table.solve().sets(), [[0, 1, 3]]);
//! # Ok::<(), gamevision_set::Error>(())
//! ```
//!
//! [The manual](https://docs.rs/gamevision-core/latest/gamevision_core/manual/set/) has more.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod attribute;
mod card;
mod error;
mod game;
mod generate;
mod hint;
mod packing;
mod puzzle;
mod rule;
mod sheet;
mod solve;
mod text;
#[cfg(feature = "vision")]
mod vision;

pub use attribute::{Attribute, Color, Number, Shading, Shape};
pub use card::Card;
pub use error::{Error, Result};
pub use gamevision_core::{self, Budget, Doubt, DoubtKind, ErrorKind};
pub use generate::Generator;
pub use hint::{Hint, HintKind};
pub use packing::Packing;
pub use puzzle::Puzzle;
pub use rule::{Mismatch, is_set, mismatches, third};
pub use solve::Outcome;
#[cfg(feature = "vision")]
pub use {
    gamevision_core::{
        Stages, game::Mark, geometry::Point, geometry::Quad, geometry::Vector, image, open,
    },
    vision::*,
};

#[cfg(all(doctest, feature = "vision"))]
#[doc = include_str!("../README.md")]
struct Readme;
