//! Cuts a line of print into entries, and spells each from its print and from the cells that it lies on.

use std::ops::Range;

use gamevision_core::geometry::Quad;
use gamevision_core::ocr::{Guess, Line, Word};

use super::runs::{Grid, LONGEST};
use crate::vision::alphabet::capital;
use crate::vision::lexicon;
use crate::{Dictionary, letters};

/// The share of a list's entries that the grid lacks, or seems to.
pub(super) const MISSING: f32 = 0.03;
/// The most words in one entry. Single letters don't count, since a word may be set with spaces.
const MOST_WORDS: usize = 4;
/// A printed word that is read with this confidence keeps its spelling, though the grid has another.
const SURE: f32 = 0.9;
/// The probability of a letter that the line reader all but ruled out: a misprint, or a wrong reading.
const SURPRISE: f32 = 0.002;
/// How likely a spelling that the dictionary lacks is, beside a common word.
const NO_WORD: f32 = 0.05;
/// So many of a cell's letters are tried, of those that are more likely than this.
const TRIED: (usize, f32) = (3, 1e-3);
/// With more evidence, a word lies in the grid by no chance.
const VOUCHED_FOR: f32 = 5.0;
/// The logarithm of any evidence is less, so that sums of it stay finite.
const OVERWHELMING: f32 = 60.0;

/// Some words of a line that may be one entry of the list.
#[derive(Clone, Debug)]
pub(in crate::vision) struct Entry {
    /// In capitals, without spaces.
    pub(in crate::vision) text: String,
    pub(in crate::vision) confidence: f32,
    /// What the grid has instead, if it nearly has the word.
    pub(in crate::vision) rival: Option<String>,
    pub(super) spot: Quad,
    /// How much likelier the grid's letters are if it was hidden there than by chance.
    pub(super) evidence: f32,
    /// The probability of its letters from the print alone.
    legibility: f32,
    pub(super) is_cut: bool,
    pub(super) is_struck: bool,
    /// The cells that it most likely lies on, each with the letters that it then has. The probability of
    /// no letter is that of its lying elsewhere.
    pub(super) cells: Vec<(usize, Guess)>,
}

/// The entries that explain some words best. "BARN OWL" is one if the grid has it so, and otherwise two.
pub(super) fn split(line: &Line, words: Range<usize>, grid: &Grid) -> Vec<Entry> {
    // For each number of words from the first: the best score, and the entries that give it.
    let mut best: Vec<(f32, Vec<Entry>)> = vec![(0.0, Vec::new())];
    for end in 1..=words.len() {
        let extended = |start: usize| {
            let entry = Entry::new(line, words.start + start..words.start + end, grid);
            // Only a single word may be passed over.
            let gain = entry.as_ref().map(|entry| entry.score(MISSING));
            Some((best[start].0 + gain.or((start + 1 == end).then_some(0.0))?, start, entry))
        };
        let is_short_enough = |&start: &usize| {
            let span = &line.words()[words.start + start..words.start + end];
            let longer = span.iter().filter(|word| word.text().chars().count() > 1);
            span.len() <= LONGEST && longer.count() <= MOST_WORDS
        };
        let ways = (0..end).rev().take_while(is_short_enough).filter_map(extended);
        let (score, start, entry) = ways.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        best.push((score, best[start].1.iter().cloned().chain(entry).collect()));
    }
    best.pop().unwrap_or_default().1
}

impl Entry {
    /// There is none that starts or ends with a number or a bullet, or that is one letter.
    fn new(line: &Line, span: Range<usize>, grid: &Grid) -> Option<Self> {
        let words = &line.words()[span.clone()];
        let characters = words.iter().flat_map(|word| word.text().chars());
        let printed: Vec<char> =
            characters.filter(|own| own.is_alphabetic()).map(capital).collect();
        let has_letters = |word: &Word| {
            word.text().matches(char::is_alphabetic).count()
                > word.text().matches(char::is_numeric).count()
        };
        let is_whole = has_letters(words.first()?) && has_letters(words.last()?);
        if !is_whole || !(2..=LONGEST).contains(&printed.len()) {
            return None;
        }
        let as_printed = line.spells(span.clone(), &String::from_iter(&printed));
        let likelihood = |letters: &[char]| {
            let slips = letters.iter().zip(&printed).filter(|(a, b)| a != b).count() as i32;
            let misprint = f32::from(letters.len() == printed.len()) * SURPRISE.powi(slips);
            line.spells(span.clone(), &String::from_iter(letters)).max(as_printed * misprint)
        };
        let run = |cells: &Vec<usize>| Run::new(cells, &printed, likelihood, grid);
        let mut runs: Vec<Run> = grid.near(&printed).iter().map(run).collect();
        // The likelihood is blind to accents, so a run that has those of the print goes first.
        if runs.iter().any(|run| run.letters == printed) {
            let bases = |own: &[char]| Vec::from_iter(own.iter().copied().map(letters::base));
            runs.retain(|run| run.letters == printed || bases(&run.letters) != bases(&printed));
        }
        let evidence: f32 = runs.iter().map(|run| run.evidence).sum();
        favor_words(&mut runs, evidence);
        let total = MISSING + (1.0 - MISSING) * evidence;
        // The probability of a spelling, given the grid and the print.
        let chance = |letters: &[char]| {
            let own = runs.iter().filter(|run| run.letters == letters);
            let in_grid: f32 = own.map(|run| run.evidence * run.confidence).sum();
            ((1.0 - MISSING) * in_grid + MISSING * likelihood(letters)) / total
        };
        let mut entry = Self {
            text: letters::upper(&String::from_iter(&printed)),
            confidence: chance(&printed),
            rival: None,
            spot: line.outline_of(span.clone()),
            evidence,
            legibility: as_printed,
            is_cut: words.iter().any(Word::is_cut),
            is_struck: words.iter().all(Word::is_struck),
            cells: Vec::new(),
        };
        let best = runs.iter().max_by(|a, b| a.evidence.total_cmp(&b.evidence));
        if let Some(run) = best.filter(|run| chance(&run.letters) >= entry.confidence) {
            let place = (1.0 - MISSING) * run.evidence / total;
            entry.lay_on(run, chance(&run.letters), place);
        }
        // A ring before a word is read as O, and by chance the grid may have one there too.
        if !is_word(&entry.text) && entry.text.strip_prefix('O').is_some_and(is_word) {
            entry.confidence /= 2.0;
        }
        Some(entry)
    }

    /// Takes a run's spelling, unless the list plainly prints another. The probabilities are those of
    /// the run's spelling and of its place.
    fn lay_on(&mut self, run: &Run, spelling: f32, place: f32) {
        let text = letters::upper(&String::from_iter(&run.letters));
        let differs = letters::without_accents(&text) != letters::without_accents(&self.text);
        // Letters that run together are the usual cause of another length.
        let is_as_long = letters::length(&text) == letters::length(&self.text);
        let may_stand = is_word(&self.text) || is_as_long && !is_word(&text);
        if differs && self.legibility > SURE && may_stand {
            self.rival = Some(text);
            return;
        }
        let said = |letters: &Guess| {
            let weights = letters.alternatives().iter().map(|&(own, chance)| (own, place * chance));
            Guess::new(weights, 1.0 - place)
        };
        self.cells = run.cells.iter().map(|(cell, letters)| (*cell, said(letters))).collect();
        (self.text, self.confidence) = (text, spelling);
    }

    /// The logarithm of the evidence that it is an entry of a list of which the grid lacks such a share.
    pub(super) fn score(&self, missing: f32) -> f32 {
        (missing + (1.0 - missing) * self.evidence).ln()
    }

    /// Whether it is a word rather than a drawing or a smudge: its print or the grid must say so.
    pub(super) fn is_legible(&self) -> bool {
        self.legibility > if self.is_short() { SURE } else { 0.5 } || self.evidence > VOUCHED_FOR
    }

    /// Whether its print is plain, and the grid has just that.
    pub(super) fn is_settled(&self) -> bool {
        self.is_in_grid() && self.legibility > SURE && self.confidence > SURE
    }

    /// Two letters lie in any grid, and many a drawing reads as two.
    pub(super) fn is_short(&self) -> bool {
        letters::length(&self.text) < 3
    }

    pub(in crate::vision) fn is_in_grid(&self) -> bool {
        !self.cells.is_empty()
    }
}

fn is_word(text: &str) -> bool {
    Dictionary::english().commonness(text).is_some()
}

/// Shares the runs' `evidence` out anew, in favour of those that spell a common word: SEAL rather than EAL.
fn favor_words(runs: &mut [Run], evidence: f32) {
    runs.iter_mut()
        .for_each(|run| run.evidence *= lexicon::usualness(&run.letters).unwrap_or(NO_WORD));
    let left: f32 = runs.iter().map(|run| run.evidence).sum();
    runs.iter_mut().for_each(|run| run.evidence *= evidence / left.max(f32::MIN_POSITIVE));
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
        likelihood: impl Fn(&[char]) -> f32,
        grid: &Grid,
    ) -> Self {
        let choices = |(at, &cell): (usize, &usize)| {
            let seen = grid.cells[cell].alternatives().iter().take(TRIED.0);
            let seen = seen.take_while(|seen| seen.1 > TRIED.1).map(|seen| seen.0);
            // As many letters from the word's start, and from its end.
            let places = [at, (at + printed.len()).wrapping_sub(cells.len())];
            let mut letters: Vec<_> =
                seen.chain(places.iter().filter_map(|&at| printed.get(at).copied())).collect();
            letters.sort_unstable();
            letters.dedup();
            (cell, Guess::new(letters.into_iter().map(|own| (own, grid.odds(cell, own))), 0.0))
        };
        let mut cells: Vec<(usize, Guess)> = cells.iter().enumerate().map(choices).collect();
        let mut letters: Vec<char> =
            cells.iter().map(|(_, choices)| choices.best().unwrap_or_default()).collect();
        for (at, (cell, choices)) in cells.iter_mut().enumerate() {
            if choices.alternatives().len() > 1 {
                let weight = |&(letter, _): &(char, f32)| {
                    letters[at] = letter;
                    (letter, grid.odds(*cell, letter) * likelihood(&letters))
                };
                *choices = Guess::new(choices.alternatives().iter().map(weight), 0.0);
                letters[at] = choices.best().unwrap_or_default();
            }
        }
        let confidence: f32 = cells.iter().map(|(_, choices)| choices.confidence()).product();
        let agreement = cells.iter().zip(&letters).map(|(cell, &own)| grid.odds(cell.0, own).ln());
        let logarithm = agreement.sum::<f32>() + likelihood(&letters).ln();
        // Dividing by the confidence adds the evidence of all other spellings.
        let evidence = logarithm.min(OVERWHELMING).exp()
            / confidence.max(f32::EPSILON)
            / grid.run_count(cells.len());
        Self { letters, confidence, cells, evidence }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Entry {
        /// What a drawing reads as: some letters that neither its print nor the grid vouches for.
        pub(in crate::vision::list) fn illegible(spot: Quad) -> Self {
            Self {
                text: "VVM".into(),
                confidence: 0.1,
                rival: None,
                spot,
                evidence: 0.0,
                legibility: 0.1,
                is_cut: false,
                is_struck: false,
                cells: Vec::new(),
            }
        }
    }

    #[test]
    fn a_common_word_is_favored_over_a_rare_one_and_that_over_none() {
        for spellings in [["LEARN", "LEAR", "EARNQ"], ["PARTY", "PARIS", "PARTQ"]] {
            let run = |text: &str| Run {
                letters: text.chars().collect(),
                confidence: 1.0,
                cells: Vec::new(),
                evidence: 1.0,
            };
            let mut runs = spellings.map(run);
            favor_words(&mut runs, 3.0);
            let [common, rare, none] = runs.map(|run| run.evidence);
            assert!(common > 0.8 * 3.0 && rare > none, "{spellings:?}: {common}, {rare}, {none}");
            assert!((common + rare + none - 3.0).abs() < 1e-5);
        }
    }
}
