//! What a search found, and what it didn't.

use std::cmp::Reverse;

use gamevision_core::Cell;
use serde::Serialize;

use crate::{Commonness, Rules, Score};

/// The result of a search. It prints as a table with each word once, or under `{:#}` with every
/// occurrence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Outcome {
    pub(crate) words: Vec<Found>,
    pub(crate) missing: Vec<Missing>,
    pub(crate) rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other_rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other: Option<Box<Self>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) solutions: Vec<Solution>,
    pub(crate) complete: bool,
    pub(crate) omitted: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Score>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) needs_dictionary: bool,
    #[serde(skip)]
    pub(crate) has_list: bool,
}

impl Outcome {
    /// Every occurrence of every word, the likeliest first: listed words in the list's order,
    /// then the dictionary's from common to rare, and within a tier from long to short. Of one
    /// word's occurrences, those with most points come first.
    ///
    /// Where [every tile is used](Rules::uses_every_tile), they are the likeliest solution's.
    pub fn words(&self) -> &[Found] {
        &self.words
    }

    /// Each word once, with its occurrences. They are in the order of [`Self::words`], except that
    /// where words have scores and there is no list, those that score most come first.
    pub fn distinct(&self) -> Vec<Word<'_>> {
        let mut words: Vec<_> = self.occurrences_by_word().map(Word).collect();
        if !self.has_list && self.solutions.is_empty() {
            words.sort_by_key(|word| Reverse(word.first().score));
        }
        words
    }

    /// What all the words are worth, each counted once. It is `None` unless they run by
    /// [`Rules::Path`] or have points.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// Whether nothing could be found, since there is no list and the dictionary is in another
    /// alphabet than the grid.
    pub fn needs_dictionary(&self) -> bool {
        self.needs_dictionary
    }

    /// The listed words that are not in the grid. It is empty if the budget ran out before that
    /// was known.
    pub fn missing(&self) -> &[Missing] {
        &self.missing
    }

    /// The rules that were followed.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Rules that are worth a try as well: a small board without a list is often played by paths,
    /// and so is one whose listed words mostly lie only so.
    pub fn other_rules(&self) -> Option<Rules> {
        self.other_rules
    }

    /// The answer under [`Self::other_rules`].
    pub fn other(&self) -> Option<&Self> {
        self.other.as_deref()
    }

    /// Where [every tile is used](Rules::uses_every_tile), up to ten ways to do that, the likeliest
    /// first.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether the whole grid was searched before the budget ran out.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How many of the least likely occurrences were left out, for the limit on results.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    pub(crate) fn occurrences_by_word(&self) -> impl Iterator<Item = &[Found]> {
        self.words.chunk_by(|a, b| a.word == b.word)
    }
}

/// Words that use every tile once. It prints as those words, and in JSON it is `{"words": […]}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    pub(crate) words: Vec<Found>,
}

impl Solution {
    /// The words: under [`Rules::Falling`] in the order of play, and otherwise the longest first.
    pub fn words(&self) -> &[Found] {
        &self.words
    }
}

/// A word that was found, with every place where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a>(&'a [Found]);

impl<'a> Word<'a> {
    /// The word, in upper case.
    pub fn text(self) -> &'a str {
        self.first().word()
    }

    /// Its occurrence with most points, or else the first in reading order.
    pub fn first(self) -> &'a Found {
        &self.0[0]
    }

    /// All its occurrences. There is at least one.
    pub fn occurrences(self) -> &'a [Found] {
        self.0
    }

    /// How often it occurs.
    pub fn count(self) -> usize {
        self.0.len()
    }
}

/// One occurrence of a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Found {
    pub(crate) word: String,
    pub(crate) cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fallen: Option<Vec<Cell>>,
    pub(crate) commonness: Commonness,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Score>,
}

impl Found {
    /// The word, in upper case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Its cells, from the first letter to the last. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where its tiles lie when its turn comes: [`Self::cells`], unless they have fallen by then.
    pub fn fallen(&self) -> &[Cell] {
        self.fallen.as_ref().unwrap_or(&self.cells)
    }

    /// How well known the word is.
    pub fn commonness(&self) -> Commonness {
        self.commonness
    }

    /// What it is worth. It is `None` unless words run by [`Rules::Path`] or have points.
    pub fn score(&self) -> Option<Score> {
        self.score
    }
}

/// A listed word that was not found. It prints as a sentence without a full stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Missing {
    pub(crate) word: String,
    pub(crate) nearest: Option<NearMiss>,
}

impl Missing {
    /// The word, in upper case.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// What comes closest to it, if anything is close and the budget lasted.
    pub fn nearest(&self) -> Option<&NearMiss> {
        self.nearest.as_ref()
    }

    /// Whether it is in the grid after all, in a direction that was not searched.
    pub fn is_ruled_out(&self) -> bool {
        self.nearest.as_ref().is_some_and(|near| near.edits == 0)
    }
}

/// A run of tiles that almost spells a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NearMiss {
    pub(crate) text: String,
    pub(crate) cells: Vec<Cell>,
    pub(crate) edits: usize,
}

impl NearMiss {
    /// What the tiles spell.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Their cells, in order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many letters must be changed, added or dropped. It is zero for a word that runs in a
    /// direction that was not searched.
    pub fn edits(&self) -> usize {
        self.edits
    }
}
