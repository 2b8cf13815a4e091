//! Making puzzles: a list's words are laid at random, the longest first, or else dice are rolled.
//!
//! No word is laid so as to spell something offensive with others, and any other cell that does is
//! drawn again.

use std::collections::{BTreeSet, BinaryHeap};

use fastrand::Rng;
use gamevision_core::Cell;
use gamevision_core::statistics::sort_by_number;

use crate::puzzle::GAP;
use crate::text::{letter_cells, row_cells};
use crate::{Direction, Error, Puzzle, Result, Rules, Search, letters, offensive};

/// The faces of Boggle's sixteen dice.
const DICE: [&str; 16] = [
    "AAEEGN", "ABBJOO", "ACHOPS", "AFFKPS", "AOOTTW", "CIMOTU", "DEILRX", "DELRVY", "DISTTY",
    "EEGHNW", "EEINSU", "EHRTVW", "EIOSST", "ELRTTY", "HIMNQuU", "HLNNRZ",
];

/// How many grids are tried, to find room for the words and to keep them from occurring twice.
const ATTEMPTS: usize = 40;

/// So many cells are rolled, to find a board with enough words: a few seconds' work.
const CELLS_TO_ROLL: usize = 100_000;

/// A cell is drawn again at most so often. A list with very few letters may leave it no good one.
const REDRAWS: usize = 30;

/// Makes a word search from a list or, without one, a Boggle board.
///
/// ```
/// use gamevision_words::{Generator, Rules};
///
/// let search = Generator::new(6, 8).with_words(["кошка", "собака"]).with_seed(7).generate()?;
/// assert_eq!(search.solve().words().len(), 2);
/// assert_eq!(Generator::new(4, 4).generate()?.rules(), Rules::Path);
/// # Ok::<(), gamevision_words::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rows: usize,
    columns: usize,
    entries: Vec<String>,
    directions: Vec<Direction>,
    /// The faces of each die.
    dice: Vec<Vec<String>>,
    least_words: usize,
    search: Search,
    seed: u64,
}

/// For each cell in reading order, its letter if a word runs through it.
type Letters<'a> = Vec<Option<&'a str>>;

impl Generator {
    /// The most rows, and the most columns, of a generated puzzle.
    pub const MAX_SIDE: usize = 50;

    /// For Boggle boards of this size, from seed zero.
    pub fn new(rows: usize, columns: usize) -> Self {
        let (entries, dice, least_words, search, seed) = Default::default();
        let directions = Direction::ALL.to_vec();
        Self { rows, columns, entries, directions, dice, least_words, search, seed }.with_dice(DICE)
    }

    /// Rolls these dice in place of Boggle's. Each is written as a row of a grid is, such as `HIMNUQu`.
    /// A board with more cells than dice has more of the same.
    #[must_use]
    pub fn with_dice(self, dice: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let faces = |die: &str| Vec::from_iter(row_cells(die).map(str::to_owned));
        let dice = dice.into_iter().map(|die| faces(die.as_ref()));
        Self { dice: dice.filter(|faces| !faces.is_empty()).collect(), ..self }
    }

    /// Rolls again until `search` finds at least so many different words on the board.
    #[must_use]
    pub fn with_least_words(self, least_words: usize, search: Search) -> Self {
        Self { least_words, search, ..self }
    }

    /// Hides these words in straight lines. The other cells get letters from the words, so any
    /// alphabet will do.
    #[must_use]
    pub fn with_words(self, entries: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { entries: entries.into_iter().map(|it| it.as_ref().to_owned()).collect(), ..self }
    }

    /// The directions in which the words may run: all eight by default.
    #[must_use]
    pub fn with_directions(self, directions: impl IntoIterator<Item = Direction>) -> Self {
        Self { directions: directions.into_iter().collect(), ..self }
    }

    /// Sets the seed. In one version of this crate, the same settings give the same puzzle.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the puzzle. Each listed word occurs once, unless that is hard to avoid, as with words
    /// of two letters. No slur or obscenity occurs, but within a listed word.
    ///
    /// # Errors
    /// When a side is zero or above [`Self::MAX_SIDE`], an entry is no word of letters, or
    /// [`Error::NoRoom`] when the words don't fit. [`Error::TooFewWords`] when no roll has enough.
    pub fn generate(&self) -> Result<Puzzle> {
        Error::check_limit("rows", self.rows, Self::MAX_SIDE)?;
        Error::check_limit("columns", self.columns, Self::MAX_SIDE)?;
        if self.rows == 0 || self.columns == 0 {
            return Err(Error::EmptyGrid);
        }
        let rng = &mut Rng::with_seed(self.seed);
        if self.entries.is_empty() { self.roll_enough(rng) } else { self.hide(rng) }
    }

    fn roll_enough(&self, rng: &mut Rng) -> Result<Puzzle> {
        // Any face that is no tile is refused, whether or not it comes up.
        Puzzle::from_rows([self.dice.iter().flatten().collect::<BTreeSet<_>>()])?;
        let (wanted, mut most) = (self.least_words, 0);
        for _ in 0..CELLS_TO_ROLL / (self.rows * self.columns) {
            let board = self.roll(rng)?;
            let count = if wanted == 0 { 0 } else { self.search.run(&board).distinct().len() };
            if count >= wanted {
                return Ok(board);
            }
            most = most.max(count);
        }
        Err(Error::TooFewWords { wanted, most })
    }

    fn roll(&self, rng: &mut Rng) -> Result<Puzzle> {
        let cells = self.rows * self.columns;
        let mut dice = Vec::from_iter(&self.dice).repeat(cells.div_ceil(self.dice.len()));
        // `Rng::shuffle` draws `usize`s, and so differs between 32-bit and 64-bit machines.
        sort_by_number(&mut dice, |_| rng.u32(..));
        let face = |die: usize, rng: &mut Rng| &*dice[die][below(dice[die].len(), rng)];
        self.fill(&vec![None; cells], Rules::Path, face, rng)
    }

    fn hide(&self, rng: &mut Rng) -> Result<Puzzle> {
        let list = self.entries.iter().map(|entry| letters::word(entry));
        let list = list.collect::<Result<Vec<_>>>()?;
        let mut words: Vec<Vec<_>> = list.iter().map(|word| letter_cells(word).collect()).collect();
        words.retain(|word| !word.is_empty());
        sort_by_number(&mut words, |word| -(word.len() as f64));
        let filler = words.concat();
        let (mut best, mut refusal) = (None, Error::NoWords);
        for _ in (0..ATTEMPTS).filter(|_| !filler.is_empty()) {
            let letters = match self.lay_all(&words, rng) {
                Ok(letters) => letters,
                Err(error @ Error::NoRoom { .. }) => {
                    refusal = error;
                    continue;
                }
                Err(error) => return Err(error),
            };
            let draw = |_, rng: &mut Rng| filler[below(filler.len(), rng)];
            let puzzle = self.fill(&letters, Rules::Line, draw, rng)?.with_words(&list)?;
            let found = Search::new().with_other_rules(false).run(&puzzle);
            let repeats =
                (found.words().len() + found.omitted()).saturating_sub(puzzle.words().len());
            best.take_if(|(_, least)| repeats < *least);
            if best.get_or_insert((puzzle, repeats)).1 == 0 {
                break;
            }
        }
        best.map(|(puzzle, _)| puzzle).ok_or(refusal)
    }

    /// Gives each cell without a letter what `draw` gives for its index.
    fn fill<'a>(
        &self,
        laid: &Letters<'a>,
        rules: Rules,
        draw: impl Fn(usize, &mut Rng) -> &'a str,
        rng: &mut Rng,
    ) -> Result<Puzzle> {
        let mut letters = laid.clone();
        let mut due: Vec<_> = (0..laid.len()).filter(|&at| laid[at].is_none()).collect();
        let mut draws = vec![0; laid.len()];
        loop {
            for at in due.drain(..) {
                draws[at] += 1;
                letters[at] =
                    Some(if draws[at] > REDRAWS { offensive::HARMLESS } else { draw(at, rng) });
            }
            let (grid, offences) = self.inspect(&letters, rules)?;
            for mut cells in offences {
                cells.retain(|&at| laid[at].is_none());
                due.extend((!cells.is_empty()).then(|| cells[below(cells.len(), rng)]));
            }
            if due.is_empty() {
                return Ok(grid);
            }
        }
    }

    fn lay_all<'a>(&self, words: &[Vec<&'a str>], rng: &mut Rng) -> Result<Letters<'a>> {
        let empty = vec![None; self.rows * self.columns];
        words.iter().try_fold(empty, |letters, word| self.lay(word, &letters, rng))
    }

    /// The letters with one more word among them.
    fn lay<'a>(
        &self,
        word: &[&'a str],
        letters: &Letters<'a>,
        rng: &mut Rng,
    ) -> Result<Letters<'a>> {
        let starts = Cell::all(self.rows, self.columns);
        let lines = starts.flat_map(|start| (0..self.directions.len()).map(move |to| (start, to)));
        // Crossings save room, and a word that lies within another is not laid again.
        let choices = lines.filter_map(|(start, to)| {
            let shared = self.shared(letters, word, start, self.directions[to])?;
            Some((shared == word.len(), (1 + shared) * below(1 << 16, rng), start, to))
        });
        let mut choices: BinaryHeap<_> = choices.collect();
        while let Some((.., start, to)) = choices.pop() {
            let line: Vec<_> = self.line(start, self.directions[to]).take(word.len()).collect();
            let mut laid = letters.clone();
            line.iter().zip(word).for_each(|(&at, &letter)| laid[at] = Some(letter));
            let is_within_a_word = |cells: &Vec<usize>| {
                cells.iter().all(|at| line.contains(at))
                    || cells.iter().all(|&at| letters[at].is_some())
            };
            if self.inspect(&laid, Rules::Line)?.1.iter().all(is_within_a_word) {
                return Ok(laid);
            }
        }
        Err(self.no_room(word))
    }

    /// How many of the word's letters are in place already, if it fits on this line.
    fn shared(
        &self,
        letters: &Letters,
        word: &[&str],
        start: Cell,
        to: Direction,
    ) -> Option<usize> {
        let mut line = self.line(start, to);
        word.iter().try_fold(0, |shared, &letter| match letters[line.next()?] {
            None => Some(shared),
            Some(laid) => (laid == letter).then_some(shared + 1),
        })
    }

    /// The indices of the cells from `start` to the edge.
    fn line(&self, start: Cell, direction: Direction) -> impl Iterator<Item = usize> + use<> {
        let (rows, columns, (down, right)) = (self.rows, self.columns, direction.step());
        let next = move |cell: &Cell| {
            let row = cell.row.checked_add_signed(down).filter(|&row| row < rows)?;
            Some(Cell::new(row, cell.column.checked_add_signed(right).filter(|&it| it < columns)?))
        };
        std::iter::successors(Some(start), next).map(move |cell| cell.row * columns + cell.column)
    }

    /// The grid so far, and the indices of the cells of each offensive word in it.
    fn inspect(&self, letters: &Letters, rules: Rules) -> Result<(Puzzle, Vec<Vec<usize>>)> {
        let rows = letters.chunks(self.columns).map(|row| row.iter().map(|it| it.unwrap_or(GAP)));
        let grid = Puzzle::from_rows(rows)?.with_rules(rules);
        let indices =
            |cells: Vec<Cell>| cells.iter().map(|it| it.row * self.columns + it.column).collect();
        let offences = offensive::find(&grid).into_iter().map(indices).collect();
        Ok((grid, offences))
    }

    fn no_room(&self, word: &[&str]) -> Error {
        Error::NoRoom { word: word.concat(), rows: self.rows, columns: self.columns }
    }
}

/// A random index, the same on 32-bit and 64-bit machines.
fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}
