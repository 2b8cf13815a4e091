//! The workloads that find, measure and draw shapes.

use std::f32::consts::PI;

use gamevision_core::components::Connectivity::{Eight, Four};
use gamevision_core::components::{self, Components};
use gamevision_core::contours::{self, Retrieval, Vertex};
use gamevision_core::draw::MaskCanvas;
use gamevision_core::geometry::{self, Point, Rect};
use gamevision_core::hough::{self, CircleOptions};
use gamevision_core::moments::Moments;
use gamevision_core::ndarray::{Array2, s};
use gamevision_core::template::{self, Measure, Search, Template};
use gamevision_core::{Result, distance, flood};

use super::{Calls, Family, Pictures, calling, writing};

/// A size is a template's side, a tolerance, a radius or a thickness.
#[rustfmt::skip]
pub(super) static FAMILIES: &[Family] = &[
    ("hough", &[], |p, _| calling(|| hough::lines(p.edges.view(), &line_options(p)))),
    ("hough_segments", &[], |p, _| {
        calling(|| hough::segments(p.edges.view(), &line_options(p), 50, 5))
    }),
    ("hough_circles", &[20, 80], |p, n| {
        let options = CircleOptions::new(n as u32 / 2..=n as u32, 20 + n as u32 / 2);
        calling(move || hough::circles(p.gray.view(), &options))
    }),
    ("contours", &[], |p, _| writing(
        || contours::find(p.mask.view(), Retrieval::Tree),
        |out| contours::find_into(p.mask.view(), Retrieval::Tree, out),
    )),
    ("components", &[], |p, _| writing(
        || components::label(p.mask.view(), Eight),
        |(out, _)| components::label_into(p.mask.view(), Eight, out.view_mut()),
    )),
    ("components_stats", &[], |p, _| writing(
        || {
            let found = components::find(p.mask.view(), Eight)?;
            let labels = found.labels();
            Ok((statistics(&found), found, labels))
        },
        |(_, found, labels)| {
            components::find_into(p.mask.view(), Eight, found)?;
            found.labels_into(labels.view_mut()).map(|()| statistics(found))
        },
    )),
    ("flood", &[5, 60], |p, n| {
        let middle = Vertex::new(p.gray.ncols() as i32 / 2, p.gray.nrows() as i32 / 2);
        forms!(flood::fill, flood::fill_into, p.gray.view(), middle, n as u8, Four)
    }),
    ("distance", &[], |p, _| forms!(distance::transform, distance::transform_into, p.mask.view())),
    ("moments", &[], |p, _| calling(|| Ok(Moments::of_mask(p.mask.view())?.hu()))),
    ("moments_gray", &[], |p, _| calling(|| Ok(Moments::of_gray(p.gray.view()).hu()))),
    ("template", &[8, 32, 128], |p, n| {
        let (gray, measure) = (p.gray.view(), Measure::CoefficientNormalized);
        writing(
            move || template::scores(gray, &cut_out(p, n)?, measure),
            move |out| template::scores_into(gray, &cut_out(p, n)?, measure, out.view_mut()),
        )
    }),
    ("search_scales", &[64], |p, n| {
        let search = Search::new(0.9).with_scales(0.5..=2.0).with_max_difference(20.0);
        calling(move || search.find(p.gray.view(), &[cut_out(p, n)?]))
    }),
    ("search_angles", &[64], |p, n| {
        let search = Search::new(0.9).with_angles(-PI..=PI).with_max_difference(20.0);
        calling(move || search.find(p.gray.view(), &[cut_out(p, n)?]))
    }),

    ("area", &[], |p, _| measuring(p, contours::area)),
    ("perimeter", &[], |p, _| measuring(p, contours::perimeter)),
    ("bounding_rect", &[], |p, _| measuring(p, contours::bounding_rect)),
    ("convex_hull", &[], |p, _| measuring(p, contours::convex_hull)),
    ("min_area_rect", &[], |p, _| measuring(p, contours::min_area_rect)),
    ("enclosing_circle", &[], |p, _| measuring(p, contours::enclosing_circle)),
    ("polygon_moments", &[], |p, _| measuring(p, Moments::of_polygon)),
    ("signed_distance", &[], |p, _| {
        measuring(p, |points| contours::signed_distance(points, Point::new(200.5, 300.5)))
    }),
    ("simplify", &[2, 20], |p, n| measuring(p, move |points| contours::simplify(points, n as f64))),
    ("fit_line", &[], |p, _| {
        let points: Vec<Point> = polygons(p)?.concat().iter().map(|point| point.cast()).collect();
        calling(move || Ok(geometry::fit_line(&points)))
    }),

    ("draw_outlines", &[1, 5], |p, n| drawing(p, move |canvas, polygons| {
        polygons.iter().for_each(|polygon| canvas.outline(polygon, n as u16, 255));
    })),
    ("draw_filled", &[], |p, _| drawing(p, |canvas, polygons| canvas.fill_all(polygons, 255))),
];

fn line_options(p: &Pictures) -> hough::Options {
    hough::Options::new(p.edges.nrows().min(p.edges.ncols()) as u32 / 4)
}

fn statistics(found: &Components) -> Vec<(usize, Rect, Point)> {
    found.iter().map(|one| (one.area(), one.bounds(), one.centroid())).collect()
}

fn cut_out(p: &Pictures, side: usize) -> Result<Template> {
    let (top, left) = (p.gray.nrows() / 2, p.gray.ncols() / 2);
    Template::new(p.gray.slice(s![top..top + side, left..left + side]))
}

/// The mask's contours.
fn polygons(p: &Pictures) -> Result<Vec<Vec<Vertex>>> {
    let found = contours::find(p.mask.view(), Retrieval::List)?;
    Ok(found.iter().map(|contour| contour.points().to_vec()).collect())
}

/// All the contours' points make one polygon, so that the time is not that of making the call.
fn measuring<R>(p: &Pictures, measure: impl Fn(&[Vertex]) -> R + 'static) -> Result<Calls> {
    let points = polygons(p)?.concat();
    calling(move || Ok(measure(&points)))
}

fn drawing(
    p: &Pictures,
    draw: impl Fn(&mut MaskCanvas<'_>, &[&[Vertex]]) + 'static,
) -> Result<Calls> {
    let (polygons, shape) = (polygons(p)?, p.mask.dim());
    calling(move || {
        let mut mask = Array2::zeros(shape);
        draw(
            &mut MaskCanvas::new(mask.view_mut()),
            &polygons.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        );
        Ok(mask)
    })
}
