//! From templates to a short list of matches: score, take the peaks, and drop those that overlap
//! a better one.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use ndarray::{ArrayView, Dimension};

use super::coarse_to_fine::Pyramids;
use super::matches::{Match, best_apart};
use super::planes::{Plane, planes};
use super::pose::{Pose, Poses};
use super::scoring::score_planes;
use super::{Measure, Template, peaks};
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
    poses: Poses,
    limit: usize,
    max_difference: Option<f32>,
}

impl Search {
    /// A search for up to 100 matches that score `min_score` or more, at the templates' own size and angle.
    /// An exact copy scores 1; 0.8 allows for rescaling and compression.
    pub fn new(min_score: f32) -> Self {
        let poses = Poses { scales: 1.0..=1.0, angles: 0.0..=0.0 };
        Self { min_score, poses, limit: USUAL_LIMIT, max_difference: None }
    }

    /// Looks for the templates at any size in this range, as for a button cut from another phone.
    ///
    /// The range is searched in a shrunken picture, and only the likely places at full size, so a
    /// template that is nothing but fine texture may be missed, and none is shrunk below 36 pixels
    /// in all. A single scale is searched in full.
    #[must_use]
    pub fn with_scales(self, scales: RangeInclusive<f32>) -> Self {
        Self { poses: Poses { scales, ..self.poses }, ..self }
    }

    /// Looks for the templates turned by any angle in this range, in radians, anticlockwise on the
    /// screen: `-PI..=PI` is every way round. It is searched as a range of scales is, and the time
    /// grows with both. Cut a sprite from its ground with a mask, unless that turns with it.
    #[must_use]
    pub fn with_angles(self, angles: RangeInclusive<f32>) -> Self {
        Self { poses: Poses { angles, ..self.poses }, ..self }
    }

    /// Gives this many matches at most. The fewer, the quicker a search over scales or angles is.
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
    /// angles don't rise within a turn of 0, the difference isn't 0 or more, or the picture's channels aren't those of each template.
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
        if let Some(pose) = self.poses.only() {
            matches = self.in_one_pose(pose, picture, templates)?;
        } else {
            // The best scores may all be those of dimmed copies.
            let limit = self.max_difference.map_or(self.limit, |_| self.limit.max(USUAL_LIMIT));
            let pyramids = Pyramids::new(picture)?;
            for (index, template) in templates.iter().enumerate() {
                let mut found = pyramids.find(template, &self.poses, self.min_score, limit)?;
                found.retain(|found| {
                    self.max_difference.is_none()
                        || (template.posed_within(found.pose(), picture))
                            .is_some_and(|sized| self.is_as_bright(found, &sized, picture))
                });
                matches.extend(found.into_iter().map(|found| found.of(index)));
            }
        }
        Ok(best_apart(matches, self.limit, is_same))
    }

    fn is_as_bright(&self, found: &Match, sized: &Template, picture: &[Plane<'_>]) -> bool {
        let (x, y) = (found.bounds().x() as usize, found.bounds().y() as usize);
        self.max_difference.is_none_or(|most| sized.difference(picture, x, y) <= most)
    }

    fn check(&self) -> Result<()> {
        let Self { min_score, poses: Poses { scales, angles }, .. } = self;
        if !(*min_score > 0.0 && *min_score <= 1.0) {
            let reason = format!("must be above 0 and at most 1, not {min_score}");
            return Err(Error::parameter("min_score", reason));
        }
        if ![1.0 / MAX_SCALE, *scales.start(), *scales.end(), MAX_SCALE].is_sorted() {
            let reason = format!("must rise within 1/{MAX_SCALE} to {MAX_SCALE}, not {scales:?}");
            return Err(Error::parameter("scales", reason));
        }
        if ![-TAU, *angles.start(), *angles.end(), TAU].is_sorted() {
            let reason = format!("must rise within 2π of 0, in radians, not {angles:?}");
            return Err(Error::parameter("angles", reason));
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

    fn in_one_pose(
        &self,
        pose: Pose,
        picture: &[Plane<'_>],
        templates: &[Template],
    ) -> Result<Vec<Match>> {
        let (indices, sized): (Vec<_>, Vec<_>) = (templates.iter().enumerate())
            .filter_map(|(index, template)| Some((index, template.posed_within(pose, picture)?)))
            .unzip();
        let mut matches = Vec::new();
        for (indices, batch) in indices.chunks(BATCH).zip(sized.chunks(BATCH)) {
            let scores = score_planes(picture, batch, Measure::default())?;
            for ((&index, template), scores) in indices.iter().zip(batch).zip(scores) {
                let found = peaks(scores.view(), Measure::default(), self.min_score, 0);
                let at = |peak| Match::at(peak, template, pose).of(index);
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

/// The bounds of two turned things may overlap though they themselves lie side by side.
fn is_same(one: &Match, other: &Match) -> bool {
    let (a, b) = (one.bounds(), other.bounds());
    2 * a.intersection(b).area() > a.area().min(b.area())
        && (one.outline().contains(other.center()) || other.outline().contains(one.center()))
}
