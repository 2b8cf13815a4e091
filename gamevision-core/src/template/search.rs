//! From templates to a short list of matches: score, take the peaks, and drop those that overlap
//! a better one.

use std::ops::RangeInclusive;

use ndarray::{ArrayView, Dimension};

use super::matches::{Match, best_apart};
use super::planes::{Plane, planes};
use super::scales::Pyramids;
use super::scoring::score_planes;
use super::{Measure, Template, peaks};
use crate::geometry::Rect;
use crate::{Error, Result};

/// Scales past this, or its reciprocal, are surely mistakes.
const MAX_SCALE: f32 = 64.0;
/// The templates whose scores are held at once.
const BATCH: usize = 4;
const USUAL_LIMIT: usize = 100;

/// Finds templates in a picture by [`Measure::CoefficientNormalized`], so brightness and contrast
/// don't matter unless [`Self::with_max_difference`] says so, and a flat template is found
/// nowhere.
///
/// Besides the scratch memory of scoring, it takes 4 bytes a pixel for up to four templates.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    min_score: f32,
    scales: RangeInclusive<f32>,
    limit: usize,
    max_difference: Option<f32>,
}

impl Search {
    /// A search for up to 100 matches that score `min_score` or more, at the templates' own size.
    /// An exact copy scores 1; 0.8 allows for rescaling and compression.
    pub fn new(min_score: f32) -> Self {
        Self { min_score, scales: 1.0..=1.0, limit: USUAL_LIMIT, max_difference: None }
    }

    /// Looks for the templates at any size in this range, as for a button cut from another phone.
    ///
    /// The range is searched in a shrunken picture, and only the likely places at full size, so a
    /// template that is nothing but fine texture may be missed, and none is shrunk below 36 pixels
    /// in all. A single scale is searched in full.
    #[must_use]
    pub fn with_scales(self, scales: RangeInclusive<f32>) -> Self {
        Self { scales, ..self }
    }

    /// Gives this many matches at most. The fewer, the quicker a search over scales is.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Gives only matches whose pixels differ from the template's by `levels` at most, as the root
    /// of the mean square. That tells a lit button from a dimmed one, which scores as high. About
    /// 20 allows for rescaling and compression.
    #[must_use]
    pub fn with_max_difference(self, levels: f32) -> Self {
        Self { max_difference: Some(levels), ..self }
    }

    /// The matches, the best first. Where two share more than half of the smaller, only the better
    /// is given, whichever templates they are of. A template that doesn't fit has no match.
    ///
    /// # Errors
    /// When the score isn't above 0 and at most 1, the scales don't rise within 1/64 to 64, the
    /// difference isn't 0 or more, or the picture's channels aren't those of each template.
    pub fn find<D: Dimension>(
        &self,
        picture: ArrayView<'_, u8, D>,
        templates: &[Template],
    ) -> Result<Vec<Match>> {
        self.find_in_planes(&planes("picture", picture.into_dyn())?, templates)
    }

    fn find_in_planes(&self, picture: &[Plane<'_>], templates: &[Template]) -> Result<Vec<Match>> {
        self.check()?;
        templates.iter().try_for_each(|template| template.check_channels(picture))?;
        let mut matches = Vec::new();
        if self.scales.start() == self.scales.end() {
            matches = self.at_one_scale(picture, templates)?;
        } else {
            // The best scores may all be those of dimmed copies.
            let limit = self.max_difference.map_or(self.limit, |_| self.limit.max(USUAL_LIMIT));
            let pyramids = Pyramids::new(picture)?;
            for (index, template) in templates.iter().enumerate() {
                let mut found = pyramids.find(template, &self.scales, self.min_score, limit)?;
                found.retain(|found| {
                    self.max_difference.is_none()
                        || (template.scaled_within(found.scale(), picture))
                            .is_some_and(|sized| self.is_as_bright(found, &sized, picture))
                });
                matches.extend(found.into_iter().map(|found| found.of(index)));
            }
        }
        let is_same = |one: Rect, other: Rect| {
            2 * one.intersection(other).area() > one.area().min(other.area())
        };
        Ok(best_apart(matches, self.limit, is_same))
    }

    fn is_as_bright(&self, found: &Match, sized: &Template, picture: &[Plane<'_>]) -> bool {
        let (x, y) = (found.bounds().x() as usize, found.bounds().y() as usize);
        self.max_difference.is_none_or(|most| sized.difference(picture, x, y) <= most)
    }

    fn check(&self) -> Result<()> {
        let Self { min_score, scales, .. } = self;
        if !(*min_score > 0.0 && *min_score <= 1.0) {
            let reason = format!("must be above 0 and at most 1, not {min_score}");
            return Err(Error::parameter("min_score", reason));
        }
        if ![1.0 / MAX_SCALE, *scales.start(), *scales.end(), MAX_SCALE].is_sorted() {
            let reason = format!("must rise within 1/{MAX_SCALE} to {MAX_SCALE}, not {scales:?}");
            return Err(Error::parameter("scales", reason));
        }
        if let Some(levels) = self.max_difference.filter(|levels| levels.is_nan() || *levels < 0.0)
        {
            return Err(Error::parameter(
                "max_difference",
                format!("must be 0 or more, not {levels}"),
            ));
        }
        Ok(())
    }

    fn at_one_scale(&self, picture: &[Plane<'_>], templates: &[Template]) -> Result<Vec<Match>> {
        let scale = *self.scales.start();
        let (indices, sized): (Vec<_>, Vec<_>) = (templates.iter().enumerate())
            .filter_map(|(index, template)| Some((index, template.scaled_within(scale, picture)?)))
            .unzip();
        let mut matches = Vec::new();
        for (indices, batch) in indices.chunks(BATCH).zip(sized.chunks(BATCH)) {
            let scores = score_planes(picture, batch, Measure::default())?;
            for ((&index, template), scores) in indices.iter().zip(batch).zip(scores) {
                let found = peaks(scores.view(), Measure::default(), self.min_score, 0);
                let at = |peak| Match::at(peak, template, scale).of(index);
                matches.extend(
                    found
                        .into_iter()
                        .map(at)
                        .filter(|found| self.is_as_bright(found, template, picture)),
                );
            }
        }
        Ok(matches)
    }
}
