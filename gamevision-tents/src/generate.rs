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
    seed: u64,
}

impl Generator {
    /// The most rows, and the most columns, of a generated puzzle.
    pub const MAX_SIDE: usize = 50;

    /// For puzzles of this size, of medium difficulty, from seed zero.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, difficulty: Difficulty::default(), seed: 0 }
    }

    /// Sets the [grade](Puzzle::grade) that the puzzle has.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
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
    /// [`Error::TooSmall`] if the board has no room for a puzzle so hard.
    pub fn generate(&self) -> Result<Puzzle> {
        let Self { rows, columns, difficulty, seed } = *self;
        check_size(rows, columns, Self::MAX_SIDE)?;
        let bare = Puzzle::new(vec![Some(0); rows], vec![Some(0); columns], |_| Tile::Empty)?;
        let mut rng = Rng::with_seed(seed);
        (0..CELLS_TO_TRY / bare.area())
            .map(|_| self.plant(bare.clone(), &mut rng).without_marks())
            .find(|puzzle| puzzle.grade() == Some(difficulty))
            .ok_or(Error::TooSmall { rows, columns, difficulty })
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
