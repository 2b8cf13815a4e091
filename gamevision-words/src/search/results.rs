//! Keeps the likeliest occurrences in bounded memory, by halving a buffer whenever it fills.

use std::cmp::{Ordering, Reverse};

use gamevision_core::Cell;

use crate::{Commonness, Found, Score};

/// How likely a word is to be an answer. The likeliest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// By place in the list.
    Listed(u64),
    /// By tier, then by length: a long word is seldom there by chance.
    Unlisted(Commonness, Reverse<usize>),
}

impl Rank {
    pub(super) fn unlisted(commonness: Commonness, length: usize) -> Self {
        Self::Unlisted(commonness, Reverse(length))
    }
}

/// With its points, if it has any.
struct Ranked(Rank, Option<u64>, Found);

impl Ranked {
    fn key(&self) -> (Rank, &str, Reverse<Option<u64>>, &[Cell]) {
        (self.0, self.2.word(), Reverse(self.1), self.2.cells())
    }

    fn order(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

pub(super) struct Results {
    limit: usize,
    kept: Vec<Ranked>,
    /// The best that was dropped: nothing after it can be among the likeliest.
    cutoff: Option<Ranked>,
    total: usize,
}

impl Results {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, kept: Vec::new(), cutoff: None, total: 0 }
    }

    pub(super) fn add(&mut self, rank: Rank, word: &str, cells: &[Cell], points: Option<u64>) {
        self.total = self.total.saturating_add(1);
        if self
            .cutoff
            .as_ref()
            .is_some_and(|cutoff| (rank, word, Reverse(points), cells) > cutoff.key())
        {
            return;
        }
        let commonness = match rank {
            Rank::Listed(_) => Commonness::Common,
            Rank::Unlisted(commonness, _) => commonness,
        };
        let (word, cells, score) = (word.to_owned(), cells.to_vec(), points.map(Score::of_points));
        self.kept.push(Ranked(
            rank,
            points,
            Found { word, cells, fallen: None, commonness, score },
        ));
        if self.kept.len() / 2 > self.limit {
            self.kept.select_nth_unstable_by(self.limit, Ranked::order);
            self.cutoff = self.kept.drain(self.limit..).next();
        }
    }

    /// The likeliest in order, and how many others there were.
    pub(super) fn finish(mut self) -> (Vec<Found>, usize) {
        self.kept.sort_unstable_by(Ranked::order);
        // Through a wildcard, a word may be found both as it is and as the grid would print it.
        self.total -= self.kept.len();
        self.kept.dedup_by(|a, b| a.key() == b.key());
        self.total += self.kept.len();
        self.kept.truncate(self.limit);
        let omitted = self.total - self.kept.len();
        (self.kept.into_iter().map(|Ranked(.., found)| found).collect(), omitted)
    }
}
