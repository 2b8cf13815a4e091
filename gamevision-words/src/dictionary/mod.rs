//! The words that count, and how well known each is.

mod file;
mod index;

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use fst::Map;
use gamevision_core::statistics::sort_by_number;
use serde::Serialize;

pub(crate) use self::index::Index;
use crate::{Error, Result, letters};

/// Maps each word to its place in [`Commonness::ALL`], plus [`NAME`] for a name. `build-dictionary`
/// in `xtask` writes it.
static ENGLISH: &[u8] = include_bytes!("../../data/english.fst");

/// The bit that marks a word which is best known with a capital.
pub(crate) const NAME: u64 = 4;

/// The bit that marks a word which a user has added.
pub(crate) const ADDED: u64 = 8;

/// The commonest words that make up this share of a language are common, and those up to the next
/// share uncommon.
const COVERAGE: [f64; 2] = [0.95, 0.99];

/// How well known a word is. The commonest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Commonness {
    /// Found in a small dictionary. Listed words count as such, and so do those of a user's
    /// dictionary that has no frequencies.
    Common,
    /// Found in a dictionary of medium size.
    Uncommon,
    /// Found only in a large dictionary, or a name.
    Rare,
}

impl Commonness {
    const ALL: [Self; 3] = [Self::Common, Self::Uncommon, Self::Rare];

    pub(crate) fn from_value(value: u64) -> Self {
        Self::ALL.get((value & !(NAME | ADDED)) as usize).copied().unwrap_or(Self::Rare)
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
/// It parses from a list like [`parse_word_list`](crate::parse_word_list)'s, with definitions or
/// without; from lines of a word and its frequency; or from a Hunspell `.dic` file, whose stems it takes.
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
pub struct Dictionary {
    index: Arc<Index>,
    /// Whether its words are the embedded ones, and not a user's choice.
    is_english: bool,
}

impl Dictionary {
    /// The embedded dictionary: SCOWL's American and British words, without accents.
    pub fn english() -> Self {
        static SHARED: LazyLock<Dictionary> = LazyLock::new(|| {
            let map = Map::new(Cow::Borrowed(ENGLISH)).expect("the embedded dictionary is whole");
            let index = Arc::new(Index { map, alphabet: ('A'..='Z').collect() });
            Dictionary { index, is_english: true }
        });
        SHARED.clone()
    }

    /// A dictionary in any alphabet. Case, spaces and punctuation in entries don't matter.
    ///
    /// # Errors
    /// When there is no word, or one is above [`Puzzle::MAX_WORD_LENGTH`](crate::Puzzle).
    pub fn from_words(entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        Self::new(spelt(entries)?.into_iter().map(|word| (word, 0)).collect(), false)
    }

    /// Like [`Self::from_words`], with how often each occurs. The commonest words that make up 95%
    /// of all occurrences are common, those up to 99% uncommon, and the rest rare.
    ///
    /// # Errors
    /// As [`Self::from_words`].
    pub fn from_frequencies(
        entries: impl IntoIterator<Item = (impl AsRef<str>, f64)>,
    ) -> Result<Self> {
        let mut entries = Vec::from_iter(entries);
        sort_by_number(&mut entries, |entry| -entry.1);
        let (total, mut before) = (entries.iter().map(|entry| entry.1).sum::<f64>(), 0.0);
        let mut tiers = Vec::new();
        for equals in entries.chunk_by(|a, b| a.1 == b.1) {
            let tier = COVERAGE.iter().filter(|&&share| before > share * total).count() as u64;
            tiers.extend(std::iter::repeat_n(tier, equals.len()));
            before += equals[0].1 * equals.len() as f64;
        }
        Self::new(
            spelt(entries.iter().map(|entry| &entry.0))?.into_iter().zip(tiers).collect(),
            false,
        )
    }

    /// The same dictionary with more words, which count as common ones.
    ///
    /// # Errors
    /// When one is above [`Puzzle::MAX_WORD_LENGTH`](crate::Puzzle).
    pub fn with_words(&self, entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let added: HashSet<_> = spelt(entries)?.into_iter().collect();
        let mut words = Vec::from_iter(self.index.words().filter(|it| !added.contains(&it.0)));
        words.extend(added.into_iter().map(|word| (word, ADDED)));
        Self::new(words, self.is_english)
    }

    /// The same dictionary without some words.
    ///
    /// # Errors
    /// As [`Self::from_words`], for what is given and what is left.
    pub fn without_words(&self, entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let removed: HashSet<_> = spelt(entries)?.into_iter().collect();
        Self::new(
            self.index.words().filter(|it| !removed.contains(&it.0)).collect(),
            self.is_english,
        )
    }

    fn new(words: Vec<(String, u64)>, is_english: bool) -> Result<Self> {
        let index = Arc::new(Index::new(words));
        if index.map.is_empty() { Err(Error::NoWords) } else { Ok(Self { index, is_english }) }
    }

    /// The same words without their accents, so that `E` and `É` are one letter in any grid.
    #[must_use]
    pub fn without_accents(&self) -> Self {
        let words =
            self.index.words().map(|(word, value)| (letters::without_accents(&word), value));
        Self { index: Arc::new(Index::new(words.collect())), ..*self }
    }

    /// How well known `word` is, or `None` if it is not here.
    pub fn commonness(&self, word: &str) -> Option<Commonness> {
        self.index.get(&letters::word(word).ok()?).map(Commonness::from_value)
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) fn is_english(&self) -> bool {
        self.is_english
    }
}

fn spelt(entries: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<String>> {
    let entries: Vec<_> = entries.into_iter().collect();
    let (from, to) = if is_turkish(&entries) { ('i', "İ") } else { ('İ', "I") };
    entries.iter().map(|entry| letters::word(&entry.as_ref().replace(from, to))).collect()
}

/// Whether `i` is the small `İ`, since `I` is the capital of `ı`. Turkish has more than one `ı` for two
/// of `i`, and a name such as Diyarbakır gives another language's list far fewer.
fn is_turkish(entries: &[impl AsRef<str>]) -> bool {
    const MOST_DOTTED_PER_DOTLESS: usize = 20;
    let count =
        |letter| entries.iter().map(|it| it.as_ref().matches(letter).count()).sum::<usize>();
    count('i') <= MOST_DOTTED_PER_DOTLESS * count('ı')
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("words", &self.index.map.len()).finish()
    }
}
