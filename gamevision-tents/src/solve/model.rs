//! What deduction leaves open, as choices and the constraints between them.
//!
//! A *pair* is an undecided tree and one of the cells left to it. Each tree takes one of its pairs;
//! pairs whose cells touch *clash*; and the clues become *sums* over the pairs that cross the
//! boundaries between lines.

use std::cmp::Ordering;
use std::ops::Range;

use super::domains::Domains;
use super::lists::Lists;
use crate::puzzle::touch;
use crate::{Cell, Puzzle};

#[derive(Clone, Copy)]
pub(super) struct Pair {
    /// An index into [`Model::trees`].
    pub(super) tree: usize,
    pub(super) tent: Cell,
}

/// A pair's part in a sum, if it is taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub(super) pair: u32,
    /// One or minus one.
    pub(super) sign: i32,
}

/// Two trees with pairs that clash.
pub(super) struct Link {
    pub(super) trees: [usize; 2],
    /// For each end and each of its pairs, a bit for each pair of the other end that it clashes with.
    pub(super) clashes: [[u8; 4]; 2],
}

pub(super) struct Model {
    /// The tents of the trees that are decided.
    pub(super) decided: Vec<Cell>,
    /// Where each undecided tree stands, in reading order.
    pub(super) places: Vec<Cell>,
    /// The pairs of each undecided tree.
    pub(super) trees: Vec<Range<usize>>,
    pub(super) pairs: Vec<Pair>,
    /// Pairs of different trees that can't both be taken. Those of two trees are together.
    pub(super) clashes: Vec<[u32; 2]>,
    /// A pair is in at most two sums.
    pub(super) sums: Lists<Term>,
    /// What each sum must come to.
    pub(super) totals: Vec<i32>,
}

/// The pairs that cross the boundaries between rows, or between columns.
struct Crossings {
    /// At the boundary before each line, and after the last: plus one for going forwards.
    terms: Lists<Term>,
    /// For each line, its undecided trees and decided tents, which is what stands in it if no open
    /// pair crosses.
    resting: Vec<i32>,
}

impl Model {
    /// `domains` must be settled.
    pub(super) fn new<const SIDE: usize, const WORDS: usize>(
        puzzle: &Puzzle,
        domains: &Domains<SIDE, WORDS>,
    ) -> Self {
        let undecided = domains.undecided();
        let places: Vec<Cell> = undecided.cells().collect();
        let mut pairs = Vec::with_capacity(3 * places.len());
        let mut trees = Vec::with_capacity(places.len());
        for (tree, &place) in places.iter().enumerate() {
            let first = pairs.len();
            let Cell { row, column } = place;
            for (side, tent) in [
                (&domains.up, Cell::new(row.wrapping_sub(1), column)),
                (&domains.left, Cell::new(row, column.wrapping_sub(1))),
                (&domains.right, Cell::new(row, column + 1)),
                (&domains.down, Cell::new(row + 1, column)),
            ] {
                pairs.extend(side.contains(place).then_some(Pair { tree, tent }));
            }
            trees.push(first..pairs.len());
        }
        let decided = domains.of_trees(!undecided).sites().cells().collect();
        let (clashes, sums, totals) = (Vec::new(), Lists::new(), Vec::new());
        let mut model = Self { decided, places, trees, pairs, clashes, sums, totals };
        model.add_clashes();
        model.add_sums(puzzle.row_clues(), |cell| cell.row);
        model.add_sums(puzzle.column_clues(), |cell| cell.column);
        model
    }

    /// Every tent, given the pair that each undecided tree takes.
    pub(super) fn tents(&self, taken: &[usize]) -> impl Iterator<Item = Cell> {
        taken.iter().map(|&pair| self.pairs[pair].tent).chain(self.decided.iter().copied())
    }

    /// The tree of `pair`, and which of that tree's pairs it is.
    pub(super) fn locate(&self, pair: usize) -> (usize, usize) {
        let tree = self.pairs[pair].tree;
        (tree, pair - self.trees[tree].start)
    }

    pub(super) fn links(&self) -> impl Iterator<Item = Link> {
        let ends = |clash: &[u32; 2]| clash.map(|pair| self.locate(pair as usize));
        let trees = move |clash: &[u32; 2]| ends(clash).map(|(tree, _)| tree);
        self.clashes.chunk_by(move |a, b| trees(a) == trees(b)).map(move |between| {
            let mut clashes = [[0; 4]; 2];
            for [(_, a), (_, b)] in between.iter().map(ends) {
                clashes[0][a] |= 1 << b;
                clashes[1][b] |= 1 << a;
            }
            Link { trees: trees(&between[0]), clashes }
        })
    }

    fn add_clashes(&mut self) {
        /// Trees further apart than this, in rows or columns, have no cells that touch.
        const REACH: usize = 3;
        let places = &self.places;
        // For each row within reach, the first tree there that is not too far to the left.
        let mut firsts = [0; REACH + 1];
        for (tree, place) in places.iter().enumerate() {
            for (rows_down, first) in firsts.iter_mut().enumerate() {
                let row = place.row + rows_down;
                let from = Cell::new(row, place.column.saturating_sub(REACH));
                let to = Cell::new(row, place.column + REACH);
                while *first <= tree || places.get(*first).is_some_and(|&other| other < from) {
                    *first += 1;
                }
                for other in (*first..places.len()).take_while(|&other| places[other] <= to) {
                    for a in self.trees[tree].clone() {
                        let touching = |&b: &usize| touch(self.pairs[a].tent, self.pairs[b].tent);
                        let clashing = self.trees[other].clone().filter(touching);
                        self.clashes.extend(clashing.map(|b| [a as u32, b as u32]));
                    }
                }
            }
        }
    }

    /// Adds a sum for each visible clue: a cut where the lines on one side of a boundary are all
    /// visible, and otherwise the difference between the two boundaries of the clue's line.
    fn add_sums(&mut self, clues: &[Option<usize>], line_of: fn(Cell) -> usize) {
        let Crossings { terms, resting } = self.crossings(clues.len(), line_of);
        let leaving = |line: usize| clues[line].map(|clue| resting[line] - clue as i32);
        let mut add = |forwards: &[Term], backwards: &[Term], total| {
            let flipped = backwards.iter().map(|&term| Term { sign: -term.sign, ..term });
            self.sums.push(forwards.iter().copied().chain(flipped));
            self.totals.push(total);
        };
        let (mut first, mut total) = (0, 0);
        while let Some(count) = (first < clues.len()).then(|| leaving(first)).flatten() {
            (first, total) = (first + 1, total + count);
            add(&terms[first], &[], total);
        }
        let (mut end, mut total) = (clues.len(), 0);
        while let Some(count) = (end > first).then(|| leaving(end - 1)).flatten() {
            (end, total) = (end - 1, total + count);
            add(&[], &terms[end], total);
        }
        for line in first..end {
            if let Some(count) = leaving(line) {
                add(&terms[line + 1], &terms[line], count);
            }
        }
    }

    fn crossings(&self, lines: usize, line_of: fn(Cell) -> usize) -> Crossings {
        let mut resting = vec![0; lines];
        self.places.iter().chain(&self.decided).for_each(|&cell| resting[line_of(cell)] += 1);
        let crossing = (0..).zip(&self.pairs).filter_map(|(pair, &Pair { tree, tent })| {
            let (from, to) = (line_of(self.places[tree]), line_of(tent));
            match to.cmp(&from) {
                Ordering::Greater => Some((to, Term { pair, sign: 1 })),
                Ordering::Less => Some((from, Term { pair, sign: -1 })),
                Ordering::Equal => None,
            }
        });
        Crossings { terms: Lists::gather(lines + 1, crossing), resting }
    }
}
