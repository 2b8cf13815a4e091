//! The traits that all games share, for a program that takes whichever game it is given.

use gamevision_core::sheet::Sheet;
use gamevision_core::{Budget, ErrorKind, game};
use serde::Deserialize;

use crate::{Cell, Error, Hint, Outcome, Puzzle};

impl game::Puzzle for Puzzle {
    const GAME: &'static str = "words";
    const TITLE: &'static str = "word search";
    type Outcome = Outcome;
    type Hint = Hint;

    fn text_likeness(text: &str) -> f32 {
        Self::text_likeness(text)
    }

    fn text_at(&self, place: &str) -> Option<String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum Part {
            Cell(Cell),
            Word(usize),
            List,
        }

        match serde_json::from_str(place).ok()? {
            Part::Cell(cell) => self.describe(cell),
            Part::Word(index) => self.words().get(index).cloned(),
            Part::List => Some(self.words().join(" ")),
        }
    }

    fn solve(&self) -> Outcome {
        self.solve()
    }

    fn solve_within(&self, budget: &Budget) -> Outcome {
        self.solve_within(budget)
    }

    fn hints(&self) -> impl Iterator<Item = Hint> {
        self.hints().into_iter()
    }

    fn hints_to(&self, outcome: &Outcome, _: Option<&Budget>) -> impl Iterator<Item = Hint> {
        outcome.hints()
    }

    fn sheet(&self, outcome: Option<&Outcome>) -> Option<Sheet> {
        Some(self.sheet(outcome))
    }
}

impl game::Outcome for Outcome {
    fn is_answer(&self) -> bool {
        match self.rules().uses_every_tile() {
            true => !self.solutions().is_empty(),
            false => self.is_complete() && !self.needs_dictionary(),
        }
    }
}

impl game::GameError for Error {
    fn kind(&self) -> ErrorKind {
        self.kind()
    }
}

#[cfg(feature = "vision")]
mod pictures {
    use gamevision_core::game::{self, Part, Witness};
    use gamevision_core::geometry::Rect;
    use gamevision_core::image::RgbImage;
    use gamevision_core::warp::Homography;
    use gamevision_core::{Doubt, Stages};

    use crate::{Error, Hint, Lattice, Outcome, Place, Puzzle, Reader, Reading, Result};

    impl game::Reader for Reader {
        type Reading = Reading;
        type Error = Error;
        const LOOK: Option<game::Look> = Some(game::Look::Letters);

        fn read(&mut self, picture: &RgbImage) -> Result<Reading> {
            self.read(picture)
        }

        fn read_with_stages(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
            self.read_with_stages(picture, stages)
        }

        fn read_all(&mut self, picture: &RgbImage) -> Result<Vec<Reading>> {
            self.read_all(picture)
        }
    }

    impl game::Reading for Reading {
        type Puzzle = Puzzle;
        type Layout = Lattice;
        type Place = Place;

        fn puzzle(&self) -> &Puzzle {
            self.puzzle()
        }

        fn layout(&self) -> &Lattice {
            self.layout()
        }

        fn bounds(&self) -> Option<Rect> {
            Some(self.layout().outline().bounds())
        }

        fn moved(&self, motion: &Homography) -> Option<Self> {
            self.moved(motion)
        }

        fn doubts(&self) -> &[Doubt<Place>] {
            self.doubts()
        }

        fn likeness(&self) -> f32 {
            self.likeness()
        }

        fn draw(&self, picture: &mut RgbImage, outcome: &Outcome) {
            self.draw(picture, outcome);
        }

        fn draw_hint(&self, picture: &mut RgbImage, hint: &Hint) {
            self.draw_hint(picture, hint);
        }

        fn parts(&self) -> Vec<Part> {
            self.parts()
        }

        fn assembled(&self, witnesses: &[Witness<Self>]) -> Option<Self> {
            self.assembled(witnesses)
        }
    }
}
