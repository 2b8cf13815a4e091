//! The search over scales and angles, from coarse to fine.
//!
//! Each pose is first tried in the smallest copy of the picture in which the template still shows
//! its shape. The likely places are then followed into larger copies, and at each step the scale
//! and the angle are narrowed by half, until the template's ends are known to a pixel.

use ndarray::Ix2;

use super::matches::{Match, best_apart};
use super::planes::Plane;
use super::pose::{Pose, Poses};
use super::scoring::score_planes;
use super::{Measure, Template, best, peaks};
use crate::geometry::Rect;
use crate::resize::Pyramid;
use crate::{Result, pixels};

/// A template shows its shape in this many pixels, if neither side is less than [`MIN_SIDE`].
const MIN_AREA: usize = 200;
/// Less than a square of this side would match almost anything.
const MIN_SIDE: usize = 6;
/// The pixels by which a template's length grows from one scale to the next, where it is first
/// tried. Its ends are then less than a pixel out at the nearest scale.
const LENGTH_STEP: f32 = 3.0;
/// Small templates take finer steps than that, and very long ones coarser, to bound the time.
const MIN_RATIO: f32 = 1.01;
const MAX_RATIO: f32 = 1.1;
/// Likewise from one angle to the next, in radians.
const MIN_TURN: f32 = 0.02;
const MAX_TURN: f32 = 0.2;
/// At angles this far apart a place is followed twice, since a blur may look alike both ways.
const OTHER_WAY: f32 = 0.5;
/// How much a true match may lose by being part of a pixel out of place and out of scale.
const SLACK: f32 = 0.3;
/// How many more places are followed than matches are wanted, since their order is rough.
const SPARE_PLACES: usize = 24;
/// How far a place may move at each step, in pixels of the copy.
const MARGIN: usize = 3;

/// The pyramid of each of a picture's channels.
pub(super) struct Pyramids<'a>(Vec<Pyramid<'a, Ix2>>);

impl<'a> Pyramids<'a> {
    pub(super) fn new(picture: &[Plane<'a>]) -> Result<Self> {
        let pyramids = picture.iter().map(|&plane| Pyramid::of_gray(plane, 2, MIN_SIDE));
        pyramids.collect::<Result<_>>().map(Self)
    }

    /// The picture halved `level` times.
    fn planes(&self, level: usize) -> Vec<Plane<'_>> {
        self.0.iter().map(|pyramid| pyramid.levels()[level].pixels()).collect()
    }

    /// The matches of one template, among which are the best `limit`. They may overlap.
    pub(super) fn find(
        &self,
        template: &Template,
        poses: &Poses,
        min_score: f32,
        limit: usize,
    ) -> Result<Vec<Match>> {
        let area = (template.width() * template.height()) as f32;
        let least = (MIN_SIDE as f32 / area.sqrt()).min(1.0).max(*poses.scales.start());
        if least > *poses.scales.end() {
            return Ok(Vec::new());
        }
        let poses = Poses { scales: least..=*poses.scales.end(), ..poses.clone() };
        let most = limit
            .saturating_add(SPARE_PLACES)
            .saturating_mul(1 + (poses.sweep() / OTHER_WAY) as usize);
        let hunt = Hunt { pyramids: self, template, poses, min_score };
        let mut places = Vec::new();
        for pose in hunt.first_poses() {
            places.extend(hunt.likely_places(pose)?);
            places = best_apart(places, most, is_same_place);
        }
        Ok(places.into_iter().filter_map(|place| hunt.follow(place)).collect())
    }
}

/// The search for one template.
struct Hunt<'a, 'p> {
    pyramids: &'a Pyramids<'p>,
    template: &'a Template,
    poses: Poses,
    min_score: f32,
}

impl Hunt<'_, '_> {
    /// The copy in which a scale is first tried.
    fn first_level(&self, scale: f32) -> usize {
        let shows = |&level: &usize| {
            let [width, height] = self.template.size_at(shrunk(scale, level));
            width.saturating_mul(height) >= MIN_AREA && width.min(height) >= MIN_SIDE
        };
        (1..self.pyramids.0[0].levels().len()).take_while(shows).count()
    }

    fn length(&self, scale: f32) -> f32 {
        self.template.width().max(self.template.height()) as f32 * scale
    }

    /// Of the next scale to this one.
    fn ratio(&self, scale: f32) -> f32 {
        (1.0 + LENGTH_STEP / self.length(shrunk(scale, self.first_level(scale))))
            .clamp(MIN_RATIO, MAX_RATIO)
    }

    /// From this angle to the next.
    fn turn(&self, scale: f32) -> f32 {
        (LENGTH_STEP / self.length(shrunk(scale, self.first_level(scale))))
            .clamp(MIN_TURN, MAX_TURN)
    }

    /// Outwards from the template's own size and angle, so that an exact copy is tried exactly.
    fn first_poses(&self) -> Vec<Pose> {
        let outwards = |first: Pose, step: &dyn Fn(Pose, i8) -> Pose| {
            let mut poses = vec![first];
            for way in [1, -1] {
                let next = |&pose: &Pose| Some(step(pose, way)).filter(|&next| next != pose);
                poses.extend(std::iter::successors(next(&first), next));
            }
            poses
        };
        let grown = |Pose { scale, angle }, way: i8| {
            self.poses.nearest(scale * self.ratio(scale).powi(way.into()), angle)
        };
        let turned = |Pose { scale, angle }, way: i8| {
            self.poses.nearest(scale, angle + self.turn(scale) * f32::from(way))
        };
        outwards(self.poses.nearest(1.0, 0.0), &grown)
            .into_iter()
            .flat_map(|pose| outwards(pose, &turned))
            .collect()
    }

    fn likely_places(&self, pose: Pose) -> Result<Vec<Match>> {
        let level = self.first_level(pose.scale);
        let planes = self.pyramids.planes(level);
        let Some(sized) = self.template.posed_within(pose.shrunk(level), &planes) else {
            return Ok(Vec::new());
        };
        let scores = score_planes(&planes, std::slice::from_ref(&sized), Measure::default())?;
        let found = peaks(scores[0].view(), Measure::default(), self.min_score - SLACK, 0);
        let place = |peak| Match::at(peak, &sized, pose).placed(Rect::default(), 1 << level);
        Ok(found.into_iter().map(place).collect())
    }

    /// The match that a likely place turns out to be, if it is one.
    fn follow(&self, mut place: Match) -> Option<Match> {
        let (mut level, mut slack) = (self.first_level(place.scale()), SLACK);
        let (mut ratio, mut turn) =
            (self.ratio(place.scale()), self.turn(place.scale()).min(self.poses.sweep()));
        loop {
            (level, ratio, turn) = (level.saturating_sub(1), ratio.sqrt(), turn / 2.0);
            let mut best = self.best_near(place, place.pose(), level);
            for steps in [[(ratio, 0.0), (1.0 / ratio, 0.0)], [(1.0, turn), (1.0, -turn)]] {
                let from = best.unwrap_or(place).pose();
                let poses =
                    steps.map(|(by, turn)| self.poses.nearest(from.scale * by, from.angle + turn));
                for next in poses.into_iter().filter(|&pose| pose != from) {
                    let next = self.best_near(place, next, level);
                    best = if next.map(|it| it.score()) > best.map(|it| it.score()) {
                        next
                    } else {
                        best
                    };
                }
            }
            place = best?;
            let is_known = level == 0 && self.length(place.scale()) * turn.max(ratio - 1.0) < 1.0;
            slack = if is_known { 0.0 } else { slack * 0.6 };
            if place.score() < self.min_score - slack {
                return None;
            } else if is_known {
                return Some(place);
            }
        }
    }

    fn best_near(&self, place: Match, pose: Pose, level: usize) -> Option<Match> {
        let planes = self.pyramids.planes(level);
        let sized = self.template.posed_within(pose.shrunk(level), &planes)?;
        let span = |middle: f32, side: usize, whole: usize| {
            let length = whole.min(side + 2 * MARGIN);
            let start = (shrunk(middle + 0.5, level) - length as f32 / 2.0).round() as usize;
            (start.min(whole - length) as i32, length as u32)
        };
        let (x, width) = span(place.center().x, sized.width(), planes[0].ncols());
        let (y, height) = span(place.center().y, sized.height(), planes[0].nrows());
        let area = Rect::new(x, y, width, height);
        let near: Vec<_> = planes.into_iter().map(|plane| pixels::crop(plane, area)).collect();
        let scores = score_planes(&near, std::slice::from_ref(&sized), Measure::default()).ok()?;
        let peak = best(scores[0].view(), Measure::default())?;
        Some(Match::at(peak, &sized, pose).placed(area, 1 << level))
    }
}

/// A place of quite another size is followed too, since a part of a thing can look like the whole.
fn is_same_place(one: &Match, other: &Match) -> bool {
    let (a, b) = (one.bounds(), other.bounds());
    3 * a.intersection(b).area() > 2 * a.union(b).area()
        && (one.angle() - other.angle()).abs() < OTHER_WAY
}

fn shrunk(length: f32, level: usize) -> f32 {
    length / (1_u64 << level) as f32
}
