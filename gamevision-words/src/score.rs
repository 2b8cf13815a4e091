//! What a word is worth in the games that are played by paths.

use std::iter::Sum;

use serde::Serialize;

/// Points under Boggle's rules and under Word Hunt's, which count a word's letters alone, and those of
/// its tiles if they have any.
///
/// In JSON it is `{"boggle": 2, "word_hunt": 800}`, with `"points"` for those of the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Score {
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u64>,
    boggle: u64,
    word_hunt: u64,
}

impl Score {
    /// The score of a word of so many letters, on a board of four by four. A `QU` tile is two.
    ///
    /// ```
    /// let score = gamevision_words::Score::of_length(5);
    /// assert_eq!((score.boggle(), score.word_hunt()), (2, 800));
    /// ```
    pub fn of_length(letters: usize) -> Self {
        let (boggle, word_hunt) = match letters {
            ..=2 => (0, 0),
            3 => (1, 100),
            4 => (1, 400),
            5 => (2, 800),
            6 => (3, 1400),
            7 => (5, 1800),
            _ => (11, (letters as u64 - 7).saturating_mul(400).saturating_add(1800)),
        };
        Self { points: None, boggle, word_hunt }
    }

    pub(crate) fn of_points(points: u64) -> Self {
        Self { points: Some(points), ..Self::default() }
    }

    /// No points of any kind.
    pub(crate) fn voided(self) -> Self {
        Self { points: self.points.map(|_| 0), ..Self::default() }
    }

    /// Like [`Self::of_length`], on a board of so many cells. From five by five, Boggle needs four letters.
    pub(crate) fn on_board(letters: usize, cells: usize) -> Self {
        let score = Self::of_length(letters);
        if cells >= 25 && letters < 4 { Self { boggle: 0, ..score } } else { score }
    }

    /// The points by the tiles' [values and bonuses](crate::Puzzle::points), or by the search's
    /// [own scoring](crate::Search::with_scoring).
    pub fn points(self) -> Option<u64> {
        self.points
    }

    /// The points in Boggle.
    pub fn boggle(self) -> u64 {
        self.boggle
    }

    /// The points in Word Hunt.
    pub fn word_hunt(self) -> u64 {
        self.word_hunt
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |total, score| Self {
            points: total.points.into_iter().chain(score.points).reduce(u64::saturating_add),
            boggle: total.boggle.saturating_add(score.boggle),
            word_hunt: total.word_hunt.saturating_add(score.word_hunt),
        })
    }
}
