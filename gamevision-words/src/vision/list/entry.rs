//! Cuts a line of print into entries, and spells each from its print and from the cells that it lies on.

use std::ops::Range;

use gamevision_core::ocr::{Guess, Line, Word};

use super::runs::{Grid, LONGEST};
use crate::vision::alphabet::capital;
use crate::vision::print::Spot;
use crate::{Dictionary, letters};

/// The share of a list's entries that the grid lacks, or seems to.
pub(super) const MISSING: f32 = 0.03;
const MOST_WORDS: usize = 4;
/// Print and cells that are read with this confidence aren't changed without a word.
pub(super) const SURE: f32 = 0.95;

/// Some words of a line that may be one entry of the list.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Entry {
    /// In capitals, without spaces.
    pub(in crate::vision) text: String,
    pub(in crate::vision) confidence: f32,
    /// What the grid has instead, if it nearly has the word.
    pub(in crate::vision) rival: Option<String>,
    pub(in crate::vision) is_cut: bool,
    pub(in crate::vision) spot: Spot,
    /// How much likelier the grid's letters are if it was hidden there than by chance.
    pub(in crate::vision) evidence: f32,
    pub(super) is_struck: bool,
    /// The cells that it most likely lies on, each with what it says of their letters.
    pub(super) cells: Vec<(usize, Guess)>,
}

/// The entries that explain a line best. "BARN OWL" is one if the grid has it so, and otherwise two.
pub(super) fn split(line: &Line, grid: &Grid) -> Vec<Entry> {
    // For each number of words from the start: the best score, and the entries that give it.
    let mut best: Vec<(f32, Vec<Entry>)> = vec![(0.0, Vec::new())];
    for end in 1..=line.words().len() {
        let extended = |start: usize| {
            let entry = Entry::new(line, start..end, grid);
            (best[start].0 + entry.as_ref().map_or(0.0, |entry| entry.score(MISSING)), start, entry)
        };
        let ways = (end.saturating_sub(MOST_WORDS)..end)
            .map(extended)
            .filter(|way| way.2.is_some() || way.1 + 1 == end);
        let (score, start, entry) =
            ways.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the last word alone is a way");
        best.push((score, best[start].1.iter().cloned().chain(entry).collect()));
    }
    best.pop().unwrap_or_default().1
}

impl Entry {
    /// There is none that starts or ends with a number or a bullet.
    fn new(line: &Line, span: Range<usize>, grid: &Grid) -> Option<Self> {
        let words = &line.words()[span.clone()];
        let printed: Vec<char> = words
            .iter()
            .flat_map(|word| word.text().chars())
            .filter(|own| own.is_alphabetic())
            .map(capital)
            .collect();
        let has_letters = |word: &Word| word.text().contains(char::is_alphabetic);
        if !has_letters(words.first()?) || !has_letters(words.last()?) || printed.len() > LONGEST {
            return None;
        }
        let spells = |letters: &[char]| line.spells(span.clone(), &String::from_iter(letters));
        let runs: Vec<Run> = grid
            .near(&printed)
            .iter()
            .map(|cells| Run::new(cells, &printed, spells, grid))
            .collect();
        let evidence: f32 = runs.iter().map(|run| run.evidence).sum();
        let (as_printed, total) = (spells(&printed), MISSING + (1.0 - MISSING) * evidence);
        let chance = |text: &[char]| {
            let in_grid: f32 = runs
                .iter()
                .filter(|run| run.letters == text)
                .map(|run| run.evidence * run.confidence)
                .sum();
            ((1.0 - MISSING) * in_grid + MISSING * spells(text)) / total
        };
        let text = |letters: &[char]| letters::upper(&String::from_iter(letters));
        let mut entry = Self {
            text: text(&printed),
            confidence: chance(&printed),
            rival: None,
            is_cut: words.iter().any(Word::is_cut),
            spot: Spot(line.outline_of(span.clone())),
            evidence,
            is_struck: words.iter().all(Word::is_struck),
            cells: Vec::new(),
        };
        if let Some(run) = runs
            .iter()
            .max_by(|a, b| a.evidence.total_cmp(&b.evidence))
            .filter(|run| chance(&run.letters) > chance(&printed) || run.letters == printed)
        {
            let (joint, is_word) =
                (text(&run.letters), |text: &str| Dictionary::english().commonness(text).is_some());
            let differs = letters::without_accents(&joint) != letters::without_accents(&entry.text);
            if differs && as_printed > SURE && (is_word(&entry.text) || !is_word(&joint)) {
                entry.rival = Some(joint);
            } else {
                let says = |letters: &Guess| {
                    letters.with_no_character(1.0 - (1.0 - MISSING) * run.evidence / total)
                };
                entry.cells =
                    run.cells.iter().map(|(cell, letters)| (*cell, says(letters))).collect();
                (entry.text, entry.confidence) = (joint, chance(&run.letters));
            }
        }
        Some(entry)
    }

    /// The logarithm of the evidence that it is an entry of a list of which the grid lacks such a share.
    pub(super) fn score(&self, missing: f32) -> f32 {
        (missing + (1.0 - missing) * self.evidence).ln()
    }

    pub(in crate::vision) fn is_in_grid(&self) -> bool {
        !self.cells.is_empty()
    }
}

/// Some cells, if an entry lies on them.
struct Run {
    /// What print and cells spell together, and the probability of that.
    letters: Vec<char>,
    confidence: f32,
    /// Each cell, with the letters that it may then be.
    cells: Vec<(usize, Guess)>,
    evidence: f32,
}

impl Run {
    /// Tries each cell's likely letters, and those printed about there, one cell after another.
    fn new(
        cells: &[usize],
        printed: &[char],
        spells: impl Fn(&[char]) -> f32,
        grid: &Grid,
    ) -> Self {
        let odds = |cell: usize, letter: char| grid.chance(cell, letter) / (grid.share)(letter);
        let choices = |(at, &cell): (usize, &usize)| {
            let seen = grid.board.tiles[cell]
                .guess()
                .map_or(&[][..], Guess::alternatives)
                .iter()
                .take(3)
                .take_while(|seen| seen.1 > 1e-3);
            let places = [at, (at + printed.len()).wrapping_sub(cells.len())];
            Guess::new(
                seen.map(|seen| seen.0)
                    .chain(places.iter().filter_map(|&at| printed.get(at).copied()))
                    .map(|letter| (letter, odds(cell, letter))),
                0.0,
            )
        };
        let mut cells: Vec<(usize, Guess)> =
            cells.iter().copied().zip(cells.iter().enumerate().map(choices)).collect();
        let mut letters: Vec<char> =
            cells.iter().map(|cell| cell.1.best().unwrap_or_default()).collect();
        for (at, (cell, choices)) in
            cells.iter_mut().enumerate().filter(|cell| cell.1.1.alternatives().len() > 1)
        {
            let weight = |&(letter, _): &(char, f32)| {
                letters[at] = letter;
                (letter, odds(*cell, letter) * spells(&letters))
            };
            *choices = Guess::new(choices.alternatives().iter().map(weight), 0.0);
            letters[at] = choices.best().unwrap_or_default();
        }
        let confidence: f32 = cells.iter().map(|cell| cell.1.confidence()).product();
        let logarithm: f32 = cells
            .iter()
            .zip(&letters)
            .map(|(cell, &letter)| odds(cell.0, letter).ln())
            .sum::<f32>()
            + spells(&letters).ln();
        let evidence =
            logarithm.min(60.0).exp() / confidence.max(1e-6) / grid.run_count(cells.len());
        Self { letters, confidence, cells, evidence }
    }
}
