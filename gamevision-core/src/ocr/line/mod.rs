//! Reads a line of text by letting the reader choose among ways to cut it.
//!
//! Connected marks are read first, since most are whole characters. Those that aren't are sliced at
//! their thinnest columns, every short run of slices is read, and the likeliest chain of runs wins.

mod case;
mod chain;
mod slices;
mod spaces;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ndarray::ArrayView2;

use self::slices::Sliced;
use super::{Glyph, GlyphReader, Groups, Guess};
use crate::Result;
use crate::geometry::Rect;

/// The odds of a cut through ink, beside a gap: an m is likelier than an r and an n that touch.
const CUT: f32 = 0.1;
/// The odds that ink too low for a character is indeed none.
const DIRT: f32 = 0.5;
/// The least odds of what was read, so that an icon stays in the line as a character that is none.
const LEAST: f32 = 1e-4;
/// The odds of passing over other ink, which is the last resort.
const UNREAD: f32 = 1e-24;

/// A line of text as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    characters: Vec<Character>,
    candidates: Vec<Character>,
    alternatives: Vec<(String, f32)>,
}

/// A part of a [`Line`], read as one character.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    guess: Guess,
    bounds: Rect,
    slices: Range<usize>,
    odds: f32,
    follows_space: bool,
}

/// Reads each of `inks` as one level line of text: a score, a clue, a word or a few.
///
/// Characters may touch or be broken. Specks, ticks and punctuation are skipped. Give all the lines
/// of a picture at once, so that look-alike glyphs are read only once.
///
/// # Errors
/// When `reader` fails.
pub fn read_lines<R: GlyphReader + ?Sized>(
    reader: &mut R,
    inks: &[ArrayView2<u8>],
    alphabet: &str,
) -> Result<Vec<Line>> {
    let lines: Vec<Sliced> = inks.iter().map(|ink| Sliced::new(ink.view())).collect();
    let mut read: Vec<Vec<Character>> = vec![Vec::new(); lines.len()];
    for propose in [Sliced::whole_stacks, Sliced::other_cuts] {
        let mut proposed: Vec<(usize, Range<usize>)> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            proposed.extend(propose(line, &read[index]).into_iter().map(|span| (index, span)));
        }
        let glyphs: Vec<Glyph> =
            proposed.iter().map(|(index, span)| lines[*index].glyph(span.clone())).collect();
        let guesses = Groups::new(&glyphs).read(reader, alphabet)?;
        for ((index, span), guess) in proposed.into_iter().zip(guesses) {
            let cut = if lines[index].is_cut(span.start) { CUT } else { 1.0 };
            let odds = cut * (1.0 - guess.no_character()).max(LEAST);
            read[index].push(Character::new(&lines[index], span, guess, odds));
        }
    }
    Ok(lines.iter().zip(read).map(|(line, read)| Line::new(line, read)).collect())
}

impl Line {
    fn new(line: &Sliced, mut candidates: Vec<Character>) -> Self {
        candidates.extend(line.stacks().map(|span| {
            let odds = if line.is_small(span.clone()) { DIRT } else { UNREAD };
            Character::new(line, span, Guess::nothing(), odds)
        }));
        candidates.sort_by_key(|candidate| candidate.slices.end);
        let chosen = chain::likeliest(&candidates);
        case::weigh(&mut candidates, &chosen);
        let boxes: Vec<Rect> = chosen.iter().map(|&index| candidates[index].bounds).collect();
        let characters = (chosen.iter().zip(spaces::find(&boxes, line.height())))
            .map(|(&index, follows_space)| Character { follows_space, ..candidates[index].clone() })
            .collect();
        Self { characters, alternatives: chain::texts(&candidates), candidates }
    }

    /// The likeliest text, with single spaces between its words.
    pub fn text(&self) -> String {
        let spaced = |character: &Character| {
            [character.follows_space.then_some(' '), character.guess.best()]
        };
        self.characters.iter().flat_map(spaced).flatten().collect()
    }

    /// The characters of [`Line::text`], from left to right.
    pub fn characters(&self) -> &[Character] {
        &self.characters
    }

    /// Everything that was tried as a character, in the order of the ends of their
    /// [slices](Character::slices): for callers who know which texts can occur.
    ///
    /// Each chain whose slices follow one another is a way to read the line, as likely as the
    /// product of its [odds](Character::odds). A candidate without alternatives is ink to pass over.
    pub fn candidates(&self) -> &[Character] {
        &self.candidates
    }

    /// The few likeliest texts, without spaces, with their probabilities, supposing that the ink is
    /// text. They may differ in length.
    pub fn alternatives(&self) -> &[(String, f32)] {
        &self.alternatives
    }

    /// The probability that the ink is text, and that the first alternative is right.
    pub fn confidence(&self) -> f32 {
        self.alternatives.first().map_or(0.0, |best| best.1 * (1.0 - self.no_text()))
    }

    /// The probability that the ink is missing, or isn't all characters of the alphabet.
    pub fn no_text(&self) -> f32 {
        let each = self.characters.iter().map(|character| character.guess.no_character());
        each.reduce(f32::max).unwrap_or(1.0)
    }
}

impl Character {
    fn new(line: &Sliced, slices: Range<usize>, guess: Guess, odds: f32) -> Self {
        Self { guess, bounds: line.bounds(slices.clone()), slices, odds, follows_space: false }
    }

    /// What it may be.
    pub fn guess(&self) -> &Guess {
        &self.guess
    }

    /// Where it lies in the line's ink.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it starts a word of the line's text other than the first.
    pub fn follows_space(&self) -> bool {
        self.follows_space
    }

    /// Which of the upright slices of the line it is made of, counted from 0 at the left.
    pub fn slices(&self) -> Range<usize> {
        self.slices.clone()
    }

    /// How well these slices serve as one character, above 0 and at most 1.
    pub fn odds(&self) -> f32 {
        self.odds
    }
}
