//! Applying the rules cheapest first. Each rule has a queue of the places that have changed since
//! it last looked, so the work is in proportion to what is deduced, not to the board.

use std::collections::VecDeque;

use gamevision_core::Meter;

use super::position::Position;
use super::rules::{self, Finding};
use super::{Difficulty, Rule, Step};
use crate::{Cell, Line, Puzzle, Tile, Violation};

/// Shortening a chain of steps takes time quadratic in its length.
const LONGEST_CHAIN: usize = 500;
/// The steps of a budget that one deduction counts for.
pub(super) const STEPS_PER_DEDUCTION: u64 = 100;
/// This many cells are copied in the time of one step.
pub(super) const CELLS_PER_STEP: u64 = 32;

/// A rule, by what it looks at.
#[derive(Clone, Copy)]
enum Look {
    /// The whole board, once.
    Start(fn(&Position) -> Finding),
    Tent(fn(&Position, Cell) -> Finding),
    Tree(fn(&Position, Cell) -> Finding),
    Line(fn(&Position, Line) -> Finding),
    Board(fn(&Position) -> Finding),
}

/// The rules, cheapest for a person first.
const RULES: [(Difficulty, Look); 10] = [
    (Difficulty::Easy, Look::Tent(rules::around_tent)),
    (Difficulty::Easy, Look::Start(rules::far_from_trees)),
    (Difficulty::Easy, Look::Line(rules::count_line)),
    (Difficulty::Easy, Look::Tree(rules::last_option)),
    (Difficulty::Easy, Look::Tent(rules::last_owner)),
    (Difficulty::Easy, Look::Tree(rules::beside_paired_tree)),
    (Difficulty::Medium, Look::Tree(rules::touches_all_options)),
    (Difficulty::Medium, Look::Line(rules::runs)),
    (Difficulty::Hard, Look::Line(rules::beside_runs)),
    (Difficulty::Hard, Look::Board(rules::matching)),
];

/// Something that a rule looks at.
#[derive(Clone, Copy)]
enum Place {
    Cell(Cell),
    Line(Line),
    Board,
}

#[derive(Clone)]
pub(super) struct Reasoner {
    position: Position,
    /// For each rule that may be used.
    queues: Vec<VecDeque<Place>>,
    /// For each place, a bit for each queue that it is in.
    queued: Vec<u16>,
}

impl Reasoner {
    /// Starts from the marks on `board`, with the rules up to `hardest`.
    pub(super) fn new(board: Puzzle, hardest: Difficulty) -> Self {
        let rules = RULES.iter().take_while(|&&(difficulty, _)| difficulty <= hardest);
        let mut reasoner = Self {
            queues: rules.map(|_| VecDeque::new()).collect(),
            queued: vec![0; board.area() + board.rows() + board.columns() + 1],
            position: Position::new(board.clone()),
        };
        reasoner.enqueue(Place::Board, |look| matches!(look, Look::Start(_) | Look::Board(_)));
        board.lines().for_each(|line| reasoner.revisit_line(line));
        board.tiles().for_each(|(cell, _)| reasoner.revisit_cell(cell));
        reasoner
    }

    pub(super) fn board(&self) -> &Puzzle {
        &self.position.board
    }

    /// Whether there are as many tents as trees, which leaves only grass to mark.
    pub(super) fn has_all_tents(&self) -> bool {
        self.board().cells_with(Tile::Tent).count() == self.board().cells_with(Tile::Tree).count()
    }

    /// Finds the cheapest step and takes it.
    pub(super) fn advance(&mut self) -> Finding {
        while let Some((rule, place)) = self.dequeue() {
            if let Some(step) = self.apply(rule, place)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The steps to a dead end, if the rules reach one, less those that it can do without.
    pub(super) fn dead_end(&self, meter: &mut Meter<'_>) -> Option<(Vec<Step>, Violation)> {
        let copying = self.board().area() as u64 / CELLS_PER_STEP;
        let (mut copy, mut chain) = (self.clone(), Vec::new());
        loop {
            let (rule, place) = copy.dequeue().filter(|_| chain.len() < LONGEST_CHAIN)?;
            let finding = copy.apply(rule, place);
            chain.extend((finding != Ok(None)).then_some((rule, place)));
            meter.spend(if matches!(place, Place::Board) { copying } else { 1 }).ok()?;
            if finding.is_err() {
                break;
            }
        }
        for spared in (0..chain.len() - 1).rev() {
            meter.spend(copying + STEPS_PER_DEDUCTION * chain.len() as u64).ok()?;
            let shorter = [&chain[..spared], &chain[spared + 1..]].concat();
            if self.replay(&shorter).is_some() {
                chain = shorter;
            }
        }
        self.replay(&chain)
    }

    /// Applies each of these rules at its place, on a copy, as far as a dead end.
    fn replay(&self, chain: &[(usize, Place)]) -> Option<(Vec<Step>, Violation)> {
        let (mut copy, mut steps) = (self.clone(), Vec::new());
        for &(rule, place) in chain {
            match copy.apply(rule, place) {
                Ok(step) => steps.extend(step),
                Err(violation) => return Some((steps, violation)),
            }
        }
        None
    }

    /// Takes the step that one rule gives at one place.
    fn apply(&mut self, rule: usize, place: Place) -> Finding {
        let position = &self.position;
        let step = match (RULES[rule].1, place) {
            // In a replay, the step that put the tent there may have been left out.
            (Look::Tent(_), Place::Cell(cell)) if !position.is_tent(cell) => None,
            (Look::Tent(rule) | Look::Tree(rule), Place::Cell(cell)) => rule(position, cell)?,
            (Look::Line(rule), Place::Line(line)) => rule(position, line)?,
            (Look::Start(rule) | Look::Board(rule), _) => rule(position)?,
            _ => None,
        };
        Ok(step.inspect(|step| self.take(step)))
    }

    /// Marks `cell` with `tile` on a copy, and follows that for at most `most` steps. Returns the
    /// steps, and the dead end if they reach one.
    pub(super) fn suppose(
        &self,
        cell: Cell,
        tile: Tile,
        most: usize,
    ) -> (Vec<Step>, Option<Violation>) {
        let (mut copy, mut steps) = (self.clone(), Vec::new());
        copy.mark(cell, tile);
        loop {
            match copy.advance() {
                Ok(Some(step)) if steps.len() < most => steps.push(step),
                ended => return (steps, ended.err()),
            }
        }
    }

    /// Stops using the rules that are harder than `hardest`.
    pub(super) fn limit_to(&mut self, hardest: Difficulty) {
        self.queues.truncate(RULES.partition_point(|&(difficulty, _)| difficulty <= hardest));
    }

    pub(super) fn take(&mut self, step: &Step) {
        step.tents.iter().for_each(|&cell| self.mark(cell, Tile::Tent));
        step.grass.iter().for_each(|&cell| self.mark(cell, Tile::Grass));
        match &step.rule {
            &Rule::LastOption { tree } => self.pair(&[tree], &step.tents),
            &Rule::Pairing { tree, tent } => self.pair(&[tree], &[tent]),
            Rule::Matching { trees, tents } => self.pair(trees, tents),
            _ => {}
        }
    }

    fn mark(&mut self, cell: Cell, tile: Tile) {
        self.position.board.put(cell, tile);
        Line::through(cell).into_iter().for_each(|line| self.revisit_line(line));
        self.revisit_near(cell);
    }

    fn pair(&mut self, trees: &[Cell], tents: &[Cell]) {
        for &cell in trees.iter().chain(tents) {
            self.position.pair(cell);
            self.revisit_near(cell);
        }
    }

    fn revisit_near(&mut self, cell: Cell) {
        self.board().beside(cell).chain([cell]).for_each(|cell| self.revisit_cell(cell));
        self.enqueue(Place::Board, |look| matches!(look, Look::Board(_)));
    }

    fn revisit_cell(&mut self, cell: Cell) {
        let place = Place::Cell(cell);
        match self.board().tile(cell) {
            Some(Tile::Tent) => self.enqueue(place, |look| matches!(look, Look::Tent(_))),
            Some(Tile::Tree) => self.enqueue(place, |look| matches!(look, Look::Tree(_))),
            _ => {}
        }
    }

    fn revisit_line(&mut self, line: Line) {
        self.enqueue(Place::Line(line), |look| matches!(look, Look::Line(_)));
    }

    fn enqueue(&mut self, place: Place, applies: impl Fn(Look) -> bool) {
        let slot = self.slot(place);
        for (rule, (queue, (_, look))) in self.queues.iter_mut().zip(RULES).enumerate() {
            if applies(look) && self.queued[slot] & 1 << rule == 0 {
                self.queued[slot] |= 1 << rule;
                queue.push_back(place);
            }
        }
    }

    fn dequeue(&mut self) -> Option<(usize, Place)> {
        let mut queues = self.queues.iter_mut().enumerate();
        let (rule, place) = queues.find_map(|(rule, queue)| Some((rule, queue.pop_front()?)))?;
        let slot = self.slot(place);
        self.queued[slot] &= !(1 << rule);
        Some((rule, place))
    }

    fn slot(&self, place: Place) -> usize {
        let board = self.board();
        match place {
            Place::Cell(cell) => board.index(cell),
            Place::Line(Line::Row(row)) => board.area() + row,
            Place::Line(Line::Column(column)) => board.area() + board.rows() + column,
            Place::Board => board.area() + board.rows() + board.columns(),
        }
    }
}
