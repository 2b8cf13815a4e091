//! Giving the answer to any game away, one step at a time.

use std::fmt;

use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Quad;
use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;
use gamevision_core::{Budget, Cell};
use gamevision_tents::{Hint as TentsHint, Tile};
use gamevision_words::Found;
use serde::Serialize;

use crate::{Outcome, Puzzle, Reading, Report};

/// The width of a frame's line, as a part of what it frames.
const PEN: f32 = 0.07;

/// One step of help. It prints as a sentence, which JSON has as `message`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Hint {
    /// Tents and Trees.
    Tents(TentsHint),
    /// SET.
    Set(gamevision_set::Hint),
    /// Word search.
    Words(WordHint),
}

/// Where a word starts, or all of it.
#[derive(Clone, Debug, Serialize)]
pub struct WordHint {
    kind: &'static str,
    cells: Vec<Cell>,
    message: String,
}

impl Report {
    /// The first `count` hints, or as many as there are. Each assumes that those before it were
    /// followed.
    pub fn hints(&self, count: usize, budget: Option<&Budget>) -> Vec<Hint> {
        match (self.puzzle(), self.outcome()) {
            (Puzzle::Tents(puzzle), _) => {
                tents_hints(puzzle.clone(), budget).take(count).map(Hint::Tents).collect()
            }
            (Puzzle::Set(puzzle), _) => {
                puzzle.hints().into_iter().take(count).map(Hint::Set).collect()
            }
            (_, Outcome::Words(outcome)) => {
                outcome.words().iter().flat_map(word_hints).take(count).map(Hint::Words).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What a hint says of a cell or a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// It is part of a set or a word.
    Find,
    /// A tent goes here.
    Tent,
    /// Grass goes here.
    Grass,
    /// The player's mark here is wrong.
    Wrong,
}

impl Hint {
    /// The places that the hint names, in the picture that was read.
    pub fn marks(&self, reading: &Reading) -> Vec<(Mark, Quad)> {
        let cells = |mark, cells: &[Cell], lattice: &Lattice| -> Vec<_> {
            cells.iter().map(|&cell| (mark, lattice.quad(cell))).collect()
        };
        match (self, reading) {
            (Self::Tents(TentsHint::Move { step, .. }), Reading::Tents(reading)) => {
                let tents = cells(Mark::Tent, step.tents(), reading.layout());
                [tents, cells(Mark::Grass, step.grass(), reading.layout())].concat()
            }
            (Self::Tents(TentsHint::WrongMark { cell, .. }), Reading::Tents(reading)) => {
                cells(Mark::Wrong, &[*cell], reading.layout())
            }
            (Self::Set(hint), Reading::Set(reading)) => {
                let quads = hint.cards().iter().filter_map(|&card| reading.layout().quad(card));
                quads.map(|quad| (Mark::Find, quad)).collect()
            }
            (Self::Words(hint), Reading::Words(reading)) => {
                cells(Mark::Find, &hint.cells, reading.layout())
            }
            _ => Vec::new(),
        }
    }

    /// Frames those places.
    pub fn draw(&self, reading: &Reading, picture: &mut RgbImage) {
        let mut canvas = Canvas::new(picture);
        for (mark, quad) in self.marks(reading) {
            let frame = quad.scaled(1.0 - 2.0 * PEN).corners();
            canvas.outline(&frame, PEN * quad.area().sqrt(), Color::distinct(mark as usize));
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tents(hint) => hint.fmt(f),
            Self::Set(hint) => hint.fmt(f),
            Self::Words(hint) => f.write_str(&hint.message),
        }
    }
}

fn tents_hints(
    start: gamevision_tents::Puzzle,
    budget: Option<&Budget>,
) -> impl Iterator<Item = TentsHint> {
    let mut position = Some(start);
    std::iter::from_fn(move || {
        let puzzle = position.take()?;
        let hint = budget.map_or_else(|| puzzle.hint(), |budget| puzzle.hint_within(budget));
        position = after(puzzle, &hint);
        Some(hint)
    })
}

/// The position once the hint is followed, if it names a move.
fn after(
    mut puzzle: gamevision_tents::Puzzle,
    hint: &TentsHint,
) -> Option<gamevision_tents::Puzzle> {
    let mut mark =
        |cells: &[Cell], tile| cells.iter().try_for_each(|&at| puzzle.set_tile(at, tile));
    match hint {
        TentsHint::WrongMark { cell, .. } => mark(&[*cell], Tile::Empty).ok()?,
        TentsHint::Move { step, .. } => {
            mark(step.tents(), Tile::Tent).and(mark(step.grass(), Tile::Grass)).ok()?;
        }
        _ => return None,
    }
    Some(puzzle)
}

fn word_hints(found: &Found) -> Vec<WordHint> {
    let (word, cells) = (found.word(), found.cells());
    let Some((first, last)) = cells.first().zip(cells.last()) else { return Vec::new() };
    let letters = word.chars().count();
    let start = format!("A word of {letters} letters starts at {first}.");
    let whole = format!("It is {word}, and ends at {last}.");
    vec![
        WordHint { kind: "first_letter", cells: vec![*first], message: start },
        WordHint { kind: "whole_word", cells: cells.to_vec(), message: whole },
    ]
}
