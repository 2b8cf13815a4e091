//! The crate's one error type.

use crate::{Attribute, Card, Color, ErrorKind};

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a table, its text or its picture was refused. Lines and cards are counted from one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a picture was refused.
    #[error(transparent)]
    Core(#[from] gamevision_core::Error),
    /// The picture shows no cards.
    #[error("no SET cards were found in the picture")]
    NoBoard,
    /// The text or list names no cards.
    #[error("there are no cards: a table needs at least one")]
    NoCards,
    /// A word is no number, colour, shading or shape.
    #[error("line {line}: {word:?} is not a card's number, colour, shading or shape")]
    #[non_exhaustive]
    UnknownWord {
        /// Where it is.
        line: usize,
        /// The word, cut short if it is very long.
        word: String,
    },
    /// A card's name leaves an attribute out.
    #[error("line {line}: {words:?} has no {missing} ({})", missing.value_names().join(", "))]
    #[non_exhaustive]
    IncompleteCard {
        /// Where it is.
        line: usize,
        /// What was said of the card.
        words: String,
        /// The first attribute that is left out.
        missing: Attribute,
    },
    /// Two colours are named that each stand for the same ink, such as blue and purple.
    #[error(
        "line {line}: {word:?} and {earlier:?} both stand for the {color} ink: \
         name the deck's three colours red, green and purple"
    )]
    #[non_exhaustive]
    AmbiguousColor {
        /// Where the second is.
        line: usize,
        /// The second.
        word: String,
        /// The first.
        earlier: String,
        /// The ink.
        color: Color,
    },
    /// A card lies on the table twice.
    #[error("\"{card}\" is both card {first} and card {second}, but a deck has only one")]
    #[non_exhaustive]
    RepeatedCard {
        /// The card.
        card: Card,
        /// Where it comes first.
        first: usize,
        /// Where it comes again.
        second: usize,
    },
    /// Several cards are named where one was expected.
    #[error("{count} cards are named, where one was expected")]
    #[non_exhaustive]
    SeveralCards {
        /// How many are named.
        count: usize,
    },
    /// The text starts like JSON but is not a table.
    #[error("not a SET table in JSON: {reason}")]
    #[non_exhaustive]
    Json {
        /// What is wrong, and where.
        reason: String,
    },
    /// A deal was asked for of no cards, or of more than a deck has.
    #[error("a deal of {cards} cards: it must be from 1 to 81")]
    #[non_exhaustive]
    DealSize {
        /// How many were asked for.
        cards: usize,
    },
    /// The generator found no table with as many sets as were asked for.
    #[error("no deal of {cards} cards came up with exactly {sets} sets: try another number")]
    #[non_exhaustive]
    NoSuchDeal {
        /// The cards that were asked for.
        cards: usize,
        /// The sets that were asked for.
        sets: usize,
    },
    /// The text is far longer than any table's.
    #[error("too many bytes of text: {actual}, where the limit is {limit}")]
    #[non_exhaustive]
    TextTooLong {
        /// How many there are.
        actual: usize,
        /// How many are allowed.
        limit: usize,
    },
}

impl Error {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Core(cause) => cause.kind(),
            Self::NoBoard => ErrorKind::NoBoard,
            Self::TextTooLong { .. } => ErrorKind::TooLarge,
            _ => ErrorKind::BadPuzzle,
        }
    }
}
