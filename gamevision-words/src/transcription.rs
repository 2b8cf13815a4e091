//! Checks a typed grid against the picture that it is said to show.
//!
//! People transcribe the fonts and alphabets that the reader gets wrong, so the two may differ. But
//! a reader is wrong consistently, taking every `Ж` for an `X`, and another grid's letters are not.

use std::collections::HashMap;

use gamevision_core::Cell;

use crate::{Error, Place, Puzzle, Reading, Result};

/// A cell that is read with less confidence says nothing against a transcription.
const SURE: f32 = 0.5;

/// The share of the sure cells that may differ inconsistently: a few misread letters.
const STRAY_SHARE: f32 = 0.1;

/// So many may in any grid, however small.
const STRAYS_ALLOWED: usize = 2;

/// The share of the sure cells that may differ at all, in the alphabet that the reader knows.
const MISREAD_SHARE: f32 = 0.6;

/// A cell's tile as it was read, and as it was typed.
struct Pair<'a> {
    cell: Cell,
    read: &'a str,
    typed: &'a str,
}

impl Reading {
    /// Like [`with_puzzle`](Self::with_puzzle), for a grid that was typed from the picture.
    ///
    /// # Errors
    /// When `puzzle` is of another size, or plainly is another grid.
    pub fn with_transcription(self, puzzle: Puzzle) -> Result<Self> {
        let corrected = self.clone().with_puzzle(puzzle)?;
        let typed = corrected.puzzle();
        let is_sure = |&cell: &Cell| self.confidence(Place::Cell(cell)) >= Some(SURE);
        let pair =
            |cell| Some(Pair { cell, read: self.puzzle().tile(cell)?, typed: typed.tile(cell)? });
        let cells = Cell::all(typed.rows(), typed.columns());
        let pairs: Vec<_> = cells.filter(is_sure).filter_map(pair).collect();
        match contradictions(&pairs)[..] {
            [] => Ok(corrected),
            ref wrong @ [first, ..] => {
                let cells = typed.rows() * typed.columns();
                Err(Error::WrongTranscription { first, differing: wrong.len(), cells })
            }
        }
    }
}

/// The cells that speak against the transcription, if there are too many to be the reader's fault.
fn contradictions(pairs: &[Pair<'_>]) -> Vec<Cell> {
    let share = |cells: &[Cell]| cells.len() as f32 / pairs.len() as f32;
    let differing = || pairs.iter().filter(|pair| pair.read != pair.typed);
    let misread: Vec<_> = differing().map(|pair| pair.cell).collect();
    if pairs.iter().all(|pair| pair.typed.is_ascii()) && share(&misread) > MISREAD_SHARE {
        return misread;
    }
    let mut counts = HashMap::new();
    pairs.iter().for_each(|pair| *counts.entry((pair.typed, pair.read)).or_insert(0) += 1);
    // A letter's usual reading is no contradiction, whatever it is.
    let is_stray = |pair: &&Pair<'_>| {
        let own = counts[&(pair.typed, pair.read)];
        let is_rival = |&(typed, read): &(&str, &str)| typed == pair.typed && read != pair.read;
        counts.iter().any(|(key, &count)| is_rival(key) && count >= own)
    };
    let strays: Vec<_> = differing().filter(is_stray).map(|pair| pair.cell).collect();
    if strays.len() > STRAYS_ALLOWED && share(&strays) > STRAY_SHARE { strays } else { Vec::new() }
}
