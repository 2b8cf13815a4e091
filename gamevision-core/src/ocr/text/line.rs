//! A line of text as it was read: its words, how sure they are, and how likely any other text is.

use std::ops::Range;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::ctc::{self, Column};
use super::spelling;
use super::tokens::{self, Alphabet, BLANK, UNREADABLE};
use crate::geometry::{Quad, Vector};
use crate::statistics::sort_by_number;

/// A token that is less likely in its column makes no alternative.
const WORTH_TRYING: f32 = 0.01;
const MOST_ALTERNATIVES: usize = 8;
/// A word is cut if a column by it is so likely covered. Any of a dozen may be, so one half is too little.
const COVERED: f32 = 0.9;
/// About how many letters a hidden one may be.
const LETTERS: f32 = 26.0;

/// A line of text as it was read.
///
/// In JSON it is `{"text": "Score: -800", "corners": [[x, y], …], "confidence": 0.99, "words": […]}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    columns: Vec<Column>,
    /// Where the columns lie.
    band: Quad,
    /// How many columns make half a character.
    reach: f32,
    words: Vec<Word>,
    /// There is at least one.
    alternatives: Vec<(String, f32)>,
}

/// A part of a [`Line`] between spaces.
///
/// In JSON it is `{"text": "Next", "corners": [[x, y], …], "confidence": 0.99, "struck": false,
/// "cut": false}`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Word {
    text: String,
    #[serde(rename = "corners")]
    outline: Quad,
    confidence: f32,
    #[serde(rename = "struck")]
    is_struck: bool,
    #[serde(rename = "cut")]
    is_cut: bool,
    #[serde(skip)]
    columns: Range<usize>,
    /// The column of each of its characters.
    #[serde(skip)]
    peaks: Vec<usize>,
}

impl Line {
    /// Reads the columns that fill `band`, each of whose characters spans about `2 * reach` of them.
    pub(super) fn new(columns: &[Column], band: Quad, reach: f32, alphabet: &Alphabet) -> Self {
        let columns: Vec<Column> = columns.iter().map(|column| column.narrowed(alphabet)).collect();
        let spell = |path: &[(usize, char)]| {
            let words = path.split(|token| token.1 == ' ').filter(|word| !word.is_empty());
            let words: Vec<Vec<char>> =
                words.map(|word| word.iter().map(|token| token.1).collect()).collect();
            // A word whose letters all scripts share goes with the rest of its line.
            let in_line = alphabet.votes(&words.concat());
            let text = |word: &Vec<char>| {
                let in_word = alphabet.votes(word);
                alphabet.text(
                    word,
                    (0..3)
                        .rev()
                        .max_by_key(|&script| (in_word[script], in_line[script]))
                        .unwrap_or(0),
                )
            };
            words.iter().map(text).collect::<Vec<_>>()
        };
        let mut line = Self { columns, band, reach, words: Vec::new(), alternatives: Vec::new() };
        let mut readings: Vec<(String, f32, _, _)> = Vec::new();
        for path in line.likely_paths() {
            let words = spell(&path);
            let text =
                words.iter().filter(|word| !word.is_empty()).cloned().collect::<Vec<_>>().join(" ");
            if !readings.iter().any(|(other, ..)| *other == text) {
                let chance = line.probability(&text);
                readings.push((text, chance, path, words));
            }
        }
        spelling::reweigh(readings.iter_mut().map(|(text, chance, ..)| (text.as_str(), chance)));
        sort_by_number(&mut readings, |reading| -reading.1);
        line.words = line.split(&readings[0].2, &readings[0].3);
        line.alternatives = readings.into_iter().map(|(text, chance, ..)| (text, chance)).collect();
        line
    }

    /// What the likeliest path spells, and then those that differ from it in one column.
    fn likely_paths(&self) -> Vec<Vec<(usize, char)>> {
        let others = self.columns.iter().enumerate().flat_map(|(at, column)| {
            column.tokens[1..]
                .iter()
                .filter(|token| token.1 > WORTH_TRYING)
                .map(move |&token| (at, token))
        });
        let mut others: Vec<_> = others.collect();
        sort_by_number(&mut others, |other| -other.1.1);
        let best: Vec<char> = self.columns.iter().map(Column::best).collect();
        let mut paths = vec![ctc::collapse(best.iter().copied())];
        for (at, (token, _)) in others.into_iter().take(2 * MOST_ALTERNATIVES) {
            // A token that is held for several columns changes in all of them.
            let is_held = |other: usize| {
                best[at] != BLANK
                    && token != BLANK
                    && best[at.min(other)..=at.max(other)].iter().all(|&own| own == best[at])
            };
            paths.push(ctc::collapse(
                (0..best.len())
                    .map(|other| if other == at || is_held(other) { token } else { best[other] }),
            ));
        }
        paths
    }

    /// The words of a path, whose texts are `texts`.
    fn split(&self, path: &[(usize, char)], texts: &[String]) -> Vec<Word> {
        let spaces = || path.iter().filter(|token| token.1 == ' ').map(|token| token.0);
        let word = |(tokens, text): (&[(usize, char)], &String)| {
            let (first, last) = (tokens[0].0, tokens[tokens.len() - 1].0);
            let columns = spaces().rfind(|&at| at < first).unwrap_or(0)
                ..spaces().find(|&at| at > last).unwrap_or(self.columns.len());
            let (own, spelling): (_, Vec<_>) =
                (&self.columns[columns.clone()], tokens::spelling(text).collect());
            let blank = |column: &Column| column.chance(|token| token == BLANK || token == ' ');
            let near = first.saturating_sub(2 * self.reach as usize)
                ..(last + 1 + 2 * self.reach as usize).min(self.columns.len());
            let inked = &self.columns[first..=last];
            Word {
                text: text.clone(),
                outline: self.part(first as f32 + 0.5 - self.reach..last as f32 + 0.5 + self.reach),
                confidence: ctc::probability(own, &spelling, blank, |column, &wanted| {
                    column.chance(|token| token == wanted)
                }),
                is_struck: inked.iter().map(|column| column.struck).sum::<f32>()
                    > 0.5 * inked.len() as f32,
                is_cut: self.columns[near].iter().any(|column| column.covered > COVERED),
                columns,
                peaks: tokens
                    .iter()
                    .filter(|token| !tokens::is_accent(token.1))
                    .map(|token| token.0)
                    .collect(),
            }
        };
        path.split(|token| token.1 == ' ')
            .filter(|tokens| !tokens.is_empty())
            .zip(texts)
            .map(word)
            .collect()
    }

    /// The part of the band that some columns fill.
    fn part(&self, columns: Range<f32>) -> Quad {
        let ends = [columns.start, columns.end].map(|at| at / self.columns.len().max(1) as f32);
        self.band.part(ends, [0.0, 1.0])
    }

    /// The line with each outline moved, and each word cut that `is_cut` says is.
    pub(super) fn placed(
        mut self,
        place: impl Fn(&Quad) -> Quad,
        is_cut: impl Fn(&Quad) -> bool,
    ) -> Self {
        self.band = place(&self.band);
        for word in &mut self.words {
            word.outline = place(&word.outline);
            word.is_cut |= is_cut(&word.outline);
        }
        self
    }

    /// The same line, moved by `offset`: as it lies in the picture that a crop was cut from.
    #[must_use]
    pub fn translated(self, offset: Vector) -> Self {
        self.placed(|outline| Quad::new(outline.corners().map(|corner| corner + offset)), |_| false)
    }

    /// Some of its words, read again with fewer characters to choose from.
    pub(super) fn narrowed(&self, words: Range<usize>, alphabet: &Alphabet) -> Self {
        let columns = self.columns_of(words);
        let band = self.part(columns.start as f32..columns.end as f32);
        Self::new(&self.columns[columns], band, self.reach, alphabet)
    }

    fn columns_of(&self, words: Range<usize>) -> Range<usize> {
        match self.words.get(words) {
            Some([only]) => only.columns.clone(),
            Some([first, .., last]) => first.columns.start..last.columns.end,
            _ => 0..0,
        }
    }

    /// The likeliest text, with single spaces between its words. What the alphabet lacks is left out,
    /// and makes the confidence low.
    pub fn text(&self) -> String {
        self.alternatives[0].0.clone()
    }

    /// The probability that there is text, and that [`Line::text`] is all of it, exactly.
    pub fn confidence(&self) -> f32 {
        if self.alternatives[0].0.is_empty() { 0.0 } else { self.alternatives[0].1 }
    }

    /// The few likeliest texts, with their probabilities.
    pub fn alternatives(&self) -> &[(String, f32)] {
        &self.alternatives[..self.alternatives.len().min(MOST_ALTERNATIVES)]
    }

    /// Its words, from its start.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// Where it lies: from the top of its capitals to their foot, clockwise from its start.
    pub fn outline(&self) -> Quad {
        self.outline_of(0..self.words.len())
    }

    /// Like [`Line::outline`], for some of its words. Without any, it is all that was read.
    pub fn outline_of(&self, words: Range<usize>) -> Quad {
        let words = self.words.get(words).unwrap_or_default();
        words.first().zip(words.last()).map_or(self.band, |(first, last)| {
            let ([a, _, _, d], [_, b, c, _]) = (first.outline.corners(), last.outline.corners());
            Quad::new([a, b, c, d])
        })
    }

    /// An outline for each character that shows, in its order, without the spaces. Each reaches halfway
    /// to its neighbours.
    pub fn characters(&self) -> Vec<Quad> {
        let peaks: Vec<f32> =
            self.words.iter().flat_map(|word| &word.peaks).map(|&at| at as f32 + 0.5).collect();
        let outline = |(index, &peak): (usize, &f32)| {
            let left = index.checked_sub(1).map_or(f32::MIN, |before| peaks[before].midpoint(peak));
            let right = peaks.get(index + 1).map_or(f32::MAX, |after| after.midpoint(peak));
            self.part(left.max(peak - 1.5 * self.reach)..right.min(peak + 1.5 * self.reach))
        };
        peaks.iter().enumerate().map(outline).collect()
    }

    /// The probability that the line is exactly `text`: for a caller who knows which texts can occur.
    pub fn probability(&self, text: &str) -> f32 {
        let spelling: Vec<char> = tokens::spelling(text).collect();
        let chance = |column: &Column, &wanted: &char| column.chance(|token| token == wanted);
        ctc::probability(&self.columns, &spelling, |column| chance(column, &BLANK), chance)
    }

    /// The probability that some of its words spell `text`, whatever their case, accents, spaces and
    /// punctuation. If `text` has no digits, a digit is either passed over or a misread letter. A
    /// hidden character may be any.
    pub fn spells(&self, words: Range<usize>, text: &str) -> f32 {
        let cases = |letter: char| {
            [letter.to_uppercase().next(), letter.to_lowercase().next()]
                .map(|own| tokens::of(own.unwrap_or(letter))[0])
        };
        let letters: Vec<[char; 2]> =
            text.chars().filter(|letter| letter.is_alphanumeric()).map(cases).collect();
        let has_digits = text.contains(char::is_numeric);
        let counts = |token: char| {
            token == UNREADABLE || token.is_alphabetic() || has_digits && token.is_numeric()
        };
        let is_any = |token: char| token == UNREADABLE || !has_digits && token.is_numeric();
        let emit = |column: &Column, cases: &[char; 2]| {
            column.chance(|token| cases.contains(&token)) + column.chance(is_any) / LETTERS
        };
        ctc::probability(
            &self.columns[self.columns_of(words)],
            &letters,
            |column| column.chance(|token| !counts(token)),
            emit,
        )
    }

    /// The probability that there is no text, or that it isn't all characters of the alphabet.
    pub fn no_text(&self) -> f32 {
        let readable: f32 = self
            .columns
            .iter()
            .map(|column| 1.0 - column.chance(|token| token == UNREADABLE))
            .product();
        (1.0 - readable + self.probability("")).min(1.0)
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut line = serializer.serialize_struct("Line", 4)?;
        line.serialize_field("text", &self.alternatives[0].0)?;
        line.serialize_field("corners", &self.outline())?;
        line.serialize_field("confidence", &self.confidence())?;
        line.serialize_field("words", &self.words)?;
        line.end()
    }
}

impl Word {
    /// Its characters. It is empty if the alphabet has none of them.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it lies: from the top of its line's capitals to their foot, clockwise from its start.
    pub fn outline(&self) -> Quad {
        self.outline
    }

    /// The probability that its text is exactly right.
    pub fn confidence(&self) -> f32 {
        self.confidence
    }

    /// Whether a line runs through it, as through a word that was found.
    pub fn is_struck(&self) -> bool {
        self.is_struck
    }

    /// Whether it meets a cover or the picture's edge, and so may have more characters than show.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}
