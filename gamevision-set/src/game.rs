//! The traits that all games share, for a program that takes whichever game it is given.

use gamevision_core::sheet::Sheet;
use gamevision_core::{Budget, ErrorKind, game};
use serde::Deserialize;

use crate::{Error, Hint, Outcome, Puzzle};

impl game::Puzzle for Puzzle {
    const GAME: &'static str = "set";
    const TITLE: &'static str = "SET";
    type Outcome = Outcome;
    type Hint = Hint;

    fn text_likeness(text: &str) -> f32 {
        Self::text_likeness(text)
    }

    fn text_at(&self, place: &str) -> Option<String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum Part {
            Card(usize),
        }

        let Part::Card(index) = serde_json::from_str(place).ok()?;
        Some(self.cards().get(index)?.to_string())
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

    fn sheet(&self, outcome: Option<&Outcome>) -> Option<Sheet> {
        Some(self.sheet(outcome))
    }
}

impl game::Outcome for Outcome {
    fn is_answer(&self) -> bool {
        self.is_complete()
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
    use gamevision_core::{Budget, Doubt, Stages};
    use serde::Serialize;

    use crate::{Error, Hint, Layout, Outcome, Place, Puzzle, Reader, Reading, Result};

    impl game::Reader for Reader {
        type Reading = Reading;
        type Error = Error;
        const LOOK: Option<game::Look> = Some(game::Look::Cards);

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
        type Layout = Layout;
        type Place = Place;
        const HAS_LOOSE_PIECES: bool = true;

        fn puzzle(&self) -> &Puzzle {
            self.puzzle()
        }

        fn layout(&self) -> &Layout {
            self.layout()
        }

        fn bounds(&self) -> Option<Rect> {
            let cards =
                (0..self.puzzle().cards().len()).filter_map(|card| self.layout().quad(card));
            cards.map(|quad| quad.bounds()).reduce(Rect::union)
        }

        fn moved(&self, motion: &Homography) -> Option<Self> {
            Some(self.clone().mapped(|point| motion.apply(point)))
        }

        fn detail(&self) -> Option<(&'static str, impl Serialize)> {
            (!self.deck().is_standard()).then_some(("deck", self.deck()))
        }

        fn doubts(&self) -> &[Doubt<Place>] {
            self.doubts()
        }

        fn likeness(&self) -> f32 {
            self.likeness()
        }

        fn hints_to(&self, _: &Outcome, _: Option<&Budget>) -> impl Iterator<Item = Hint> {
            self.hints().into_iter()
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
