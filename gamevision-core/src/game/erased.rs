//! The games' traits with their types erased, so that one list can hold the boards of any.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

use image::RgbImage;
use serde_json::value::{RawValue, to_raw_value};

use super::{Game, Outcome, Part, Puzzle, Reading, ReportedDoubt, Witness};
use crate::geometry::Rect;
use crate::sheet::Sheet;
use crate::warp::Homography;
use crate::{Budget, Doubt};

/// A part of a report, as JSON.
pub(super) type Json = serde_json::Result<Box<RawValue>>;

/// A puzzle, an outcome or a hint.
pub(super) trait Value: Any + Display + Send + Sync {
    fn json(&self) -> Json;
}

impl<T: Any + Display + serde::Serialize + Send + Sync> Value for T {
    fn json(&self) -> Json {
        to_raw_value(self)
    }
}

/// A [`Reading`]. An outcome, a hint or a witness that it is given must be of its own game.
pub(super) trait AnyReading: Any + Send + Sync {
    fn game(&self) -> Game;
    fn puzzle(&self) -> &dyn Value;
    fn layout(&self) -> Json;
    fn detail(&self) -> Option<(&'static str, Json)>;
    fn doubts(&self) -> Vec<ReportedDoubt>;
    fn likeness(&self) -> f32;
    fn bounds(&self) -> Option<Rect>;
    fn moved(&self, motion: &Homography) -> Option<Arc<dyn AnyReading>>;
    fn has_loose_pieces(&self) -> bool;
    fn parts(&self) -> Vec<Part>;
    fn assembled(&self, witnesses: &[Witness<'_, dyn Any>]) -> Option<Arc<dyn AnyReading>>;
    fn solve(&self, budget: Option<&Budget>) -> Arc<dyn Value>;
    fn is_answer(&self, outcome: &dyn Any) -> bool;
    fn hints(
        &self,
        outcome: &dyn Any,
        count: usize,
        budget: Option<&Budget>,
    ) -> Vec<Arc<dyn Value>>;
    fn draw(&self, picture: &mut RgbImage, outcome_or_hint: &dyn Any);
    fn sheet(&self, outcome: Option<&dyn Any>) -> Option<Sheet>;
}

type OutcomeOf<R> = <<R as Reading>::Puzzle as Puzzle>::Outcome;

impl<R: Reading> AnyReading for R {
    fn game(&self) -> Game {
        Game::of::<R::Puzzle>()
    }

    fn puzzle(&self) -> &dyn Value {
        Reading::puzzle(self)
    }

    fn layout(&self) -> Json {
        to_raw_value(Reading::layout(self))
    }

    fn detail(&self) -> Option<(&'static str, Json)> {
        Reading::detail(self).map(|(name, value)| (name, to_raw_value(&value)))
    }

    fn doubts(&self) -> Vec<ReportedDoubt> {
        ReportedDoubt::of_reading(Reading::doubts(self), Reading::puzzle(self))
    }

    fn likeness(&self) -> f32 {
        Reading::likeness(self)
    }

    fn bounds(&self) -> Option<Rect> {
        Reading::bounds(self)
    }

    fn moved(&self, motion: &Homography) -> Option<Arc<dyn AnyReading>> {
        Some(Arc::new(Reading::moved(self, motion)?))
    }

    fn has_loose_pieces(&self) -> bool {
        R::HAS_LOOSE_PIECES
    }

    fn parts(&self) -> Vec<Part> {
        Reading::parts(self)
    }

    fn assembled(&self, witnesses: &[Witness<'_, dyn Any>]) -> Option<Arc<dyn AnyReading>> {
        let own = witnesses.iter().map(|it| Some(it.with(it.reading.downcast_ref()?)));
        Some(Arc::new(Reading::assembled(self, &own.collect::<Option<Vec<_>>>()?)?))
    }

    fn solve(&self, budget: Option<&Budget>) -> Arc<dyn Value> {
        let puzzle = Reading::puzzle(self);
        Arc::new(budget.map_or_else(|| puzzle.solve(), |budget| puzzle.solve_within(budget)))
    }

    fn is_answer(&self, outcome: &dyn Any) -> bool {
        outcome.downcast_ref().is_some_and(OutcomeOf::<R>::is_answer)
    }

    fn hints(
        &self,
        outcome: &dyn Any,
        count: usize,
        budget: Option<&Budget>,
    ) -> Vec<Arc<dyn Value>> {
        let Some(outcome) = outcome.downcast_ref() else { return Vec::new() };
        self.hints_to(outcome, budget).take(count).map(|hint| Arc::new(hint) as _).collect()
    }

    fn draw(&self, picture: &mut RgbImage, outcome_or_hint: &dyn Any) {
        if let Some(outcome) = outcome_or_hint.downcast_ref() {
            Reading::draw(self, picture, outcome);
        } else if let Some(hint) = outcome_or_hint.downcast_ref() {
            self.draw_hint(picture, hint);
        }
    }

    fn sheet(&self, outcome: Option<&dyn Any>) -> Option<Sheet> {
        Reading::puzzle(self).sheet(outcome.and_then(<dyn Any>::downcast_ref))
    }
}

/// A puzzle that came as text, as a reading of no picture.
pub(super) struct Typed<P>(pub(super) P);

impl<P: Puzzle> Reading for Typed<P> {
    type Puzzle = P;
    type Layout = ();
    type Place = ();

    fn puzzle(&self) -> &P {
        &self.0
    }

    fn layout(&self) -> &() {
        &()
    }

    fn doubts(&self) -> &[Doubt<()>] {
        &[]
    }

    fn likeness(&self) -> f32 {
        1.0
    }

    fn draw(&self, _: &mut RgbImage, _: &P::Outcome) {}

    fn draw_hint(&self, _: &mut RgbImage, _: &P::Hint) {}
}
