//! Finds the straight run of cells that a printed word most likely spells.
//!
//! A beam search steps through the line's candidate characters and along the grid together. Both
//! sides are probabilities, so the grid chooses among the ways to cut and read the word, and the
//! result says how much better than chance the two agree.

use std::ops::Range;

use gamevision_core::ocr::{Character, Guess};

use crate::Direction;
use crate::vision::alphabet::capital;

/// A probability for each of a grid's capitals.
pub(super) type Letters = [f32; MOST_CAPITALS];

/// No language has more.
const MOST_CAPITALS: usize = 48;

/// The chance that a letter of the list and one of the grid are the same by accident.
const COINCIDENCE: f32 = 0.055;
/// The chance of a letter that the reader all but ruled out: a misprint, or a wrong reading.
const SURPRISE: f32 = 0.002;
/// The odds that what is no character is dirt, or that it is two letters that couldn't be parted.
const DIRT_OR_PAIR: f32 = 0.05;
/// The odds that what looks like an I is a rule or the side of a box.
const RULE: f32 = 0.01;
/// Ink that reads worse than this gains nothing by it: any letters would fit it.
const LEGIBLE: f32 = 1e-7;
/// A hypothesis is dropped when it is this much less likely than the best. One surprise survives.
const BEAM: f32 = SURPRISE / 20.0;
/// The most hypotheses kept at one place in the line.
const MAX_HYPOTHESES: usize = 2048;
/// The longest word, which also keeps its odds within an `f32`.
const MAX_LETTERS: u8 = 28;

/// What each cell may hold.
pub(super) struct Grid {
    pub(super) capitals: Vec<char>,
    pub(super) cells: Vec<Letters>,
    /// Each cell's neighbour in each direction.
    neighbors: Vec<[Option<usize>; Direction::ALL.len()]>,
}

/// A printed word laid on the grid.
#[derive(Clone, Default)]
pub(super) struct Alignment {
    /// Each cell in turn, with the candidate that reads it, if one does.
    pub(super) letters: Vec<(usize, Option<usize>)>,
    /// The logarithm of the odds that the word is there, against its agreeing by chance.
    pub(super) evidence: f32,
}

/// The last step of a hypothesis. There are very many, so it is kept small.
#[derive(Clone, Copy)]
struct Step {
    /// The step before, among those kept.
    before: Option<u32>,
    cell: u16,
    direction: Direction,
    candidate: Option<u32>,
    length: u8,
    odds: f32,
}

/// The odds of passing over a candidate without taking a letter from it.
pub(super) fn skipping(candidate: &Character) -> f32 {
    let (guess, bounds) = (candidate.guess(), candidate.bounds());
    let rule = if 4 * bounds.width() <= bounds.height() { RULE } else { 0.0 };
    guess.best().map_or(candidate.odds(), |_| (DIRT_OR_PAIR * guess.no_character()).max(rule))
}

impl Alignment {
    /// Each cell, with the odds that the printed word gives each letter there.
    pub(super) fn printed(&self, candidates: &[Character], grid: &Grid) -> Vec<(usize, Letters)> {
        let odds =
            |candidate: usize| grid.letters(candidates[candidate].guess()).map(|p| p + SURPRISE);
        self.letters
            .iter()
            .map(|&(cell, candidate)| (cell, candidate.map_or([1.0; MOST_CAPITALS], odds)))
            .collect()
    }
}

impl Grid {
    pub(super) fn new<'a>(
        guesses: impl Iterator<Item = &'a Guess>,
        columns: usize,
        alphabet: &str,
    ) -> Self {
        let capitals: Vec<_> = alphabet.chars().map(capital).take(MOST_CAPITALS).collect();
        let empty = Self { capitals, cells: Vec::new(), neighbors: Vec::new() };
        // A cell surely holds a letter, so one that looks like none could hold any.
        let cell = |guess: &Guess| {
            let (unknown, count) = (guess.no_character(), empty.capitals.len());
            let mut letters = empty.letters(guess);
            letters[..count].iter_mut().for_each(|p| *p += unknown * (1.0 / count as f32 - *p));
            letters
        };
        let cells: Vec<Letters> = guesses.map(cell).collect();
        let neighbor = |cell: usize, (down, across)| {
            let column = (cell % columns).checked_add_signed(across).filter(|&x| x < columns)?;
            let next = (cell / columns).checked_add_signed(down)? * columns + column;
            (next < cells.len()).then_some(next)
        };
        let neighbors = (0..cells.len())
            .map(|cell| Direction::ALL.map(|direction| neighbor(cell, direction.step())));
        Self { neighbors: neighbors.collect(), cells, ..empty }
    }

    /// The letters that a guess allows, in either case.
    pub(super) fn letters(&self, guess: &Guess) -> Letters {
        let mut letters = [0.0; MOST_CAPITALS];
        for &(letter, probability) in guess.alternatives().iter().take_while(|c| c.1 > BEAM) {
            let letter = capital(letter);
            if let Some(index) = self.capitals.iter().position(|&own| own == letter) {
                letters[index] += probability;
            }
        }
        letters
    }

    /// Whether some straight run of cells likely spells `word`, by chance or not.
    pub(super) fn holds(&self, word: &str) -> bool {
        let shows = |cell: usize, letter: char| {
            self.capitals.iter().zip(self.cells[cell]).any(|(&own, p)| own == letter && p > 0.5)
        };
        let runs_from = |start: usize, direction: usize| {
            let mut run = std::iter::successors(Some(start), |&at| self.neighbors[at][direction]);
            word.chars().all(|letter| run.next().is_some_and(|cell| shows(cell, letter)))
        };
        (0..self.cells.len())
            .any(|start| (0..Direction::ALL.len()).any(|way| runs_from(start, way)))
    }

    /// For each of `ends`, the best alignment of the slices from `start` up to it.
    pub(super) fn align(
        &self,
        candidates: &[Character],
        start: usize,
        ends: &[usize],
    ) -> Vec<Option<Alignment>> {
        let slices = start..ends.iter().copied().max().unwrap_or(start);
        let mut search = BeamSearch::new(self, candidates, slices.clone());
        slices.for_each(|slice| search.advance(slice));
        ends.iter().map(|&end| search.best(end)).collect()
    }
}

struct BeamSearch<'a> {
    grid: &'a Grid,
    candidates: &'a [Character],
    slices: Range<usize>,
    /// For each place between slices, the hypotheses that reach it.
    arrivals: Vec<Vec<Step>>,
    /// For each place, the odds that no letter comes before it.
    unstarted: Vec<f32>,
    /// For each place, the odds of the best way to reach it without the grid.
    unaided: Vec<f32>,
    kept: Vec<Step>,
}

impl<'a> BeamSearch<'a> {
    fn new(grid: &'a Grid, candidates: &'a [Character], slices: Range<usize>) -> Self {
        let mut unstarted = vec![0.0; slices.len() + 1];
        unstarted[0] = 1.0;
        Self {
            grid,
            candidates,
            arrivals: vec![Vec::new(); slices.len() + 1],
            slices,
            unaided: unstarted.clone(),
            unstarted,
            kept: Vec::new(),
        }
    }

    /// Extends the hypotheses that reach `slice` by each candidate that starts there.
    fn advance(&mut self, slice: usize) {
        let place = slice - self.slices.start;
        let (kept, floor) = self.keep(place);
        let end = self.slices.end;
        let starts_here = |(_, candidate): &(usize, &Character)| {
            candidate.slices().start == slice && candidate.slices().end <= end
        };
        for (index, candidate) in self.candidates.iter().enumerate().filter(starts_here) {
            let reached = candidate.slices().end - self.slices.start;
            let skip = skipping(candidate);
            self.unstarted[reached] = self.unstarted[reached].max(self.unstarted[place] * skip);
            self.unaided[reached] =
                self.unaided[reached].max(self.unaided[place] * skip.max(candidate.odds()));
            let mut steps = std::mem::take(&mut self.arrivals[reached]);
            let skipped =
                self.kept[kept.clone()].iter().map(|&step| Step { odds: step.odds * skip, ..step });
            steps.extend(skipped.filter(|step| step.odds > floor));
            if candidate.guess().best().is_some() {
                let gains = self.gains(candidate);
                self.start(self.unstarted[place], index, &gains, floor, &mut steps);
                for before in kept.clone() {
                    steps.extend(
                        self.step(before, Some(index), |cell| gains[cell])
                            .filter(|step| step.odds > floor),
                    );
                    steps.extend(self.two_unread(before, skip, floor));
                }
            }
            self.arrivals[reached] = steps;
        }
    }

    /// Keeps the best hypotheses at `place`. Gives where they are kept, and the odds that are too low.
    fn keep(&mut self, place: usize) -> (Range<usize>, f32) {
        let steps = &mut self.arrivals[place];
        let floor = BEAM * steps.iter().map(|step| step.odds).fold(self.unstarted[place], f32::max);
        steps.retain(|step| step.odds > floor);
        if steps.len() > MAX_HYPOTHESES {
            steps.select_nth_unstable_by(MAX_HYPOTHESES, |a, b| b.odds.total_cmp(&a.odds));
            steps.truncate(MAX_HYPOTHESES);
        }
        self.kept.extend_from_slice(steps);
        (self.kept.len() - steps.len()..self.kept.len(), floor)
    }

    /// For each cell, the factor by which reading it with `candidate` changes the odds.
    fn gains(&self, candidate: &Character) -> Vec<f32> {
        let mut agreements = vec![SURPRISE; self.grid.cells.len()];
        for (letter, probability) in self
            .grid
            .letters(candidate.guess())
            .into_iter()
            .enumerate()
            .filter(|other| other.1 > SURPRISE / 10.0)
        {
            agreements
                .iter_mut()
                .zip(&self.grid.cells)
                .for_each(|(sum, cell)| *sum += probability * cell[letter]);
        }
        agreements.iter_mut().for_each(|agreement| *agreement *= candidate.odds() / COINCIDENCE);
        agreements
    }

    fn start(&self, odds: f32, candidate: usize, gains: &[f32], floor: f32, steps: &mut Vec<Step>) {
        for (cell, gain) in gains.iter().enumerate().filter(|(_, gain)| odds * *gain > floor) {
            let step = |direction| Step {
                before: None,
                cell: cell as u16,
                direction,
                candidate: Some(candidate as u32),
                length: 1,
                odds: odds * gain,
            };
            steps.extend(Direction::ALL.map(step));
        }
    }

    fn step(
        &self,
        before: usize,
        candidate: Option<usize>,
        gain: impl Fn(usize) -> f32,
    ) -> Option<Step> {
        let Step { cell, direction, length, odds, .. } = self.kept[before];
        let cell = self.grid.neighbors[usize::from(cell)][direction as usize]
            .filter(|_| length < MAX_LETTERS)?;
        Some(Step {
            before: Some(before as u32),
            cell: cell as u16,
            direction,
            candidate: candidate.map(|index| index as u32),
            length: length + 1,
            odds: odds * gain(cell),
        })
    }

    /// Takes a candidate for the next two cells, whatever they hold.
    fn two_unread(&mut self, before: usize, odds: f32, floor: f32) -> Option<Step> {
        if self.kept[before].odds * odds <= floor {
            return None;
        }
        self.kept.push(self.step(before, None, |_| odds)?);
        self.step(self.kept.len() - 1, None, |_| 1.0)
    }

    fn best(&self, end: usize) -> Option<Alignment> {
        // Unread letters at the end would be whatever the grid happens to go on with.
        let whole =
            self.arrivals[end - self.slices.start].iter().filter(|step| step.candidate.is_some());
        let last = whole.max_by(|a, b| a.odds.total_cmp(&b.odds))?;
        let backwards =
            std::iter::successors(Some(last), |step| Some(&self.kept[step.before? as usize]));
        let letter = |step: &Step| (step.cell.into(), step.candidate.map(|index| index as usize));
        let mut letters: Vec<_> = backwards.map(letter).collect();
        letters.reverse();
        let places = (Direction::ALL.len() * self.grid.cells.len()) as f32;
        let unaided = self.unaided[end - self.slices.start].max(LEGIBLE);
        Some(Alignment { letters, evidence: (last.odds / unaided / places).ln() })
    }
}
