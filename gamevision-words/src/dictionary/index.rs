//! Words in a finite-state transducer, which a search follows letter by letter.

use std::borrow::Cow;
use std::collections::BTreeSet;

use fst::raw::Fst;
use fst::{Map, MapBuilder, Streamer};
use gamevision_core::{Budget, Exhausted, Meter};

/// Words with a number each, and the characters that they use.
pub(crate) struct Index {
    pub(super) map: Map<Cow<'static, [u8]>>,
    pub(super) alphabet: BTreeSet<char>,
}

impl Index {
    /// Of a word that is given twice, the lower number stays.
    pub(crate) fn new(words: Vec<(String, u64)>) -> Self {
        Self::within(words, &mut Budget::unlimited().meter()).expect("the budget has no end")
    }

    /// Like [`Self::new`], at a step for each word: a long list takes seconds.
    pub(crate) fn within(
        mut words: Vec<(String, u64)>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        const SORTED: &str = "the words are sorted and distinct";
        words.retain(|(word, _)| !word.is_empty());
        words.sort_unstable();
        words.dedup_by(|later, earlier| later.0 == earlier.0);
        let (mut builder, mut alphabet) = (MapBuilder::memory(), BTreeSet::new());
        for (word, number) in words {
            meter.spend(1)?;
            alphabet.extend(word.chars());
            builder.insert(word, number).expect(SORTED);
        }
        Ok(Self { map: builder.into_map().map_data(Cow::Owned).expect(SORTED), alphabet })
    }

    /// Adds the characters of `other`, so that a tile with one of them is not read without its accent.
    pub(crate) fn knowing(mut self, other: &Self) -> Self {
        self.alphabet.extend(&other.alphabet);
        self
    }

    pub(crate) fn get(&self, word: &str) -> Option<u64> {
        self.map.get(word)
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = (String, u64)> {
        let mut stream = self.map.stream();
        std::iter::from_fn(move || {
            stream.next().map(|(word, number)| (String::from_utf8_lossy(word).into_owned(), number))
        })
    }

    pub(crate) fn fst(&self) -> &Fst<Cow<'static, [u8]>> {
        self.map.as_fst()
    }

    pub(crate) fn alphabet(&self) -> &BTreeSet<char> {
        &self.alphabet
    }
}
