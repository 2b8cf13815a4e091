//! The passes that find each word's occurrences: the list, the dictionary, near misses.

use std::collections::HashSet;

use gamevision_core::{Cell, Exhausted, Meter};

use super::respelt::Respelt;
use super::results::{Rank, Results};
use super::trail::Trail;
use super::{Search, nearest, walk};
use crate::dictionary::Index;
use crate::spelling::Spelling;
use crate::{Commonness, Direction, Found, Missing, Puzzle, letters};

/// One search of one puzzle.
pub(super) struct Run<'a, 'm> {
    search: &'a Search,
    puzzle: &'a Puzzle,
    meter: &'a mut Meter<'m>,
    results: Results,
}

impl<'a, 'm> Run<'a, 'm> {
    pub(super) fn new(search: &'a Search, puzzle: &'a Puzzle, meter: &'a mut Meter<'m>) -> Self {
        Self { search, puzzle, meter, results: Results::new(search.max_results) }
    }

    /// Finds the words. It gives the listed ones that are absent, if that came to be known, and whether
    /// the search came to its end.
    pub(super) fn find(&mut self) -> (Vec<&'a str>, Result<(), Exhausted>) {
        match self.find_listed() {
            Ok(absent) if self.puzzle.words().is_empty() || self.search.all => {
                (absent, self.find_unlisted())
            }
            Ok(absent) => (absent, Ok(())),
            Err(exhausted) => (Vec::new(), Err(exhausted)),
        }
    }

    /// The likeliest occurrences in order, and how many others there were.
    pub(super) fn finish(self) -> (Vec<Found>, usize) {
        self.results.finish()
    }

    /// Finds the listed words, and returns those that are absent.
    fn find_listed(&mut self) -> Result<Vec<&'a str>, Exhausted> {
        let list = self.puzzle.words();
        let is_wanted =
            |&place: &usize| self.search.allows_length(letters::length(&list[place]), 1);
        let wanted = (0..list.len()).filter(is_wanted).collect();
        let mut absent = self.find_places(wanted, str::to_owned)?;
        // Lists keep accents that their grids drop, and the other way round.
        if !list.iter().chain(self.puzzle.distinct_tiles()).all(|text| text.is_ascii()) {
            for way in Spelling::ALL {
                absent = self.find_places(absent, |word| way.of(word))?;
            }
        }
        Ok(absent.into_iter().map(|place| list[place].as_str()).collect())
    }

    /// Finds the words at these places in the list, as `spell` writes them, and returns the rest.
    fn find_places(
        &mut self,
        places: Vec<usize>,
        spell: impl Fn(&str) -> String,
    ) -> Result<Vec<usize>, Exhausted> {
        if places.is_empty() {
            return Ok(places);
        }
        let list = self.puzzle.words();
        let spelt = |&at: &usize| self.meter.spend(1).map(|()| (spell(&list[at]), at as u64));
        let words = places.iter().map(spelt).collect::<Result<_, _>>()?;
        let index = Index::within(words, self.meter)?;
        let mut seen = HashSet::new();
        let trail = Trail::new(self.puzzle, &self.search.directions);
        walk::find(&index, trail, self.meter, |spelling, place, cells| {
            let word = &list[place as usize];
            self.results.add(
                Rank::Listed(place),
                word,
                cells,
                self.search.points(word, cells, self.puzzle),
            );
            if !seen.contains(spelling) {
                seen.insert(spelling.to_owned());
            }
        })?;
        let mut absent = Vec::new();
        for place in places {
            self.meter.spend(1)?;
            absent.extend((!seen.contains(&spell(&list[place]))).then_some(place));
        }
        Ok(absent)
    }

    fn find_unlisted(&mut self) -> Result<(), Exhausted> {
        let Self { search, puzzle, meter, results } = self;
        let listed: HashSet<_> = puzzle.words().iter().map(String::as_str).collect();
        let (dictionary, trail) =
            (search.dictionary.index(), || Trail::new(puzzle, &search.directions));
        let mut add = |word: &str, value, cells: &[Cell]| {
            if search.allows(word, value, puzzle) && !listed.contains(word) {
                let rank = Rank::unlisted(Commonness::from_value(value), letters::length(word));
                results.add(rank, word, cells, search.points(word, cells, puzzle));
            }
        };
        walk::find(dictionary, trail(), meter, &mut add)?;
        let Some(Respelt { index, words }) = Respelt::new(dictionary, puzzle, meter)? else {
            return Ok(());
        };
        walk::find(&index, trail(), meter, |_, place, cells| {
            let (word, value) = &words[place as usize];
            add(word, *value, cells);
        })
    }

    pub(super) fn explain(&mut self, word: &str) -> Missing {
        let trail = Trail::new(self.puzzle, &Direction::ALL);
        let nearest = self.meter.spend(0).and_then(|()| nearest::find(word, trail, self.meter));
        let nearest = nearest.ok().flatten();
        Missing { word: word.to_owned(), nearest }
    }
}
