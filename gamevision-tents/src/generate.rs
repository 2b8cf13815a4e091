//! Making puzzles. Pairs of a tent and a tree are planted at random, and each is kept only if the
//! puzzle can still be solved at the wanted difficulty. That brings it to the edge of that difficulty.

use fastrand::Rng;

use gamevision_core::statistics::sort_by_number;

use crate::puzzle::check_size;
use crate::{Budget, Cell, Difficulty, Error, Line, Puzzle, Result, Tile};

/// Published puzzles have about one tent in this many cells.
const CELLS_PER_TENT: usize = 5;
/// A small board may have few hard puzzles or none: on 6x6, one try in two thousand is for experts.
/// This many make a miss there a chance in a million, and take about a second.
const CELLS_TO_TRY: usize = 1_000_000;
/// A puzzle that takes the solver more steps than this would be no fun for a person.
const MOST_STEPS: u64 = 20_000;

/// Makes puzzles with exactly one solution.
///
/// ```
/// use gamevision_tents::{Difficulty, Generator};
///
/// let puzzle = Generator::new(8, 10).with_difficulty(Difficulty::Hard).with_seed(7).generate()?;
/// assert_eq!((puzzle.rows(), puzzle.grade()), (8, Some(Difficulty::Hard)));
/// # Ok::<(), gamevision_tents::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rows: usize,
    columns: usize,
    difficulty: Difficulty,
    hidden_clues: usize,
    seed: u64,
}

impl Generator {
    /// The most rows, and the most columns, of a generated puzzle.
    pub const MAX_SIDE: usize = 50;

    /// For puzzles of this size, of medium difficulty, from seed zero.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, difficulty: Difficulty::default(), hidden_clues: 0, seed: 0 }
    }

    /// Sets the [grade](Puzzle::grade) that the puzzle has.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Hides so many of the clues. The puzzle still has one solution, and its grade.
    #[must_use]
    pub fn with_hidden_clues(self, hidden_clues: usize) -> Self {
        Self { hidden_clues, ..self }
    }

    /// Sets the seed. In one version of this crate, the same settings give the same puzzle.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the puzzle.
    ///
    /// # Errors
    /// [`Error::Size`] unless there are from 1 to [`MAX_SIDE`](Self::MAX_SIDE) rows and columns, and
    /// [`Error::TooSmall`] if the board has no room for a puzzle so hard, and
    /// [`Error::TooManyHidden`] if none is found that can do without so many clues.
    pub fn generate(&self) -> Result<Puzzle> {
        let Self { rows, columns, difficulty, hidden_clues, seed } = *self;
        check_size(rows, columns, Self::MAX_SIDE)?;
        let bare = Puzzle::new(vec![Some(0); rows], vec![Some(0); columns], |_| Tile::Empty)?;
        let mut rng = Rng::with_seed(seed);
        let lines = Vec::from_iter(bare.lines());
        if hidden_clues > lines.len() {
            return Err(Error::TooManyHidden { wanted: hidden_clues });
        }
        let plant = |_| {
            let mut board = bare.clone();
            // Pairs are kept only while the puzzle is fair, and so it is without these clues.
            for _ in 0..hidden_clues {
                let shown = lines.iter().copied().filter(|&line| board.clue(line).is_some());
                board.set_clue(shown.min_by_key(|_| rng.u32(..))?, None).ok()?;
            }
            Some(self.plant(board, &mut rng).without_marks())
        };
        let mut puzzles = (0..CELLS_TO_TRY / bare.area()).filter_map(plant);
        let is_wanted = |puzzle: &Puzzle| puzzle.grade() == Some(difficulty);
        puzzles.find(is_wanted).ok_or(match hidden_clues {
            0 => Error::TooSmall { rows, columns, difficulty },
            wanted => Error::TooManyHidden { wanted },
        })
    }

    /// Returns the board with its solution marked.
    fn plant(&self, mut board: Puzzle, rng: &mut Rng) -> Puzzle {
        let pairs_at = |tent| board.beside(tent).map(move |tree| (tent, tree));
        let mut pairs: Vec<_> = Cell::all(self.rows, self.columns).flat_map(pairs_at).collect();
        // `Rng::shuffle` draws `usize`s, and so differs between 32-bit and 64-bit machines.
        sort_by_number(&mut pairs, |_| rng.u32(..));
        let mut wanted = board.area().div_ceil(CELLS_PER_TENT);
        for (tent, tree) in pairs {
            if let Some(fuller) = with_pair(&board, tent, tree).filter(|it| self.is_fair(it)) {
                (board, wanted) = (fuller, wanted - 1);
            }
            if wanted == 0 {
                break;
            }
        }
        board
    }

    /// Whether the puzzle has one solution, and is no harder than is wanted.
    fn is_fair(&self, puzzle: &Puzzle) -> bool {
        puzzle.solve_within(&Budget::steps(MOST_STEPS)).is_unique()
            && (self.difficulty == Difficulty::Expert || self.difficulty.deduce(puzzle).is_some())
    }
}

/// The board with one more pair, if there is room for it.
fn with_pair(board: &Puzzle, tent: Cell, tree: Cell) -> Option<Puzzle> {
    let is_taken = [tent, tree].iter().any(|&cell| board.tile(cell) != Some(Tile::Empty));
    if is_taken || board.around(tent).any(|cell| board.tile(cell) == Some(Tile::Tent)) {
        return None;
    }
    let mut board = board.clone();
    board.put(tent, Tile::Tent);
    board.put(tree, Tile::Tree);
    for line in Line::through(tent) {
        board.set_clue(line, board.clue(line).map(|clue| clue + 1)).ok()?;
    }
    Some(board)
}
