//! What is left open on a board: for each of the four sides, the trees whose tent may stand there.

use std::cmp::Ordering;

use super::plane::Plane;
use crate::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Domains<const SIDE: usize, const WORDS: usize> {
    pub(super) up: Plane<SIDE, WORDS>,
    pub(super) down: Plane<SIDE, WORDS>,
    pub(super) left: Plane<SIDE, WORDS>,
    pub(super) right: Plane<SIDE, WORDS>,
}

impl<const SIDE: usize, const WORDS: usize> Domains<SIDE, WORDS> {
    /// The trees with at least one side.
    #[inline]
    pub(super) fn trees(&self) -> Plane<SIDE, WORDS> {
        self.up | self.down | self.left | self.right
    }

    /// The trees with at least two sides.
    #[inline]
    pub(super) fn undecided(&self) -> Plane<SIDE, WORDS> {
        let Self { up, down, left, right } = *self;
        up & down | left & right | (up | down) & (left | right)
    }

    /// The cells that the sides point to.
    #[inline]
    pub(super) fn sites(&self) -> Plane<SIDE, WORDS> {
        self.up.up() | self.down.down() | self.left.left() | self.right.right()
    }

    #[inline]
    pub(super) fn of_trees(&self, trees: Plane<SIDE, WORDS>) -> Self {
        self.and(&Self { up: trees, down: trees, left: trees, right: trees })
    }

    #[inline]
    pub(super) fn pointing_to(&self, cells: Plane<SIDE, WORDS>) -> Self {
        let (up, down, left, right) = (cells.down(), cells.up(), cells.right(), cells.left());
        self.and(&Self { up, down, left, right })
    }

    #[inline]
    pub(super) fn and(&self, other: &Self) -> Self {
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

    /// Takes away the side of `tree` that points to `tent`.
    pub(super) fn remove(&mut self, tree: Cell, tent: Cell) {
        match (tent.row.cmp(&tree.row), tent.column < tree.column) {
            (Ordering::Less, _) => self.up.remove(tree),
            (Ordering::Greater, _) => self.down.remove(tree),
            (Ordering::Equal, true) => self.left.remove(tree),
            (Ordering::Equal, false) => self.right.remove(tree),
        }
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
