//! The words of a dictionary that a grid would print otherwise, indexed as it would print them.

use std::collections::HashSet;

use gamevision_core::{Exhausted, Meter};

use crate::Puzzle;
use crate::dictionary::Index;
use crate::puzzle::WILDCARD;
use crate::spelling::{self, Spelling};

pub(super) struct Respelt {
    /// Maps each spelling to its place in `words`.
    pub(super) index: Index,
    /// As the dictionary has them, with their numbers there.
    pub(super) words: Vec<(String, u64)>,
}

impl Respelt {
    /// It is `None` if the grid prints every letter as the dictionary does.
    pub(super) fn new(
        dictionary: &Index,
        puzzle: &Puzzle,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let tiles = puzzle.distinct_tiles().concat();
        let replaced =
            spelling::replaced(dictionary.alphabet().iter().copied(), &tiles.chars().collect());
        if replaced.is_empty() {
            return Ok(None);
        }
        // Most words need a letter that a small board lacks, and needn't be indexed.
        let readings = [Spelling::SpeltOut.of(&tiles), tiles].concat();
        let (at_hand, has_wildcard) =
            (readings.chars().collect::<HashSet<_>>(), readings.contains(WILDCARD));
        let may_occur =
            |spelt: &String| has_wildcard || spelt.chars().all(|c| at_hand.contains(&c));
        let (mut words, mut spellings) = (Vec::new(), Vec::new());
        for (word, number) in dictionary.words() {
            meter.spend(1)?;
            if word.contains(|letter| replaced.contains(&letter)) {
                let ways =
                    Spelling::ALL.map(|way| way.replacing(&word, |it| replaced.contains(&it)));
                // Where COTE is a word, it stands for CÔTE too.
                let own =
                    ways.into_iter().filter(|it| may_occur(it) && dictionary.get(it).is_none());
                spellings.extend(own.map(|spelt| (spelt, words.len() as u64)));
                words.push((word, number));
            }
        }
        Ok(Some(Self { index: Index::within(spellings, meter)?.knowing(dictionary), words }))
    }
}
