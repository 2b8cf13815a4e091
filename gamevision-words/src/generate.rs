//! Making puzzles: a list's words are laid at random, the longest first, or else dice are rolled.

use fastrand::Rng;
use gamevision_core::Cell;

use crate::text::letter_cells;
use crate::{Direction, Error, Puzzle, Result, Rules, Search, letters};

/// The faces of Boggle's sixteen dice. `Q` stands for the tile `QU`.
const DICE: [&str; 16] = [
    "AAEEGN", "ABBJOO", "ACHOPS", "AFFKPS", "AOOTTW", "CIMOTU", "DEILRX", "DELRVY", "DISTTY",
    "EEGHNW", "EEINSU", "EHRTVW", "EIOSST", "ELRTTY", "HIMNQU", "HLNNRZ",
];

/// How many grids are tried, to find room for the words and to keep them from occurring twice.
const ATTEMPTS: usize = 40;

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
    seed: u64,
}

/// For each cell in reading order, its letter if a word runs through it.
type Letters<'a> = Vec<Option<&'a str>>;

impl Generator {
    /// The most rows, and the most columns, of a generated puzzle.
    pub const MAX_SIDE: usize = 50;

    /// For Boggle boards of this size, from seed zero.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, entries: Vec::new(), directions: Direction::ALL.to_vec(), seed: 0 }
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
    /// of two letters.
    ///
    /// # Errors
    /// When a side is zero or above [`Self::MAX_SIDE`], an entry is no word of letters, or
    /// [`Error::NoRoom`] when the words don't fit.
    pub fn generate(&self) -> Result<Puzzle> {
        Error::check_limit("rows", self.rows, Self::MAX_SIDE)?;
        Error::check_limit("columns", self.columns, Self::MAX_SIDE)?;
        if self.rows == 0 || self.columns == 0 {
            return Err(Error::EmptyGrid);
        }
        let rng = &mut Rng::with_seed(self.seed);
        if self.entries.is_empty() { self.roll(rng) } else { self.hide(rng) }
    }

    fn roll(&self, rng: &mut Rng) -> Result<Puzzle> {
        let cells = self.rows * self.columns;
        let mut dice = DICE.repeat(cells.div_ceil(DICE.len()));
        // `Rng::shuffle` draws `usize`s, and so differs between 32-bit and 64-bit machines.
        dice.sort_by_cached_key(|_| rng.u32(..));
        let face = |die: &&'static str| match &die[below(die.len(), rng)..][..1] {
            "Q" => "QU",
            letter => letter,
        };
        let tiles: Vec<_> = dice[..cells].iter().map(face).collect();
        Ok(Puzzle::from_rows(tiles.chunks(self.columns))?.with_rules(Rules::Path))
    }

    fn hide(&self, rng: &mut Rng) -> Result<Puzzle> {
        let list = self.entries.iter().map(|entry| letters::word(entry));
        let list = list.collect::<Result<Vec<_>>>()?;
        let mut words: Vec<Vec<_>> = list.iter().map(|word| letter_cells(word).collect()).collect();
        words.retain(|word| !word.is_empty());
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let filler = words.concat();
        let (mut best, mut refusal) = (None, Error::NoWords);
        for _ in (0..ATTEMPTS).filter(|_| !filler.is_empty()) {
            let letters = match self.lay_all(&words, rng) {
                Ok(letters) => letters,
                Err(error) => {
                    refusal = error;
                    continue;
                }
            };
            let fill =
                |letter: Option<_>| letter.unwrap_or_else(|| filler[below(filler.len(), rng)]);
            let tiles: Vec<_> = letters.into_iter().map(fill).collect();
            let puzzle = Puzzle::from_rows(tiles.chunks(self.columns))?.with_words(&list)?;
            let found = Search::new().run(&puzzle);
            let repeats =
                (found.words().len() + found.omitted()).saturating_sub(puzzle.words().len());
            best.take_if(|(_, least)| repeats < *least);
            if best.get_or_insert((puzzle, repeats)).1 == 0 {
                break;
            }
        }
        best.map(|(puzzle, _)| puzzle).ok_or(refusal)
    }

    fn lay_all<'a>(&self, words: &[Vec<&'a str>], rng: &mut Rng) -> Result<Letters<'a>> {
        let mut letters = vec![None; self.rows * self.columns];
        for word in words {
            let starts = Cell::all(self.rows, self.columns);
            let lines = starts.flat_map(|start| self.directions.iter().map(move |&to| (start, to)));
            // Crossings save room, and a word that lies within another is not laid again.
            let choices = lines.filter_map(|(start, direction)| {
                let shared = self.shared(&letters, word, start, direction)?;
                let weight = (1 + shared) * below(1 << 16, rng);
                Some(((shared == word.len(), weight), start, direction))
            });
            let (_, start, direction) =
                choices.max_by_key(|(merit, ..)| *merit).ok_or_else(|| self.no_room(word))?;
            for (index, &letter) in self.line(start, direction).zip(word) {
                letters[index] = Some(letter);
            }
        }
        Ok(letters)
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

    fn no_room(&self, word: &[&str]) -> Error {
        Error::NoRoom { word: word.concat(), rows: self.rows, columns: self.columns }
    }
}

/// A random index, the same on 32-bit and 64-bit machines.
fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}
