//! A level of each game, from the crates' own generators.

use gamevision_core::Cell;
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::geometry::Point;
use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;
use gamevision_tents::Tile;

use crate::Result;
use crate::game::Level;

pub(crate) const WORDS: [&str; 3] = ["GARDEN", "SPADE", "SEED"];

/// A tap turns a cell to grass, then to a tent, and then clears it.
pub(crate) struct Tents {
    puzzle: gamevision_tents::Puzzle,
    layout: Lattice,
}

impl Tents {
    pub(crate) fn new(seed: u64) -> Result<Self> {
        let puzzle = gamevision_tents::Generator::new(6, 6).with_seed(seed).generate()?;
        let layout = gamevision_tents::read(&puzzle.render())?.layout().clone();
        Ok(Self { puzzle, layout })
    }
}

impl Level for Tents {
    fn picture(&self) -> RgbImage {
        self.puzzle.render()
    }

    fn touch(&mut self, points: &[Point]) {
        let cell = cell_at(&self.layout, points[0]);
        let next = match self.puzzle.tile(cell) {
            Some(Tile::Empty) => Tile::Grass,
            Some(Tile::Grass) => Tile::Tent,
            Some(Tile::Tent) => Tile::Empty,
            _ => panic!("the tree at {cell} is tapped"),
        };
        self.puzzle.set_tile(cell, next).expect("it is on the board");
    }

    fn is_won(&self) -> bool {
        self.puzzle.verify(self.puzzle.cells_with(Tile::Tent)).is_ok()
    }
}

/// A drag that spells a listed word leaves a stroke.
pub(crate) struct Words {
    puzzle: gamevision_words::Puzzle,
    layout: Lattice,
    found: Vec<(String, Vec<Point>)>,
}

impl Words {
    const SIDE: usize = 7;
    const PITCH: f32 = 40.0;

    pub(crate) fn new(seed: u64) -> Result<Self> {
        let generator = gamevision_words::Generator::new(Self::SIDE, Self::SIDE);
        let puzzle = generator.with_words(WORDS).with_seed(seed).generate()?;
        let corner =
            |it: Cell| Point::new(it.column as f32 + 1.0, it.row as f32 + 1.0) * Self::PITCH;
        let layout = Lattice::from_fn(Self::SIDE, Self::SIDE, corner)?;
        Ok(Self { puzzle, layout, found: Vec::new() })
    }

    fn letter(&self, cell: Cell) -> &str {
        self.puzzle.tile(cell).expect("it is on the board")
    }
}

impl Level for Words {
    fn picture(&self) -> RgbImage {
        let side = (Self::SIDE as u32 + 2) * Self::PITCH as u32;
        let mut picture = RgbImage::from_pixel(side, side, [255; 3].into());
        let mut canvas = Canvas::new(&mut picture);
        for (_, stroke) in &self.found {
            canvas.polyline(stroke, 0.7 * Self::PITCH, Color::rgb(255, 225, 130));
        }
        for cell in self.layout.cells() {
            canvas.text(self.letter(cell), self.layout.center(cell), 18.0, Color::BLACK);
        }
        picture
    }

    fn touch(&mut self, points: &[Point]) {
        let mut cells: Vec<_> = points.iter().map(|&point| cell_at(&self.layout, point)).collect();
        cells.dedup();
        let word: String = cells.iter().map(|&cell| self.letter(cell)).collect();
        if self.puzzle.words().contains(&word) {
            self.found.push((word, points.to_vec()));
        }
    }

    fn is_won(&self) -> bool {
        WORDS.iter().all(|&word| self.found.iter().any(|(found, _)| found == word))
    }
}

fn cell_at(layout: &Lattice, point: Point) -> Cell {
    layout.cells().find(|&cell| layout.quad(cell).contains(point)).expect("a touch is on the board")
}
