//! Scores the text of screens: each labelled word must stand, spaces aside, in a line that was read.

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::draw::{Canvas, Color};
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::{self, Line};
use gamevision_core::{Stages, pixels};
use serde::Deserialize;

use crate::scorer::{Scorer, Tally};

/// A line with less confidence counts as a doubt.
const SURE: f32 = 0.8;

#[derive(Default)]
pub(crate) struct Text;

#[derive(Deserialize)]
pub(crate) struct Truth {
    words: Vec<String>,
}

impl Scorer for Text {
    type Truth = Truth;
    type Reading = Vec<Line>;

    fn read(&mut self, picture: &RgbImage, _: &mut Stages) -> Result<Vec<Line>> {
        Ok(ocr::read_text(pixels::rgb_view(picture), ocr::PRINTABLE)?)
    }

    fn doubts(lines: &Vec<Line>) -> Vec<String> {
        let unsure = lines.iter().filter(|line| line.confidence() < SURE);
        unsure.map(|line| format!("{:?} is unsure", line.text())).collect()
    }

    fn mistakes(lines: &Vec<Line>, truth: &Truth) -> Vec<String> {
        let is_found =
            |word: &String| lines.iter().any(|line| line.text().replace(' ', "").contains(word));
        truth
            .words
            .iter()
            .filter(|word| !is_found(word))
            .map(|word| format!("{word:?} is missing"))
            .collect()
    }

    fn tallies(lines: Option<&Vec<Line>>, entry: &Entry<Truth>) -> Vec<Tally> {
        let tally = |truth: &Truth| {
            let out_of = truth.words.len();
            Tally {
                name: "words found",
                count: lines.map_or(0, |lines| out_of - Self::mistakes(lines, truth).len()),
                out_of,
            }
        };
        entry.truth.iter().map(tally).collect()
    }

    fn draw(lines: &Vec<Line>, picture: &mut RgbImage) {
        let mut canvas = Canvas::new(picture);
        for line in lines {
            let (outline, color) = (
                line.outline(),
                if line.confidence() < SURE { Color::DOUBT } else { Color::distinct(0) },
            );
            canvas.outline(&outline.corners(), 1.0, color);
            canvas.label(&line.text(), outline.at(0.5, 1.6), 0.7 * outline.down().norm(), color);
        }
    }
}
