//! The boards of each game's video: a start, two small changes, and a new level.

use fastrand::Rng;

use super::{Take, Video};
use crate::{set, tents, words};

const WORDS: [[&str; 4]; 2] =
    [["GARDEN", "PLANT", "FLOWER", "SEED"], ["WINTER", "FROST", "SNOW", "SKATE"]];

impl Video {
    /// Twelve cards, of which one is swapped; then three are taken; then all are dealt anew.
    pub fn of_set(seed: u64) -> Self {
        let mut look = set::Look { seed, ..set::Look::showcase() };
        look.view.card_length = 200.0;
        if seed % 2 == 1 {
            look.surface = set::Surface { clutter: 0, ..set::Look::photo(seed).surface };
        }
        let (deck, rng) = (set::deal(25, seed), &mut Rng::with_seed(seed));
        let mut swapped = deck[..12].to_vec();
        swapped[rng.usize(..9)] = deck[12];
        let take = |(cards, kept): (&[set::Card], usize)| {
            let scene = set::render_first(cards, kept, &look);
            let text = cards[..kept].iter().map(|card| card.to_string() + "\n").collect();
            Take { first: scene.cards[0].center, picture: scene.picture, text }
        };
        let takes = [(&deck[..12], 12), (&swapped, 12), (&swapped, 9), (&deck[13..], 12)];
        Self::new(takes.map(take).into(), seed)
    }

    /// A board on which one tent is placed, and then two more; then another of the same size.
    pub fn of_tents(seed: u64) -> Self {
        let look = if seed % 2 == 1 { tents::Look::printable() } else { tents::Look::phone() };
        let look = tents::Look { page: tents::Page::Tight, ..look };
        let side = 6 + seed as usize % 5;
        let take = |(level, placed): (u64, usize)| {
            let mut board = tents::Board::planted(side, side, 2 * seed + level);
            for &(row, column) in board.planted.iter().take(placed) {
                board.grid[row][column] = 'A';
            }
            let scene = tents::render(&board, &look);
            let clues = |clues: &[Option<usize>]| Vec::from_iter(clues.iter().flatten().copied());
            let (rows, columns) = (clues(&board.row_clues), clues(&board.column_clues));
            let grid = board.row_strings();
            let text = format!(r#"{{"rows": {rows:?}, "cols": {columns:?}, "grid": {grid:?}}}"#);
            Take { first: scene.centers[0][0], picture: scene.picture, text }
        };
        Self::new([(0, 0), (0, 1), (0, 3), (1, 0)].map(take).into(), seed)
    }

    /// A grid in which one letter is replaced, and then three more; then another of the same size.
    /// Odd seeds give a page with a list.
    pub fn of_words(seed: u64) -> Self {
        let (look, side, listed) = match seed % 2 {
            0 => (words::Look::phone(), 5, 0),
            _ => (words::Look::printable(), 9, WORDS[0].len()),
        };
        let take = |(level, replaced): (usize, usize)| {
            let seed = 2 * seed + level as u64;
            let mut board = words::Board::solved(&WORDS[level][..listed], side, side, seed);
            let in_words = std::mem::take(&mut board.found).concat();
            let mut cells = Vec::from_iter((0..side * side).map(|at| [at / side, at % side]));
            Rng::with_seed(seed).shuffle(&mut cells);
            for &[row, column] in cells.iter().filter(|it| !in_words.contains(it)).take(replaced) {
                let tile = &mut board.tiles[row][column];
                *tile = char::from(b'A' + (tile.as_bytes()[0] - b'A' + 7) % 26).into();
            }
            let scene = words::render(&board, &look);
            let text = format!(r#"{{"grid": {:?}, "words": {:?}}}"#, board.rows(), board.list);
            Take { first: scene.centers[0][0], picture: scene.picture, text }
        };
        Self::new([(0, 0), (0, 1), (0, 4), (1, 0)].map(take).into(), seed)
    }
}
