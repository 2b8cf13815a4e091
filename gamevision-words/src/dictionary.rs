//! Sets of words as finite-state transducers, which a search follows letter by letter.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use fst::raw::Fst;
use fst::{Map, MapBuilder, Streamer};
use gamevision_core::{Budget, Exhausted, Meter};
use serde::Serialize;

use crate::{Error, Result, letters, text};

/// Maps each word to its place in [`Commonness::ALL`], plus [`NAME`] for a name. `build-dictionary`
/// in `xtask` writes it.
static ENGLISH: &[u8] = include_bytes!("../data/english.fst");

/// The bit that marks a word which is best known with a capital.
pub(crate) const NAME: u64 = 4;

/// How well known a word is. The commonest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Commonness {
    /// Found in a small dictionary. Listed words, and those of a user's dictionary, count as such.
    Common,
    /// Found in a dictionary of medium size.
    Uncommon,
    /// Found only in a large dictionary, or a name.
    Rare,
}

impl Commonness {
    const ALL: [Self; 3] = [Self::Common, Self::Uncommon, Self::Rare];

    pub(crate) fn from_value(value: u64) -> Self {
        Self::ALL.get((value & !NAME) as usize).copied().unwrap_or(Self::Rare)
    }
}

impl fmt::Display for Commonness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Common => "common",
            Self::Uncommon => "uncommon",
            Self::Rare => "rare",
        })
    }
}

impl FromStr for Commonness {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        (Self::ALL.into_iter())
            .find(|tier| tier.to_string().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| Error::unknown_name("commonness", name, "common, uncommon or rare"))
    }
}

/// The words that count in a search without a list. Cloning it is cheap.
///
/// It parses from a list like [`parse_word_list`](crate::parse_word_list)'s, or from a Hunspell
/// `.dic` file, whose stems it takes.
///
/// ```
/// use gamevision_words::{Dictionary, Search};
///
/// let russian: Dictionary = "кот\nток\nдом".parse()?;
/// let outcome = Search::new().with_dictionary(russian).run(&"КОТ".parse()?);
/// assert_eq!(outcome.words().len(), 2);
/// # Ok::<(), gamevision_words::Error>(())
/// ```
#[derive(Clone)]
pub struct Dictionary(Arc<Index>);

impl Dictionary {
    /// The embedded dictionary: SCOWL's American and British words, without accents.
    pub fn english() -> Self {
        static SHARED: LazyLock<Dictionary> = LazyLock::new(|| {
            let map = Map::new(Cow::Borrowed(ENGLISH)).expect("the embedded dictionary is whole");
            Dictionary(Arc::new(Index { map, alphabet: ('A'..='Z').collect() }))
        });
        SHARED.clone()
    }

    /// A dictionary in any alphabet. Case, spaces and punctuation in entries don't matter.
    ///
    /// # Errors
    /// When there is no word, or one is above [`Puzzle::MAX_WORD_LENGTH`](crate::Puzzle).
    pub fn from_words(entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let words = entries.into_iter().map(|entry| Ok((letters::word(entry.as_ref())?, 0)));
        let index = Index::new(words.collect::<Result<_>>()?);
        if index.map.is_empty() { Err(Error::NoWords) } else { Ok(Self(Arc::new(index))) }
    }

    /// The same words without their accents, for grids that print `E` for `É`.
    #[must_use]
    pub fn without_accents(&self) -> Self {
        let (mut words, mut stream) = (Vec::new(), self.0.map.stream());
        while let Some((word, value)) = stream.next() {
            words.push((letters::without_accents(&String::from_utf8_lossy(word)), value));
        }
        Self(Arc::new(Index::new(words)))
    }

    /// How well known `word` is, or `None` if it is not here.
    pub fn commonness(&self, word: &str) -> Option<Commonness> {
        self.0.map.get(letters::word(word).ok()?).map(Commonness::from_value)
    }

    pub(crate) fn index(&self) -> &Index {
        &self.0
    }
}

impl FromStr for Dictionary {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        let stem = |entry| str::split_once(entry, '/').map_or(entry, |(stem, _flags)| stem);
        Self::from_words(text::entries(list)?.map(stem))
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("words", &self.0.map.len()).finish()
    }
}

/// Words with a number each, and the characters that they use.
pub(crate) struct Index {
    map: Map<Cow<'static, [u8]>>,
    alphabet: BTreeSet<char>,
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

    pub(crate) fn fst(&self) -> &Fst<Cow<'static, [u8]>> {
        self.map.as_fst()
    }

    pub(crate) fn alphabet(&self) -> &BTreeSet<char> {
        &self.alphabet
    }
}
