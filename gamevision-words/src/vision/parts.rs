//! A reading taken apart and put together again, for a tracker: the grid, the list, each cell.

use gamevision_core::Doubt;
use gamevision_core::game::{Part, Witness};

use super::{Place, Reading};
use crate::Puzzle;

impl Reading {
    fn places(&self) -> impl Iterator<Item = Place> {
        [Place::Board, Place::List].into_iter().chain(self.layout.cells().map(Place::Cell))
    }

    /// A doubt about where the grid ends touches every part, and one about a word the list.
    fn doubts_at(&self, part: Place) -> impl Iterator<Item = &Doubt<Place>> {
        self.doubts.iter().filter(move |doubt| match *doubt.place() {
            Place::Board => true,
            Place::Word(_) => part == Place::List,
            place => part == place,
        })
    }

    pub(crate) fn parts(&self) -> Vec<Part> {
        let (puzzle, whole) = (&self.puzzle, self.layout.outline());
        let part = |place| {
            let (text, outline) = match place {
                Place::Cell(cell) => {
                    (puzzle.describe(cell).unwrap_or_default(), self.layout.quad(cell))
                }
                Place::Board => {
                    (format!("{}x{} {}", puzzle.columns(), puzzle.rows(), puzzle.rules()), whole)
                }
                Place::List | Place::Word(_) => (puzzle.words().join(" "), whole),
            };
            Part { text, outline: Some(outline), is_doubted: self.doubts_at(place).count() > 0 }
        };
        self.places().map(part).collect()
    }

    pub(crate) fn assembled(&self, witnesses: &[Witness<Self>]) -> Option<Self> {
        let [_, Witness { reading: list, .. }, cells @ ..] = witnesses else { return None };
        let (mut this, mut tiles) = (self.clone(), Vec::new());
        for (index, (cell, Witness { reading, .. })) in self.layout.cells().zip(cells).enumerate() {
            tiles.push(reading.puzzle.tile(cell)?);
            this.confidences[index] = reading.confidences[index];
            this.glyphs[index].clone_from(&reading.glyphs[index]);
        }
        let mut grid = Puzzle::from_rows(tiles.chunks(self.layout.columns())).ok()?;
        let puzzles = self.layout.cells().zip(cells.iter().map(|it| &it.reading.puzzle));
        grid = grid.with_values(puzzles.clone().filter_map(|(cell, it)| it.value(cell))).ok()?;
        for (cell, puzzle) in puzzles {
            grid = grid.with_bonus(cell, puzzle.bonus(cell)).ok()?;
        }
        this.puzzle = grid.with_rules(self.puzzle.rules()).with_words(list.puzzle.words()).ok()?;
        this.word_confidences.clone_from(&list.word_confidences);
        this.doubts.clear();
        for doubt in self.places().zip(witnesses).flat_map(|(at, it)| it.reading.doubts_at(at)) {
            if !this.doubts.contains(doubt) {
                this.doubts.push(doubt.clone());
            }
        }
        Some(this)
    }
}
