//! Image primitives, and on top of them grid finding and glyph reading.
//!
//! Pixels are `ndarray` views, so a crop costs nothing and any strides work; `pixels` converts from
//! and to `image` buffers without a copy. Each kernel is written once against portable SIMD, and
//! the instruction set is chosen at run time, so a default build gets AVX2 or NEON. A primitive's
//! `_into` form writes into the caller's buffer.
//!
//! The primitives know nothing of boards. Above them stand `grid`, which finds a board's lattice,
//! and `ocr`, which reads its glyphs. [`game`] has the traits that the games share, `play` that of
//! their bots, and `track` follows a board from frame to frame.
//!
//! [`manual`] has a page for each task.
//!
//! | feature | adds |
//! |---|---|
//! | none | the words that games share: [`Cell`], [`Budget`], [`Doubt`], [`game`], [`sheet`], [`text`], [`statistics`] |
//! | `vision` (default) | pictures, and everything that works on them |
//! | `ocr` | glyph reading, with its embedded model |
//! | `tesseract` | a glyph reader that runs that program |
//! | `rayon` | large pictures in bands across threads, with identical results |

#![cfg_attr(docsrs, feature(doc_cfg))]

mod budget;
mod cell;
mod doubt;
mod error;
mod error_kind;
pub mod game;
mod ink;
// The package `manual` runs its examples, with what they take for granted.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
pub mod sheet;
pub mod statistics;
pub mod text;

pub use budget::{Budget, Exhausted, Meter};
pub use cell::Cell;
pub use doubt::{Doubt, DoubtKind};
pub use error::{Error, Result};
pub use error_kind::ErrorKind;

#[cfg(feature = "vision")]
pub mod border;
#[cfg(feature = "vision")]
pub mod color;
#[cfg(feature = "vision")]
pub mod components;
#[cfg(feature = "vision")]
pub mod contours;
#[cfg(feature = "vision")]
pub mod distance;
#[cfg(feature = "vision")]
pub mod draw;
#[cfg(feature = "vision")]
pub mod edges;
#[cfg(feature = "vision")]
pub mod filter;
#[cfg(feature = "vision")]
pub mod flood;
#[cfg(feature = "vision")]
pub mod frame;
#[cfg(feature = "vision")]
pub mod geometry;
#[cfg(feature = "vision")]
pub mod grid;
#[cfg(feature = "vision")]
pub mod histogram;
#[cfg(feature = "vision")]
pub mod hough;
#[cfg(feature = "vision")]
pub mod integral;
#[cfg(feature = "vision")]
pub mod mask;
#[cfg(feature = "vision")]
pub mod moments;
#[cfg(feature = "vision")]
pub mod morphology;
#[cfg(feature = "vision")]
pub mod network;
#[cfg(feature = "ocr")]
pub mod ocr;
#[cfg(feature = "vision")]
pub mod orient;
#[cfg(feature = "vision")]
pub mod picture;
#[cfg(feature = "vision")]
pub mod pixels;
#[cfg(feature = "vision")]
pub mod play;
#[cfg(feature = "vision")]
pub mod resize;
#[cfg(feature = "vision")]
pub mod simd;
#[cfg(feature = "vision")]
pub mod template;
#[cfg(feature = "vision")]
pub mod threshold;
#[cfg(feature = "vision")]
pub mod track;
#[cfg(feature = "vision")]
pub mod warp;

#[cfg(feature = "vision")]
mod rows;
#[cfg(feature = "vision")]
mod stages;
#[cfg(feature = "vision")]
mod stored;
#[cfg(all(test, feature = "vision"))]
mod testing;

#[cfg(feature = "vision")]
pub use {image, nalgebra, ndarray, picture::open, stages::Stages};

#[cfg(all(doctest, feature = "vision"))]
#[doc = include_str!("../README.md")]
struct Readme;
