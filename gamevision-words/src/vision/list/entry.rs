//! Splits a phrase into what may be entries of the list.
//!
//! A space may part two entries or lie within one (SIDESHOW BOB). The split that agrees best with
//! the grid is taken.

use std::ops::Range;

use gamevision_core::geometry::Rect;
use gamevision_core::ndarray::Axis;
use gamevision_core::ocr::{Character, Line};
use gamevision_core::pixels;
use gamevision_core::statistics::median;
use gamevision_core::threshold::Polarity;

use super::alignment::{Alignment, Grid, Letters};
use super::spelling::Spelling;
use crate::vision::phrases::Phrase;

/// The most words in one entry.
const MAX_WORDS: usize = 4;
/// Fewer letters lie in any grid, so they are no evidence.
pub(super) const MIN_LETTERS: usize = 3;

/// The evidence against a letter or two standing alone after a word, rather than ending it.
const STRAY: f32 = -4.0;
/// A line through a word inks this share of some row across it, and ink is this dark.
const STRUCK: f32 = 0.96;
const INKED: u8 = 100;

/// Some text that may be an entry of the list.
pub(super) struct Entry {
    pub(super) spelling: Spelling,
    /// How many words it is printed as.
    pub(super) words: usize,
    pub(super) bounds: Rect,
    /// The median height of its letters, which a bullet or a smudge doesn't change.
    pub(super) size: f32,
    pub(super) polarity: Polarity,
    /// As in [`Alignment`], or 0 if it doesn't seem to be in the grid.
    pub(super) evidence: f32,
    /// Its cells, with the odds that its print gives each letter there.
    pub(super) cells: Vec<(usize, Letters)>,
    /// Whether it is crossed out, as found.
    pub(super) is_struck: bool,
}

/// Some words in a row, by their characters, and where the grid has them.
#[derive(Clone)]
struct Part {
    characters: Range<usize>,
    alignment: Option<Alignment>,
}

pub(super) fn split(phrase: &Phrase, line: &Line, grid: &Grid) -> Vec<Entry> {
    let mut parts = best_parts(line, grid);
    // A word or two of a sentence may lie in the grid by chance.
    let found: usize = parts
        .iter()
        .filter(|part| part.alignment.is_some())
        .map(|part| part.characters.len())
        .sum();
    if 2 * found < line.characters().len() {
        parts.iter_mut().for_each(|part| part.alignment = None);
    }
    parts.dedup_by(|next, part| {
        let joins = part.alignment.is_none() && next.alignment.is_none();
        part.characters.end = if joins { next.characters.end } else { part.characters.end };
        joins
    });
    parts.iter().map(|part| Entry::new(phrase, line, part, grid)).collect()
}

/// The split of a line with the most evidence in all.
fn best_parts(line: &Line, grid: &Grid) -> Vec<Part> {
    let characters = line.characters();
    let mut edges: Vec<usize> =
        (0..characters.len()).filter(|&i| i == 0 || characters[i].follows_space()).collect();
    edges.push(characters.len());
    let mut best: Vec<(f32, Vec<Part>)> = vec![(f32::MIN, Vec::new()); edges.len()];
    best[0].0 = 0.0;
    for (word, &start) in edges[..edges.len() - 1].iter().enumerate() {
        let ends = &edges[word + 1..edges.len().min(word + 1 + MAX_WORDS)];
        let slices: Vec<usize> = ends.iter().map(|&end| characters[end - 1].slices().end).collect();
        let alignments = grid.align(line.candidates(), characters[start].slices().start, &slices);
        for (more, (&end, alignment)) in ends.iter().zip(alignments).enumerate() {
            let alignment = alignment.filter(|alignment| is_plausible(alignment, end - start));
            let is_stray = word > 0
                && end - start < MIN_LETTERS
                && characters[start].guess().no_character() < 0.5;
            let unaligned = if is_stray { STRAY } else { 0.0 };
            let evidence =
                best[word].0 + alignment.as_ref().map_or(unaligned, |alignment| alignment.evidence);
            if evidence > best[word + 1 + more].0 && (more == 0 || alignment.is_some()) {
                let mut parts = best[word].1.clone();
                parts.push(Part { characters: start..end, alignment });
                best[word + 1 + more] = (evidence, parts);
            }
        }
    }
    best.pop().unwrap_or_default().1
}

/// Whether an alignment beats chance, and accounts for most of what was printed.
fn is_plausible(alignment: &Alignment, characters: usize) -> bool {
    let read = alignment.letters.iter().filter(|(_, candidate)| candidate.is_some()).count();
    alignment.evidence > 0.0 && read >= MIN_LETTERS && 2 * read >= characters
}

impl Entry {
    fn new(phrase: &Phrase, line: &Line, part: &Part, grid: &Grid) -> Self {
        let characters = &line.characters()[part.characters.clone()];
        // What the grid has no letter for lies outside the entry, where it must be accounted for.
        let spelling: Vec<&Character> = match &part.alignment {
            Some(Alignment { letters, .. }) => {
                letters.iter().filter_map(|(_, read)| line.candidates().get((*read)?)).collect()
            }
            None => characters.iter().collect(),
        };
        let within =
            spelling.iter().map(|letter| letter.bounds()).fold(Rect::default(), Rect::union);
        let (x, y) = (phrase.area.x() + within.x(), phrase.area.y() + within.y());
        let cells = part
            .alignment
            .as_ref()
            .map_or_else(Vec::new, |alignment| alignment.printed(line.candidates(), grid));
        Self {
            spelling: Spelling::new(characters, &cells, grid),
            words: 1 + characters
                .iter()
                .skip(1)
                .filter(|character| character.follows_space())
                .count(),
            bounds: Rect::new(x, y, within.width(), within.height()),
            size: median(characters.iter().map(|character| character.bounds().height() as f32))
                .unwrap_or(0.0),
            polarity: phrase.polarity,
            evidence: part.alignment.as_ref().map_or(0.0, |alignment| alignment.evidence),
            cells,
            is_struck: is_struck(phrase, within),
        }
    }
}

/// Whether a line runs through the middle of the ink `within` a phrase.
fn is_struck(phrase: &Phrase, within: Rect) -> bool {
    let quarter = within.height() as i32 / 4;
    let middle = Rect::from_edges(
        within.x(),
        within.y() + quarter,
        within.right(),
        within.bottom() - quarter,
    );
    let ink = pixels::crop(phrase.ink.view(), middle);
    let inked = ink.fold_axis(Axis(1), 0, |count, &ink| count + u32::from(ink >= INKED));
    inked.iter().any(|&count| count as f32 >= STRUCK * within.width() as f32)
}
