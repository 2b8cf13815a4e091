//! Tents and Trees as on a phone: three-state taps, and clues that dim once they are met.

use gamevision_adb::image::RgbImage;
use gamevision_scenes::tents::{Board, Look, Scene, render};
use gamevision_tents::{Cell, Puzzle, Tile};

use super::Level;

/// The marks that taps go through, in order.
pub(crate) const GRASS_FIRST: [char; 3] = ['.', '-', 'A'];
pub(crate) const TENT_FIRST: [char; 3] = ['.', 'A', '-'];

pub(crate) struct Tents {
    pub(crate) board: Board,
    pub(crate) taps: usize,
    /// The number of a tap that the game misses, counted from one.
    pub(crate) lost_tap: Option<usize>,
    cycle: [char; 3],
    scene: Scene,
}

impl Tents {
    /// A board whose only solution is the planted one. With `is_played`, it has marks and mistakes.
    pub(crate) fn new(side: usize, cycle: [char; 3], is_played: bool) -> Self {
        let board = (0..).map(|seed| Board::planted(side, side, seed)).find(is_unique).unwrap();
        Self::of(if is_played { board.played(0.4, 2, 1) } else { board }, cycle)
    }

    pub(crate) fn of(board: Board, cycle: [char; 3]) -> Self {
        Self { scene: render(&board, &Look::phone()), board, taps: 0, lost_tap: None, cycle }
    }
}

fn is_unique(board: &Board) -> bool {
    let tile = |Cell { row, column }| {
        if board.grid[row][column] == 'T' { Tile::Tree } else { Tile::Empty }
    };
    let puzzle = Puzzle::new(board.row_clues.clone(), board.column_clues.clone(), tile);
    puzzle.unwrap().solve().is_unique()
}

impl Level for Tents {
    fn picture(&self) -> RgbImage {
        self.scene.picture.clone()
    }

    fn stroke(&mut self, points: &[[f32; 2]]) {
        self.taps += 1;
        let (row, column) = self.scene.cell_at(points[0]).expect("a tap is on the board");
        let mark = &mut self.board.grid[row][column];
        let place = self.cycle.iter().position(|own| own == mark).expect("no tree is tapped");
        if self.lost_tap != Some(self.taps) {
            *mark = self.cycle[(place + 1) % self.cycle.len()];
            self.scene = render(&self.board, &Look::phone());
        }
    }

    fn is_won(&self) -> bool {
        Cell::all(self.board.rows(), self.board.columns()).all(|Cell { row, column }| {
            (self.board.grid[row][column] == 'A') == self.board.planted.contains(&(row, column))
        })
    }
}
