//! Scores SET: a picture is right when exactly its cards are read, in any order.
//!
//! A deck tagged `nonstandard` may have its colours, shadings and shapes under any names, one to
//! one, since the sets are then the same.

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_set::{Card, Color, Place, Reader, Reading, Shading, Shape};
use serde::{Deserialize, Deserializer};

use crate::scorer::{Scorer, Tally};

const PERMUTATIONS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Default)]
pub(crate) struct Set(Reader);

#[derive(Deserialize)]
pub(crate) struct Truth {
    #[serde(deserialize_with = "names")]
    cards: Vec<Card>,
    #[serde(skip)]
    is_nonstandard: bool,
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Card>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    names.iter().map(|name| name.parse().map_err(serde::de::Error::custom)).collect()
}

/// How a reading differs from its label.
struct Differences {
    /// The indices of the cards that were read but are not there.
    wrong: Vec<usize>,
    /// The cards that are there but were not read.
    missing: Vec<Card>,
}

impl Differences {
    /// Under the names that leave the fewest, if the deck's are free.
    fn new(read: &[Card], truth: Option<&Truth>) -> Self {
        let labelled = truth.map_or(&[][..], |truth| &truth.cards);
        let renamings = if truth.is_some_and(|truth| truth.is_nonstandard) {
            PERMUTATIONS.len().pow(3)
        } else {
            1
        };
        let under = |renaming: usize| {
            let [color, shading, shape] = [1, 6, 36].map(|unit| PERMUTATIONS[renaming / unit % 6]);
            let renamed = labelled.iter().map(|card| {
                Card::new(
                    card.number(),
                    Color::ALL[color[card.color() as usize]],
                    Shading::ALL[shading[card.shading() as usize]],
                    Shape::ALL[shape[card.shape() as usize]],
                )
            });
            Self::between(read, renamed.collect())
        };
        (1..renamings).map(under).fold(under(0), |best, next| {
            if next.wrong.len() < best.wrong.len() { next } else { best }
        })
    }

    fn between(read: &[Card], mut missing: Vec<Card>) -> Self {
        let mut wrong = Vec::new();
        for (index, card) in read.iter().enumerate() {
            match missing.iter().position(|other| other == card) {
                Some(position) => drop(missing.remove(position)),
                None => wrong.push(index),
            }
        }
        Self { wrong, missing }
    }

    /// The wrong cards that have a doubt of their own. Labels have no places, so a card that is
    /// left out counts as doubted if there is a doubt about a spot to spare for it.
    fn doubted(&self, reading: &Reading) -> Tally {
        let places = || reading.doubts().iter().map(|doubt| *doubt.place());
        let is_doubted = |&&index: &&usize| places().any(|place| place == Place::Card(index));
        let spots = places().filter(|place| matches!(place, Place::Spot(..))).count();
        let left_out = self.missing.len().saturating_sub(self.wrong.len());
        let count = self.wrong.iter().filter(is_doubted).count() + left_out.min(spots);
        Tally { name: "wrong cards doubted", count, out_of: self.wrong.len() + left_out }
    }
}

impl Scorer for Set {
    type Truth = Truth;
    type Reading = Reading;

    fn apply_tags(entry: &mut Entry<Truth>) {
        let is_nonstandard = entry.has_tag("nonstandard");
        entry.truth.iter_mut().for_each(|truth| truth.is_nonstandard = is_nonstandard);
    }

    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        Ok(self.0.read_with_stages(picture, stages)?)
    }

    fn doubts(reading: &Reading) -> Vec<String> {
        reading.doubts().iter().map(ToString::to_string).collect()
    }

    fn mistakes(reading: &Reading, truth: &Truth) -> Vec<String> {
        let read = reading.puzzle().cards();
        let Differences { wrong, missing } = Differences::new(read, Some(truth));
        let wrong = wrong.into_iter().map(|at| format!("card {} is not {}", at + 1, read[at]));
        wrong.chain(missing.iter().map(|card| format!("{card} is missing"))).collect()
    }

    /// Cards are right out of those labelled or those reported, whichever are more, so extra cards
    /// count too.
    fn tallies(reading: Option<&Reading>, entry: &Entry<Truth>) -> Vec<Tally> {
        let read = reading.map_or(&[][..], |reading| reading.puzzle().cards());
        let differences = Differences::new(read, entry.truth.as_ref());
        let count = read.len() - differences.wrong.len();
        let out_of = read.len().max(count + differences.missing.len());
        let doubted = reading.map(|reading| differences.doubted(reading));
        [Tally { name: "cards right", count, out_of }].into_iter().chain(doubted).collect()
    }

    fn draw(reading: &Reading, picture: &mut RgbImage) {
        reading.draw(picture, &reading.puzzle().solve());
    }
}
