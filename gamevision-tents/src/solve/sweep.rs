//! Deductions applied to a whole board at once, as bit operations on the sides left to each tree.
//!
//! Besides the rules that a person uses there are *cuts*. The clues give the number of tents before
//! a boundary between two lines, and the board gives the number of trees. The difference is the
//! number of pairs that cross the boundary forwards, less those that cross it backwards.

use gamevision_core::{Exhausted, Meter};

use super::plane::{Plane, Word};
use crate::{Puzzle, Tile};

/// Stands for a count that is not known. No line is this long.
const UNKNOWN: u8 = u8::MAX;

/// For each side, the trees whose tent may still stand on that side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sides<W, const N: usize> {
    pub(super) up: Plane<W, N>,
    pub(super) down: Plane<W, N>,
    pub(super) left: Plane<W, N>,
    pub(super) right: Plane<W, N>,
}

impl<W: Word, const N: usize> Sides<W, N> {
    /// The trees with at least one side.
    #[inline]
    pub(super) fn trees(&self) -> Plane<W, N> {
        self.up | self.down | self.left | self.right
    }

    /// The trees with at least two sides.
    #[inline]
    pub(super) fn undecided(&self) -> Plane<W, N> {
        let Self { up, down, left, right } = *self;
        up & down | left & right | (up | down) & (left | right)
    }

    /// The cells that the sides point to.
    #[inline]
    pub(super) fn sites(&self) -> Plane<W, N> {
        self.up.up() | self.down.down() | self.left.left() | self.right.right()
    }

    #[inline]
    pub(super) fn of_trees(&self, trees: Plane<W, N>) -> Self {
        self.and(&Self { up: trees, down: trees, left: trees, right: trees })
    }

    #[inline]
    fn pointing_to(&self, cells: Plane<W, N>) -> Self {
        let (up, down, left, right) = (cells.down(), cells.up(), cells.right(), cells.left());
        self.and(&Self { up, down, left, right })
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        Self {
            up: self.up & other.up,
            down: self.down & other.down,
            left: self.left & other.left,
            right: self.right & other.right,
        }
    }

    #[inline]
    pub(super) fn without(&self, gone: &Self) -> Self {
        self.and(&Self { up: !gone.up, down: !gone.down, left: !gone.left, right: !gone.right })
    }

    /// Takes away the other sides of each tree in `taken`. One that takes two is left with none.
    #[inline]
    pub(super) fn taking(&self, taken: &Self) -> Self {
        let (upright, level) = (taken.up | taken.down, taken.left | taken.right);
        self.without(&Self {
            up: taken.down | level,
            down: taken.up | level,
            left: taken.right | upright,
            right: taken.left | upright,
        })
    }
}

/// How many cells of some set each row and each column must have.
struct Quotas<const N: usize> {
    rows: [u8; N],
    columns: [u8; N],
}

/// The lines in which a quota leaves no choice.
struct Tight<W, const N: usize> {
    /// Those whose certain cells already meet it.
    full: Plane<W, N>,
    /// Those that need every possible cell to meet it.
    scarce: Plane<W, N>,
}

impl<W: Word, const N: usize> Tight<W, N> {
    #[inline]
    fn rows(quotas: &[u8; N], certain: Plane<W, N>, possible: Plane<W, N>) -> Option<Self> {
        let (least, most) = (certain.row_counts(), possible.row_counts());
        within(quotas, &least, &most).then(|| Self {
            full: Plane::rows_where(|line| least[line] == quotas[line]),
            scarce: Plane::rows_where(|line| most[line] == quotas[line]),
        })
    }

    #[inline]
    fn columns(quotas: &[u8; N], certain: Plane<W, N>, possible: Plane<W, N>) -> Option<Self> {
        let (least, most) = (certain.column_counts(), possible.column_counts());
        within(quotas, &least, &most).then(|| Self {
            full: Plane::columns_where(|line| least[line] == quotas[line]),
            scarce: Plane::columns_where(|line| most[line] == quotas[line]),
        })
    }
}

#[inline]
fn within<const N: usize>(quotas: &[u8; N], least: &[u8; N], most: &[u8; N]) -> bool {
    let fits =
        |i: usize| (least[i] <= quotas[i]) & ((quotas[i] <= most[i]) | (quotas[i] == UNKNOWN));
    (0..N).fold(true, |all, line| all & fits(line))
}

/// What never changes while a puzzle is solved.
pub(super) struct Sweeper<W, const N: usize> {
    trees: Plane<W, N>,
    clues: Quotas<N>,
    /// For the boundary after each line: pairs that cross it forwards, plus trees of the next line
    /// that don't cross it backwards. No two of these share a place along the boundary.
    cuts: Quotas<N>,
}

impl<W: Word, const N: usize> Sweeper<W, N> {
    /// The steps that one pass over the board counts for.
    const STEPS_PER_PASS: u64 = (N * N / 32) as u64;

    /// Returns `None` if the clues are at odds with the number of trees.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let trees = Plane::showing(puzzle, Tile::Tree);
        let clues = Quotas {
            rows: clue_quotas(puzzle.row_clues())?,
            columns: clue_quotas(puzzle.column_clues())?,
        };
        let cuts = Quotas {
            rows: cut_quotas(&clues.rows[..puzzle.rows()], &trees.row_counts())?,
            columns: cut_quotas(&clues.columns[..puzzle.columns()], &trees.column_counts())?,
        };
        Some(Self { trees, clues, cuts })
    }

    /// Every side that points to one of `cells` without a tree.
    pub(super) fn start(&self, cells: Plane<W, N>) -> Sides<W, N> {
        let trees = self.trees;
        let all = Sides { up: trees, down: trees, left: trees, right: trees };
        all.pointing_to(cells & !trees)
    }

    /// Deduces until nothing changes, or returns `None` if a rule is broken. If each tree is left
    /// with one side, that is a solution.
    pub(super) fn settle(
        &self,
        mut sides: Sides<W, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Sides<W, N>>, Exhausted> {
        loop {
            meter.spend(Self::STEPS_PER_PASS)?;
            let next = match self.meet_cuts(&self.keep_apart(&sides)) {
                Some(next) if next == sides => self.meet_clues(&sides),
                next => next,
            };
            match next {
                Some(next) if next != sides => sides = next,
                settled => return Ok(settled),
            }
        }
    }

    /// Takes away each side whose cell touches everything that another tree has left.
    #[inline]
    fn keep_apart(&self, sides: &Sides<W, N>) -> Sides<W, N> {
        let Sides { up, down, left, right } = *sides;
        let [not_up, not_down, not_left, not_right] =
            [self.trees & !up, self.trees & !down, self.trees & !left, self.trees & !right];
        let tents = sides.of_trees(!sides.undecided()).sites();
        let next_to_tents = tents.left() | tents.right();
        // A tree that can't go down or right shades the corner up and to the left, and so on.
        let corners = |trees: Plane<W, N>| (trees & not_right).left() | (trees & not_left).right();
        let shaded = next_to_tents
            | (tents | next_to_tents | corners(not_down)).up()
            | (tents | next_to_tents | corners(not_up)).down();
        // A tree that can't go down keeps the cell above it for itself, and so on.
        let (above, below) = (not_down.up(), not_up.down());
        let (before, after) = (not_right.left(), not_left.right());
        sides.without(&Sides {
            up: (shaded | below | before | after).down(),
            down: (shaded | above | before | after).up(),
            left: (shaded | above | below | after).right(),
            right: (shaded | above | below | before).left(),
        })
    }

    #[inline]
    fn meet_cuts(&self, sides: &Sides<W, N>) -> Option<Sides<W, N>> {
        if !(self.trees & !sides.trees()).is_empty() {
            return None;
        }
        let (trees, undecided) = (self.trees, sides.undecided());
        let decided = sides.of_trees(!undecided);
        let rows = Tight::rows(
            &self.cuts.rows,
            decided.down | (trees & !sides.up).up(),
            sides.down | (trees & !decided.up).up(),
        )?;
        let columns = Tight::columns(
            &self.cuts.columns,
            decided.right | (trees & !sides.left).left(),
            sides.right | (trees & !decided.left).left(),
        )?;
        let open = sides.of_trees(undecided);
        let taken = open.and(&Sides {
            up: rows.full.down(),
            down: rows.scarce,
            left: columns.full.right(),
            right: columns.scarce,
        });
        let gone = open.and(&Sides {
            up: rows.scarce.down(),
            down: rows.full,
            left: columns.scarce.right(),
            right: columns.full,
        });
        Some(sides.without(&gone).taking(&taken))
    }

    /// Takes away the sides that point into a line that has all its tents.
    #[inline]
    fn meet_clues(&self, sides: &Sides<W, N>) -> Option<Sides<W, N>> {
        let (tents, sites) = (sides.of_trees(!sides.undecided()).sites(), sides.sites());
        let rows = Tight::rows(&self.clues.rows, tents, sites)?;
        let columns = Tight::columns(&self.clues.columns, tents, sites)?;
        Some(sides.pointing_to(tents | !(rows.full | columns.full)))
    }
}

/// Returns `None` if a clue is more than a line can hold.
fn clue_quotas<const N: usize>(clues: &[Option<usize>]) -> Option<[u8; N]> {
    let mut quotas = [UNKNOWN; N];
    for (quota, clue) in quotas.iter_mut().zip(clues) {
        if let Some(clue) = *clue {
            *quota = (clue <= N).then_some(clue as u8)?;
        }
    }
    Some(quotas)
}

/// The quota of each boundary that has no hidden clue on one of its sides, given the `trees` in
/// each line. Returns `None` if one is out of reach.
fn cut_quotas<const N: usize>(clues: &[u8], trees: &[u8; N]) -> Option<[u8; N]> {
    let mut quotas = [UNKNOWN; N];
    let surplus = |line: usize| i32::from(trees[line]) - i32::from(clues[line]);
    let mut set = |line: usize, crossing: i32| {
        let quota = crossing + trees.get(line + 1).map_or(0, |&trees| i32::from(trees));
        quotas[line] = (0..=N as i32).contains(&quota).then_some(quota as u8)?;
        Some(())
    };
    let visible = |&line: &usize| clues[line] != UNKNOWN;
    let mut crossing = 0;
    for line in (0..clues.len()).take_while(visible) {
        crossing += surplus(line);
        set(line, crossing)?;
    }
    if clues.contains(&UNKNOWN) {
        crossing = 0;
        for line in (0..clues.len()).rev().take_while(visible) {
            crossing -= surplus(line);
            set(line - 1, crossing)?;
        }
    }
    Some(quotas)
}
