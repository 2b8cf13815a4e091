//! Scores SET: a picture is right when exactly its cards are read, in any order.

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_set::{Card, Reader, Reading};
use serde::{Deserialize, Deserializer};

use crate::scorer::{Scorer, Tally};

#[derive(Default)]
pub(crate) struct Set(Reader);

#[derive(Deserialize)]
pub(crate) struct Truth {
    #[serde(deserialize_with = "names")]
    cards: Vec<Card>,
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Card>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    names.iter().map(|name| name.parse().map_err(serde::de::Error::custom)).collect()
}

impl Scorer for Set {
    type Truth = Truth;
    type Reading = Reading;

    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        Ok(self.0.read_with_stages(picture, stages)?)
    }

    fn doubts(reading: &Reading) -> Vec<String> {
        reading.doubts().iter().map(ToString::to_string).collect()
    }

    fn mistakes(reading: &Reading, truth: &Truth) -> Vec<String> {
        let mut missed = truth.cards.clone();
        let mut mistakes = Vec::new();
        for (index, card) in reading.puzzle().cards().iter().enumerate() {
            match missed.iter().position(|other| other == card) {
                Some(position) => drop(missed.remove(position)),
                None => mistakes.push(format!("card {} is not {card}", index + 1)),
            }
        }
        mistakes.extend(missed.iter().map(|card| format!("{card} is missing")));
        mistakes
    }

    /// Out of the cards labelled or those reported, whichever are more, so extra cards count too.
    fn tallies(reading: Option<&Reading>, entry: &Entry<Truth>) -> Vec<Tally> {
        let labelled = entry.truth.as_ref().map_or(&[][..], |truth| &truth.cards);
        let reported = reading.map_or(&[][..], |reading| reading.puzzle().cards());
        let count = reported.iter().filter(|card| labelled.contains(card)).count();
        vec![Tally { name: "cards right", count, out_of: labelled.len().max(reported.len()) }]
    }

    fn draw(reading: &Reading, picture: &mut RgbImage) {
        reading.draw(picture, &reading.puzzle().solve());
    }
}
