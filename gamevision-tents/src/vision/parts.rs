//! A reading taken apart and put together again, for a tracker: the board, each clue, each cell.

use gamevision_core::game::{Part, Witness};

use super::{Place, Reading};

impl Reading {
    fn places(&self) -> impl Iterator<Item = Place> {
        let clues = self.puzzle.lines().map(Place::Clue);
        [Place::Board].into_iter().chain(clues).chain(self.layout().cells().map(Place::Cell))
    }

    pub(crate) fn parts(&self) -> Vec<Part> {
        let part = |place| Part {
            text: match place {
                Place::Board => format!("{}x{}", self.puzzle.columns(), self.puzzle.rows()),
                Place::Clue(line) => format!("{:?}", self.puzzle.clue(line)),
                Place::Cell(cell) => format!("{:?}", self.puzzle.tile(cell)),
            },
            outline: Some(self.outline(place)),
            is_doubted: self.doubts.iter().any(|it| [place, Place::Board].contains(it.place())),
        };
        self.places().map(part).collect()
    }

    pub(crate) fn assembled(&self, witnesses: &[Witness<Self>]) -> Option<Self> {
        let mut this = self.clone();
        (this.doubts, this.confidences) = Default::default();
        for (place, Witness { reading, .. }) in self.places().zip(witnesses) {
            match place {
                Place::Board => {}
                Place::Clue(line) => this.puzzle.set_clue(line, reading.puzzle.clue(line)).ok()?,
                Place::Cell(cell) => this.puzzle.set_tile(cell, reading.puzzle.tile(cell)?).ok()?,
            }
            this.confidences.extend(reading.confidences.iter().find(|own| own.0 == place));
            for doubt in &reading.doubts {
                if [place, Place::Board].contains(doubt.place()) && !this.doubts.contains(doubt) {
                    this.doubts.push(doubt.clone());
                }
            }
        }
        if this.puzzle.without_marks() != self.puzzle.without_marks() {
            this.doubt_if_unsolvable();
        }
        Some(this)
    }
}
