//! Scores a picture strip by strip: correlates a strip, then turns its rows into scores while
//! they are still in the cache. Threads take whole strips, so their number changes nothing.

use std::ops::Range;

use ndarray::{Array2, ArrayViewMut2, Axis};

use super::direct::Direct;
use super::plan::Plan;
use super::planes::Plane;
use super::strip::Strip;
use super::tiles::{Spectra, Tiles};
use super::windows::Windows;
use super::{Measure, Template};
use crate::rows::{self, Rows};
use crate::simd::{blank, dispatch_wide};
use crate::{Error, Result};

/// Each template's scores.
pub(super) fn score_planes(
    picture: &[Plane<'_>],
    templates: &[Template],
    measure: Measure,
) -> Result<Vec<Array2<f32>>> {
    let room = |template: &Template| Ok(blank(template.positions_in(picture)?));
    let mut outs = templates.iter().map(room).collect::<Result<Vec<_>>>()?;
    score(picture, templates, measure, outs.iter_mut().map(|out| out.view_mut()).collect());
    Ok(outs)
}

/// One template's scores, into a buffer of any layout.
pub(super) fn score_planes_into(
    picture: &[Plane<'_>],
    template: &Template,
    measure: Measure,
    mut out: ArrayViewMut2<'_, f32>,
) -> Result<()> {
    Error::check_shape("out", &template.positions_in(picture)?, out.shape())?;
    let templates = std::slice::from_ref(template);
    if out.row(0).is_standard_layout() {
        score(picture, templates, measure, vec![out]);
    } else {
        out.assign(&score_planes(picture, templates, measure)?[0]);
    }
    Ok(())
}

/// Writes each template's scores into its `out`, which has their shape and contiguous rows.
fn score(
    picture: &[Plane<'_>],
    templates: &[Template],
    measure: Measure,
    outs: Vec<ArrayViewMut2<'_, f32>>,
) {
    if !templates.is_empty() {
        let plan = Plan::cheapest([picture[0].ncols(), picture[0].nrows()], templates);
        score_by(plan, picture, templates, measure, outs);
    }
}

pub(super) fn score_by(
    plan: Plan,
    picture: &[Plane<'_>],
    templates: &[Template],
    measure: Measure,
    mut outs: Vec<ArrayViewMut2<'_, f32>>,
) {
    let picture: Vec<_> = picture.iter().map(|plane| Rows::new(plane.view())).collect();
    let spectra = plan.tile.map(|tile| Spectra::new(tile, templates));
    let job = Job { plan, picture: &picture, templates, measure, spectra };
    let height = outs.iter().map(|out| out.nrows()).max().unwrap_or(0);
    let mut rows: Vec<_> = outs.iter_mut().map(|out| out.axis_iter_mut(Axis(0))).collect();
    let parts = rows::split(height.div_ceil(plan.step[1]), plan.strip[0] * plan.step[1]);
    let parts = parts.map(|strips| {
        let own = rows.iter_mut().map(|rows| {
            let own = rows.take(strips.len() * plan.step[1]);
            own.map(|row| row.into_slice().expect("the rows are contiguous")).collect()
        });
        (strips.clone(), own.collect::<Vec<_>>())
    });
    rows::in_parallel(parts, |(strips, outs)| job.score_strips(strips, outs));
}

/// What the threads share.
struct Job<'a> {
    plan: Plan,
    picture: &'a [Rows<'a>],
    templates: &'a [Template],
    measure: Measure,
    spectra: Option<Spectra>,
}

impl Job<'_> {
    fn score_strips(&self, strips: Range<usize>, mut outs: Vec<Vec<&mut [f32]>>) {
        let Plan { step: [across, down], strip: [width, height], .. } = self.plan;
        let mut strip =
            Strip { values: vec![0; self.picture.len() * height * width], width, height };
        let mut tiles = self.spectra.as_ref().map(|spectra| Tiles::new(spectra, across));
        let mut direct = Direct::default();
        let windows = |template| Windows::new(self.picture, template, strips.start * down);
        let mut windows: Vec<_> = self.templates.iter().map(windows).collect();
        for top in strips.map(|strip| strip * down) {
            let mut scores: Vec<Vec<_>> =
                outs.iter_mut().map(|rows| rows.drain(..down.min(rows.len())).collect()).collect();
            strip.read(self.picture, top);
            match &mut tiles {
                Some(tiles) => tiles.correlate(&strip, &mut scores),
                None => direct.correlate(&strip, self.templates, &mut scores),
            }
            for ((template, windows), rows) in self.templates.iter().zip(&mut windows).zip(scores) {
                for row in rows {
                    let sums = windows.next_row();
                    dispatch_wide!(row.len(), _ => self.measure.finish(template.totals, sums, row));
                }
            }
        }
    }
}
