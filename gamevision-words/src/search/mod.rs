//! The options of a search, and the outcome that it comes to.

mod nearest;
mod respelt;
mod results;
mod run;
mod trail;
mod walk;
mod whole;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use gamevision_core::{Budget, Cell, Meter};

use self::run::Run;
use self::trail::Trail;
use crate::dictionary::{ADDED, Index, NAME};
use crate::puzzle::GAP;
use crate::spelling::Spelling;
use crate::{
    Commonness, Dictionary, Direction, Found, Outcome, Pattern, Puzzle, Rules, Score, Solution,
    letters, offensive,
};

/// Enough for lines in the largest grid, and a few seconds' work.
const DEFAULT_STEPS: u64 = 250_000_000;

/// Whole solutions come early, and the rest of a search only finds likelier ones.
const STEPS_FOR_WHOLE: u64 = 40_000_000;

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
    other_rules: bool,
    scoring: Option<Scoring>,
}

/// A word's points, from its text, its cells and the board.
type Points = dyn Fn(&str, &[Cell], &Puzzle) -> u64 + Send + Sync;

#[derive(Clone)]
struct Scoring(Arc<Points>);

impl fmt::Debug for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scoring")
    }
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
            other_rules: true,
            scoring: None,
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

    /// Gives each occurrence its points, in place of those of the [tiles](Puzzle::points).
    ///
    /// ```
    /// let search = gamevision_words::Search::new()
    ///     .with_scoring(|word, cells, board| board.points(cells).unwrap_or(0) + word.len() as u64);
    /// let outcome = search.run(&"rules: path\nCAT\nvalues: 3 1 1\nwords: cat".parse()?);
    /// assert_eq!(outcome.score().and_then(|score| score.points()), Some(8));
    /// # Ok::<(), gamevision_words::Error>(())
    /// ```
    #[must_use]
    pub fn with_scoring(
        self,
        scoring: impl Fn(&str, &[Cell], &Puzzle) -> u64 + Send + Sync + 'static,
    ) -> Self {
        Self { scoring: Some(Scoring(Arc::new(scoring))), ..self }
    }

    /// Whether a board under [`Rules::Line`] that may as well be played by paths is
    /// [answered so too](Outcome::other). It is by default.
    #[must_use]
    pub fn with_other_rules(self, other_rules: bool) -> Self {
        Self { other_rules, ..self }
    }

    /// Searches within a budget that only extreme puzzles use up.
    pub fn run(&self, puzzle: &Puzzle) -> Outcome {
        let steps = if puzzle.rules().uses_every_tile() { STEPS_FOR_WHOLE } else { DEFAULT_STEPS };
        self.run_within(puzzle, &Budget::steps(steps))
    }

    /// Searches within `budget`. A step is one tile tried after another, or one word beside others.
    pub fn run_within(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome {
        let meter = &mut budget.meter();
        let mut outcome = self.answer(puzzle, meter);
        let is_small = puzzle.rows() * puzzle.columns() <= SMALL_BOARD_CELLS;
        let lacks_most = |outcome: &Outcome| 2 * outcome.missing.len() > puzzle.words().len();
        let may_bend = if outcome.has_list { lacks_most(&outcome) } else { is_small };
        if self.other_rules && may_bend && puzzle.rules() == Rules::Line {
            let other = self.answer(&puzzle.clone().with_rules(Rules::Path), meter);
            outcome.other = (!lacks_most(&other) && (other.complete || !other.has_list))
                .then(|| Box::new(other));
            outcome.other_rules = outcome.other.as_ref().map(|other| other.rules);
        }
        outcome
    }

    fn answer(&self, puzzle: &Puzzle, meter: &mut Meter) -> Outcome {
        let (rules, has_list) = (puzzle.rules(), !puzzle.words().is_empty());
        let (mut missing, mut solutions, mut omitted) = (Vec::new(), Vec::new(), 0);
        let (mut words, complete);
        if rules.uses_every_tile() {
            (solutions, complete) = self.solve_whole(puzzle, meter);
            words = solutions.first().map_or_else(Vec::new, |best| best.words.clone());
        } else {
            let mut run = Run::new(self, puzzle, meter);
            let (absent, searched) = run.find();
            missing = absent.into_iter().map(|word| run.explain(word)).collect();
            ((words, omitted), complete) = (run.finish(), searched.is_ok());
        }
        let has_points = words.iter().any(|found| found.score.is_some());
        let score =
            (rules == Rules::Path || has_points).then(|| self.add_scores(&mut words, puzzle));
        let needs_dictionary = !has_list && words.is_empty() && !self.knows_script_of(puzzle);
        let (other, other_rules) = (None, None);
        Outcome {
            words,
            missing,
            rules,
            other_rules,
            other,
            solutions,
            complete,
            omitted,
            score,
            needs_dictionary,
            has_list,
        }
    }

    fn solve_whole(&self, puzzle: &Puzzle, meter: &mut Meter) -> (Vec<Solution>, bool) {
        let search = Self { max_results: DEFAULT_MAX_RESULTS, scoring: None, ..self.clone() };
        let find = |board: &Puzzle, meter: &mut Meter| {
            let mut run = Run::new(&search, board, meter);
            run.find().1.map(|()| run.finish().0)
        };
        // Lengths that add up to the board are its blanks.
        let tiles = puzzle.cells().filter(|&cell| puzzle.tile(cell) != Some(GAP)).count();
        let sum = self.lengths.iter().try_fold(0, |sum: usize, &length| sum.checked_add(length));
        let lengths = self.lengths.iter().filter(|_| sum == Some(tiles)).take(Puzzle::MAX_BLANKS);
        let lengths = Vec::from_iter(lengths.map(|&length| Pattern::of_length(length)));
        let blanks = if puzzle.blanks().is_empty() { &lengths } else { puzzle.blanks() };
        whole::solve(puzzle, blanks, &find, meter)
    }

    fn points(&self, word: &str, cells: &[Cell], puzzle: &Puzzle) -> Option<u64> {
        let own = self.scoring.as_ref().map(|scoring| scoring.0(word, cells, puzzle));
        own.or_else(|| puzzle.points(cells))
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
    fn allows(&self, word: &str, value: u64, puzzle: &Puzzle) -> bool {
        let blanks = puzzle.blanks();
        let is_chosen = self.offensive || !self.dictionary.is_english() || value & ADDED != 0;
        Commonness::from_value(value) <= self.rarest
            && (self.names || value & NAME == 0)
            && self.allows_length(
                letters::length(word),
                if blanks.is_empty() { DEFAULT_MIN_LENGTH } else { 1 },
            )
            && (blanks.is_empty() || blanks.iter().any(|blank| blank.matches(word)))
            && (is_chosen || !offensive::is_offensive(word))
    }

    /// Gives each occurrence its score, and returns the total, in which each word counts once.
    fn add_scores(&self, words: &mut [Found], puzzle: &Puzzle) -> Score {
        let score_of = |same: &mut [Found]| {
            let word = &same[0].word;
            let is_name = self.dictionary.index().get(word).is_some_and(|value| value & NAME != 0);
            let counts = !is_name || puzzle.words().contains(word);
            let by_length =
                Score::on_board(letters::length(word), puzzle.rows() * puzzle.columns());
            for found in same.iter_mut() {
                let score = found.score.into_iter().chain([by_length]).sum::<Score>();
                found.score = Some(if counts { score } else { score.voided() });
            }
            same[0].score.unwrap_or_default()
        };
        words.chunk_by_mut(|a, b| a.word() == b.word()).map(score_of).sum()
    }
}

impl Puzzle {
    /// The same puzzle, under [`Rules::Path`] if its rules are [`Rules::Line`] and most of its listed
    /// words lie only by paths.
    #[must_use]
    pub fn with_rules_of_list(self) -> Self {
        let outcome =
            (!self.words().is_empty()).then(|| self.solve_within(&Budget::steps(STEPS_TO_PARSE)));
        let rules = outcome.and_then(|outcome| outcome.other_rules).unwrap_or(self.rules());
        self.with_rules(rules)
    }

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
