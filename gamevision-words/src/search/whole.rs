//! Chooses words that use every tile once: an exact cover, by branch and bound.
//!
//! A word costs about the logarithm of how many there are like it, so a few common words are a
//! likelier solution than many rare ones. Where tiles stay, it branches on the cell that the fewest
//! words can still take. Where they fall, it searches the fallen board anew after each word.

use std::collections::HashSet;

use gamevision_core::statistics::sort_by_number;
use gamevision_core::{Cell, Exhausted, Meter};

use crate::puzzle::GAP;
use crate::{Found, Pattern, Puzzle, Rules, Solution, letters};

/// How many solutions are kept.
const MOST_SOLUTIONS: usize = 10;

/// What a common word costs, what each rarer tier adds, and what a word of three letters or fewer
/// does, since those lie everywhere by chance.
const WORD_COST: f32 = 10.0;
const TIER_COST: f32 = 4.0;
const SHORT_COST: f32 = 3.0;

/// One bit for each cell, in reading order.
type Cells = u128;
/// One bit for each of the blanks.
type Blanks = u64;

const MAX_CELLS: usize = Cells::BITS as usize;

/// Finds every occurrence of a word by paths.
pub(super) type Finder<'a> = &'a dyn Fn(&Puzzle, &mut Meter<'_>) -> Result<Vec<Found>, Exhausted>;

/// An occurrence that may be part of a solution.
struct Piece {
    found: Found,
    cells: Cells,
    fits: Blanks,
    cost: f32,
}

impl Piece {
    fn cost_per_cell(&self) -> f32 {
        self.cost / self.found.cells.len() as f32
    }
}

/// The likeliest solutions, and whether the search came to its end.
pub(super) fn solve(
    puzzle: &Puzzle,
    blanks: &[Pattern],
    find: Finder<'_>,
    meter: &mut Meter<'_>,
) -> (Vec<Solution>, bool) {
    if puzzle.rows() * puzzle.columns() > MAX_CELLS {
        return (Vec::new(), false);
    }
    let (chosen, best, dead_ends) = Default::default();
    let mut whole = Whole { puzzle, blanks, find, chosen, best, dead_ends };
    let left = whole.mask(puzzle.cells().filter(|&cell| puzzle.tile(cell) != Some(GAP)));
    let open = (0..blanks.len()).map(|index| 1 << index).sum();
    let searched = whole.pieces(left, meter).and_then(|pieces| {
        whole.extend(Position { left, open, cost: 0.0 }, &Vec::from_iter(&pieces), meter)
    });
    (whole.best.into_iter().map(|(_, words)| Solution { words }).collect(), searched.is_ok())
}

/// The cells and the blanks that are left, and what the words so far cost.
#[derive(Clone, Copy)]
struct Position {
    left: Cells,
    open: Blanks,
    cost: f32,
}

struct Whole<'a> {
    puzzle: &'a Puzzle,
    blanks: &'a [Pattern],
    find: Finder<'a>,
    chosen: Vec<Found>,
    /// With their costs, the cheapest first.
    best: Vec<(f32, Vec<Found>)>,
    dead_ends: HashSet<(Cells, Blanks)>,
}

impl Whole<'_> {
    /// Tries each way on with these `pieces`, and says whether there may be any.
    fn extend(
        &mut self,
        at: Position,
        pieces: &[&Piece],
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        meter.spend(1 + pieces.len() as u64)?;
        let is_open = |piece: &&Piece| self.blanks.is_empty() || piece.fits & at.open != 0;
        let mut pieces =
            Vec::from_iter(pieces.iter().copied().filter(|it| it.cells & !at.left == 0));
        pieces.retain(is_open);
        let Some((least, among)) = self.outlook(at, &pieces) else { return Ok(false) };
        if self.is_beaten(at.cost + least) {
            return Ok(true);
        }
        let mut is_alive = false;
        for piece in pieces.iter().filter(|piece| piece.cells & among != 0) {
            self.chosen.push(piece.found.clone());
            for blank in self.choices(piece.fits & at.open) {
                let (left, open) = (at.left & !piece.cells, at.open & !blank);
                is_alive |= self.enter(
                    Position { left, open, cost: at.cost + piece.cost },
                    &pieces,
                    meter,
                )?;
            }
            self.chosen.pop();
        }
        Ok(is_alive)
    }

    fn enter(
        &mut self,
        at: Position,
        pieces: &[&Piece],
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        if at.left == 0 {
            return Ok(at.open == 0 && self.record(at.cost));
        }
        let is_alive = match self.puzzle.rules() {
            _ if self.dead_ends.contains(&(at.left, at.open)) => false,
            _ if self.is_beaten(at.cost + Self::least_cost(at)) => true,
            Rules::Falling => {
                self.extend(at, &Vec::from_iter(&self.pieces(at.left, meter)?), meter)?
            }
            _ => self.extend(at, pieces, meter)?,
        };
        if !is_alive {
            self.dead_ends.insert((at.left, at.open));
        }
        Ok(is_alive)
    }

    /// The least that the rest can cost, and the cells among which the next word must have one. There
    /// is none if some cell can't be used.
    fn outlook(&self, at: Position, pieces: &[&Piece]) -> Option<(f32, Cells)> {
        if self.puzzle.rules() == Rules::Falling {
            return Some((Self::least_cost(at), at.left));
        }
        let (mut counts, mut reached, mut least) = ([0_u32; MAX_CELLS], 0, 0.0);
        for piece in pieces {
            // They come cheapest first.
            least += piece.cost_per_cell() * (piece.cells & !reached).count_ones() as f32;
            reached |= piece.cells;
            piece.found.cells.iter().for_each(|&cell| counts[self.index(cell)] += 1);
        }
        let rarest = (0..MAX_CELLS).filter(|&it| counts[it] > 0).min_by_key(|&it| counts[it])?;
        (reached == at.left).then_some((least, 1 << rarest))
    }

    fn least_cost(at: Position) -> f32 {
        WORD_COST * at.open.count_ones().max(1) as f32
    }

    fn is_beaten(&self, cost: f32) -> bool {
        self.best.get(MOST_SOLUTIONS - 1).is_some_and(|&(worst, _)| cost >= worst)
    }

    /// The different blanks among these, or none at all if the puzzle has none.
    fn choices(&self, among: Blanks) -> Vec<Blanks> {
        let indices = (0..self.blanks.len()).filter(|index| among >> index & 1 == 1);
        let is_first = |&it: &usize| {
            indices.clone().find(|&to| self.blanks[to] == self.blanks[it]) == Some(it)
        };
        let choices = indices.clone().filter(is_first).map(|index| 1 << index);
        choices.chain(self.blanks.is_empty().then_some(0)).collect()
    }

    /// Keeps the chosen words, unless the same are known on other paths or in another order.
    fn record(&mut self, cost: f32) -> bool {
        let sorted = |words: &[Found]| {
            let mut texts = Vec::from_iter(words.iter().map(|found| found.word.clone()));
            texts.sort_unstable();
            texts
        };
        let (mut words, own) = (self.chosen.clone(), sorted(&self.chosen));
        if self.best.iter().all(|(other, words)| *other != cost || sorted(words) != own) {
            if self.puzzle.rules() != Rules::Falling {
                sort_by_number(&mut words, |found| -(found.cells.len() as f64));
            }
            self.best.insert(self.best.partition_point(|other| other.0 <= cost), (cost, words));
            self.best.truncate(MOST_SOLUTIONS);
        }
        true
    }

    /// The words on the board once only the cells `left` are there, the cheapest for a cell first.
    fn pieces(&self, left: Cells, meter: &mut Meter) -> Result<Vec<Piece>, Exhausted> {
        let origins = self.origins(left);
        let tile =
            |origin: &Option<Cell>| origin.and_then(|it| self.puzzle.tile(it)).unwrap_or(GAP);
        let board = Puzzle::from_rows(
            origins.chunks(self.puzzle.columns()).map(|row| row.iter().map(tile)),
        );
        let board =
            board.expect("a tile is left").with_rules(Rules::Path).with_list_of(self.puzzle);
        let piece = |mut found: Found| {
            if self.puzzle.rules() == Rules::Falling {
                let cells =
                    found.cells.iter().filter_map(|&cell| origins[self.index(cell)]).collect();
                found.fallen = Some(std::mem::replace(&mut found.cells, cells));
            }
            let fitting = self.blanks.iter().enumerate().filter(|it| it.1.matches(&found.word));
            let is_short = letters::length(&found.word) <= 3;
            Piece {
                cells: self.mask(found.cells.iter().copied()),
                fits: fitting.map(|(index, _)| 1 << index).sum(),
                cost: WORD_COST
                    + TIER_COST * f32::from(found.commonness as u8)
                    + SHORT_COST * f32::from(is_short),
                found,
            }
        };
        let mut pieces = Vec::from_iter((self.find)(&board, meter)?.into_iter().map(piece));
        let mut seen = HashSet::new();
        pieces.retain(|piece| seen.insert((piece.cells, piece.found.word.clone())));
        sort_by_number(&mut pieces, Piece::cost_per_cell);
        Ok(pieces)
    }

    /// For each cell, where the tile that now lies in it was at first.
    fn origins(&self, left: Cells) -> Vec<Option<Cell>> {
        let is_left = |cell| left >> self.index(cell) & 1 == 1;
        let is_taken = |&cell: &Cell| !is_left(cell) && self.puzzle.tile(cell) != Some(GAP);
        let mut origins = vec![None; self.puzzle.rows() * self.puzzle.columns()];
        for cell @ Cell { row, column } in self.puzzle.cells().filter(|&cell| is_left(cell)) {
            let below = (row + 1..self.puzzle.rows()).map(|row| Cell::new(row, column));
            origins[self.index(Cell::new(row + below.filter(is_taken).count(), column))] =
                Some(cell);
        }
        origins
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.puzzle.columns() + cell.column
    }

    fn mask(&self, cells: impl Iterator<Item = Cell>) -> Cells {
        cells.map(|cell| 1 << self.index(cell)).sum()
    }
}
