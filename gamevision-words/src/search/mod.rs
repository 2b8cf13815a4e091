//! The options of a search, and the order of its passes: the list, the dictionary, near misses.

mod nearest;
mod respelt;
mod results;
mod trail;
mod walk;

use std::collections::HashSet;

use gamevision_core::{Budget, Cell, Exhausted, Meter};

use self::respelt::Respelt;
use self::results::{Rank, Results};
use self::trail::Trail;
use crate::dictionary::{Index, NAME};
use crate::spelling::Spelling;
use crate::{
    Commonness, Dictionary, Direction, Found, Missing, Outcome, Puzzle, Rules, Score, letters,
    offensive,
};

/// Enough for lines in the largest grid, and a few seconds' work.
const DEFAULT_STEPS: u64 = 250_000_000;

/// Shorter dictionary words turn up everywhere by chance.
const DEFAULT_MIN_LENGTH: usize = 3;

/// The work that a parser may spend on asking which words a grid holds: a fraction of a second.
const STEPS_TO_PARSE: u64 = 20_000_000;

const DEFAULT_MAX_RESULTS: usize = 100_000;

/// Games played by paths seldom have more cells than this.
const SMALL_BOARD_CELLS: usize = 64;

/// The options of a search.
///
/// ```
/// use gamevision_words::{Direction, Search};
///
/// let search = Search::new().with_directions([Direction::Right]).with_lengths([4]);
/// let outcome = search.run(&"XSTOPX".parse()?);
/// assert_eq!(outcome.words().iter().map(|found| found.word()).collect::<Vec<_>>(), ["STOP"]);
/// # Ok::<(), gamevision_words::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    dictionary: Dictionary,
    directions: Vec<Direction>,
    min_length: Option<usize>,
    lengths: Vec<usize>,
    rarest: Commonness,
    names: bool,
    offensive: bool,
    all: bool,
    max_results: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            dictionary: Dictionary::english(),
            directions: Direction::ALL.to_vec(),
            min_length: None,
            lengths: Vec::new(),
            rarest: Commonness::Rare,
            names: true,
            offensive: false,
            all: false,
            max_results: DEFAULT_MAX_RESULTS,
        }
    }
}

impl Puzzle {
    /// Finds the listed words or, without a list, those of the English dictionary.
    /// [`Search`] has the options.
    pub fn solve(&self) -> Outcome {
        Search::new().run(self)
    }

    /// Like [`Self::solve`], within a budget. A step is one tile tried after another.
    pub fn solve_within(&self, budget: &Budget) -> Outcome {
        Search::new().run_within(self, budget)
    }
}

impl Search {
    /// All eight directions; the listed words, or else English ones of three letters or more.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the place of the English dictionary.
    #[must_use]
    pub fn with_dictionary(self, dictionary: Dictionary) -> Self {
        Self { dictionary, ..self }
    }

    /// The directions in which a line may run, or a path may step.
    #[must_use]
    pub fn with_directions(self, directions: impl IntoIterator<Item = Direction>) -> Self {
        let chosen: HashSet<_> = directions.into_iter().collect();
        let directions = Direction::ALL.into_iter().filter(|d| chosen.contains(d)).collect();
        Self { directions, ..self }
    }

    /// Leaves out words of fewer letters, listed ones too.
    #[must_use]
    pub fn with_min_length(self, letters: usize) -> Self {
        Self { min_length: Some(letters), ..self }
    }

    /// Keeps only words of these lengths, as when a game shows blanks for its answers. With no
    /// lengths, any will do.
    #[must_use]
    pub fn with_lengths(self, lengths: impl IntoIterator<Item = usize>) -> Self {
        Self { lengths: lengths.into_iter().collect(), ..self }
    }

    /// Leaves out dictionary words that are rarer than this.
    #[must_use]
    pub fn with_rarest(self, rarest: Commonness) -> Self {
        Self { rarest, ..self }
    }

    /// Whether the English dictionary's names count, such as JOHN, EUROPE and JULY. They do by
    /// default, but score nothing.
    #[must_use]
    pub fn with_names(self, names: bool) -> Self {
        Self { names, ..self }
    }

    /// Whether the English dictionary's slurs and obscenities count. They don't by default.
    #[must_use]
    pub fn with_offensive(self, offensive: bool) -> Self {
        Self { offensive, ..self }
    }

    /// Whether the dictionary is searched even if the puzzle has a list.
    #[must_use]
    pub fn with_all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Keeps only this many occurrences, the likeliest. The default is 100,000.
    #[must_use]
    pub fn with_max_results(self, max_results: usize) -> Self {
        Self { max_results, ..self }
    }

    /// Searches within a budget that only extreme puzzles use up.
    pub fn run(&self, puzzle: &Puzzle) -> Outcome {
        self.run_within(puzzle, &Budget::steps(DEFAULT_STEPS))
    }

    /// Searches within `budget`. A step is one tile tried after another.
    pub fn run_within(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome {
        let results = Results::new(self.max_results);
        let mut run = Run { search: self, puzzle, meter: budget.meter(), results };
        let absent = run.find_listed();
        let has_list = !puzzle.words().is_empty();
        let complete = absent.is_ok() && ((has_list && !self.all) || run.find_unlisted().is_ok());
        let missing = absent.unwrap_or_default().into_iter().map(|w| run.explain(w)).collect();
        let (mut words, omitted) = run.results.finish();
        let is_small = puzzle.rows() * puzzle.columns() <= SMALL_BOARD_CELLS;
        let rules = puzzle.rules();
        let needs_dictionary = !has_list && words.is_empty() && !self.knows_script_of(puzzle);
        let may_bend = is_small && !has_list && rules == Rules::Line;
        let other_rules = may_bend.then_some(Rules::Path);
        let score = (rules == Rules::Path).then(|| self.add_scores(&mut words, puzzle));
        Outcome {
            words,
            missing,
            rules,
            other_rules,
            complete,
            omitted,
            score,
            needs_dictionary,
            has_list,
        }
    }

    /// Whether at least half of the grid's different letters are in a script of the dictionary's.
    fn knows_script_of(&self, puzzle: &Puzzle) -> bool {
        let alphabet = self.dictionary.index().alphabet().iter();
        let known: HashSet<_> = alphabet.map(|&letter| letters::script(letter)).collect();
        let used = puzzle.distinct_tiles().iter().flat_map(|tile| tile.chars());
        let scripts = used.filter(|c| c.is_alphabetic()).map(letters::script);
        2 * scripts.clone().filter(|script| known.contains(script)).count() >= scripts.count()
    }

    fn allows_length(&self, length: usize, default_min: usize) -> bool {
        if self.lengths.is_empty() {
            length >= self.min_length.unwrap_or(default_min)
        } else {
            self.lengths.contains(&length) && length >= self.min_length.unwrap_or(0)
        }
    }

    /// Whether a dictionary word, with its number there, is wanted.
    fn allows(&self, word: &str, value: u64) -> bool {
        Commonness::from_value(value) <= self.rarest
            && (self.names || value & NAME == 0)
            && self.allows_length(letters::length(word), DEFAULT_MIN_LENGTH)
            && (self.offensive || !self.dictionary.is_english() || !offensive::is_offensive(word))
    }

    /// Gives each occurrence its score, and returns the total, in which each word counts once.
    fn add_scores(&self, words: &mut [Found], puzzle: &Puzzle) -> Score {
        let score_of = |same: &mut [Found]| {
            let word = &same[0].word;
            let is_name = self.dictionary.index().get(word).is_some_and(|value| value & NAME != 0);
            let score = if is_name && !puzzle.words().contains(word) {
                Score::default()
            } else {
                Score::on_board(letters::length(word), puzzle.rows() * puzzle.columns())
            };
            same.iter_mut().for_each(|found| found.score = Some(score));
            score
        };
        words.chunk_by_mut(|a, b| a.word() == b.word()).map(score_of).sum()
    }
}

impl Puzzle {
    /// Those of `words`, which are spelt as in [`Self::words`], that a short search finds.
    pub(crate) fn holds(&self, words: &[String]) -> HashSet<String> {
        let spellings =
            Spelling::ALL.map(|way| words.iter().map(move |word| way.of(word)).zip(0..));
        let index = Index::new(spellings.into_iter().flatten().collect());
        let (mut places, budget) = (HashSet::new(), Budget::steps(STEPS_TO_PARSE));
        let trail = Trail::new(self, &Direction::ALL);
        // What is found before the steps run out is evidence enough.
        let _ = walk::find(&index, trail, &mut budget.meter(), |_, place, _| {
            places.insert(place);
        });
        places.into_iter().map(|place| words[place as usize].clone()).collect()
    }

    /// The cells of every occurrence of a word of `index`.
    pub(crate) fn occurrences(&self, index: &Index) -> Vec<Vec<Cell>> {
        let (mut found, trail) = (Vec::new(), Trail::new(self, &Direction::ALL));
        walk::find(index, trail, &mut Budget::unlimited().meter(), |_, _, cells| {
            found.push(cells.to_vec());
        })
        .expect("the budget has no end");
        found
    }
}

/// One search of one puzzle.
struct Run<'a> {
    search: &'a Search,
    puzzle: &'a Puzzle,
    meter: Meter<'a>,
    results: Results,
}

impl<'a> Run<'a> {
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
        let index = Index::within(words, &mut self.meter)?;
        let mut seen = HashSet::new();
        let trail = Trail::new(self.puzzle, &self.search.directions);
        walk::find(&index, trail, &mut self.meter, |spelling, place, cells| {
            self.results.add(Rank::Listed(place), &list[place as usize], cells);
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
            if search.allows(word, value) && !listed.contains(word) {
                let rank = Rank::unlisted(Commonness::from_value(value), letters::length(word));
                results.add(rank, word, cells);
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

    fn explain(&mut self, word: &str) -> Missing {
        let trail = Trail::new(self.puzzle, &Direction::ALL);
        let nearest =
            self.meter.spend(0).and_then(|()| nearest::find(word, trail, &mut self.meter));
        let nearest = nearest.ok().flatten();
        Missing { word: word.to_owned(), nearest }
    }
}
