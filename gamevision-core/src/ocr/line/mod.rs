//! Reads a line of text by letting the reader choose among ways to cut it.
//!
//! Connected marks are read first, since most are whole characters. Those that aren't are sliced at
//! their thinnest columns, every short run of slices is read, and the likeliest chain of runs wins.

mod case;
mod chain;
mod slices;

use ndarray::ArrayView2;

use self::chain::Run;
use self::slices::Sliced;
use super::{GlyphReader, Groups, Guess};
use crate::Result;
use crate::geometry::Rect;

/// A gap wider than the line's usual one by this share of its height is a space.
const SPACE: f32 = 0.27;
/// The widest usual gap, as a share of the height, that a line of few characters is taken to have.
const WIDEST_GAP: f32 = 0.35;
/// Narrow characters stand in at least this much room, as a share of the height.
const NARROWEST_ROOM: f32 = 0.3;

/// A line of text as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    characters: Vec<Character>,
    alternatives: Vec<(String, f32)>,
}

/// One character of a [`Line`].
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    guess: Guess,
    bounds: Rect,
    follows_space: bool,
}

/// Reads each of `inks` as one level line of text: a score, a clue, a word or a few.
///
/// Characters may touch or be broken. Specks and punctuation are skipped. Give all the lines of a
/// picture at once, so that look-alike glyphs are read only once.
///
/// # Errors
/// When `reader` fails.
pub fn read_lines<R: GlyphReader + ?Sized>(
    reader: &mut R,
    inks: &[ArrayView2<u8>],
    alphabet: &str,
) -> Result<Vec<Line>> {
    let lines: Vec<Sliced> = inks.iter().map(|ink| Sliced::new(ink.view())).collect();
    let mut runs: Vec<Vec<Run>> = vec![Vec::new(); lines.len()];
    for propose in [Sliced::whole_marks, Sliced::other_cuts] {
        let proposed: Vec<_> =
            lines.iter().zip(&runs).map(|(line, runs)| propose(line, runs)).collect();
        let glyphs: Vec<_> = (lines.iter().zip(&proposed))
            .flat_map(|(line, spans)| spans.iter().map(|span| line.glyph(span.clone())))
            .collect();
        let mut guesses = Groups::new(&glyphs).read(reader, alphabet)?.into_iter();
        for ((line, spans), runs) in lines.iter().zip(proposed).zip(&mut runs) {
            let read = spans.into_iter().zip(&mut guesses);
            runs.extend(read.map(|(span, guess)| Run {
                bounds: line.bounds(span.clone()),
                span,
                guess,
            }));
        }
    }
    Ok(lines.iter().zip(runs).map(|(line, runs)| Line::new(line, runs)).collect())
}

impl Line {
    fn new(line: &Sliced, mut runs: Vec<Run>) -> Self {
        let chosen = chain::likeliest(line, &runs);
        case::weigh(&mut runs, &chosen);
        let boxes: Vec<Rect> = chosen.iter().map(|&run| runs[run].bounds).collect();
        let characters = (chosen.iter().zip(spaces(&boxes, line.height())))
            .map(|(&run, follows_space)| Character {
                guess: runs[run].guess.clone(),
                bounds: runs[run].bounds,
                follows_space,
            })
            .collect();
        Self { characters, alternatives: chain::texts(line, &runs) }
    }

    /// The likeliest text, with single spaces between its words.
    pub fn text(&self) -> String {
        let spaced = |character: &Character| {
            [character.follows_space.then_some(' '), character.guess.best()]
        };
        self.characters.iter().flat_map(spaced).flatten().collect()
    }

    /// Its characters from left to right.
    pub fn characters(&self) -> &[Character] {
        &self.characters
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
    /// What it may be.
    pub fn guess(&self) -> &Guess {
        &self.guess
    }

    /// Where it lies in the line's ink.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it starts a word other than the first.
    pub fn follows_space(&self) -> bool {
        self.follows_space
    }
}

/// For each character, whether a space comes before it.
fn spaces(boxes: &[Rect], height: f32) -> impl Iterator<Item = bool> {
    let room = |bounds: Rect| (bounds.width() as f32).max(NARROWEST_ROOM * height);
    let gap = |[a, b]: [Rect; 2]| b.center().x - a.center().x - (room(a) + room(b)) / 2.0;
    let gaps: Vec<f32> = boxes.windows(2).map(|pair| gap([pair[0], pair[1]])).collect();
    let mut sorted = gaps.clone();
    sorted.sort_by(f32::total_cmp);
    let usual = match sorted[..] {
        [] => 0.0,
        [least] | [least, _] => least.min(WIDEST_GAP * height),
        _ => sorted[(sorted.len() - 1) / 2],
    };
    let widest = usual.max(0.0) + SPACE * height;
    std::iter::once(false).chain(gaps.into_iter().map(move |gap| gap > widest))
}
