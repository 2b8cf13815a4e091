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

use crate::{Error, Result, letters};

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
/// It parses from a list like [`parse_word_list`](crate::parse_word_list)'s, with definitions or
/// without, or from a Hunspell `.dic` file, whose stems it takes.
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
        let entries: Vec<_> = entries.into_iter().collect();
        let (from, to) = if is_turkish(&entries) { ('i', "İ") } else { ('İ', "I") };
        let words =
            entries.iter().map(|it| Ok((letters::word(&it.as_ref().replace(from, to))?, 0)));
        let index = Arc::new(Index::new(words.collect::<Result<_>>()?));
        if index.map.is_empty() {
            Err(Error::NoWords)
        } else {
            Ok(Self { index, is_english: false })
        }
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
