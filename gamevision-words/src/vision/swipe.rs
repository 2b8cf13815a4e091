//! Turns found words into the points that a finger passes through.

use gamevision_core::geometry::Point;

use super::Reading;
use crate::{Found, Outcome, Rules};

/// One word, as a finger draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct Swipe {
    word: String,
    points: Vec<Point>,
}

impl Swipe {
    /// The word.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// Where the finger goes down, passes and lifts, in the picture's pixels.
    pub fn points(&self) -> &[Point] {
        &self.points
    }
}

impl Reading {
    /// One swipe for each word of `outcome`, in its order: from the first letter to the last under
    /// [`Rules::Line`], and through every letter under [`Rules::Path`].
    pub fn swipes(&self, outcome: &Outcome) -> Vec<Swipe> {
        let swipe = |found: &Found| {
            let mut points = self.centers(found);
            if outcome.rules() == Rules::Line && points.len() > 2 {
                points.drain(1..points.len() - 1);
            }
            Swipe { word: found.word().to_owned(), points }
        };
        outcome.occurrences_by_word().map(|same| swipe(&same[0])).collect()
    }

    pub(super) fn centers(&self, found: &Found) -> Vec<Point> {
        found.fallen().iter().map(|&cell| self.layout.center(cell)).collect()
    }
}
