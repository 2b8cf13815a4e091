//! Checking an answer against the rules as they are written. It shares no code with the solver.

use serde::Serialize;

use crate::matching::Matching;
use crate::{Cell, Line, Puzzle, Tile};

/// A rule that some tents break. It prints as a clause, without a capital or a full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Violation {
    /// A tent is off the board, on a tree or on another tent.
    #[error("there is no free cell at {tent}")]
    #[non_exhaustive]
    Misplaced {
        /// The tent.
        tent: Cell,
    },
    /// Two tents share an edge or a corner.
    #[error("the tents at {} and {} touch", tents[0], tents[1])]
    #[non_exhaustive]
    Touching {
        /// The tents.
        tents: [Cell; 2],
    },
    /// A line has more tents than its clue says.
    #[error("{line} has too many tents")]
    #[non_exhaustive]
    TooManyTents {
        /// The row or column.
        line: Line,
    },
    /// A line has fewer tents than its clue says.
    #[error("{line} is short of tents")]
    #[non_exhaustive]
    TooFewTents {
        /// The row or column.
        line: Line,
    },
    /// A tree is left over when tents and trees are paired off.
    #[error("the tree at {tree} has no tent of its own")]
    #[non_exhaustive]
    TreeWithoutTent {
        /// The tree.
        tree: Cell,
    },
    /// A tent is left over when tents and trees are paired off.
    #[error("the tent at {tent} has no tree of its own")]
    #[non_exhaustive]
    TentWithoutTree {
        /// The tent.
        tent: Cell,
    },
}

impl Puzzle {
    /// Checks that `tents` solve the puzzle. The player's marks are ignored; to check those, pass
    /// `puzzle.cells_with(Tile::Tent)`.
    ///
    /// # Errors
    /// One rule that is broken.
    pub fn verify(&self, tents: impl IntoIterator<Item = Cell>) -> Result<(), Violation> {
        let mut board = self.without_marks();
        for tent in tents {
            if board.tile(tent) != Some(Tile::Empty) {
                return Err(Violation::Misplaced { tent });
            }
            board.put(tent, Tile::Tent);
        }
        let board = &board;
        let shows = |tile| move |&cell: &Cell| board.tile(cell) == Some(tile);
        for tent in board.cells_with(Tile::Tent) {
            if let Some(other) = board.around(tent).find(shows(Tile::Tent)) {
                return Err(Violation::Touching { tents: [tent, other] });
            }
        }
        for line in board.lines() {
            let count = board.cells_in(line).filter(shows(Tile::Tent)).count();
            match board.clue(line) {
                Some(clue) if count > clue => return Err(Violation::TooManyTents { line }),
                Some(clue) if count < clue => return Err(Violation::TooFewTents { line }),
                _ => {}
            }
        }
        let left_over = |seeker, choice| {
            let choices = |cell| board.beside(cell).filter(shows(choice));
            Matching::new(board.cells_with(seeker), choices).map(drop)
        };
        left_over(Tile::Tree, Tile::Tent).map_err(|tree| Violation::TreeWithoutTent { tree })?;
        left_over(Tile::Tent, Tile::Tree).map_err(|tent| Violation::TentWithoutTree { tent })
    }

    /// The rules that the player's marks break already, whatever goes in the empty cells. It looks at
    /// no solution, so a mark may be wrong and break none: [`Puzzle::hint`] finds those.
    ///
    /// ```
    /// let puzzle: gamevision_tents::Puzzle = "1 0 0\n1 A T A".parse()?;
    /// assert_eq!(puzzle.check_marks()[0].to_string(), "row 1 has too many tents");
    /// # Ok::<(), gamevision_tents::Error>(())
    /// ```
    pub fn check_marks(&self) -> Vec<Violation> {
        let shows = |tile| move |&cell: &Cell| self.tile(cell) == Some(tile);
        let is_open = |cell: &Cell| matches!(self.tile(*cell), Some(Tile::Tent | Tile::Empty));
        let mut violations = Vec::new();
        for tent in self.cells_with(Tile::Tent) {
            let later = self.around(tent).filter(|&other| other > tent).filter(shows(Tile::Tent));
            violations.extend(later.map(|other| Violation::Touching { tents: [tent, other] }));
        }
        for line in self.lines() {
            let Some(clue) = self.clue(line) else { continue };
            if self.cells_in(line).filter(shows(Tile::Tent)).count() > clue {
                violations.push(Violation::TooManyTents { line });
            } else if self.cells_in(line).filter(is_open).count() < clue {
                violations.push(Violation::TooFewTents { line });
            }
        }
        let trees = |tent| self.beside(tent).filter(shows(Tile::Tree));
        let tent = Matching::new(self.cells_with(Tile::Tent), trees).err();
        violations.extend(tent.map(|tent| Violation::TentWithoutTree { tent }));
        let sites = |tree| self.beside(tree).filter(is_open);
        let tree = Matching::new(self.cells_with(Tile::Tree), sites).err();
        violations.extend(tree.map(|tree| Violation::TreeWithoutTent { tree }));
        violations
    }
}
